package script

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Past is a call that was once made, as a recording tells of it.
type Past struct {
	Tool   string
	Params json.RawMessage
	// Targets are the elements that its labels named.
	Targets []snapshot.Element
	// Origin is nil unless it was made for a script.
	Origin *Origin
	Result
}

// Deriver turns past calls into steps that hold in another session, where the labels differ.
// Give it every call, in order.
type Deriver struct {
	Lang lang.Lang

	// elements and text are what the views have shown since the last action.
	elements []snapshot.Element
	text     string
	address  string
	// begun tells that a step has been given.
	begun bool
	// pausedAt is the script's line whose table the last call has left half gathered, or 0.
	pausedAt int
}

// Derive returns the step that repeats a call: its elements by role and name, and a text that it brought
// up as what must follow. A call that only read needs no step, and gives nil. The error says why any
// other call cannot be repeated. If the errand began on a page that was already open, a step that
// opens it comes first. A script's own call gives the step that the script had, with all its checks.
func (d *Deriver) Derive(past Past) ([]Step, error) {
	acts := actions.Call{Tool: past.Tool, Params: past.Params}.Traits().Acts
	defer d.see(past.Page, acts)

	var step Step
	var described bool
	gathersOn := d.gathersOn(past)
	switch origin := past.Origin; {
	case origin != nil && (!origin.Own || gathersOn):
		return nil, nil
	case origin != nil && past.isKept(acts):
		step, described = d.rewrite(past)
		if past.Tool == Table {
			step.keepOffset(past.Params)
		}
	case !acts && (past.Tool != Wait || past.Err != nil):
		return nil, nil
	case past.Err == nil || past.Err.Code == actions.Denied:
		step, described = d.repeat(past)
	default:
		return nil, errors.New(d.Lang.F("он закончился ошибкой %s", "it failed with %s", past.Err.Code))
	}
	if !described || step.vetArgs(d.Lang) != nil {
		return nil, errors.New(d.Lang.F("его параметры записаны не полностью", "its params are not recorded in full"))
	}
	if acts && past.Err == nil && past.Page != nil && len(step.Expect.Texts) == 0 {
		if phrase := newPhrase(d.text, past.Page.Snapshot); phrase != "" {
			step.Expect.Texts = map[string]Texts{"text": {phrase}}
		}
	}
	steps := []Step{step}
	if d.address == "" && past.Page != nil {
		d.address = past.Page.Snapshot.URL
	}
	if !d.begun && step.Args["url"] == nil && strings.HasPrefix(d.address, "http") {
		steps = []Step{{Tool: Open, Args: Args{"url": d.address}}, step}
	}
	d.begun = true
	return steps, nil
}

// isKept reports whether a script's own call gives its step back. A look that has failed is a check that did not hold.
func (past Past) isKept(acts bool) bool {
	if past.Err == nil || past.Origin.Expect.mayFailWith(past.Err) {
		return true
	}
	return !acts && past.Err.Code != actions.StaleRef // the player tries that one again
}

// keepOffset is for a table, whose offset counts rows and so holds in another session.
func (s Step) keepOffset(params json.RawMessage) {
	var recorded Args
	if Decode(params, &recorded) == nil && recorded["offset"] != nil {
		s.Args["offset"] = recorded["offset"]
	}
}

// gathersOn reports whether the player has made a call only to finish the table of the call before it.
func (d *Deriver) gathersOn(past Past) bool {
	if past.Origin == nil {
		return false
	}
	continues := past.Tool == Table && d.pausedAt == past.Origin.Line
	d.pausedAt = 0
	var args Args
	if past.Page != nil && Decode(past.Params, &args) == nil && isPaused(past.Page.Table, args) {
		d.pausedAt = past.Origin.Line
	}
	return continues
}

// repeat gives the step that makes a call again, and reports whether the recording tells enough for that.
func (d *Deriver) repeat(past Past) (step Step, described bool) {
	step.Tool = past.Tool
	described = Decode(past.Params, &step.Args) == nil && step.readTargets(Searching) == nil
	for _, target := range step.targets() {
		described = described && d.describe(target, past.Targets)
	}
	if past.Err != nil {
		step.Expect.Error = Texts{string(past.Err.Code)}
	} else if step.opens() && isErrorPage(past.Page) {
		step.Expect.Status = past.Page.Status
	}
	return step, described
}

func (d *Deriver) see(page *snapshot.Page, afresh bool) {
	if page == nil {
		return
	}
	if afresh {
		d.elements, d.text = nil, ""
	}
	d.address = page.Snapshot.URL
	d.text += "\n" + page.Snapshot.Text
	for _, e := range page.Snapshot.Elements {
		if i := indexOf(d.elements, e.Ref); i >= 0 {
			d.elements[i] = e
		} else {
			d.elements = append(d.elements, e)
		}
	}
}

func indexOf(elements []snapshot.Element, label string) int {
	return slices.IndexFunc(elements, func(e snapshot.Element) bool { return e.Ref == label })
}

// describe replaces target's label with the least that tells its element from the others that were seen.
func (d *Deriver) describe(target *Target, named []snapshot.Element) bool {
	if i := indexOf(named, target.Label); i >= 0 && indexOf(d.elements, target.Label) < 0 {
		d.elements = append(d.elements, named[i])
	}
	i := indexOf(d.elements, target.Label)
	if i < 0 {
		return false
	}
	e := d.elements[i]
	*target = Target{Role: strings.Fields(e.Role), Name: e.Name}
	// A row's price or date will differ next time, so its words before the first number are tried first.
	// Only a rival that was seen can show them to be enough.
	if len(target.matches(d.elements, Searching)) > 1 {
		target.Context = beforeNumbers(e.Context)
		matches := target.matches(d.elements, Searching)
		if target.Context != "" && len(matches) == 1 && matches[0].Ref == e.Ref {
			return true
		}
	}
	target.Context = e.Context
	if matches := target.matches(d.elements, Searching); len(matches) > 1 {
		target.Nth = new(indexOf(matches, e.Ref))
	}
	return true
}

func beforeNumbers(text string) string {
	words := strings.Fields(text)
	if i := slices.IndexFunc(words, func(w string) bool { return strings.ContainsFunc(w, unicode.IsDigit) }); i >= 0 {
		words = words[:i]
	}
	return strings.TrimFunc(strings.Join(words, " "), func(r rune) bool { return !unicode.IsLetter(r) })
}

// newPhrase picks words that the page says now and did not before, from a heading if it can.
// Numbers are left out, since a price or an order's number changes from run to run.
func newPhrase(before string, now snapshot.Snapshot) string {
	const shortest, longest = 4, 80
	before, words := text.Fold(before), text.Fold(now.Text)
	for _, line := range slices.Concat(now.Headings, strings.Split(now.Text, "\n")) {
		line, _, _ = strings.Cut(line, "[") // What is in brackets may be the mark of a removed secret.
		line, _, _ = strings.Cut(line, "|")
		phrase := beforeNumbers(line)
		length := utf8.RuneCountInString(phrase)
		if length >= shortest && length <= longest &&
			!strings.Contains(before, text.Fold(phrase)) && strings.Contains(words, text.Fold(phrase)) {
			return phrase
		}
	}
	return ""
}
