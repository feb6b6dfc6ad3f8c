package saved

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Errand makes the saved errand that repeats a finished trail. scrub takes the secrets out of a text: more may be known
// now than when the calls were made. The error tells the person why the errand cannot be repeated.
func (t *Trail) Errand(l lang.Lang, scrub func(string) string) (*Errand, error) {
	if t.tooLong {
		return nil, errors.New(l.F("в нём больше %d шагов", "it has more than %d steps", maxCalls))
	}
	said := newTask(scrub(strings.Join(t.said, "\n")))
	for _, b := range t.known {
		said.particulars = append(said.particulars, said.says(b.value)...)
	}
	moves := withoutOverwritten(withoutRefusedForms(withTicks(withLastChoice(withoutFailures(t.moves())))))
	d := &deriver{blanks: blanks{task: said, lang: l, known: slices.Clone(t.known)}, entries: map[entry]pattern{}}
	d.findings = findingsOf(moves, t.answer.Text, said)
	isNeeded := func(m *move) bool { return d.findings[m] != nil || m.table != nil }
	d.moves = withoutDetours(withLinks(moves, said), said, isNeeded)
	for _, m := range d.moves {
		if m.args == nil {
			return nil, errors.New(l.F("один из шагов записан не полностью",
				"one of its steps is not recorded in full"))
		}
		m.args = rewriter{words: func(_, words string, _ *script.Target) string { return scrub(words) }}.args(m.args)
	}
	steps, err := d.steps()
	if err != nil {
		return nil, err
	}
	e := &Errand{header{Format: format, Version: version, Name: nameOf(said.text)}, steps}
	e.Blanks, e.Task = d.list(steps)
	if holdsSecret(e, scrub) {
		return nil, errors.New(l.F("в его шагах есть секрет", "its steps hold a secret"))
	}
	return Parse(e.File(), l)
}

func nameOf(words string) string {
	return text.Shorten(strings.Join(strings.Fields(text.Clean(words)), " "), maxName)
}

// holdsSecret looks at the words that the steps have taken from pages, also as an address encodes them.
func holdsSecret(e *Errand, scrub func(string) string) bool {
	isSecret := func(words string) bool { return strings.Contains(scrub(words), secret.Mark) }
	return slices.ContainsFunc(e.steps, func(s step) bool {
		return slices.ContainsFunc(s.patterns(), func(p pattern) bool {
			return slices.ContainsFunc(p.pieces(), func(p piece) bool {
				inPath, inQuery := part{value: p.literal}, part{value: p.literal, inQuery: true}
				return slices.ContainsFunc([]string{p.literal, inPath.plain(), inQuery.plain()}, isSecret)
			})
		})
	})
}

// deriver turns moves into steps.
type deriver struct {
	blanks
	moves    []*move
	entries  map[entry]pattern
	findings map[*move][]finding
	// ids are the parts of addresses that may differ next time. {{#1}} is the first.
	ids []part
	// varying is the first move whose result may differ next time, since it has a blank or writes.
	varying *move
}

// entry is a text that a move enters into a field.
type entry struct {
	move *move
	into *script.Target
	text string
}

// steps takes the surest signs of a blank first: a field's whole value, then an item's name or address, and last the
// words within a text that the model wrote.
func (d *deriver) steps() ([]step, error) {
	d.eachEntry(d.givenValue)
	steps := make([]step, len(d.moves))
	for i, m := range d.moves {
		var err error
		if steps[i], err = d.step(m); err != nil {
			return nil, err
		}
	}
	d.eachEntry(func(value string, field snapshot.Element, i int) pattern {
		if isChoice(field) {
			return literally(value)
		}
		return d.composed(value, field, d.moves[i])
	})
	var all []step
	for i, m := range d.moves {
		s := steps[i]
		if m.tool == script.Wait { // what it waits for may be a later step's blank
			s, _ = d.step(m)
		}
		entered := rewriter{words: func(_, given string, into *script.Target) string {
			return string(d.entries[entry{m, into, given}])
		}}.args(m.args)
		s.Args = withEntries(s.Tool, s.Args, entered)
		d.expect(&s, i, steps[i+1:])
		all = append(append(all, s), d.readings(m, i == len(d.moves)-1)...)
	}
	return withoutIdleIDs(all), nil
}

