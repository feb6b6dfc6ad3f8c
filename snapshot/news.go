package snapshot

import (
	"cmp"
	"slices"
	"strings"
)

// news says how a line or an element stands to the earlier replies. It is set only in the reply to an action.
type news int

const (
	changed  news = 1 // the action brought or changed it
	repeated news = 2 // it has been shown: this view leaves such a line out, and most options of such a list
)

// Of what has been shown before, the reply to an action repeats the fields and buttons that are on screen, and this
// much of the rest, the nearest to the action first. So it is still enough to choose the next step from.
const (
	repeatedText  = 200
	repeatedLinks = 10 // on screen, each with a name of its own; the boxes that select a table's rows count among them
	repeatedAway  = 4  // buttons and fields out of sight, such as the one that sends a long form
	repeatedMinor = 4  // what every row has, what is disabled, the icons of toolbars, links out of sight
	// toolbar is how many icons in a row make one.
	toolbar = 6
	// A page with no more elements than this, or no more text, is repeated whole.
	smallElements, smallText = 16, 500
)

// seen is what the replies have shown of the present document.
type seen struct {
	document, url string
	hashes        map[uint64]bool
	// before is the page as it was last read, whether all of that was shown or not.
	before reading
}

// reading counts the lines of a page by their identities.
type reading struct {
	lines map[uint64]int
	whole bool // the page had no others
}

func readingOf(c *content) reading {
	r := reading{lines: map[uint64]int{}, whole: c.Beyond.Characters == 0}
	for _, l := range c.Lines {
		r.lines[l.identity()]++
	}
	return r
}

// isNew reports whether a line is one that the page did not have before the action. What an earlier reply has shown
// decides only where the last reading did not reach, since a scroll may bring such a line back.
func (s seen) isNew(l line, now reading) bool {
	had, touched := s.before.lines[l.identity()], l.Rank != rankScreen
	if had > 0 {
		return touched && s.before.whole && now.lines[l.identity()] > had
	}
	return touched || s.before.whole || !s.hashes[l.identity()]
}

// maxSeen bounds it in a page that lives long.
const maxSeen = 20000

func (l line) identity() uint64 { return hashOf(l.Text) }

// identities are how an element is known again: by its row, or by its label, whether its row is named this time or not.
func (e control) identities() [2]uint64 {
	row := e.Context
	e.Context = ""
	state := (&content{}).describe(e.Element)
	return [...]uint64{hashOf([...]string{state, e.Href, row}), hashOf([...]string{state, e.Href, e.Ref, "label"})}
}

func (s seen) has(e control) bool {
	identities := e.identities()
	return s.hashes[identities[0]] || s.hashes[identities[1]]
}

func (s *seen) add(shown fitted, document, url string) {
	if s.document != document || len(s.hashes) > maxSeen {
		*s = seen{document: document, hashes: map[uint64]bool{}}
	}
	s.url = url
	for _, l := range shown.lines {
		s.hashes[l.identity()], s.hashes[l.fingerprint.likeness] = true, true
	}
	for _, e := range shown.elements {
		for _, identity := range e.identities() {
			s.hashes[identity] = true
		}
	}
}

// AfterAction has the inventory published with what an action on that node changed first, and little of the rest
// repeated.
func (v *Inventory) AfterAction(on Node) { v.afterAction, v.content.acted = true, on }

// abridge marks the news, and leaves most of the elements that are none for a further part.
func (c *content) abridge(s seen, document string) {
	same := s.document == document
	samePage := same || s.url == c.URL
	c.Lines = slices.Clone(c.Lines)
	if samePage {
		c.markChanged(s)
	}
	distance := c.distanceFromAction()
	repeats := func(r rank, n news) bool { return n != changed && r.section() >= sectionContent }
	// A new document keeps its text: a form that comes back may be refused in the same words again.
	c.hideRepeated(func(l line) bool {
		return repeats(l.Rank, l.News) && s.hashes[l.identity()] && (same || l.Rank.section() == sectionMenu)
	}, distance)
	// On another page the same button may be for something else.
	c.dropRepeated(func(e control) bool {
		known := s.has(e) && (samePage || e.Href != "" || e.Rank.section() == sectionMenu)
		return repeats(e.Rank, e.News) && (known || same && e.OnHover && e.Rank == rankAbove)
	}, distance)
	c.keepCardsWhole()
}

