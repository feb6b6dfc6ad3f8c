package loop

import (
	"encoding/json"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

// Sizes, in characters.
const (
	// littleUnread is as much as a page's footer has.
	littleUnread = 1000
	// shortReport is the longest answer that passes for the result of a search or an action, and not for a summary.
	shortReport = 300
)

// coverage is how much of the text of a tab's last page the model has been given.
type coverage struct {
	address string
	views   []*View
	// lines counts how many of each the page is known to have.
	lines map[string]int
	// read counts the characters of those lines, and total is the most that the page has been said to have.
	read, total int
	// next is the offset that goes on from the last plain reading. It is 0 if that reached the end of the text.
	next int
	// worked tells that the model has searched the page, or acted on it.
	worked bool
}

// coverageOf gives that of an attached tab by its number, or with 0 of the errand's own.
func (l *Loop) coverageOf(tab int) *coverage {
	if tab == 0 {
		return &l.conversation.coverage
	}
	if l.attached[tab] == nil {
		l.attached[tab] = &coverage{}
	}
	return l.attached[tab]
}

// note takes in a call's view.
func (c *coverage) note(call actions.Call, targets []snapshot.Element, view *View) {
	if call.Tool == "page_table" { // the answer now rests on the table, which says itself whether it is complete
		*c = coverage{}
		return
	}
	var params struct{ Find string }
	_ = json.Unmarshal(call.Params, &params) // one that is wrong has no view
	page, traits := &view.Page.Snapshot, call.Traits()
	arrived := view.address() != c.address || c.lines == nil
	if arrived {
		*c = coverage{address: view.address(), lines: map[string]int{}}
	}
	followsLink := call.Tool == "page_open" || arrived && len(targets) == 1 && targets[0].Role == "link"
	c.worked = c.worked || params.Find != "" || !traits.Looks && !followsLink
	c.views = append(c.views, view)
	offset := offsetOf(call)
	c.count(page.Text, params.Find == "" && offset != 0 && offset == c.next)
	if params.Find != "" || offset != 0 && offset != c.next {
		return
	}
	var more snapshot.More
	if page.More != nil && page.More.Characters > 0 {
		more = *page.More
	}
	switch {
	case offset != 0:
		c.total, c.next = c.read+more.Characters, more.Offset
	case arrived || c.next != 0 || !traits.Looks:
		c.total, c.next = lengthOf(page.Text)+more.Characters, more.Offset
	}
}

// count takes in a view's text. Unless that goes on from the last reading, a line may be one that was shown before.
func (c *coverage) count(text string, goesOn bool) {
	here := map[string]int{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if here[line]++; goesOn || here[line] > c.lines[line] {
			c.lines[line]++
			c.read += lengthOf(line) + 1
		}
	}
}

// unseen counts the characters that the model has not been shown of a page, out of about how many.
func (l *Loop) unseen(c *coverage) (unseen, total int) {
	if total = c.read; c.next != 0 {
		total = max(c.total, c.read)
	}
	unseen = total - c.read
	for _, view := range c.views {
		for view != nil && view.middle != 0 {
			middle := view.middle
			if view = l.recalled[middle]; view == nil {
				unseen += lengthOf(l.conversation.Shelf.text(middle))
			}
		}
	}
	return min(unseen, total), total
}

// partNotes tell the person of each page that an answer rests on only in part. They go by what the model was given, and
// not by what it says.
func (l *Loop) partNotes(answer string) (notes []string) {
	for tab := 0; tab <= l.errand.Attached() && len(l.views) > 0; tab++ {
		c := l.coverageOf(tab)
		unseen, total := l.unseen(c)
		if unseen < littleUnread || c.worked && lengthOf(answer) <= shortReport {
			continue
		}
		percent := max(100*(total-unseen)/total, 1)
		note := l.lang.F("Агент прочёл не всю эту страницу, а примерно %d%% её текста.",
			"The agent read only a part of this page: about %d%% of its text.", percent)
		if tab != 0 {
			note = l.lang.F("Агент прочёл не всю приложенную вкладку %d, а примерно %d%% её текста.",
				"The agent read only a part of attached tab %d: about %d%% of its text.", tab, percent)
		}
		notes = append(notes, note)
	}
	return notes
}
