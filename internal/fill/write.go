package fill

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/values"
)

const (
	// longestTyped is how many bytes are typed key by key.
	longestTyped = 600
	// longestMasked is the longest text that is tried again slowly, in case a mask could not keep up.
	longestMasked = 40
	// manyLines is how many go into a text area as typed text.
	manyLines = 60
	// shownValue is how many characters of a field's text its element shows.
	shownValue = 200
)

// typist drives a field of text.
type typist struct{ widget }

// write types text into a field in place of its content, until the field holds it or no spelling is left to try.
func write(w widget) (expectation, error) {
	t, want := typist{w}, w.expectedText()
	if err := t.begin(); err != nil {
		return want, err
	}
	var now *page.Content
	for i, spelling := range spellingsOf(w.text) {
		var err error
		now, err = t.replace(spelling, i > 0)
		if err == nil && now != nil && now.Redrawn && !want.isMet(*now) && !isEditor(w.Element) {
			now, err = t.replaceAtOnce(spelling)
		}
		w.echoed = now != nil && now.Echoed
		if err != nil || now == nil || want.isMet(*now) {
			return want, err
		}
		if !isEditor(w.Element) {
			continue
		}
		now, want, err = editor{w}.readAtRest(want)
		if err != nil || now == nil || want.isMet(*now) {
			return want, err
		}
	}
	return want, w.notTaken(*now)
}

// expectedText is what a field holds when its text has been typed.
func (e *Entry) expectedText() expectation {
	switch {
	case e.Kind == page.SectionsKind:
		return hasDigits(e.text)
	case len(e.days) == 2:
		return showsDays(e.days)
	case e.typeOnly && e.Kind == page.SuggestKind:
		return hasTextOrCompletion(e.text)
	}
	return hasText(e.text)
}

// spellingsOf lists what to type, in turn: the text, the same slowly, and a phone number without what its mask
// supplies.
func spellingsOf(text string) []string {
	spellings := []string{text}
	if utf8.RuneCountInString(text) <= longestMasked {
		spellings = append(spellings, text)
	}
	if number, isPhone := values.National(text); isPhone && number != text {
		spellings = append(spellings, number)
	}
	return spellings
}

// writeAndLeave types a value, and moves on from its field.
func writeAndLeave(w widget) (expectation, error) { return expectationOfOne(writeAllAndLeave(w)) }

func expectationOfOne(results []result, err error) (expectation, error) {
	if err != nil {
		return expectation{}, err
	}
	return results[0].want, nil
}

// writeAllAndLeave types values and moves on from the last field, which is when many judge them. A date that is dropped
// then is tried in its other spelling.
func writeAllAndLeave(fields ...widget) ([]result, error) {
	last := fields[len(fields)-1]
	for len(last.respelled) > 0 {
		results, err := writeAll(fields)
		if err == nil {
			err = last.rest()
		}
		if err == nil {
			err = last.verify(results)
		}
		if !isBadValue(err) {
			return results, err
		}
		for _, w := range fields {
			if len(w.respelled) > 0 {
				w.text, w.respelled = w.respelled[0], w.respelled[1:]
			}
		}
	}
	return writeAll(fields)
}

func writeAll(fields []widget) (results []result, err error) {
	for _, w := range fields {
		want, err := write(w)
		if err != nil {
			return nil, err
		}
		results = append(results, result{w.Entry, want})
	}
	return results, fields[len(fields)-1].leave()
}

// begin gets at the field. It tells of a long text that is about to be replaced whole, since the model may have seen
// only its start.
func (t typist) begin() error {
	if err := t.Approach(t.Element); err != nil {
		return err
	}
	t.Exact = false // the keys may change the words around it
	had := utf8.RuneCountInString(t.Value)
	if had > shownValue && !strings.Contains(withoutSpaces(t.text), withoutSpaces(t.Value)) {
		t.Note(t.Lang.F(
			"Заменён весь прежний текст %s (символов: %d). Вернуть: page_type с key Ctrl+Z, пока он не появится. "+
				"Часть текста меняют через select, дописывают через append.",
			"All the earlier text of %s was replaced (%d characters). "+
				"To undo, page_type with the key Ctrl+Z until it is back. "+
				"Use select to change a part, and append to add to it.", t.Ref, had))
	}
	return nil
}

