package snapshot

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"schai.ru/schai-host/internal/text"
)

// around is about how many characters are kept before and after a match.
const around = 150

// Find narrows the inventory to the text and the elements around each match. It matches redacted text only,
// so it cannot be used to test a guess at a secret.
func (v *Inventory) Find(words string) *Inventory {
	found := *v
	c := &found.content
	sought := text.Fold(words)
	lines := c.inPageOrder()
	matches := matchLines(lines, sought)
	c.Sought, c.Matches = text.Clean(words), len(matches)
	if !c.Signs.OnlyFirst {
		c.Beyond = amount{}
	}
	matches = slices.Compact(matches)

	// Each thing is ranked by the match that it belongs to: content before menus, and otherwise as on the page.
	priority := map[int]int{}
	slices.SortStableFunc(matches, func(a, b span) int {
		return cmp.Compare(lines[a.first].Rank.section(), lines[b.first].Rank.section())
	})
	headers := headersOf(lines)
	for n, match := range matches {
		near := match.widened(lines)
		for _, header := range headerRows(lines[headers[match.first] : match.first+1]) {
			if _, taken := priority[header.At]; !taken {
				priority[header.At] = n
			}
		}
		for at := lines[near.first].At; at <= lines[near.last].At; at++ {
			if _, taken := priority[at]; !taken {
				priority[at] = n
			}
		}
	}
	c.Lines = slices.DeleteFunc(lines, func(l line) bool { _, near := priority[l.At]; return !near })
	slices.SortStableFunc(c.Lines, func(a, b line) int { return cmp.Compare(priority[a.At], priority[b.At]) })

	var named, beside []control
	for _, e := range c.Elements {
		_, near := priority[e.At]
		switch {
		case e.mentions(sought):
			named = append(named, e)
			if !near {
				c.Matches++
			}
		case near:
			beside = append(beside, e)
		}
	}
	// An element that is itself the match is never crowded out by its neighbours, nor they by many such.
	first := min(len(named), c.Budget.Elements/2)
	beside = append(beside, named[first:]...)
	slices.SortStableFunc(beside, func(a, b control) int {
		return cmp.Or(cmp.Compare(priority[a.At], priority[b.At]), cmp.Compare(a.Order, b.Order))
	})
	c.Elements = slices.Concat(named[:first], beside)
	return &found
}

// headersOf gives each row of a table the index of the table's first row, and any other line its own.
func headersOf(lines []line) []int {
	headers := make([]int, len(lines))
	for i, l := range lines {
		if headers[i] = i; i > 0 && l.isRow() && lines[i-1].isRow() {
			headers[i] = headers[i-1]
		}
	}
	return headers
}

// headerRows returns a table's first row, and the next few if its first cell is merged down into them.
func headerRows(table []line) []line {
	const most = 3
	corner, _, _ := strings.Cut(table[0].Text, "|")
	n := 1
	for n < min(len(table), most) && strings.HasPrefix(table[n].Text, corner+"|") {
		n++
	}
	return table[:n]
}

func (l line) isRow() bool { return strings.Contains(l.Text, "| ") }

// FramesWith lists the frames whose text holds the words.
func (v *Inventory) FramesWith(words string) (frames []string) {
	lines := v.content.inPageOrder()
	for _, match := range matchLines(lines, text.Fold(words)) {
		if frame := lines[match.first].frame; !slices.Contains(frames, frame) {
			frames = append(frames, frame)
		}
	}
	return frames
}

func (c *content) inPageOrder() []line {
	return slices.SortedFunc(slices.Values(c.Lines), func(a, b line) int { return cmp.Compare(a.At, b.At) })
}

func (e control) mentions(sought string) bool {
	has := func(words string) bool { return words != "" && strings.Contains(text.Fold(words), sought) }
	return has(e.Name) || has(e.Value) || slices.ContainsFunc(e.Options, has)
}

// span is a run of lines, by their indexes.
type span struct{ first, last int }

// matchLines finds text in lines that stand in the order of the page. A heading is also found as the view marks it.
func matchLines(lines []line, sought string) []span {
	occurrences := finder(lines)
	matches := occurrences(sought)
	if title, marked := strings.CutPrefix(strings.TrimPrefix(sought, "> "), "# "); marked && len(matches) == 0 {
		return slices.DeleteFunc(occurrences(title), func(s span) bool { return !lines[s.first].Heading })
	}
	return matches
}

// finder returns a function that finds text in the lines, and across their breaks too.
func finder(lines []line) func(sought string) []span {
	var all strings.Builder
	starts := make([]int, len(lines))
	for i, l := range lines {
		if !l.Continues || strings.HasPrefix(l.Text, " ") {
			all.WriteByte(' ')
		}
		starts[i] = all.Len()
		all.WriteString(text.Fold(l.Text))
	}
	words := all.String()
	lineAt := func(offset int) int { return max(sort.SearchInts(starts, offset+1)-1, 0) }
	return func(sought string) (matches []span) {
		for from := 0; sought != ""; {
			i := strings.Index(words[from:], sought)
			if i < 0 {
				break
			}
			from += i + len(sought)
			matches = append(matches, span{lineAt(from - len(sought)), lineAt(from - 1)})
		}
		return matches
	}
}

// widened adds the neighbouring lines that make a match intelligible: a title above it, a price and a button below.
func (s span) widened(lines []line) span {
	for room, n := around, 0; s.first > 0 && room > 0 && n < 2; n++ {
		if lines[s.first].Heading && (n > 0 || !lines[s.first].Continues) {
			break
		}
		s.first--
		room -= size(lines[s.first : s.first+1])
	}
	for room, n := around, 0; s.last+1 < len(lines) && room > 0 && n < 4 && !lines[s.last+1].Heading; n++ {
		s.last++
		room -= size(lines[s.last : s.last+1])
	}
	return s
}

// HasText reports whether the page shows the text. What a field holds does not count: the agent may have just typed it.
func (v *Inventory) HasText(words string) bool {
	return len(matchLines(v.content.inPageOrder(), text.Fold(words))) > 0
}

// HasElement reports whether the name of an element contains the text.
func (v *Inventory) HasElement(words string) bool {
	sought := text.Fold(words)
	return slices.ContainsFunc(v.content.Elements, func(e control) bool {
		return strings.Contains(text.Fold(e.Name), sought)
	})
}

// Favouring returns the inventory with the first matches of the text ranked first, so that any budget shows them.
func (v *Inventory) Favouring(text string) *Inventory {
	const lines, elements = 8, 8
	found, favouring := v.Find(text).content, *v
	c := &favouring.content
	c.Lines = favour(c.Lines, found.Lines[:min(lines, len(found.Lines))], func(l line) int { return l.At })
	c.Elements = favour(c.Elements, found.Elements[:min(elements, len(found.Elements))], func(e control) int {
		return e.Order
	})
	return &favouring
}

func favour[T any](all, first []T, key func(T) int) []T {
	favoured := slices.Clone(first)
	for _, item := range all {
		if !slices.ContainsFunc(first, func(other T) bool { return key(other) == key(item) }) {
			favoured = append(favoured, item)
		}
	}
	return favoured
}
