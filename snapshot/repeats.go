package snapshot

// A line and the elements in it often say the same words. This file decides which of them the view leaves out.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// lineForm is how a line is written beside its elements.
type lineForm int

const (
	omitted    lineForm = iota // the elements say all of it
	cutAtNames                 // only the words between the elements are written
	unbroken                   // it is written in one piece, before its elements
)

// cutLine is a block's line, cut at the names and the values of its elements.
type cutLine struct {
	*block
	near []*block
	// between has the text before each element, and after the last.
	between []string
	// named is how many bytes the cuts took out, and left is all that remains.
	named int
	left  string
}

// lineRules choose a line's form. The first that applies decides, and a line to which none applies is unbroken.
// TestLineRules has a line for each.
var lineRules = []struct {
	name    string
	form    lineForm
	applies func(cutLine) bool
}{
	// A card's link is named by all its lines, and a field by the caption above it.
	{"said by an element", omitted, func(l cutLine) bool { return l.isSaidBy(l.near) }},

	// There is nothing to cut it at.
	{"holds no name", unbroken, func(l cutLine) bool { return l.named == 0 }},

	// Each cell must stay under its column.
	{"a row of three cells", unbroken, func(l cutLine) bool { return strings.Count(l.text, "| ") >= 2 }},

	// A menu or a row of buttons would be said twice.
	{"nothing but names", cutAtNames, func(l cutLine) bool { return !strings.ContainsFunc(l.left, isWordy) }},

	// A heading names what follows it, and one cell explains the other.
	{"a heading or two cells", unbroken, func(l cutLine) bool { return l.heading || strings.Contains(l.text, "| ") }},

	// A few words among links are read in their places. More of them are prose, which is easier to read whole.
	{"mostly names", cutAtNames, func(l cutLine) bool { return l.named >= len(l.left) }},
}

func (b *block) cut(near []*block) cutLine {
	l := cutLine{block: b, near: near, between: make([]string, len(b.elements)+1)}
	rest := b.text
	for n, e := range b.elements {
		for _, words := range []string{caption(e.Name), e.Value} {
			if words == "" || !holdsWords(rest, words) {
				continue
			}
			before, after, _ := strings.Cut(rest, words)
			if strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]") { // an icon's tooltip
				before, after = before[:len(before)-1], after[1:]
			}
			l.between[n] += before
			l.named += len(words)
			rest = after
		}
	}
	l.between[len(b.elements)] = rest
	l.left = strings.Join(l.between, "")
	return l
}

func (l cutLine) form() lineForm {
	for _, rule := range lineRules {
		if rule.applies(l) {
			return rule.form
		}
	}
	return unbroken
}

// textBetween returns the text that is written before each of a block's elements, and after the last.
func (b *block) textBetween(near []*block) []string {
	l := b.cut(near)
	between := make([]string, len(l.between))
	switch form := l.form(); {
	case form == omitted:
	case b.textFirst && (form == unbroken || strings.ContainsFunc(l.left, isWordy)):
		between[0] = b.shortened()
	case form == cutAtNames:
		for n, words := range l.between {
			if strings.ContainsFunc(words, isWordy) {
				between[n] = strings.Trim(words, " :*|")
			}
		}
	case form == unbroken:
		first := slices.IndexFunc(b.elements, func(e control) bool { return !e.Leads })
		if first < 0 {
			first = len(b.elements)
		}
		between[first] = b.shortened()
	}
	return between
}

// alignRows writes the rows of a list alike. If one had its words above its elements and the next below, a reader could
// not tell whose words stand between two rows' elements.
func alignRows(blocks []*block) {
	for start := 0; start < len(blocks); {
		end := start + 1
		for end < len(blocks) && blocks[end].isNextRowOf(blocks[end-1]) {
			end++
		}
		var above, below bool
		for i := start; i < end && end-start > 1; i++ {
			between := blocks[i].textBetween(nearTo(blocks, i))
			above = above || between[0] != ""
			below = below || between[0] == "" && strings.Join(between, "") != ""
		}
		for _, b := range blocks[start:end] {
			b.textFirst = above && below
		}
		start = end
	}
}