// cards groups the lines by their cards, in the order of the page. Any other line stands alone.
func (c *content) cards() (cards [][]*line) {
	lines := make([]*line, len(c.Lines))
	for i := range lines {
		lines[i] = &c.Lines[i]
	}
	slices.SortFunc(lines, func(a, b *line) int { return cmp.Compare(a.At, b.At) })
	for i, l := range lines {
		if i == 0 || !l.Joined || !l.follows(*lines[i-1]) {
			cards = append(cards, nil)
		}
		cards[len(cards)-1] = append(cards[len(cards)-1], l)
	}
	return cards
}

// keepCardsWhole shows all the lines of a card that shows any but its heading.
func (c *content) keepCardsWhole() {
	for _, card := range c.cards() {
		if !slices.ContainsFunc(card, func(l *line) bool { return l.News != repeated && !l.Heading }) {
			continue
		}
		for _, l := range card {
			if l.News == repeated {
				l.News = 0
			}
		}
	}
}

// hideRepeated leaves the repeated lines that are needed least out of the view. Those that the action drew again stay
// first.
func (c *content) hideRepeated(known func(line) bool, distance func(at int, r rank) int) {
	var old []*line
	for i, l := range c.Lines[:c.linesThatFit()] {
		if known(l) {
			old = append(old, &c.Lines[i])
		}
	}
	if sizeOf(old) <= smallText {
		return
	}
	slices.SortStableFunc(old, func(a, b *line) int {
		return cmp.Or(cmp.Compare(min(a.Rank, rankScreen), min(b.Rank, rankScreen)),
			cmp.Compare(distance(a.At, a.Rank), distance(b.At, b.Rank)))
	})
	room := repeatedText
	for _, l := range old {
		if room -= size([]line{*l}); room < 0 && (!l.Heading || l.Rank > rankScreen) {
			l.News = repeated
		}
	}
}

func sizeOf(lines []*line) (characters int) {
	for _, l := range lines {
		characters += size([]line{*l})
	}
	return characters
}

// markChanged marks what reads otherwise than before, if it is on screen or the action has touched it. So are rows that
// have only changed their order: one new line unsettles the likeness of three, and more than that have moved.
func (c *content) markChanged(s seen) {
	const unsettledByOne = 3
	changedAt := map[int]bool{}
	now := readingOf(c)
	var moved []int
	for _, l := range append(c.inPageOrder(), line{Rank: rankMenu}) {
		if l.Rank.mayBeNews() && s.isNew(l, now) {
			changedAt[l.At] = true
		}
		if l.Rank.mayBeNews() && !s.hashes[l.fingerprint.likeness] {
			moved = append(moved, l.At)
			continue
		}
		if known := slices.DeleteFunc(moved, func(at int) bool { return changedAt[at] }); len(known) > unsettledByOne {
			for _, at := range known {
				changedAt[at] = true
			}
		}
		moved = nil
	}
	for _, card := range c.cards() {
		if slices.ContainsFunc(card, func(l *line) bool { return changedAt[l.At] }) {
			for _, l := range card {
				changedAt[l.At] = true
			}
		}
	}
	for i, l := range c.Lines {
		if changedAt[l.At] {
			c.Lines[i].News = changed
		}
	}
	for i, e := range c.Elements {
		// A new button among old words stays with them, since they say what it is for.
		standsAlone := e.Ref != "" || e.Leads && e.Context == "" || changedAt[e.At-1]
		if e.Rank.mayBeNews() && (changedAt[e.At] && !e.Leads || !s.has(e) && standsAlone) {
			c.Elements[i].News = changed
		}
	}
}

