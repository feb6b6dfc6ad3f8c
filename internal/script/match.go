package script

import (
	"slices"
	"strings"
	"unicode"

	"schai.ru/schai-host/snapshot"
)

func contains(text, part string) bool {
	return strings.Contains(snapshot.Fold(text), snapshot.Fold(part))
}

// fit says how well a text answers to what was asked for.
type fit int

const (
	noFit fit = iota
	// wordsFit is a run of whole words. A part of a word is no fit: «Счёт № 4» must not find «Счёт № 41».
	wordsFit
	exactFit
)

func fitOf(text, asked string) fit {
	text, asked = snapshot.Fold(text), snapshot.Fold(asked)
	switch {
	case asked == "" || text == asked:
		return exactFit
	case strings.Contains(spaced(text), spaced(asked)):
		return wordsFit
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
// a name that only holds the words, and then an exact context does.
func (t *Target) matches(elements []snapshot.Element) []snapshot.Element {
	var best []snapshot.Element
	var bestFit []fit
	for _, e := range elements {
		if (t.Role != "" && !strings.EqualFold(e.Role, t.Role)) || !contains(e.Href, t.Href) {
			continue
		}
		fits := []fit{fitOf(e.Name, t.Name), fitOf(e.Context, t.Context)}
		if slices.Contains(fits, noFit) {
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

// pick chooses among the matches, if they leave no doubt. Links to one address are as good as one.
func (t *Target) pick(matches []snapshot.Element) (snapshot.Element, bool) {
	// After a hover, the button that it has brought up is meant, and not its likes in the other rows.
	if shown := slices.DeleteFunc(slices.Clone(matches), func(e snapshot.Element) bool { return e.OnHover }); len(shown) > 0 {
		matches = shown
	}
	nth := 0
	if t.Nth != nil {
		nth = *t.Nth
	}
	if nth >= len(matches) {
		return snapshot.Element{}, false
	}
	chosen := matches[nth]
	if t.Nth != nil || len(matches) == 1 {
		return chosen, true
	}
	leadsSomewhere := chosen.Href != "" && !strings.ContainsAny(chosen.Href, "#…") && !strings.HasPrefix(chosen.Href, "javascript:")
	return chosen, leadsSomewhere && !slices.ContainsFunc(matches, func(e snapshot.Element) bool {
		return e.Href != chosen.Href || e.Context != chosen.Context
	})
}
