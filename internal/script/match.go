package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Mode is how a player takes a step.
type Mode int

const (
	// Searching is for scripts, which want an errand done. Elements and texts are looked for on the whole page and
	// waited for, a name must fit by whole words, and two elements that fit are a failure.
	Searching Mode = iota
	// Literal is for cases, which test the replies themselves. The player makes no call but the step's own and takes no
	// letter for another. A name may fit in part, and the first element that fits is taken.
	Literal
)

// fold spells a text so that letter case and spacing make no difference.
func (m Mode) fold(words string) string {
	if m == Literal {
		return strings.ToLower(strings.Join(strings.Fields(words), " "))
	}
	return text.Fold(words)
}

func (m Mode) isBlank(text string) bool {
	return m.fold(text) == "" || m == Searching && text == anyText
}

// has reports whether part is in text.
func (m Mode) has(text, part string) bool {
	if part == anyText {
		return !m.isBlank(text)
	}
	return strings.Contains(m.fold(text), m.fold(part))
}

// fit says how well a text answers to what was asked for.
type fit int

const (
	noFit fit = iota
	partFit
	exactFit
)

func (m Mode) fitOf(text, asked string) fit {
	text, asked = m.fold(text), m.fold(asked)
	switch {
	case text == asked, m == Searching && asked == "":
		return exactFit
	case m == Literal && strings.Contains(text, asked):
		return partFit
	case m == Searching && strings.Contains(spaced(text), spaced(asked)): // «Счёт № 4» must not find «Счёт № 41»
		return partFit
	}
	return noFit
}

// spaced puts a space on each side of every word and every sign.
func spaced(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(" " + string(r) + " ")
		}
	}
	return " " + strings.Join(strings.Fields(out.String()), " ") + " "
}

// matches returns the elements that fit the target best, in the order given. An exact name outranks
// a name that only holds the words, and then, in a script, an exact context does.
func (t *Target) matches(elements []snapshot.Element, m Mode) []snapshot.Element {
	var best []snapshot.Element
	var bestFit []fit
	for _, e := range elements {
		if !t.hasRole(e) || !m.has(e.Href, t.Href) || !t.hasStates(e, m) {
			continue
		}
		fits := []fit{m.fitOf(e.Name, t.Name), m.fitOf(e.Context, t.Context)}
		if m == Literal {
			fits[1] = min(fits[1], partFit)
		}
		if slices.Contains(fits, noFit) || t.Only != nil && !t.Only(e) {
			continue
		}
		switch slices.Compare(fits, bestFit) {
		case 1:
			best, bestFit = []snapshot.Element{e}, fits
		case 0:
			best = append(best, e)
		}
	}
	return best
}

func (t *Target) hasRole(e snapshot.Element) bool {
	fits := func(role string) bool { return role == "" || strings.EqualFold(role, e.Role) }
	return len(t.Role) == 0 || slices.ContainsFunc(t.Role, fits)
}

func (t *Target) hasStates(e snapshot.Element, m Mode) bool {
	if len(t.States) == 0 {
		return true
	}
	var fields map[string]any
	_ = recode(e, &fields) // an element always encodes
	spelt := func(value any) string {
		if value == nil || value == false {
			return ""
		}
		return m.fold(fmt.Sprint(value))
	}
	for key, want := range t.States {
		if options, listed := want.([]any); listed && key == "options" {
			if slices.ContainsFunc(options, func(o any) bool { return !slices.Contains(e.Options, fmt.Sprint(o)) }) {
				return false
			}
		} else if spelt(fields[key]) != spelt(want) {
			return false
		}
	}
	return true
}

// nth returns the first of the matches, or the one that the target asks for.
func (t *Target) nth(matches []snapshot.Element) (snapshot.Element, bool) {
	if n := *cmp.Or(t.Nth, new(0)); n >= 0 && n < len(matches) {
		return matches[n], true
	}
	return snapshot.Element{}, false
}

// pick chooses among the matches, if they leave no doubt. Links to one address are as good as one.
func (t *Target) pick(matches []snapshot.Element) (snapshot.Element, bool) {
	// After a hover, the button that it has brought up is meant, and not its likes in the other rows.
	shown := slices.DeleteFunc(slices.Clone(matches), func(e snapshot.Element) bool { return e.OnHover })
	if len(shown) > 0 {
		matches = shown
	}
	chosen, ok := t.nth(matches)
	if !ok || t.Nth != nil || len(matches) == 1 {
		return chosen, ok
	}
	leadsSomewhere := chosen.Href != "" && !strings.ContainsAny(chosen.Href, "#…") &&
		!strings.HasPrefix(chosen.Href, "javascript:")
	return chosen, leadsSomewhere && !slices.ContainsFunc(matches, func(e snapshot.Element) bool {
		return e.Href != chosen.Href || e.Context != chosen.Context
	})
}
