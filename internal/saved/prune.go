package saved

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/snapshot"
)

// A model fails, strays and comes back. These rules leave the way that led to the result.

// withoutFailures leaves out the moves that had no effect.
func withoutFailures(moves []*move) (kept []*move) {
	for i, m := range moves {
		switch {
		case m.writes():
		case m.err != nil && m.tool == toolFill:
			m.keepFields(m.tookValue)
			delete(m.args, "submit")
		case m.err != nil, m.trace.Unconfirmed, m.Sent == consent.Blocked && m.tool == toolClick:
			continue
		case m.trace.Idle && !m.showedNews() && !typesAtFocus(moves[i+1:]):
			continue
		}
		if m.tool != toolFill || len(m.fields()) > 0 {
			kept = append(kept, m)
		}
	}
	return kept
}

func typesAtFocus(next []*move) bool {
	return len(next) > 0 && next[0].tool == toolType && next[0].args["ref"] == nil
}

// showedNews reports whether a later look has found what the action's own reply did not have.
func (m *move) showedNews() bool {
	return m.after.url() != m.before.url() || len(m.newLines(m.after)) > 0
}

// field is one of a fill's.
type field = map[string]any

func (m *move) fields() (all []field) {
	items, _ := m.args["fields"].([]any)
	for _, item := range items {
		all = append(all, item.(field))
	}
	if m.tool == toolType && m.args["ref"] != nil && m.args["text"] != nil {
		all = append(all, field{"ref": m.args["ref"], "value": m.args["text"]})
	}
	return all
}

func (m *move) keepFields(keep func(field) bool) {
	if items, isFill := m.args["fields"].([]any); isFill {
		m.args["fields"] = slices.DeleteFunc(items, func(item any) bool { return !keep(item.(field)) })
	}
}

func targetOf(f field) *script.Target { return f["ref"].(*script.Target) }

// tookValue reports whether a field of a failed fill got its value. The model enters again only those that did not.
func (m *move) tookValue(f field) bool {
	if m.err.Code != actions.BadValue && m.err.Code != actions.NotActionable && m.err.Code != actions.StaleRef {
		return false
	}
	now, listed := m.after.find(targetOf(f).Label)
	if !listed {
		return m.Typed
	}
	return holds(now.Element, f["value"])
}

func holds(e snapshot.Element, value any) bool {
	switch value := value.(type) {
	case bool:
		return e.Checked != nil && *e.Checked == value
	case []any:
		return !slices.ContainsFunc(value, func(option any) bool { return !has(e.Value, fmt.Sprint(option)) })
	}
	start, cut := strings.CutSuffix(e.Value, "…")
	given := fmt.Sprint(value)
	return values.Same(given, e.Value) || values.MatchOption([]string{e.Value}, given) == 0 ||
		cut && strings.HasPrefix(given, start)
}

// withoutRefusedForms leaves out the sending of a form that came back for a correction, and was then sent again.
func withoutRefusedForms(moves []*move) (kept []*move) {
	for i, m := range moves {
		button := m.element(pressed(m.tool, m.args))
		next := slices.IndexFunc(moves[i+1:], (*move).presses) + i + 1
		if next > i && button.Role == "button" && m.notice() == "" && m.formStayed(kept) {
			again := moves[next].element(pressed(moves[next].tool, moves[next].args))
			corrected := slices.ContainsFunc(moves[i+1:next+1], func(m *move) bool { return m.fields() != nil })
			if sameElement(button.Element, again.Element) && corrected && moves[next].notice() != "" {
				if m.tool == toolClick {
					continue
				}
				delete(m.args, "submit")
				m.Summary, m.after = consent.Summary{Asked: m.Asked}, m.before
			}
		}
		kept = append(kept, m)
	}
	return kept
}

