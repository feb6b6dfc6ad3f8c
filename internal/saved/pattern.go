package saved

import (
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/text"
)

// pattern is a text with places in double braces:
//
//	{{Hours}}   a blank. In an address, {{Page:_}} and {{Page:-}} have that sign for each space
//	{{#1}}      an id that an earlier step has found in the page's address
//	{{*}}       any words, or none
//	{{#}}       any number
//	{{}}        two opening braces
//
// A value is never read as a pattern again, so it stays text whatever it holds.
type pattern string

const (
	anything  pattern = "{{*}}"
	anyNumber pattern = "{{#}}"
)

// piece is a part of a pattern. One of its first four fields is set. A wildcard is a regular expression.
type piece struct {
	literal, blank, id string
	wildcard           string
	// space is what stands for a space in the blank's value, if not a space.
	space string
}

var place = regexp.MustCompile(`\{\{([^{}]*)\}\}`)

func (p pattern) pieces() (all []piece) {
	rest := string(p)
	for rest != "" {
		at := place.FindStringSubmatchIndex(rest)
		if at == nil {
			return append(all, piece{literal: rest})
		}
		if at[0] > 0 {
			all = append(all, piece{literal: rest[:at[0]]})
		}
		switch name, space, _ := strings.Cut(rest[at[2]:at[3]], ":"); {
		case name == "":
			all = append(all, piece{literal: "{{"})
		case name == "*":
			all = append(all, piece{wildcard: `(?:\S+ )*`})
		case name == "#":
			all = append(all, piece{wildcard: `(?:\d\S* )+`})
		case name[0] == '#':
			all = append(all, piece{id: name})
		default:
			all = append(all, piece{blank: name, space: space})
		}
		rest = rest[at[1]:]
	}
	return all
}

// literally is the pattern that stands for the text itself.
func literally(words string) pattern { return pattern(strings.ReplaceAll(words, "{{", "{{}}")) }

func placeOf(name string) pattern { return pattern("{{" + name + "}}") }

func (p pattern) hasBlank() bool {
	return slices.ContainsFunc(p.pieces(), func(p piece) bool { return p.blank != "" })
}

func (p pattern) uses(blank string) bool {
	return slices.ContainsFunc(p.pieces(), func(p piece) bool { return p.blank == blank })
}

// blankName makes a field's label fit to name a blank.
func blankName(label string) string {
	const longest = 40
	label = strings.Map(func(r rune) rune {
		if strings.ContainsRune("{}:=*#…", r) {
			return ' '
		}
		return r
	}, text.Clean(label))
	label = strings.Join(strings.Fields(label), " ")
	return strings.Trim(label[:text.Offset(label, longest)], " .,")
}

// filling gives the blanks and the ids their values, by name.
type filling map[string]string

// runs fills a pattern in, and gives the texts between its {{*}} and {{#}}.
func (f filling) runs(p pattern) []string {
	runs := []string{""}
	for _, piece := range p.pieces() {
		if piece.wildcard != "" {
			runs = append(runs, "")
		} else {
			runs[len(runs)-1] += piece.literal + f[piece.blank+piece.id]
		}
	}
	return runs
}

func (f filling) text(p pattern) string { return strings.Join(f.runs(p), "") }

// longest is the longest text that all which fits the pattern must have.
func (f filling) longest(p pattern) string {
	return strings.TrimSpace(slices.MaxFunc(f.runs(p), func(a, b string) int { return len(a) - len(b) }))
}

// fits reports whether the whole text is as the pattern says, word for word and sign for sign. Letter case and spacing
// make no difference.
func (f filling) fits(p pattern, words string) bool {
	runs := f.runs(p)
	expression := []string{"^", regexp.QuoteMeta(spaced(runs[0]))}
	for _, piece := range p.pieces() {
		if piece.wildcard != "" {
			runs = runs[1:]
			expression = append(expression, piece.wildcard, regexp.QuoteMeta(spaced(runs[0])))
		}
	}
	return regexp.MustCompile(strings.Join(expression, "") + "$").MatchString(spaced(words))
}

// cellMark parts the cells of a row in an element's context.
const cellMark = " · "

// fitsRow reports whether each cell of the pattern fits a cell of the row. A cell that is only a number must be the
// row's first such: a later one is a count or a price, which may happen to equal another row's number.
func (f filling) fitsRow(p pattern, context string) bool {
	cells := strings.Split(context, cellMark)
	for cell := range strings.SplitSeq(string(p), cellMark) {
		among := cells
		if runs := f.runs(pattern(cell)); len(runs) == 1 && isNumber(runs[0]) {
			first := slices.IndexFunc(cells, isNumber)
			among = cells[max(first, 0) : first+1]
		}
		if !slices.ContainsFunc(among, func(words string) bool { return f.fits(pattern(cell), words) }) {
			return false
		}
	}
	return true
}
