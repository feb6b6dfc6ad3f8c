package consent

import (
	"net/url"
	"slices"
	"strings"
)

// slot is where a sign's phrases are looked for.
type slot int

const (
	// Of the control.
	name slot = iota
	heading
	beside  // the words around the control
	around  // those and the heading
	nearby  // those and the name
	changed // the labels of the fields that the agent has changed
	chosen  // the labels and values of the choices among those
	groups  // the captions of the rows and sets that hold those choices
	markup  // what its developers call it
	opener  // the control that has brought up its dialog

	// Of the request.
	operation     // the end of its path, and the parameters that name what it does
	lastOperation // the most particular of those
	object        // all that, and the names of the things that it is about
	fieldNames    // of the fields that have a value

	// Of the page.
	address
	area // the words of that address which name a part of the site
	title
	pageHeadings
	pageStart
	pageSums

	slots
)

// evidence is a step with its texts, each spelled and searched once at most.
type evidence struct {
	Step
	passages [slots]*passage
}

type passage struct {
	text  string
	found map[*vocabulary]bool
}

func (p *passage) has(v *vocabulary) bool {
	if strings.TrimSpace(p.text) == "" {
		return false
	}
	found, known := p.found[v]
	if !known {
		found = v.foundIn(p.text)
		p.found[v] = found
	}
	return found
}

func (e *evidence) has(s slot, vocabularies []*vocabulary) bool {
	switch s {
	case around:
		return e.has(heading, vocabularies) || e.has(beside, vocabularies)
	case nearby:
		return e.has(name, vocabularies) || e.has(around, vocabularies)
	}
	kept := &e.passages[s]
	if s >= address && e.Place != nil {
		e.Place.mu.Lock()
		defer e.Place.mu.Unlock()
		kept = &e.Place.passages[s]
	}
	if *kept == nil {
		*kept = &passage{spaced(e.text(s)), map[*vocabulary]bool{}}
	}
	return slices.ContainsFunc(vocabularies, (*kept).has)
}

func (e *evidence) text(s slot) string {
	switch {
	case s == name:
		return e.Name
	case s == heading:
		return e.Heading
	case s == beside:
		return e.Text
	case s == changed || s == chosen:
		return e.changesText(s == chosen)
	case s == groups:
		return e.groupsText()
	case s == markup:
		return splitCamel(e.Markup.Words)
	case s == opener:
		return e.Opener
	case s < address:
		return e.Request.text(s)
	}
	return e.Place.text(s)
}

// changes are the changed fields that count: once there is a request, those that it carries.
func (e *evidence) changes() []Change {
	if e.Request == nil {
		return e.Changes
	}
	return slices.DeleteFunc(slices.Clone(e.Changes), func(c Change) bool { return !e.Request.carries(c) })
}

// changesText leaves typed values out, so that a model can neither add a sign nor take one away.
func (e *evidence) changesText(choicesOnly bool) string {
	var lines []string
	for _, c := range e.changes() {
		switch {
		case c.Choice && choicesOnly:
			lines = append(lines, splitCamel(c.Key), splitCamel(c.Code), c.Label, c.Value)
		case !c.Choice && !choicesOnly:
			lines = append(lines, splitCamel(c.Key), splitCamel(c.Code), c.Label)
		}
	}
	return strings.Join(lines, "\n")
}

func (e *evidence) groupsText() string {
	var captions []string
	for _, c := range e.changes() {
		if c.Choice {
			captions = append(captions, c.Group)
		}
	}
	return strings.Join(captions, "\n")
}

func (p *Place) text(s slot) string {
	switch {
	case p == nil:
		return ""
	case s == address:
		plain, _ := url.QueryUnescape(p.Address)
		return plain
	case s == area:
		return areaOf(p.Address)
	case s == title:
		return p.Title
	case s == pageHeadings:
		return p.Headings
	case s == pageStart:
		return p.Start
	}
	return strings.Join(p.Sums, "\n")
}

// weigh adds up the signs that hold, one of each group, and tells counted of each.
func (e *evidence) weigh(signs []group, counted func(sign)) (weight int) {
	for _, g := range signs {
		if i := slices.IndexFunc(g, func(s sign) bool { return s.when.holds(e) }); i >= 0 {
			weight += g[i].weight
			if counted != nil {
				counted(g[i])
			}
		}
	}
	return weight
}
