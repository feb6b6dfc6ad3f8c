package loop

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

// Every step pays for all the views before the model, so the older ones are masked. Sizes are in characters.
const (
	// fewOlder is how much of older views a request carries, and manyOlder how much of those that the model is likely
	// to need: it has no notes of them, has had to ask one back, or can no longer ask.
	fewOlder, manyOlder = 3000, 70000
	// tooSmallToMask is about the size of the note that would stand in a view's place.
	tooSmallToMask = 400
)

// show puts before the model the page that a call has ended on. It gives nil if there is none.
func (l *Loop) show(call actions.Call, outcome actions.Outcome) *View {
	c, page := l.conversation, pageOf(outcome)
	if page == nil {
		return nil
	}
	c.links.add(page.Snapshot.Elements)
	offset := c.Shelf.Keep(0, page.View)
	view := l.add(&View{Page: page, Partial: call.Traits().Partial, text: page.View, offset: offset})
	l.coverageOf(page.Tab).note(call, outcome.Trace.Targets, view)
	return view
}

func (l *Loop) add(view *View) *View {
	view.shelf = &l.conversation.Shelf
	l.views, l.conversation.views = append(l.views, view), append(l.conversation.views, view)
	return view
}

// maskOlder masks all the older views at once, when they have grown too many. A service's prompt cache holds up to the
// first view that changes, and all that follows it here is notes and the page at hand.
func (l *Loop) maskOlder() {
	reading, arrival := l.conversation.atHand()
	inUse := slices.Concat(reading, []*View{arrival, l.list})
	for _, view := range l.views {
		if view.Page != nil && view.Page.Tab != 0 { // the person has attached it for this very errand
			inUse = append(inUse, view)
		}
	}
	var passed, needed []*View
	for _, view := range l.conversation.views {
		switch {
		case view.Masked() || view.Size() <= tooSmallToMask || slices.Contains(inUse, view):
		case len(l.recalled) > 0 || slices.Contains(l.unnoted, view):
			needed = append(needed, view)
		default:
			passed = append(passed, view)
		}
	}
	spare(passed, fewOlder)
	spare(needed, manyOlder)
}

// spare masks all the views if together they are larger than room.
func spare(views []*View, room int) {
	for _, view := range views {
		room -= view.Size()
	}
	for _, view := range views {
		view.spared = room < 0
	}
}

// unmask brings back the errand's latest views, for a model that must answer without another call.
func (l *Loop) unmask() {
	size := 0
	for _, view := range slices.Backward(l.views) {
		if size += view.Size(); size <= manyOlder {
			view.spared = false
		}
	}
}

// atHand gives the views of the page that the model is on: the last with the parts that have followed it, and the one
// with which the model came there. That one is needed since the reply to an action repeats only some of the labels.
func (c *Conversation) atHand() (reading []*View, arrival *View) {
	isReading := true
	for _, view := range slices.Backward(c.views) {
		if view.Page == nil || view.Page.Tab != 0 {
			continue
		}
		if arrival != nil && view.address() != arrival.address() {
			break
		}
		if arrival = view; isReading {
			reading, isReading = slices.Insert(reading, 0, view), view.Partial
		}
	}
	return reading, arrival
}

// showing returns the view that the model read last, if that is of the same page and is still before it.
func (c *Conversation) showing(page *snapshot.Page) *View {
	reading, _ := c.atHand()
	if len(reading) == 0 || reading[0].Masked() || !same(&reading[0].Page.Snapshot, &page.Snapshot) {
		return nil
	}
	return reading[0]
}

// hides reports whether a page that the model was given in this errand has since been masked.
func (l *Loop) hides(page *snapshot.Snapshot) bool {
	return slices.ContainsFunc(l.views, func(v *View) bool {
		return v.Page != nil && &v.Page.Snapshot == page && v.Masked()
	})
}

// keepFor marks the views that the model is likely to need after it has opened another page.
//
// One is the list whose link it opens by its label, since it may well open the next. Another is the page that it leaves
// without using any of its elements: it came there to read. That one may go only if the model has taken notes, which
// are told from "now the next shop" by having a number in them.
func (l *Loop) keepFor(call actions.Call, remark string) {
	var params struct{ Ref string }
	if call.Tool != "page_open" || json.Unmarshal(call.Params, &params) != nil {
		return
	}
	for _, view := range l.conversation.views {
		if !view.Masked() && view.lists(params.Ref) {
			l.list = view
		}
	}
	reading, _ := l.conversation.atHand()
	if !slices.Contains(reading, l.list) && !strings.ContainsFunc(remark, unicode.IsDigit) {
		l.unnoted = append(l.unnoted, reading...)
	}
}
