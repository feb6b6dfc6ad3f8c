// Package consent decides which steps wait for the person, and asks them. Start with [Session], which joins
// its parts: [Judge] weighs a [Step] by the table in signs.go, a [Ledger] knows which words are private, an [Asker]
// puts a [Question], and a [Receipt] lists what an errand has done. Nothing here touches a browser.
package consent

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"schai.ru/schai-host/internal/lang"
)

// Kind is why the person is asked. The empty Kind means that they are not.
type Kind string

// The kinds, by their names in the protocol. The last two are asked only if the settings say so.
const (
	Pay    Kind = "pay"
	Erase  Kind = "erase"
	Access Kind = "access"
	Share  Kind = "share"
	Send   Kind = "send"
	Site   Kind = "site"
)

// Step is one use of a control, as far as it is known. Any part may be missing.
type Step struct {
	Control
	Markup Markup
	Place  *Place
	// Opener is the control that has brought up its dialog, by its name and by its markup's words.
	Opener string
	// Changes are the fields of its form that the agent has changed.
	Changes []Change
	// Typed is what the agent has just entered, for a step that may run it.
	Typed []Change
	// Deleted names an earlier step that has deleted something in this document, and has sent nothing.
	Deleted string
	// OverSocket tells that earlier steps at its origin have gone over a WebSocket.
	OverSocket bool
	// Request is what it sends, once that is on its way.
	Request *Request
}

// Control is a button, a link, an option or a key, as the person sees it.
type Control struct {
	Role string `json:"role"`
	Name string `json:"name"`
	Surroundings
}

// Surroundings are what the person reads and sees around a control.
type Surroundings struct {
	// Heading is that of its form, dialog or section, and Text the words around it.
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// Main tells that no other button of its box stands out more.
	Main     bool `json:"main"`
	InDialog bool `json:"inDialog"`
	// Posts tells that it sends a form by POST.
	Posts bool `json:"posts"`
}

// Markup is how a control is built. That tells the same in every language.
type Markup struct {
	// Words are what its developers call it and its icon: its id, its classes and the like.
	Words string `json:"words"`
	// Warns tells that it is red, on a site whose own colour is another.
	Warns bool `json:"warns"`
	// Retyped tells that its form has had words copied into its only field, as a proof that the step is meant.
	Retyped bool `json:"retyped"`
	// Reauthenticates tells that its form holds the password of someone who is signed in already.
	Reauthenticates bool `json:"reauthenticates"`
}

// Change is a field that holds something else than before the agent came to it.
type Change struct {
	// Label is what the person reads, and Key the name under which a form sends it.
	Label string `json:"label"`
	Key   string `json:"key"`
	Value string `json:"value"`
	// Choice tells that the value is one of the page's own: an option, or a tick with no value.
	Choice bool `json:"choice"`
	// Code is what the developers call the field and its choice, and Group the caption of its row or set of fields.
	Code  string `json:"code"`
	Group string `json:"group"`
}

// Place is what the whole document says of where a control stands.
type Place struct {
	// Key tells the document from every other.
	Key     string `json:"key"`
	Address string `json:"address"`
	// Title has the document's title, its main heading and the current item of its menus.
	Title    string `json:"title"`
	Headings string `json:"headings"`
	// Start is the beginning of its text, where an application has its folders and its toolbar.
	Start string `json:"start"`
	// Sums are its lines that hold money or a masked card.
	Sums []string `json:"sums"`
	// Dialog is the beginning of the dialog on top, if one is open.
	Dialog string `json:"dialog"`

	// The controls of one page share its passages, and a step's requests are judged side by side.
	mu       sync.Mutex
	passages [slots]*passage
}

// Judge returns the weightiest risk of a step, if that weighs enough.
func Judge(step Step) Kind {
	e := &evidence{Step: step}
	heaviest, most := Kind(""), enough-1
	for _, risk := range table {
		if weight := e.weigh(risk.groups, nil); weight > most {
			heaviest, most = risk.kind, weight
		}
	}
	return heaviest
}

// explanation prints as the signs that hold for a step, in our own words alone, so that a trace may keep them.
type explanation Step

func (x explanation) String() string {
	e := &evidence{Step: Step(x)}
	var lines []string
	for _, risk := range table {
		var held []string
		weight := e.weigh(risk.groups, func(s sign) { held = append(held, fmt.Sprintf("%s %+d", s.name, s.weight)) })
		lines = append(lines, fmt.Sprintf("%s %d (%s)", risk.kind, weight, strings.Join(held, "; ")))
	}
	return strings.Join(lines, ", ")
}

// MayRisk reports whether a name alone leaves a doubt, so that the control's surroundings are worth reading.
func MayRisk(controlName string) bool {
	e := &evidence{Step: Step{Control: Control{Name: controlName}}}
	telling := in(name, agrees, saves, pays, startsAutopay, placesOrder, buys, starts, sum, destroys, cancels, forGood,
		grants, lowersGuard, adds, changesContact)
	return telling(e) && !in(name, refuses, beforePaying)(e)
}

// ShowsCard reports whether a line has a masked card, which makes any main button near it doubtful.
func ShowsCard(line string) bool {
	return strings.ContainsAny(line, "•*·●∙") && savedCard.foundIn(spacedWords(line))
}

// ofDialog is the step of saying yes to a page's own question, which another step has brought up.
func ofDialog(message string, cause Step) Step {
	control := Control{Role: "button", Name: "OK", Surroundings: Surroundings{Heading: message, InDialog: true}}
	if isVague := len(tokens(message)) <= 4; isVague && cause.Role != "address" {
		control.Heading = cause.Name + ". " + message // "Are you sure?" does not say of what
	}
	red := Markup{Warns: cause.Markup.Warns}
	return Step{Control: control, Markup: red, Place: cause.Place, Opener: cause.asOpener()}
}

func (s Step) asOpener() string {
	if s.Role == "address" {
		return ""
	}
	return s.Name + " " + splitCamel(s.Markup.Words)
}

// Switching names the step of turning a checkbox or a switch on or off, as a button for it would be named.
func Switching(label string, on bool) string {
	l := lang.EN
	if strings.ContainsFunc(label, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }) {
		l = lang.RU
	}
	if on {
		return l.F("включить %s", "enable %s", label)
	}
	return l.F("отключить %s", "disable %s", label)
}

// Sends reports whether a step sends a message or publishes something.
func (s Step) Sends() bool {
	byRequest := all(writes, in(operation, sendingOperation), not(onlyAsks), not(in(object, draft)), not(savesDraft))
	return either(all(in(name, sends), not(isLink)), byRequest)(&evidence{Step: s})
}

// Replies reports whether a step begins an answer to the letter on the page.
func (s Step) Replies() bool { return replies.foundIn(spaced(s.Name)) }

// confirms reports whether a control only says yes to a question, as on a page that asks "are you sure?".
func (s Step) confirms() bool {
	return all(either(in(name, agrees), headingAsks), not(in(name, wholes)))(&evidence{Step: s})
}