// replace types once in place of the field's content. It returns what the field then holds, or nil if that has gone.
func (t typist) replace(text string, slowly bool) (*page.Content, error) {
	if err := t.erase(text, slowly); err != nil {
		return nil, err
	}
	if err := t.typeAtCaret(text, slowly); err != nil {
		return nil, err
	}
	return t.FinishTyping(t.Element)
}

// replaceAtOnce is replace with one input, for a field that the page draws anew at each.
func (t typist) replaceAtOnce(text string) (*page.Content, error) {
	if state, err := t.selectAll(false); err != nil || !state.Focused {
		return nil, cmp.Or(err, t.Blocked(target.Unfocused))
	}
	if err := t.TypeKeys(t.Element, []input.Key{input.Paste(text)}, false); err != nil {
		return nil, err
	}
	return t.FinishTyping(t.Element)
}

// erase focuses the field, and makes way for a text.
func (t typist) erase(text string, slowly bool) error {
	state, err := t.selectAll(slowly)
	if err != nil {
		return err
	}
	if !state.Focused {
		return t.Blocked(target.Unfocused)
	}
	inEditor, inSections := isEditor(t.Element), t.Kind == page.SectionsKind
	var keys []input.Key
	switch {
	case state.Empty, inSections && text != "": // each section is typed over
	case inEditor, inSections:
		keys = []input.Key{input.SelectAll(), input.MustKey("Backspace")}
	default:
		keys = []input.Key{input.MustKey("Backspace")}
	}
	// An editor learns of its selection a moment after the key. Other widgets answer an emptied field at the next
	// frame, which would undo what they make of the new text if that came first.
	err = t.TypeKeys(t.Element, keys, slowly || inEditor || t.ListensToKeys(t.Frame))
	if err == nil && slowly && text != "" && !inEditor && !inSections {
		_, err = t.selectAll(false) // a field that may not be empty has put its old text back
	}
	return err
}

func (t typist) selectAll(slowly bool) (page.FocusState, error) {
	how := page.FocusParams{SelectAll: true}
	state, err := t.Focus(t.Page, how)
	if err != nil || !slowly {
		return state, err
	}
	// A mask may move the caret a moment after the focus.
	if err := page.NextFrame.Do(t.Page, t.Frame, page.None{}); err != nil {
		return state, err
	}
	return t.Focus(t.Page, how)
}

// typeAtCaret never presses Enter.
func (t typist) typeAtCaret(text string, slowly bool) error {
	if isEditor(t.Element) {
		return editor(t).insert(text)
	}
	// Where nothing listens to keys, no script can tell them from a paste, and each would cost the browser a frame.
	isUnheard := !slowly && !t.typeOnly && t.Kind == page.TextKind && !t.ListensToKeys(t.Frame)
	inOnePiece := isUnheard || len(text) > longestTyped
	if strings.Count(text, "\n") > manyLines {
		lastLine := strings.LastIndexByte(strings.TrimRight(text, "\n"), '\n') + 1
		taken, err := t.Insert(t.Element, page.InsertLines, text[:lastLine])
		if err != nil {
			return err
		}
		if taken {
			text = text[lastLine:]
		}
	}
	var keys []input.Key
	if _, last := utf8.DecodeLastRuneInString(text); inOnePiece && len(text) > last {
		keys = []input.Key{input.Paste(text[:len(text)-last])}
		text = text[len(text)-last:]
	}
	keys = append(keys, input.Keystrokes(text)...)
	return t.TypeKeys(t.Element, keys, slowly || t.Kind == page.SectionsKind)
}
