package snapshot

import (
	"cmp"
	"slices"
)

// news says how a line or an element stands to the earlier replies. It is set only in the reply to an action.
type news int

const (
	fresh  news = 1 // the action brought or changed it
	stated news = 2 // a line that has been shown, and that this view leaves out
)

// Of what has been shown before, the reply to an action repeats the buttons and fields that are on screen, and this much
// of the rest, the nearest to the action first. So it is still enough to choose the next step from.
const (
	repeatedText   = 250
	repeatedLinks  = 14 // on screen, each with a name of its own
	repeatedOthers = 8  // what is off screen, and what every row has
	// A page with no more elements than this, or no more text, is repeated whole.
	smallElements, smallText = 16, 500
)

// seen is what the replies have shown of the present document, and of the menus of the one before it.
type seen struct {
	document string
	marks    map[uint64]bool
}

// maxSeen bounds it in a page that lives long.
const maxSeen = 20000

func (l line) identity() uint64 { return hashOf(l.Text) }

func (e control) identity() uint64 {
	return hashOf([...]string{e.Role, e.Name, e.Context, e.Value, (&content{}).describe(e.Element)})
}

func (s *seen) add(shown fitted, document string) {
	if s.document != document || len(s.marks) > maxSeen {
		*s = seen{document, map[uint64]bool{}}
	}
	for _, l := range shown.lines {
		s.marks[l.identity()], s.marks[l.mark.likeness] = true, true
	}
	for _, e := range shown.elements {
		s.marks[e.identity()] = true
	}
}

// AfterAction has the inventory published with what an action on that node changed first, and little of the rest repeated.
func (v *Inventory) AfterAction(on Node) { v.afterAction, v.content.acted = true, on }

// abridge marks the news, and leaves most of the elements that are none for a further part.
func (c *content) abridge(s seen, document string) {
	same := s.document == document
	c.Lines = slices.Clone(c.Lines)
	if same {
		c.markFresh(s)
	}
	distance := c.distanceFromAction()
	known := func(identity uint64, r rank, n news) bool {
		return n != fresh && s.marks[identity] && r.section() >= sectionContent && (same || r.section() == sectionMenu)
	}
	var old []*line
	for i := range c.Lines[:c.linesThatFit()] {
		if l := &c.Lines[i]; known(l.identity(), l.Rank, l.News) {
			old = append(old, l)
		}
	}
	slices.SortStableFunc(old, func(a, b *line) int { return cmp.Compare(distance(a.At, a.Rank), distance(b.At, b.Rank)) })
	if total := sizeOf(old); total > smallText {
		room := repeatedText
		for _, l := range old {
			if room -= size([]line{*l}); room < 0 && (!l.Heading || l.Rank > rankScreen) {
				l.News = stated
			}
		}
	}
	c.dropRepeated(func(e control) bool { return known(e.identity(), e.Rank, e.News) }, distance)
}

func sizeOf(lines []*line) (characters int) {
	for _, l := range lines {
		characters += size([]line{*l})
	}
	return characters
}

// markFresh marks what reads otherwise than before, if it is on screen or the action has touched it. So are rows that
// have only changed their order: one new line unsettles the likeness of three, and more than that have moved.
func (c *content) markFresh(s seen) {
	const unsettledByOne = 3
	freshAt := map[int]bool{}
	var moved []int
	for _, l := range append(c.inPageOrder(), line{Rank: rankMenu}) {
		if l.Rank.mayBeNews() && !s.marks[l.identity()] {
			freshAt[l.At] = true
		}
		if l.Rank.mayBeNews() && !s.marks[l.mark.likeness] {
			moved = append(moved, l.At)
			continue
		}
		if known := slices.DeleteFunc(moved, func(at int) bool { return freshAt[at] }); len(known) > unsettledByOne {
			for _, at := range known {
				freshAt[at] = true
			}
		}
		moved = nil
	}
	for i, l := range c.Lines {
		if freshAt[l.At] {
			c.Lines[i].News = fresh
		}
	}
	for i, e := range c.Elements {
		// A new button among old words stays with them, since they say what it is for.
		standsAlone := e.Ref != "" || e.Leads && e.Context == "" || freshAt[e.At-1]
		if e.Rank.mayBeNews() && (freshAt[e.At] && !e.Leads || !s.marks[e.identity()] && standsAlone) {
			c.Elements[i].News = fresh
		}
	}
}

func (r rank) mayBeNews() bool { return r == rankChanged || r == rankChangedAway || r == rankScreen }

// distanceFromAction orders places: those on screen first, by how many lines they are from what the action touched.
func (c *content) distanceFromAction() func(at int, r rank) int {
	const offScreen = 1 << 20
	var touched []int
	for _, e := range c.Elements {
		if e.News == fresh || e.node == c.acted {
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
	slices.SortStableFunc(old, func(a, b control) int { return cmp.Compare(distance(a.At, a.Rank), distance(b.At, b.Rank)) })
	dropped := map[int]bool{}
	links, others := repeatedLinks, repeatedOthers
	underDialog := slices.ContainsFunc(fitting, func(e control) bool { return e.Rank == rankDialog })
	for _, e := range old {
		room := &others
		if inSight := e.Rank <= rankMenuOnScreen && !underDialog && !e.Disabled && namesakes[e.Name] <= 2; inSight && e.Role != "link" {
			continue
		} else if inSight {
			room = &links
		}
		*room--
		dropped[e.Order] = *room < 0
	}
	kept := slices.DeleteFunc(slices.Clone(fitting), func(e control) bool { return dropped[e.Order] })
	rest := slices.DeleteFunc(slices.Clone(fitting), func(e control) bool { return !dropped[e.Order] })
	names := map[string]bool{}
	for _, e := range rest {
		names[e.Name] = true
	}
	for i, l := range c.Lines {
		if names[l.Text] && l.News != fresh {
			c.Lines[i].News = stated
		}
	}
	c.Elements, c.Budget.Elements = slices.Concat(kept, rest, c.Elements[len(fitting):]), len(kept)
}