// formStayed reports whether the page after the move still has a text that was entered for it.
func (m *move) formStayed(earlier []*move) bool {
	for _, entry := range slices.Backward(append(slices.Clip(earlier), m)) {
		if entry != m && entry.presses() {
			break
		}
		for _, f := range entry.fields() {
			stays := func(e snapshot.Element) bool {
				return e.Name == entry.element(targetOf(f)).Name && e.Value != "" && holds(e, f["value"])
			}
			if slices.ContainsFunc(m.after.latest().elements(), stays) {
				return true
			}
		}
	}
	return false
}

func sameElement(a, b snapshot.Element) bool {
	return a.Role == b.Role && a.Name == b.Name && a.Context == b.Context
}

// withoutOverwritten leaves out a value that the next entries replace before anything is pressed.
func withoutOverwritten(moves []*move) (kept []*move) {
	for i, m := range moves {
		replaced := func(f field) bool {
			for _, later := range moves[i+1:] {
				if later.args["append"] != nil || later.args["select"] != nil || later.fields() == nil {
					return false
				}
				if slices.ContainsFunc(later.fields(), func(other field) bool {
					return targetOf(other).Label == targetOf(f).Label
				}) {
					return true
				}
				if later.presses() {
					return false
				}
			}
			return false
		}
		if fields := m.fields(); fields != nil && !m.presses() && !m.writes() {
			if !slices.ContainsFunc(fields, func(f field) bool { return !replaced(f) }) {
				continue
			}
			m.keepFields(func(f field) bool { return !replaced(f) })
		}
		kept = append(kept, m)
	}
	return kept
}

// link is the one that the move has followed to its own address, if it has.
func (m *move) link() (seen, bool) {
	link := m.element(pressed(m.tool, m.args))
	return link, m.tool == toolClick && len(m.args) == 1 && sameAddress(link.Href, m.after.url())
}

// onlyTravels reports whether all that the move did was to bring up another page, so that leaving the page undoes it.
// A link that leads elsewhere than its address may have put something in a cart on the way.
func (m *move) onlyTravels() bool {
	_, followed := m.link()
	looks := m.onlyLooks() || m.args["hover"] != nil
	goes := (m.tool == script.Open || followed || m.searches()) && !command.MatchString(m.after.url())
	return !m.writes() && (goes || looks)
}

// command finds a verb by which a mere address may change something.
var command = regexp.MustCompile(`(?i)[/?&=_-](add|remove|delete|set|toggle|vote|subscribe)([/?&=_-]|2|$)`)

// searches reports whether the move has sent one field, and got a page with a query.
func (m *move) searches() bool {
	return m.args["submit"] != nil && len(m.fields()) == 1 && m.after.url() != m.before.url() &&
		addressOf(m.after.url()).query() != nil
}

// withoutDetours leaves out a walk through pages that came back to its start, or that ended in opening an address which
// it did not reveal. needed tells the moves whose pages are a part of the answer.
func withoutDetours(moves []*move, t task, needed func(*move) bool) (kept []*move) {
	for _, m := range moves {
		walk := len(kept)
		for walk > 0 && kept[walk-1].onlyTravels() && !needed(kept[walk-1]) {
			walk--
		}
		address, opens := m.args["url"].(string)
		if opens && !revealed(address, kept[walk:], t) {
			kept = append(kept[:walk], m)
			continue
		}
		from := max(walk-1, 0)
		back := slices.IndexFunc(kept[from:], func(start *move) bool { return start.after.url() == m.after.url() })
		if back < 0 || !m.onlyTravels() || m.onlyLooks() || m.after.url() == m.before.url() {
			kept = append(kept, m)
			continue
		}
		kept = kept[:from+back+1]
		kept[from+back].after = slices.Concat(kept[from+back].after, m.after)
	}
	return kept
}

// revealed reports whether an address may have been learnt on a walk: it has an id that the person did not give, or the
// name of a page that a link led to.
func revealed(opened string, walk []*move, t task) bool {
	return slices.ContainsFunc(addressOf(opened).parts, func(p part) bool {
		return p.value != "" && t.says(p.plain()) == nil && slices.ContainsFunc(walk, func(m *move) bool {
			_, followed := m.link()
			return m.shows(p) && hasDigit(p.plain()) || followed && slices.ContainsFunc(m.itemParts(t), p.is)
		})
	})
}

