package actions

import (
	"errors"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/values"
)

const (
	// longestTyped is how many bytes are typed key by key.
	longestTyped = 600
	// longestMasked is the longest text that is tried again slowly, in case a mask could not keep up.
	longestMasked = 40
)

// write types text into a field in place of its content, until the field holds it or no spelling is left to try.
func (c *call) write(e *entry) error {
	if err := c.approach(e.target); err != nil {
		return err
	}
	c.visit.Outline(e.Frame, e.ID)
	var now *content
	for i, spelling := range e.spellings() {
		err := c.replace(e, spelling, i > 0)
		if err != nil {
			return err
		}
		if now, err = c.typed(e.target); err != nil || now == nil || e.heldBy(*now) {
			return err
		}
	}
	return c.notTaken(e, *now)
}

// spellings lists what to type, in turn: the text, the same slowly, and a phone number without what its mask supplies.
func (e *entry) spellings() []string {
	spellings := []string{e.text}
	if len([]rune(e.text)) <= longestMasked {
		spellings = append(spellings, e.text)
	}
	if number, phone := values.National(e.text); phone && number != e.text {
		spellings = append(spellings, number)
	}
	return spellings
}

// approach waits until a person could get at the field, and brings the pointer along, as their click would. Where an
// earlier click left it, it may lie under the field's calendar or list, which then writes what is hovered into the field.
func (c *call) approach(t *target) error {
	return c.reach(t, true, func(a attempt) (bool, error) {
		if !a.Hovered || !c.visit.ListensToKeys(t.Frame) {
			return true, nil
		}
		return true, c.point(a)
	})
}

type focusState struct{ Focused, Empty bool }

// focus gives an element the focus, and raises the gate for keys.
func (c *call) focus(t *target, selectAll bool) (state focusState, err error) {
	err = c.visit.Run(t.Frame, "focus", map[string]any{"id": t.ID, "selectAll": selectAll, "listensToKeys": c.visit.ListensToKeys(t.Frame)}, &state)
	if isGone(err, t.Frame) && c.visit.Err() == nil {
		err = c.hindered(t, attempt{Outcome: gone})
	}
	return state, err
}

func (c *call) unfocused(t *target) error {
	return c.errorf(NotActionable, "%s не удерживает фокус: страница переводит его в другое место. Нажмите элемент через page_click и посмотрите, какое поле откроется.",
		"%s does not keep the focus: the page moves it elsewhere. Press it with page_click, and see which field opens.", t.ref)
}

func (c *call) replace(e *entry, text string, slowly bool) error {
	state, err := c.focus(e.target, true)
	if err == nil && slowly { // a mask may move the caret a moment after the focus
		if err = c.visit.Run(e.Frame, "frame", nil, nil); err == nil {
			state, err = c.focus(e.target, true)
		}
	}
	if err != nil {
		return err
	}
	if !state.Focused {
		return c.unfocused(e.target)
	}
	var erase []input.Key
	if !state.Empty && (e.Kind != sectionsKind || text == "") {
		if e.Kind == richKind || e.Kind == sectionsKind {
			erase = append(erase, input.SelectAll())
		}
		erase = append(erase, input.MustKey("Backspace"))
	}
	// An editor learns of its selection a moment after the key.
	if err := c.commit(keys{e.target, erase, slowly || e.Kind == richKind}); err != nil {
		return err
	}
	if e.Kind == richKind && strings.Contains(text, "\n") {
		if text, err = c.pasteLines(e, text); err != nil {
			return err
		}
	}
	// Where nothing listens to keys, no script can tell them from a paste, and each would cost the browser a frame.
	inOnePiece := len(text) > longestTyped || !slowly && !e.typedOnly && e.Kind == textKind && !c.visit.ListensToKeys(e.Frame)
	return c.commit(keys{e.target, keystrokes(text, e.Kind == richKind, inOnePiece), slowly || e.Kind == sectionsKind})
}

// typed lowers the gate, and returns what the field holds, or nil if it has gone.
func (c *call) typed(t *target) (*content, error) {
	var field struct {
		Missed bool
		Holds  *content
	}
	err := c.visit.AfterInput(t.Frame, "typed", map[string]any{"node": t.Node, "listensToKeys": c.visit.ListensToKeys(t.Frame)}, &field)
	if isGone(err, t.Frame) || errors.Is(err, route.ErrClosed) {
		return nil, c.visit.Err()
	}
	// Keys that the gate swallowed show in what the field holds, if there is still a field.
	if field.Missed && field.Holds == nil {
		return nil, c.hindered(t, attempt{Outcome: gone})
	}
	return field.Holds, err
}

// pasteLines offers an editor all but the last character as a paste, and returns what is left to type. Editors take a
// new paragraph for Enter, which may send the message, and drop a bare line break; a paste they turn into their own lines.
func (c *call) pasteLines(e *entry, text string) (rest string, err error) {
	_, last := utf8.DecodeLastRuneInString(text)
	if last > 2 || strings.HasSuffix(text[:len(text)-last], "\n") {
		last = 0 // an emoji stays whole, and so does a last line of one character
	}
	var taken bool
	if err := c.commit(paste{e.target, text[:len(text)-last], &taken}); err != nil || !taken {
		return text, err
	}
	return text[len(text)-last:], nil
}

// keystrokes spells text as keys, none of which is Enter. inOnePiece leaves a key only for the last character of each line.
func keystrokes(text string, rich, inOnePiece bool) (strokes []input.Key) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 && rich {
			strokes = append(strokes, input.LineBreak())
		} else if i > 0 {
			strokes = append(strokes, input.Paste("\n"))
		}
		if runes := []rune(line); inOnePiece && len(runes) > 1 {
			strokes, line = append(strokes, input.Paste(string(runes[:len(runes)-1]))), string(runes[len(runes)-1:])
		}
		strokes = append(strokes, input.Keystrokes(line)...)
	}
	return strokes
}
