package snapshot

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

const (
	maxHeadings = 25
	maxHeading  = 80
	// maxView is the most characters that a view has.
	maxView = 16000
	// maxViewText is the most of them that the text takes, with the marks before its lines.
	maxViewText = 7500
	// maxMenuText is how much text of the menus that are off screen follows other text. The rest waits for a further
	// part.
	maxMenuText = 300
	// maxMenuElements is the same for their elements, on a page that has more than smallPage.
	maxMenuElements, smallPage = 4, 30
	// maxOptions is how many characters of a list's options are given. Of a sample, the view has sampleOptions.
	maxOptions, sampleOptions = 300, 80
	// maxFurther is how many characters of the view name the headings that lie beyond its text.
	maxFurther = 600
)

// fitted is the part of an inventory that its budget holds, in the order of the view.
type fitted struct {
	lines    []line
	elements []control
	headings []string
	further  []string // the headings that are not among the lines
	cuts     formCuts
	more     *More
}

// Page fits the inventory to its budget and renders it.
func (v *Inventory) Page() *Page {
	c := &v.content
	f := c.fit()
	snapshot := Snapshot{
		URL: c.URL, Title: c.Title, Selection: c.Selection, Text: joinLines(f.lines),
		Headings: f.headings, Elements: make([]Element, len(f.elements)), More: f.more, Settled: c.Settled,
	}
	for i, e := range f.elements {
		snapshot.Elements[i] = e.Element
	}
	return &Page{Snapshot: snapshot, View: c.render(f), Notes: c.notes(), Status: v.Status()}
}

// fit takes the best-ranked lines and elements, so what it leaves is a suffix of each.
func (c *content) fit() fitted {
	var f fitted
	f.lines = slices.Clone(c.Lines[:c.linesThatFit()])
	start := contentStart(f.lines)
	for i, l := range f.lines {
		f.lines[i].Rank = l.Rank.inPlace(l.At > start)
	}
	slices.SortStableFunc(f.lines, func(a, b line) int {
		return cmp.Or(cmp.Compare(a.Rank.section(), b.Rank.section()), cmp.Compare(a.At, b.At))
	})
	f.headings, f.further = c.outline(f.lines)

	// The elements get the room that the rest of the view leaves.
	const labelRoom, marksRoom, footerRoom = 12, 3, 500
	room := maxView - footerRoom - utf8.RuneCountInString(c.render(f)) -
		marksRoom*min(len(c.Elements), c.Budget.Elements)
	for _, e := range c.Elements[:c.elementsThatFit()] {
		e.Element, e.Rank = withFewOptions(e.Element, c.Sought), e.Rank.inPlace(e.At > start)
		if e.Form != 0 {
			room -= utf8.RuneCountInString(c.cutMark()) + 1
		}
		if room -= labelRoom + utf8.RuneCountInString(c.describe(e.Element)); room < 0 {
			break
		}
		f.elements = append(f.elements, e)
	}
	f.cuts = c.formCuts(len(f.elements))
	slices.SortStableFunc(f.elements, func(a, b control) int {
		return cmp.Or(cmp.Compare(a.Rank.section(), b.Rank.section()), cmp.Compare(a.Order, b.Order))
	})
	next := c.NextRef
	for i := range f.elements {
		if f.elements[i].Ref == "" {
			f.elements[i].Ref = "e" + strconv.Itoa(next)
			next++
		}
	}

	more := More{
		c.Beyond.Characters + size(c.Lines[len(f.lines):]),
		c.Beyond.Elements + len(c.Elements) - len(f.elements), c.Offset,
	}
	if more.Characters > 0 || more.Elements > 0 {
		f.more = &more
	}
	return f
}

// contentStart is the place of the first line that is neither a menu's nor over the page.
func contentStart(lines []line) int {
	start := math.MaxInt
	for _, l := range lines {
		if l.Rank.section() == sectionContent {
			start = min(start, l.At)
		}
	}
	return start
}

// inPlace keeps a menu where it stands, once the content has started. It may be a table or a list of links, which would
// read as part of whatever it was moved behind.
func (r rank) inPlace(withinContent bool) rank {
	if withinContent && r.section() == sectionMenu {
		return rankBelow
	}
	return r
}

// isNeeded reports whether the next step may well be impossible without an element.
func (c *content) isNeeded(e control) bool { return e.closes || e.node == c.acted }

// partition splits the elements into those that pass a test and the rest, each in a new slice.
func partition(elements []control, passes func(control) bool) (passed, rest []control) {
	for _, e := range elements {
		if passes(e) {
			passed = append(passed, e)
		} else {
			rest = append(rest, e)
		}
	}
	return passed, rest
}

