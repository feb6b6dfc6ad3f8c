package actions

import (
	"errors"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/values"
)

const (
	// longestTyped is how many bytes are typed key by key.
	longestTyped = 600
	// longestMasked is the longest text that is tried again slowly, in case a mask could not keep up.
	longestMasked = 40
	// manyLines is how many go into a text area as typed text.
	manyLines = 60
)

// write types text into a field in place of its content, until the field holds it or no spelling is left to try.
func (c *call) write(e *entry) error {
	if err := c.approach(e.target); err != nil {
		return err
	}
	c.visit.Outline(e.Frame, e.ID)
	c.noteLoss(e)
	var now *content
	for i, spelling := range e.spellings() {
		if err := c.replace(e, spelling, i > 0); err != nil {
			return err
		}
		var err error
		if now, err = c.typed(e); err != nil || now == nil || e.heldBy(*now) {
			return err
		}
		if e.isEditor() {
			if now, err = c.readEditor(e); err != nil || now == nil || e.heldBy(*now) {
				return err
			}
		}
	}
	return c.notTaken(e, *now)
}

// writeAndLeave types values and moves on from the last field, which is when many judge them. A date that is dropped
// then is tried in its other spelling.
func (c *call) writeAndLeave(entries ...*entry) error {
	for {
		var err error
		for _, e := range entries {
			if err == nil {
				err = c.write(e)
			}
			c.filling = true
		}
		last := entries[len(entries)-1]
		if err == nil {
			err = c.leave(last)
		}
		if len(last.respelled) == 0 {
			return err
		}
		if err == nil {
			err = then(c.rest(), func() error { return c.verify(entries...) })
		}
		if !isBadValue(err) {
			return err
		}
		for _, e := range entries {
			if len(e.respelled) > 0 {
				e.text, e.respelled = e.respelled[0], e.respelled[1:]
			}
		}
	}
}

// leave takes the focus from a field.
func (c *call) leave(e *entry) error {
	return c.ignoringGone(e.target, page.Blur.Post(c.visit.Post, e.Frame, e.ID))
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

func (c *call) unfocused(t *target) error {
	return c.errorf(NotActionable, "%s не удерживает фокус: страница переводит его в другое место. Нажмите элемент через page_click и посмотрите, какое поле откроется.",
		"%s does not keep the focus: the page moves it elsewhere. Press it with page_click, and see which field opens.", t.ref)
}

// typed lowers the gate, and returns what the field holds, or nil if it has gone.
func (c *call) typed(e *entry) (*content, error) {
	t := e.target
	defer c.lowerAround(t)
	request := page.FinishTypingParams{Node: t.inFrame(), ListensToKeys: c.visit.ListensToKeys(t.Frame)}
	field, err := page.FinishTyping.Via(c.visit.AfterInput, t.Frame, request)
	if isGone(err, t.Frame) || errors.Is(err, route.ErrClosed) {
		return nil, then(c.settle(), func() error {
			return c.errorf(StaleRef, "Во время ввода в %s страница сменилась, и неизвестно, принят ли текст. Посмотрите, что на ней сейчас.",
				"The page was replaced during the typing in %s, so the text may not have been taken. See what it shows now.", t.ref)
		})
	}
	// Keys that the gate swallowed show in what the field holds, if there is still a field.
	if field.Missed && field.Holds == nil {
		return nil, c.hindered(t, attempt{Outcome: gone})
	}
	return field.Holds, err
}

// focusing is how an element is to be given the focus.
type focusing = page.FocusParams

// focus gives an element the focus, and raises the gate for keys.
func (c *call) focus(t *target, how focusing) (page.FocusState, error) {
	how.ID, how.ListensToKeys = t.ID, c.visit.ListensToKeys(t.Frame)
	state, err := page.Focus.Call(c.visit, t.Frame, how)
	return state, c.staleIfGone(t, err)
}

func (c *call) replace(e *entry, text string, slowly bool) error {
	state, err := c.focus(e.target, focusing{SelectAll: true})
	if err == nil && slowly { // a mask may move the caret a moment after the focus
		if err = page.NextFrame.Do(c.visit, e.Frame, page.None{}); err == nil {
			state, err = c.focus(e.target, focusing{SelectAll: true})
		}
	}
	if err != nil {
		return err
	}
	if !state.Focused {
		return c.unfocused(e.target)
	}
	editor := e.isEditor()
	var erase []input.Key
	if !state.Empty && (e.Kind != sectionsKind || text == "") {
		if editor || e.Kind == sectionsKind {
			erase = append(erase, input.SelectAll())
		}
		erase = append(erase, input.MustKey("Backspace"))
	}
	// An editor learns of its selection a moment after the key. Other widgets answer an emptied field at the next frame,
	// which would undo what they make of the new text if that came first.
	if err := c.commit(keys{e.target, erase, slowly || editor || c.visit.ListensToKeys(e.Frame)}); err != nil {
		return err
	}
	if editor {
		return c.intoEditor(e, text)
	}
	return c.intoField(e, text, slowly)
}

// intoField types at the caret of an input or a text area, and never presses Enter.
func (c *call) intoField(e *entry, text string, slowly bool) error {
	// Where nothing listens to keys, no script can tell them from a paste, and each would cost the browser a frame.
	inOnePiece := len(text) > longestTyped || !slowly && !e.typedOnly && e.Kind == textKind && !c.visit.ListensToKeys(e.Frame)
	if lastLine := strings.LastIndexByte(strings.TrimRight(text, "\n"), '\n') + 1; strings.Count(text, "\n") > manyLines {
		var taken bool
		if err := c.commit(lines{e.target, text[:lastLine], &taken}); err != nil {
			return err
		} else if taken {
			text = text[lastLine:]
		}
	}
	var strokes []input.Key
	if _, last := utf8.DecodeLastRuneInString(text); inOnePiece && len(text) > last {
		strokes, text = []input.Key{input.Paste(text[:len(text)-last])}, text[len(text)-last:]
	}
	return c.commit(keys{e.target, append(strokes, input.Keystrokes(text)...), slowly || e.Kind == sectionsKind})
}