// isNextRowOf reports whether two short lines follow one another, and start with the same kind of element.
func (b *block) isNextRowOf(before *block) bool {
	const longestRow = 200
	isRow := func(b *block) bool {
		return b.text != "" && len(b.elements) > 0 && !b.heading && utf8.RuneCountInString(b.text) <= longestRow
	}
	return isRow(b) && isRow(before) && b.part == before.part && b.at == before.until+1 &&
		b.elements[0].Role == before.elements[0].Role
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// holdsWords reports whether words stand in a text, and not as a part of longer ones.
func holdsWords(text, words string) bool {
	before, after, found := strings.Cut(text, words)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return found && !isWordy(last) && !isWordy(next)
}

// caption is a name without the signs that end a field's label.
func caption(name string) string { return strings.TrimRight(strings.TrimSpace(name), " :*") }

// isSaidBy reports whether the whole line is in the name or the value of an element that it belongs to, or labels the
// next. A line belongs to an element above only if that says the lines between them too. Otherwise a card would lose
// its "In stock" to a filter of that name, and a page its heading to the menu.
func (b *block) isSaidBy(near []*block) bool {
	return slices.ContainsFunc(near, func(other *block) bool {
		return other.part == b.part && slices.ContainsFunc(other.elements, func(e control) bool {
			interrupts := func(between *block) bool {
				return between.at > other.at && between.at < b.at && between.text != "" && !e.says(between.text)
			}
			within := other.at <= b.at && e.says(b.text) && !slices.ContainsFunc(near, interrupts)
			return within || other.at == b.at+1 && caption(e.Name) == caption(b.text) && !b.heading
		})
	})
}

func (e control) says(line string) bool {
	return holdsWords(e.Name, caption(line)) || !isCut(e.Value) && holdsWords(e.Value, caption(line))
}

// shortened is the line without the buttons at its end, and with only the starts of long names in a row.
func (b *block) shortened() string {
	const longName = 28
	words := b.text
	for _, e := range slices.Backward(b.elements) {
		cut, last := strings.CutSuffix(strings.TrimRight(words, " |"), " "+e.Name)
		// A link that other rows lack is a part of what the line says, and a whole cell may be a column's header.
		if last && e.Name != "" && (e.Context != "" || e.Role != "link" && !strings.HasSuffix(cut, "|")) {
			words = strings.TrimRight(cut, " |•")
		} else if strings.Contains(b.text, "| ") && utf8.RuneCountInString(e.Name) > longName {
			words = strings.Replace(words, e.Name, text.Shorten(e.Name, longName/2), 1)
		}
	}
	return words
}

// holdsAll reports whether a line has the first cell of a context, or else all its words: those leave the element's own
// out.
func holdsAll(text, context, cell string) bool {
	words := strings.FieldsFunc(context, func(r rune) bool { return !isWordy(r) })
	missing := func(word string) bool { return !strings.Contains(text, word) }
	return strings.Contains(text, cell) || len(words) > 0 && !slices.ContainsFunc(words, missing)
}

func isCut(text string) bool { return strings.HasSuffix(text, "…") }

// withSampleOptions gives only a few options, to show how they are spelt, of a list that is known or too long to give
// whole.
func (c *content) withSampleOptions(e control) control {
	sample := leading(e.Options, sampleOptions)
	if len(e.Options) > 2*len(sample) && (e.News == repeated || e.MoreOptions > 0 && c.Sought == "") {
		e.Options, e.MoreOptions = sample, e.MoreOptions+len(e.Options)-len(sample)
	}
	return e
}

func (e control) isTwinOf(other control) bool {
	return other.Name == e.Name && other.Role == e.Role && other.Order != e.Order
}

// lessWhatShows is the element without what the blocks near it show: its row, and most of a long value.
func (e control) lessWhatShows(own *block, near []*block) Element {
	const valueStart = 20
	start, _, _ := strings.Cut(e.Value, "\n")
	start = strings.TrimSuffix(start, "…")
	followsInFull := func(b *block) bool { return b.at >= own.at && strings.HasPrefix(b.text, start) }
	if isCut(e.Value) && start != "" && slices.ContainsFunc(near, followsInFull) {
		e.Value = strings.TrimSuffix(text.Shorten(start, valueStart), "…") + "…"
	}
	if e.Context != "" && e.rowShows(own, near) {
		e.Context = ""
	}
	return e.Element
}

// rowShows reports whether an element's row stands just above it, with no namesake that it could be taken to belong to.
func (e control) rowShows(own *block, near []*block) bool {
	if slices.ContainsFunc(own.elements, e.isTwinOf) {
		return false
	}
	cell, _, _ := strings.Cut(e.Context, " · ")
	cell = strings.TrimSuffix(cell, "…")
	isNamesake := func(other control) bool { return other.Name == e.Name }
	namesRow := func(other control) bool { return other.Order < e.Order && strings.Contains(other.Name, cell) }
	for _, b := range slices.Backward(near) {
		switch {
		case b.at > own.at || b == own && e.Leads && !own.textFirst: // its words come after the element
		case b != own && slices.ContainsFunc(b.elements, isNamesake):
			return false
		case b.part == own.part && (holdsAll(b.text, e.Context, cell) || slices.ContainsFunc(b.elements, namesRow)):
			return true
		}
	}
	return false
}
