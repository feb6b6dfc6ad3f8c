package consent

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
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

	// Of the request.
	operation     // the end of its path, and the parameters that name what it does
	lastOperation // the most particular of those
	object        // all that, and the names of the things that it is about
	fieldNames    // of the fields that have a value

	// Of the page.
	address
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
			lines = append(lines, splitCamel(c.Key), c.Label, c.Value)
		case !c.Choice && !choicesOnly:
			lines = append(lines, splitCamel(c.Key), c.Label)
		}
	}
	return strings.Join(lines, "\n")
}

func (p *Place) text(s slot) string {
	switch {
	case p == nil:
		return ""
	case s == address:
		plain, _ := url.QueryUnescape(p.Address)
		return plain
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
func (e *evidence) weigh(groups []group, counted func(sign)) (weight int) {
	for _, g := range groups {
		if i := slices.IndexFunc(g, func(s sign) bool { return s.when.holds(e) }); i >= 0 {
			weight += g[i].weight
			if counted != nil {
				counted(g[i])
			}
		}
	}
	return weight
}

// condition is something that a sign needs, and when is all that it needs.
type (
	condition func(*evidence) bool
	when      []condition
)

func (w when) holds(e *evidence) bool {
	for _, holds := range w {
		if !holds(e) {
			return false
		}
	}
	return true
}

// in holds if the slot has a phrase of any of the vocabularies.
func in(s slot, vocabularies ...*vocabulary) condition {
	return func(e *evidence) bool { return e.has(s, vocabularies) }
}

func all(conditions ...condition) condition { return when(conditions).holds }

func either(conditions ...condition) condition {
	return func(e *evidence) bool {
		return slices.ContainsFunc(conditions, func(holds condition) bool { return holds(e) })
	}
}

func not(holds condition) condition { return func(e *evidence) bool { return !holds(e) } }

func isLink(e *evidence) bool       { return e.Role == "link" || e.Role == "tab" }
func isToggle(e *evidence) bool     { return e.Role == "checkbox" || e.Role == "switch" }
func isOption(e *evidence) bool     { return e.Role == "option" || e.Role == "radio" }
func isMainButton(e *evidence) bool { return e.Main && e.Role == "button" }
func inDialog(e *evidence) bool     { return e.InDialog }
func headingAsks(e *evidence) bool  { return strings.ContainsAny(e.Heading, "?？") }
func hasQuestion(e *evidence) bool  { return strings.ContainsAny(e.Heading+e.Text, "?？") }
func hasChanges(e *evidence) bool   { return len(e.changes()) > 0 }
func hasOneWord(e *evidence) bool   { return len(strings.Fields(e.Name)) == 1 }

func isStoringForm(e *evidence) bool { return e.Posts || in(name, stores)(e) }

var stores = phrases(`^сохранить, ^изменить, ^сменить, ^save, ^update, ^change, ^зберегти, сақтау, speichern, kaydet, 保存`)

// isNotice holds for a box that says a sentence or two, and so says them of its button.
func isNotice(e *evidence) bool {
	const longest = 260
	return e.Heading != "" && utf8.RuneCountInString(e.Text) <= longest
}

// opensMore holds for a name that ends in an ellipsis, which promises another step.
func opensMore(e *evidence) bool {
	return strings.HasSuffix(e.Name, "…") || strings.HasSuffix(e.Name, "...")
}

func hasLongName(e *evidence) bool {
	const words, characters = 11, 80
	return len(strings.Fields(e.Name)) > words || utf8.RuneCountInString(e.Name) > characters
}

func hasRequest(e *evidence) bool { return e.Request != nil }
func writes(e *evidence) bool     { return e.Request != nil && e.Request.Writes() }
func isScripted(e *evidence) bool { return e.Request != nil && e.Request.Scripted }
func savesDraft(e *evidence) bool { return e.Request != nil && e.Request.savesDraft() }

func hasMethod(method string) condition {
	return func(e *evidence) bool { return e.Request != nil && e.Request.method == method }
}

// isComposed holds for an address that a model wrote, unless it is of a page that only tells about its verbs.
func isComposed(e *evidence) bool {
	return e.Request != nil && e.Request.Composed && !reference.foundIn(spaced(e.Request.wholePath))
}

// isComposedOrder also needs parameters, since shops call their product pages "buy" too.
func isComposedOrder(e *evidence) bool { return isComposed(e) && len(e.Request.fields) > 0 }

func onlyAsks(e *evidence) bool {
	return in(lastOperation, readingOperation)(e) || in(operation, telemetry)(e)
}
