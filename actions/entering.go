package actions

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/snapshot"
)

// Consent to entering text: for what it would carry to the field's site, and for what it would overwrite there.

const (
	// longText is how many characters of the person's own text may be lost unasked.
	longText = 300
	// maxWritten is for how many fields the agent's own text is remembered.
	maxWritten = 200
)

// writing is texts on their way into one field.
type writing struct {
	*target.Element
	texts []string
	// replaces is what of the field's text they take the place of, and adds tells that the rest stays.
	replaces string
	adds     bool
	// isTrifle is set for a date, a slider's value or one key.
	isTrifle bool
}

func writingsOf(form *fill.Form) (writings []writing) {
	for _, e := range form.Entries() {
		w := writing{Element: e.Element, texts: e.Wanted(), replaces: e.Value, isTrifle: !e.IsWords()}
		writings = append(writings, w)
	}
	return writings
}

// allowedWriting is a writing that has been judged, and has not reached its field yet.
type allowedWriting struct {
	writing
	deed *consent.Deed
}

// consentToEnter asks before the first key reaches any of the fields.
func (c *call) consentToEnter(writings ...writing) error {
	byOrigin := map[string][]writing{}
	for _, w := range writings {
		byOrigin[w.Origin] = append(byOrigin[w.Origin], w)
	}
	for _, origin := range slices.Sorted(maps.Keys(byOrigin)) {
		var entries []consent.Entry
		for _, w := range byOrigin[origin] {
			entries = append(entries, c.entriesOf(w)...)
		}
		deed := c.consent.ReviewEntries(c.l, origin, entries)
		if _, err := c.askAbout(deed); err != nil {
			return err
		}
		for _, w := range byOrigin[origin] {
			if err := c.consentToOverwrite(w); err != nil {
				return err
			}
			c.unwritten = append(c.unwritten, allowedWriting{w, deed})
		}
	}
	return nil
}

func (c *call) entriesOf(w writing) (entries []consent.Entry) {
	label := cmp.Or(c.locator.nameOf(w.Ref), w.Hints)
	for i, text := range w.texts {
		c.reader.Typed(text)
		if text != "" && w.Kind != page.ToggleKind {
			entries = append(entries, consent.Entry{
				Origin: w.Origin, Field: fmt.Sprint(w.Node, i), Label: label, Text: text,
				Adds: w.adds, IsSearch: w.Searches, IsTrifle: w.isTrifle, IsOption: w.Kind == page.SelectKind,
			})
		}
	}
	return entries
}

// beginWriting notes that input is about to reach the field with that label, or one of its parts.
func (c *call) beginWriting(ref string) {
	c.unwritten = slices.DeleteFunc(c.unwritten, func(w allowedWriting) bool {
		if w.Ref != ref {
			return false
		}
		c.consent.Take(w.deed)
		c.dialog.setCause(nil)
		for _, entry := range c.entriesOf(w.writing) {
			c.consent.Typing(entry)
		}
		if len(c.written) >= maxWritten || c.written == nil {
			c.written = map[snapshot.Node]string{}
		}
		if !w.adds {
			delete(c.written, w.Node)
		}
		c.written[w.Node] += " " + strings.Join(w.texts, " ")
		return true
	})
}

// consentToOverwrite asks if much of a text that the agent did not write would be missing from the new one.
func (c *call) consentToOverwrite(w writing) error {
	lost := missing(w.replaces, strings.Join(w.texts, " "), c.written[w.Node])
	if lost <= longText {
		return nil
	}
	asked, err := c.ask(c.consent.Overwriting(c.l, w.Origin, w.Value, lost), nil)
	if err != nil || !asked {
		return err
	}
	now := *w.Element
	if err := c.locator.inspect(&now); err != nil || now.Value == w.Value {
		return err
	}
	return c.changedMeanwhile(w.Element)
}

// lostByKey is how many characters of the person's own a key would take from a field, of which so many are selected.
func (c *call) lostByKey(t *target.Element, key string, selected int) int {
	if !slices.Contains([]string{"Backspace", "Delete", "Enter"}, key) && utf8.RuneCountInString(key) != 1 {
		return 0
	}
	return selected - utf8.RuneCountInString(c.written[t.Node])
}

// missing counts the characters of the words of a text that none of the others has.
func missing(text string, others ...string) (characters int) {
	kept := map[string]int{}
	for word := range strings.FieldsSeq(strings.Join(others, " ")) {
		kept[word]++
	}
	for word := range strings.FieldsSeq(text) {
		kept[word]--
		if kept[word] < 0 {
			characters += utf8.RuneCountInString(word) + 1
		}
	}
	return characters
}