// shows reports whether the page after the move has a part of an address: in its own, in a link, or in its text.
func (m *move) shows(p part) bool {
	hasPart := func(address string) bool { return slices.ContainsFunc(addressOf(address).parts, p.is) }
	return hasPart(m.after.url()) || !p.inQuery && has(m.after.text(), p.plain()) ||
		slices.ContainsFunc(m.after.elements(), func(e snapshot.Element) bool { return hasPart(e.Href) })
}

// itemParts are the parts of the address that may name the item which the person's words have chosen: its last new
// segment, and its new params.
func (m *move) itemParts(t task) (parts []part) {
	clicked := m.element(pressed(m.tool, m.args))
	if m.tool != toolClick || !t.names(clicked.Element) && t.echoIn(clicked.Context).words == 0 {
		return nil
	}
	now, before := addressOf(m.after.url()), addressOf(m.before.url())
	path := now.path()
	return slices.DeleteFunc(append(now.query(), path[max(len(path)-1, 0):]...), func(p part) bool {
		return slices.ContainsFunc(before.parts, p.is)
	})
}

// withLinks has each move reach its page in the way that follows the person's words. A model may open the address of a
// link that they named, or click a link of which they gave only the number in its address.
func withLinks(moves []*move, t task) (kept []*move) {
	isGiven := func(p part) bool {
		return hasDigit(p.plain()) && slices.ContainsFunc(t.says(p.plain()), t.isParticular)
	}
	for _, m := range moves {
		isNewlyGiven := func(p part) bool {
			return isGiven(p) && !slices.ContainsFunc(addressOf(m.before.url()).parts, p.is)
		}
		link, followed := m.link()
		address, opens := m.args["url"].(string)
		switch {
		case followed && !t.names(link.Element) && t.echoIn(link.Context).words == 0 &&
			slices.ContainsFunc(addressOf(m.after.url()).path(), isNewlyGiven):
			m.tool, m.args = script.Open, script.Args{"url": m.after.url()}
		case opens && !slices.ContainsFunc(addressOf(address).parts, isGiven):
			kept = m.asClick(address, kept, t)
		}
		kept = append(kept, m)
	}
	return kept
}

// asClick makes the opening of an address a click on its link, if the person named that or the address has an id. The
// link may be on a page that the model has only walked on from. It returns the moves that lead to that page.
func (m *move) asClick(address string, earlier []*move, t task) []*move {
	hasID := slices.ContainsFunc(addressOf(address).parts, func(p part) bool { return hasDigit(p.plain()) })
	for i, from := range slices.Backward(earlier) {
		links := slices.DeleteFunc(from.after.elements(), func(e snapshot.Element) bool {
			return e.Href == "" || !sameAddress(e.Href, address)
		})
		named := slices.IndexFunc(links, t.names)
		if named >= 0 || len(links) > 0 && hasID {
			m.tool, m.args = toolClick, script.Args{"ref": &script.Target{Label: links[max(named, 0)].Ref}}
			m.before = from.after
			return earlier[:i+1]
		}
		if !from.onlyTravels() {
			break
		}
	}
	return earlier
}

// withTicks sets a checkbox where the model clicked it, since next time it may be ticked already.
func withTicks(moves []*move) []*move {
	for _, m := range moves {
		box := m.element(pressed(m.tool, m.args))
		now, listed := m.after.find(box.Ref)
		isBox := box.Role == "checkbox" || box.Role == "switch"
		if isBox && listed && now.Checked != nil && slices.Equal(slices.Collect(maps.Keys(m.args)), []string{"ref"}) {
			m.tool, m.args = toolFill, script.Args{"fields": []any{field{"ref": m.args["ref"], "value": *now.Checked}}}
		}
	}
	return moves
}