// advance moves some elements forward to an index, so that a budget cuts the others off first.
func (c *content) advance(to int, chosen func(control) bool) {
	advanced, rest := partition(c.Elements[to:], chosen)
	for i := range advanced {
		advanced[i].Rank = min(advanced[i].Rank, rankAbove) // the first of rankMenu ends the content
	}
	c.Elements = slices.Concat(c.Elements[:to], advanced, rest)
}

func (c *content) elementsThatFit() int {
	most := min(len(c.Elements), max(c.Budget.Elements, 0))
	menu := slices.IndexFunc(c.Elements, func(e control) bool { return e.Rank == rankMenu })
	if menu > 0 && c.Sought == "" {
		return min(most, max(menu+maxMenuElements, smallPage))
	}
	return most
}

// postpone moves some of the elements that fit behind the budget, for a further part, and returns them.
func (c *content) postpone(later func(control) bool) []control {
	fitting := c.Elements[:c.elementsThatFit()]
	rest, kept := partition(fitting, later)
	if len(rest) > 0 {
		c.Elements, c.Budget.Elements = slices.Concat(kept, rest, c.Elements[len(fitting):]), len(kept)
	}
	return rest
}

// postponeUnreadRows leaves what every row has to the part that holds the row's text.
func (c *content) postponeUnreadRows() {
	shown := c.linesThatFit()
	if shown == len(c.Lines) || c.Lines[shown].Rank != rankBelow {
		return
	}
	c.postpone(func(e control) bool {
		return e.Rank == rankBelow && e.At > c.Lines[shown].At && !c.isNeeded(e) &&
			e.Context != "" && (e.Role == "link" || e.Role == "button")
	})
}

func (c *content) linesThatFit() int {
	const marks = 6 // at most, before a line of the view
	room, viewRoom := c.Budget.Characters+1, maxViewText
	for i, l := range c.Lines {
		if i > 0 && l.Rank == rankMenu && c.Lines[i-1].Rank != rankMenu && c.Sought == "" {
			room = min(room, maxMenuText)
		}
		n := size(c.Lines[i : i+1])
		if room, viewRoom = room-n, viewRoom-n-marks; room < 0 || viewRoom < 0 {
			return c.startOfCard(i)
		}
	}
	return len(c.Lines)
}

// startOfCard moves a cut before a line back to the start of its card, unless that would leave nothing.
func (c *content) startOfCard(cut int) int {
	for i := cut; i > 0; i-- {
		if !c.Lines[i].Joined || !c.Lines[i].follows(c.Lines[i-1]) {
			return i
		}
	}
	return cut
}

// outline returns the headings of the shown lines and then, while there is room, those that come next.
func (c *content) outline(shown []line) (headings, further []string) {
	headings = []string{}
	for _, l := range shown {
		if l.Heading && len(headings) < maxHeadings {
			headings = append(headings, text.Shorten(l.Text, maxHeading))
		}
	}
	for _, l := range c.Lines[len(shown):] {
		if l.Heading && l.Rank != rankMenu && c.Sought == "" && len(headings)+len(further) < maxHeadings {
			further = append(further, text.Shorten(l.Text, maxHeading))
		}
	}
	return append(headings, further...), further
}

// withFewOptions shortens a long list of options. Those that were sought come first.
func withFewOptions(e Element, sought string) Element {
	options := e.Options
	if sought = text.Fold(sought); sought != "" && utf8.RuneCountInString(strings.Join(options, " | ")) > maxOptions {
		misses := func(option string) int { return min(strings.Index(text.Fold(option), sought), 0) }
		options = slices.SortedStableFunc(slices.Values(options), func(a, b string) int {
			return misses(b) - misses(a)
		})
	}
	room := maxOptions
	for i, option := range options {
		if room -= utf8.RuneCountInString(option) + len(" | "); room < 0 {
			e.MoreOptions, options = e.MoreOptions+len(options)-i, options[:i]
			break
		}
	}
	e.Options = options
	return e
}

// follows reports whether a line comes straight after another on the page.
func (l line) follows(before line) bool { return l.At == before.At+1 }

func joinLines(lines []line) string {
	var text strings.Builder
	for i, l := range lines {
		switch {
		case i > 0 && l.Continues && l.follows(lines[i-1]):
			text.WriteString(l.Text)
			continue
		case i > 0:
			text.WriteByte('\n')
		}
		text.WriteString(l.words())
	}
	return text.String()
}

// words is the text of a line that stands alone: a piece loses the space before it, and code keeps its indentation.
func (l line) words() string {
	if l.Continues {
		return strings.TrimLeft(l.Text, " ")
	}
	return l.Text
}
