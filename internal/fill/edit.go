package fill

import (
	"strings"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// Edit is a change to a part of a field's text. The rest must stay as it was.
type Edit struct {
	w     widget
	words string
}

// PlanEdit checks that text can take the place of some words of a field, or with no words go at its end. It changes
// nothing on the page.
func PlanEdit(tab Tab, field *target.Element, words, text string) (Edit, error) {
	w := widget{tab, &Entry{Element: field, text: withBreaksOf(field, text), typeOnly: true}}
	if w.Kind != page.TextKind && w.Kind != page.SuggestKind && !isEditor(field) {
		return Edit{}, w.badField(
			"В %s нет текста, который можно править.",
			"%s holds no text that can be edited.", w.Ref)
	}
	if w.ReadOnly {
		return Edit{}, w.readOnly()
	}
	return Edit{w, words}, nil
}

// Text returns the text that the field will get.
func (e Edit) Text() string { return e.w.text }

// Enter makes the change, and verifies the whole text.
func (e Edit) Enter() error {
	w := e.w
	if w.Kind == page.CodeKind {
		if done, err := e.rewriteCode(); done || err != nil {
			return err
		}
	}
	passage, err := Select(w.Tab, w.Element, e.words)
	if err != nil {
		return err
	}
	w.Exact = false // the keys may change the words around it
	if w.text == "" {
		err = w.TypeKeys(w.Element, []input.Key{input.MustKey("Backspace")}, true)
	} else {
		err = typist{w}.typeAtCaret(w.text, false)
	}
	if err != nil {
		return err
	}
	return e.verify(passage.Replaced(w.text))
}

func (e Edit) verify(want string) error {
	w := e.w
	if now, err := w.FinishTyping(w.Element); err != nil || now == nil {
		w.noteReplaced()
		return err
	}
	if err := w.rest(); err != nil {
		return err
	}
	now, err := page.ReadText.Call(w.Page, w.Frame, w.ID)
	if err != nil {
		return w.IgnoreGone(err)
	}
	isRespelled := !isEditor(w.Element) && values.Same(want, now) // by a mask
	if isRespelled || withoutSpaces(now) == withoutSpaces(want) {
		return nil
	}
	if spread, err := (editor{w}).hasSpread(want, now); spread || err != nil {
		return err
	}
	return w.badValue(
		"После правки в %s не тот текст, что ожидался. Ничего не отправлено. Проверьте его; отменить: "+
			"page_type с key Ctrl+Z.",
		"After the edit, %s does not hold the expected text. Nothing was sent. Check it; "+
			"to undo, page_type with the key Ctrl+Z.", w.Ref)
}

// rewriteCode edits in an editor that draws only some of its lines, and keeps its selection to itself. Code has no
// formatting to lose, so all of it is taken out, changed and put back.
func (e Edit) rewriteCode() (done bool, err error) {
	w := e.w
	if err := approachForKeys(w.Tab, w.Element); err != nil {
		return false, err
	}
	whole, err := editor{w}.copyAll()
	if err != nil || whole == "" && !w.Drawn {
		return false, err
	}
	if whole == "" && w.Value != "" {
		return false, w.badField(
			"Редактор %s не отдаёт свой текст, поэтому часть его не изменить. Введите текст целиком.",
			"The editor %s does not give out its text, so a part of it cannot be changed. Enter the whole text.", w.Ref)
	}
	passage, err := findPassage(w.Tab, whole, e.words)
	if err != nil {
		return false, err
	}
	w.text = passage.Replaced(w.text)
	w.Value = "" // none of the old text is lost, so no note tells of that
	form := Form{Tab: w.Tab, entries: []*Entry{w.Entry}}
	return true, form.Enter()
}

// Select selects words in an element, or with none puts the caret at its end. The gate for keys is then up.
func Select(tab Tab, t *target.Element, words string) (p target.Passage, err error) {
	if err := approachForKeys(tab, t); err != nil {
		return p, err
	}
	state, err := t.Focus(tab.Page, page.FocusParams{})
	if err != nil {
		return p, err
	}
	if !state.Focused && t.Kind != "" {
		return p, t.Blocked(target.Unfocused)
	}
	whole, err := page.ReadText.Call(tab.Page, t.Frame, t.ID)
	if err != nil {
		return p, err
	}
	if p, err = findPassage(tab, whole, words); err != nil {
		return p, err
	}
	_, err = p.Mark(tab.Page, t.Frame, true)
	return p, err
}

func approachForKeys(tab Tab, t *target.Element) error {
	if err := tab.Watch(t.Frame, true); err != nil {
		return t.StaleIfGone(err)
	}
	return tab.Approach(t)
}

// findPassage finds the one place of some words in a text, or with no words its end.
func findPassage(tab Tab, whole, words string) (target.Passage, error) {
	if words == "" {
		return target.EndOf(whole), nil
	}
	return target.Only(target.Passages(whole, words, tab.Scrub))
}

func withoutSpaces(words string) string { return strings.ReplaceAll(text.Fold(words), " ", "") }
