package loop

import (
	"reflect"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// repeatGuard tells circling from work. An action is judged before it runs, since running it
// twice may send a form twice. A look at the page is run and then judged, since only its result
// can show that the page changed by itself. The zero value has seen nothing.
type repeatGuard struct {
	page  *snapshot.Snapshot // the latest sight of the page as a whole
	spent []string           // actions that can do nothing new until the page changes
	looks []look
}

type look struct {
	call string
	saw  *snapshot.Snapshot
	// notes tell where a scroll has come to. A page whose text all fits looks the same the whole way down.
	notes []string
	// current is true until the next action.
	current bool
}

func errRepeat(l lang.Lang) *actions.Error {
	return &actions.Error{Code: actions.BadRequest, Message: l.F(
		"Не выполнено: такой вызов уже был, и страница с тех пор не менялась.",
		"Not run: the same call was made before, and the page has not changed since.")}
}

func key(call actions.Call) string { return call.Tool + string(call.Params) }

// forbids reports whether a call would repeat an action on a page that has not changed since.
func (g *repeatGuard) forbids(call actions.Call) bool { return slices.Contains(g.spent, key(call)) }

// note takes in a call that has run, and reports whether it only repeated a look.
func (g *repeatGuard) note(call actions.Call, outcome actions.Outcome) (repeated bool) {
	traits := call.Traits()
	if outcome.Err != nil {
		if !traits.Looks { // it may have got half way
			g.spent = nil
			g.acted()
		}
		return false
	}
	now := &outcome.Page.Snapshot
	moved := changed(g.page, now)
	if traits.Looks {
		i := slices.IndexFunc(g.looks, func(l look) bool { return l.call == key(call) })
		if i >= 0 {
			moved = !now.Settled || !same(g.looks[i].saw, now)
			scrolledOn := traits.Acts && !slices.Equal(g.looks[i].notes, outcome.Page.Notes)
			repeated = g.looks[i].current && !moved && !scrolledOn
			g.looks = slices.Delete(g.looks, i, i+1)
		}
		if moved && traits.Acts { // a scroll that showed something new
			g.acted()
		}
		g.looks = append(g.looks, look{call: key(call), saw: now, notes: outcome.Page.Notes, current: true})
	} else {
		g.acted()
	}

	if moved {
		g.spent = nil
	}
	if !traits.Looks && (!moved || traits.Idempotent) {
		g.spent = append(g.spent, key(call))
	}
	if !traits.Partial {
		g.page = now
	}
	return repeated
}

// forget drops the looks whose views are hidden from the model: making one again is no circling.
func (g *repeatGuard) forget(hidden func(*snapshot.Snapshot) bool) {
	g.looks = slices.DeleteFunc(g.looks, func(l look) bool { return hidden(l.saw) })
}

func (g *repeatGuard) acted() {
	for i := range g.looks {
		g.looks[i].current = false
	}
}

// same reports whether two sights of a page show the same.
func same(a, b *snapshot.Snapshot) bool {
	return a.URL == b.URL && a.Text == b.Text && a.Selection == b.Selection && reflect.DeepEqual(a.Elements, b.Elements)
}

// changed compares two sights of a page that may have had different budgets. In doubt it says yes.
func changed(before, after *snapshot.Snapshot) bool {
	if before == nil || before.URL != after.URL || !after.Settled {
		return true
	}
	if after.More == nil {
		return !same(before, after)
	}
	if before.More == nil && len(before.Elements) != len(after.Elements)+after.More.Elements {
		return true
	}
	for line := range strings.Lines(after.Text) {
		if !strings.Contains(before.Text, strings.Trim(line, "…\n ")) {
			return true
		}
	}
	for _, element := range after.Elements {
		isIt := func(e snapshot.Element) bool { return reflect.DeepEqual(e, element) }
		if !slices.ContainsFunc(before.Elements, isIt) {
			return true
		}
	}
	return false
}
