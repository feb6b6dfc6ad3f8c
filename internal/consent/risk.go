// Package consent decides which steps wait for the person. [Judge] knows one that pays, erases or lets someone in, and a
// [Ledger] one that would carry words from one site to another. Both are pure.
package consent

import (
	"slices"
	"strings"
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

// Step is a control as the person sees it.
type Step struct {
	Role, Name string
	// Heading is that of its form, dialog or section, and Text the words around it, with the labels of the form's fields.
	Heading, Text string
}

// enough is the weight of signs at which a step is asked about.
const enough = 5

// MayRisk reports whether a control of that name would be asked about in any surroundings at all.
func MayRisk(name string) bool {
	name, v := spaced(name), words()
	telling := []phraseList{v.agrees, v.pays, v.buys, v.sum, v.destroys, v.forGood, v.grants, v.lowersGuard, v.adds}
	return slices.ContainsFunc(telling, func(l phraseList) bool { return l.MatchString(name) }) && !v.idle.MatchString(name)
}

// Judge weighs the signs of each risk, and returns the weightiest if that is enough.
func Judge(step Step) Kind {
	if !MayRisk(step.Name) {
		return ""
	}
	s := signs{spaced(step.Name), spaced(step.Heading), spaced(step.Heading + " . " + step.Text), step.Role == "link", words()}
	best, most := Kind(""), enough-1
	for i, weight := range []int{s.pay(), s.erase(), s.access()} {
		if weight > most {
			best, most = []Kind{Pay, Erase, Access}[i], weight
		}
	}
	return best
}

// JudgeDialog is [Judge] for saying yes to a page's own question.
func JudgeDialog(message string) Kind {
	question, _, _ := strings.Cut(message, "?")
	if kind := Judge(Step{Name: "OK", Heading: message}); kind != "" {
		return kind
	}
	return Judge(Step{Name: words().preamble.ReplaceAllString(spaced(question), " "), Heading: message})
}

// Switching names the step of turning a checkbox or a switch on or off, as a button for it would be named.
func Switching(name string, on bool) string {
	l := map[bool]lang.Lang{false: lang.EN, true: lang.RU}[strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })]
	if on {
		return l.F("включить %s", "enable %s", name)
	}
	return l.F("отключить %s", "disable %s", name)
}

// Sends reports whether a step would send a message or publish something.
func Sends(step Step) bool { return words().send.MatchString(spaced(step.Name)) }

// Sums lists the amounts of money in a text.
func Sums(text string) []string { return words().amount.FindAllString(text, -1) }

// signs are a step's texts, as the vocabulary reads them.
type signs struct {
	name, heading, around string
	link                  bool
	*vocabulary
}

// weight is that of the first pattern that the text has.
func weight(text string, choices ...weighted) int {
	for _, c := range choices {
		if c.MatchString(text) {
			return c.weight
		}
	}
	return 0
}

func when(holds bool, weight int) int {
	if holds {
		return weight
	}
	return 0
}

func (s signs) pay() int {
	if s.beforePaying.MatchString(s.name) || s.undoes.MatchString(s.name) {
		return 0
	}
	verb := weight(s.name, weighted{s.pays, 5 - when(s.link, 1)}, weighted{s.buys, 2}, weighted{s.agrees, 1})
	priced := s.sum.MatchString(s.name)
	if verb == 0 && !priced {
		return 0
	}
	source := weight(s.around+s.name, weighted{s.charged, 4 - when(verb == 1, 1)}, weighted{s.savedCard, when(!s.saves.MatchString(s.name), 3)})
	return verb + source + when(priced, 3-when(s.link || verb == 0, 1)) + when(!priced && s.sum.MatchString(s.around), 1) +
		when(verb == 1 && s.pays.MatchString(s.heading), 3) - when(verb < 4 && s.notNow.MatchString(s.around), 4)
}

func (s signs) erase() int {
	verb := weight(s.name, weighted{s.destroys, 2}, weighted{s.agrees, 1})
	final := s.forGood.MatchString(s.name)
	switch {
	case verb == 0 && !final, s.trifle.MatchString(s.name) && !final:
		return 0
	case verb == 1: // it says yes to what its heading or its text announces
		verb = when(s.destroys.MatchString(s.heading) || s.destroyed.MatchString(s.around), 2)
	}
	bare := !s.destroys.MatchString(s.name) || len(strings.Fields(s.name)) < 4
	whole := s.wholes.MatchString(s.name) || bare && s.destroys.MatchString(s.heading) && s.wholes.MatchString(s.heading)
	bin := s.emptiesBin.MatchString(s.name) && !s.cart.MatchString(s.around)
	return verb + when(final, 4) + when(s.forGood.MatchString(s.around) || s.destroyed.MatchString(s.around) && s.all.MatchString(s.around), 3) + when(whole || bin, 3) -
		when(!final && (s.restorable.MatchString(s.around) || s.trifle.MatchString(s.heading) && !whole), 3)
}

func (s signs) access() int {
	if s.undoes.MatchString(s.name) && !s.lowersGuard.MatchString(s.name) || s.device.MatchString(s.name+s.heading) {
		return 0
	}
	if s.grants.MatchString(s.name) || s.lowersGuard.MatchString(s.name) {
		return 6 - when(s.link && !s.admitted.MatchString(s.around), 2)
	}
	verb := weight(s.name, weighted{s.adds, 2}, weighted{s.agrees, 2})
	return verb + when(s.admitted.MatchString(s.around) || s.keys.MatchString(s.name+s.heading) || s.grants.MatchString(s.heading) || verb > 0 && strings.HasPrefix(s.name, " да ") && s.grants.MatchString(s.around) || s.lowersGuard.MatchString(s.heading), 3) -
		when(s.link, 1) - when(s.device.MatchString(s.around), 3)
}

// spaced puts a text in lower case, with one space around each word, number or sign of money.
func spaced(text string) string {
	var out strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case r == 'ё':
			out.WriteRune('е')
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			out.WriteRune(r)
		case unicode.Is(unicode.Sc, r):
			out.WriteString(" ¤ ")
		case r == '•' || r == '*' || r == '·':
			out.WriteString(" • ")
		case !unicode.Is(unicode.Cf, r):
			out.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(out.String()), " ") + " "
}