// withEntries gives args the texts to enter that another copy of them has.
func withEntries(tool string, args, from script.Args) script.Args {
	if tool == toolType && from["text"] != nil {
		args["text"] = from["text"]
	}
	items, _ := from["fields"].([]any)
	for i, item := range items {
		args["fields"].([]any)[i].(field)["value"] = item.(field)["value"]
	}
	return args
}

// eachEntry has patternOf make the pattern of each entered text that has none yet.
func (d *deriver) eachEntry(patternOf func(value string, field snapshot.Element, move int) pattern) {
	for i, m := range d.moves {
		eachText(m.args, func(param, given string, into *script.Target) {
			at, value := entry{m, into, given}, strings.TrimSpace(given)
			switch {
			case !isEntered(m.tool, param) || d.entries[at] != "":
			case value == "":
				d.entries[at] = pattern(given)
			default:
				if p := patternOf(value, m.element(into).Element, i); p != "" {
					before, after, _ := strings.Cut(given, value)
					d.entries[at] = pattern(before) + p + pattern(after)
				}
			}
		})
	}
}

func (d *deriver) givenValue(value string, field snapshot.Element, i int) pattern {
	finds := field.Role == "searchbox"
	if sender := slices.IndexFunc(d.moves[i:], (*move).presses); sender >= 0 {
		m := d.moves[i+sender]
		finds = finds || !m.writes() && addressOf(m.after.url()).query() != nil
	}
	if b := d.entered(value, field, !finds); b != nil {
		return placeOf(b.Name)
	}
	return ""
}

// step makes all of a move's step but the texts that it enters, and what it expects besides its address.
func (d *deriver) step(m *move) (s step, err error) {
	s = step{Tool: m.tool, Writes: m.writes()}
	if m.showsTable {
		s.Show = &excerpt{}
	}
	s.Args = rewriter{
		words: func(param, words string, _ *script.Target) string {
			p, failure := d.words(m, param, words)
			err = cmp.Or(err, failure)
			return string(p)
		},
		target: func(t *script.Target) *script.Target {
			described, failure := d.target(d.inLoneRow(m, m.element(t)))
			err = cmp.Or(err, failure)
			return described
		},
	}.args(m.args)
	if d.varying == nil && (s.Writes || m.fields() != nil || slices.ContainsFunc(s.patterns(), pattern.hasBlank)) {
		d.varying = m
	}
	s.Expect.Address = d.arrival(m, s)
	for _, message := range m.trace.Accepted {
		s.Dialogs = append(s.Dialogs, d.dialog(message))
	}
	return s, err
}

// words makes the pattern of a text that says where a move acts, or what it waits for.
func (d *deriver) words(m *move, param, words string) (pattern, error) {
	switch {
	case isEntered(m.tool, param):
		return "", nil
	case param == "url":
		return d.opening(m, words)
	case param == "where":
		return d.filter(words), nil
	case m.tool == script.Wait:
		if marks := d.naming(words, never); marks != nil {
			return placeOf(marks[0].Name), nil
		}
		return literally(cmp.Or(beforeDigits(words), words)), nil
	}
	isNamed := func(echo) bool { return d.task.names(snapshot.Element{Name: words}) }
	return withMarks(words, d.naming(words, isNamed)), nil
}

func never(echo) bool { return false }

// beforeDigits is a text up to its first number, which may differ next time.
func beforeDigits(s string) string {
	words := wordsOf(s)
	if i := slices.IndexFunc(words, func(w word) bool { return hasDigit(w.folded) }); i >= 0 {
		words = words[:i]
	}
	if len(words) == 0 {
		return ""
	}
	return spanOf(words).of(s)
}

// dialog makes the pattern of a page's question. The item that it asks about may be another.
func (d *deriver) dialog(message string) pattern {
	const hole = "\x00"
	message = quoted.ReplaceAllString(masked(text.Clean(message), d.marks(text.Clean(message), isAny)), hole)
	var runs []string
	for _, run := range varies.Split(message, -1) {
		runs = append(runs, string(literally(run)))
	}
	return pattern(strings.Join(runs, string(anything)))
}

func isAny(*blank) bool { return true }
