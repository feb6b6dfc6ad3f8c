package actions

import (
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// shownValue is how many characters of a field's text its element shows.
const shownValue = 200

func (t *target) isEditor() bool { return t.Kind == richKind || t.Kind == codeKind }

// passageIn finds the one place of some words in a field's text, or with no words its end.
func (c *call) passageIn(text, words string) (passage, error) {
	if words == "" {
		return passage{text, len(text), len(text)}, nil
	}
	found := c.passages(text, words)
	if err := c.only(len(found)); err != nil {
		return passage{}, err
	}
	return found[0], nil
}

// selectIn selects words in an element, or with none puts the caret at its end. The gate for keys is then up.
func (c *call) selectIn(t *target, words string) (p passage, err error) {
	if err := then(c.staleIfGone(t, c.visit.Watch(t.Frame, true)), func() error { return c.approach(t) }); err != nil {
		return p, err
	}
	c.visit.Outline(t.Frame, t.ID)
	if state, err := c.focus(t, focusing{}); err != nil {
		return p, err
	} else if !state.Focused && t.Kind != "" {
		return p, c.unfocused(t)
	}
	text, err := c.textOf(t.Frame, t.ID)
	if err == nil {
		p, err = c.passageIn(text, words)
	}
	if err == nil {
		_, err = c.mark(t.Frame, p, true)
	}
	return p, err
}

// edit puts text in the place of some words of a field, or with no words at its end. The rest must stay as it was.
func (c *call) edit(t *target, words, text string) error {
	if t.Kind != textKind && t.Kind != suggestKind && !t.isEditor() {
		return c.errorf(NotActionable, "В %s нет текста, который можно править.", "%s holds no text that can be edited.", t.ref)
	}
	if t.ReadOnly {
		return c.readOnly(t)
	}
	e := &entry{target: t, typedOnly: true}
	text = t.withItsBreaks(text)
	if err := c.consentToEnter(writing{target: t, texts: []string{text}, replaces: words, adds: true}); err != nil {
		return err
	}
	if t.Kind == codeKind {
		if done, err := c.rewriteCode(e, words, text); done || err != nil {
			return err
		}
	}
	p, err := c.selectIn(t, words)
	if err != nil {
		return err
	}
	switch c.filling = true; {
	case text == "":
		err = c.commit(keys{t, []input.Key{input.MustKey("Backspace")}, true})
	case t.isEditor():
		err = c.intoEditor(e, text)
	default:
		err = c.intoField(e, text, false)
	}
	if err != nil {
		return err
	}
	if now, err := c.typed(e); err != nil || now == nil {
		c.noteReplaced(e)
		return err
	}
	if err := c.rest(); err != nil {
		return err
	}
	now, err := c.textOf(t.Frame, t.ID)
	if err != nil || withoutSpaces(now) == withoutSpaces(p.replaced(text)) || !t.isEditor() && values.Same(p.replaced(text), now) {
		return c.ignoringGone(t, err)
	}
	return c.errorf(BadValue, "После правки в %s не тот текст, что ожидался. Ничего не отправлено. Проверьте его; отменить: page_type с key Ctrl+Z.",
		"After the edit, %s does not hold the expected text. Nothing was sent. Check it; to undo, page_type with the key Ctrl+Z.", t.ref)
}

func withoutSpaces(words string) string { return strings.ReplaceAll(text.Fold(words), " ", "") }

// rewriteCode edits in an editor that draws only some of its lines, and keeps its selection to itself. Code has no
// formatting to lose, so all of it is taken out, changed and put back.
func (c *call) rewriteCode(e *entry, words, text string) (done bool, err error) {
	if err := then(c.staleIfGone(e.target, c.visit.Watch(e.Frame, true)), func() error { return c.approach(e.target) }); err != nil {
		return false, err
	}
	whole, err := c.copyOf(e.target)
	if err != nil || whole == "" && !e.Drawn {
		return false, err
	}
	if whole == "" && e.Value != "" {
		return false, c.errorf(NotActionable, "Редактор %s не отдаёт свой текст, поэтому часть его не изменить. Введите текст целиком.",
			"The editor %s does not give out its text, so a part of it cannot be changed. Enter the whole text.", e.ref)
	}
	p, err := c.passageIn(whole, words)
	if err != nil {
		return false, err
	}
	e.text, e.Value = p.replaced(text), ""
	return true, c.enterAll([]*entry{e})
}

// noteLoss tells of a long text that was replaced whole, since the model may have seen only its start.
func (c *call) noteLoss(e *entry) {
	had := utf8.RuneCountInString(e.Value)
	if had > shownValue && !strings.Contains(withoutSpaces(e.text), withoutSpaces(e.Value)) {
		c.note("Заменён весь прежний текст %s (символов: %d). Вернуть: page_type с key Ctrl+Z, пока он не появится. Часть текста меняют через select, дописывают через append.",
			"All the earlier text of %s was replaced (%d characters). To undo, page_type with the key Ctrl+Z until it is back. Use select to change a part, and append to add to it.", e.ref, had)
	}
}