func (r rank) mayBeNews() bool { return r == rankChanged || r == rankChangedAway || r == rankScreen }

// distanceFromAction orders places: those on screen first, by how many lines they are from what the action touched.
func (c *content) distanceFromAction() func(at int, r rank) int {
	const offScreen = 1 << 20
	var touched []int
	for _, e := range c.Elements {
		if e.News == changed || e.node == c.acted {
			touched = append(touched, e.At)
		}
	}
	return func(at int, r rank) int {
		nearest := at + offScreen/2
		for _, other := range touched {
			nearest = min(nearest, max(at-other, other-at))
		}
		return nearest + offScreen*int(max(r-rankScreen, 0))
	}
}

// dropRepeated moves the repeated elements that are needed least behind the budget.
func (c *content) dropRepeated(known func(control) bool, distance func(at int, r rank) int) {
	fitting := c.Elements[:c.elementsThatFit()]
	namesakes := map[string]int{}
	var old []control
	for _, e := range fitting {
		if namesakes[e.Name]++; known(e) {
			old = append(old, e)
		}
	}
	if len(old) <= smallElements {
		return
	}
	slices.SortStableFunc(old, func(a, b control) int {
		return cmp.Compare(distance(a.At, a.Rank), distance(b.At, b.Rank))
	})
	dropped := map[int]bool{}
	links, away, minor := repeatedLinks, repeatedAway, repeatedMinor
	underDialog := slices.ContainsFunc(fitting, func(e control) bool { return e.Rank == rankDialog })
	lines := map[int]line{}
	for _, l := range c.Lines {
		lines[l.At] = l
	}
	icons := toolbarIcons(fitting, lines)
	for _, e := range old {
		room, inSight := &minor, e.Rank <= rankMenuOnScreen && !underDialog
		switch {
		case c.isNeeded(e):
			room = new(1)
		case e.Disabled || e.OnHover || namesakes[e.Name] > 2 || icons[e.Order] && c.Selection == "":
		case inSight && (e.Role == "link" || e.Role == "checkbox" && lines[e.At].isRow()):
			room = &links
		case inSight:
			room = new(1)
		case e.Role != "link":
			room = &away
		}
		*room--
		dropped[e.Order] = *room < 0
	}
	for i, e := range fitting {
		if _, isOld := dropped[e.Order]; isOld {
			fitting[i].News = repeated
		}
	}
	names := map[string]bool{}
	for _, e := range c.postpone(func(e control) bool { return dropped[e.Order] }) {
		names[e.Name] = true
	}
	c.hideNames(names, namesakes)
}

// hideNames leaves out the lines that only name the elements which were dropped. One stays if plain text follows it,
// which would otherwise read as part of what stands above.
func (c *content) hideNames(dropped map[string]bool, names map[string]int) {
	plain := map[int]bool{}
	for _, l := range c.Lines[:c.linesThatFit()] {
		plain[l.At] = l.News != repeated && !l.Heading && names[l.Text] == 0
	}
	for i, l := range c.Lines {
		if dropped[l.Text] && l.News != changed && !plain[l.At+1] {
			c.Lines[i].News = repeated
		}
	}
}

// toolbarIcons finds, by their Order, the buttons that stand in long runs and show no words.
func toolbarIcons(elements []control, lines map[int]line) map[int]bool {
	icons := map[int]bool{}
	var run []int
	for _, e := range append(slices.Clone(elements), control{}) {
		inName := func(word string) bool { return holdsWords(e.Name, word) && !e.Leads }
		if e.Role == "button" && !slices.ContainsFunc(strings.Fields(lines[e.At].Text), inName) {
			run = append(run, e.Order)
			continue
		}
		for _, order := range run {
			icons[order] = len(run) >= toolbar
		}
		run = nil
	}
	return icons
}
