package saved

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// effect is what shows that a step has worked. A value that a step enters is read back by the tool itself.
type effect struct {
	// Address is where the step ends.
	Address pattern `json:"address,omitempty"`
	// Sent tells that it sends something, which the site answers without an error.
	Sent bool `json:"sent,omitempty"`
	// Text is words that the page then has, and Element a part of an element's name.
	Text    pattern `json:"text,omitempty"`
	Element pattern `json:"element,omitempty"`
	// State is one that the pressed element then has, such as "expanded", or with "not " before it has not.
	State string `json:"state,omitempty"`
	// Gone tells that the pressed element is no longer there.
	Gone bool `json:"gone,omitempty"`
}

// expect chooses the evidence that will hold for other values too, the most telling first.
func (d *deriver) expect(s *step, i int, next []step) {
	m, e := d.moves[i], &s.Expect
	if m.onlyLooks() || len(m.after) == 0 {
		return
	}
	e.Sent = m.Sent == consent.Done && m.presses()
	moved := m.after.url() != m.before.url()
	button := m.element(pressed(m.tool, m.args))
	gone := button.Ref != "" && !slices.ContainsFunc(m.after.latest().elements(), func(now snapshot.Element) bool {
		return now.Ref == button.Ref || sameElement(now, button.Element)
	})
	if notice := m.notice(); notice != "" {
		e.Text = d.phraseOf(notice)
		return
	}
	if !m.presses() && m.fields() != nil {
		return
	}
	if s.Writes && !gone && m.formStayed(d.moves[:i]) {
		return // what the page shows of the values is the form itself
	}
	e.Text = d.shownBlank(*s, i)
	e.Gone = s.Writes && gone && button.Role == "button"
	if e.Text != "" || e.Gone || moved || m.tool == script.Open {
		return
	}
	e.State = changedState(button.Element, m.after)
	switch brought := d.brought(i, next); {
	case e.State != "":
	case brought != "":
		e.Element = brought
	case gone:
		e.Gone = true
		s.Optional = button.Role == "button" && len(m.newLines(m.after[:1])) == 0 && !s.Writes &&
			!slices.ContainsFunc(d.moves[:i+1], func(m *move) bool { return m == d.varying })
	default:
		e.Text = d.newPhrase(m)
	}
}

// newLines lists the lines of some replies that the page did not have before the move.
func (m *move) newLines(replies sight) (lines []string) {
	before := text.Fold(m.before.text())
	for line := range strings.Lines(replies.text()) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(before, text.Fold(line)) {
			lines = append(lines, line)
		}
	}
	return lines
}

// shownBlank is a blank that the step has used or sent, and that the page then shows as text. A number or a date will
// not do, since a site spells those in its own way.
func (d *deriver) shownBlank(s step, i int) pattern {
	m, used := d.moves[i], s.patternsBesidesEntries()
	for at := i; at >= 0 && (at == i || !d.moves[at].writes() && d.moves[at].after.url() == m.before.url()); at-- {
		for entry, p := range d.entries {
			if entry.move == d.moves[at] {
				used = append(used, p)
			}
		}
	}
	shown := m.after.latest().text()
	if m.after.url() == m.before.url() {
		shown = strings.Join(m.newLines(m.after), "\n")
	}
	if s.Writes {
		shown = strings.Join(slices.DeleteFunc(strings.Split(shown, "\n"), d.thisRun().refuses), "\n")
	}
	for _, b := range d.all {
		isUsed := slices.ContainsFunc(used, func(p pattern) bool { return p.uses(b.Name) })
		if isUsed && hasLetter(b.value) && len(b.value) > 3 && has(shown, beginning(b.value)) {
			return placeOf(b.Name)
		}
	}
	return ""
}

// beginning is as much of a text as a page is sure to show, where it may cut a long one short.
func beginning(s string) string {
	const most = 6
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	if words := wordsOf(line); len(words) > most {
		return spanOf(words[:most]).of(line)
	}
	return line
}

// statesOf lists an element's states that a press may change, as [effect.State] spells them.
func statesOf(e snapshot.Element) (states []string) {
	for _, state := range []struct {
		name string
		is   *bool
	}{{"checked", e.Checked}, {"pressed", e.Pressed}, {"expanded", e.Expanded}, {"selected", e.Selected}} {
		if state.is != nil && *state.is {
			states = append(states, state.name)
		} else {
			states = append(states, "not "+state.name)
		}
	}
	return states
}

func changedState(was snapshot.Element, after sight) string {
	now, listed := after[:1].find(was.Ref)
	for _, state := range statesOf(now.Element) {
		if listed && !slices.Contains(statesOf(was), state) {
			return state
		}
	}
	return ""
}

// brought names the element that the next step works, if it was not there before this one.
func (d *deriver) brought(i int, next []step) pattern {
	if len(next) == 0 || len(next[0].targets()) == 0 {
		return ""
	}
	t, f := next[0].targets()[0], d.thisRun()
	wasThere := slices.ContainsFunc(d.moves[i].before.elements(), func(e snapshot.Element) bool {
		return f.accepts(t, e) && !e.OnHover
	})
	if wasThere || f.longest(pattern(t.Name)) == "" {
		return ""
	}
	return pattern(t.Name)
}

// newPhrase is words that the move has brought up. Where it may have been about another item, none can be relied on.
func (d *deriver) newPhrase(m *move) pattern {
	if slices.Contains(d.moves[:slices.Index(d.moves, m)+1], d.varying) {
		return ""
	}
	for _, line := range m.newLines(m.after[:1]) {
		phrase := beginning(beforeDigits(line))
		if len([]rune(phrase)) >= 4 && !history().MatchString(line) && !has(m.before.text(), phrase) {
			return literally(phrase)
		}
	}
	return ""
}
