package actions

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/text"
)

var _ = declare[typeRequest](4, "page_type",
	"Ввести текст в поле (без ref — в то, что в фокусе), затем нажать key, затем Enter. Пароли, коды и карты вводит человек.",
	"Type text into a field (with no ref, the focused one), then press key, then Enter. Passwords, codes and cards are the person's part.")

// maxTimes is how often a key may be pressed in one call.
const maxTimes = 200

type typeRequest struct {
	Ref    label      `json:"ref,omitempty"`
	Text   *typedText `json:"text,omitempty" ru:"заменяет ВСЁ содержимое, если нет append или select" en:"replaces ALL the content, unless append or select is given"`
	Append bool       `json:"append,omitempty" ru:"добавить text в конец" en:"add text at the end"`
	Select passageOf  `json:"select,omitempty" ru:"выделить эти слова: text или key действует только на них" en:"select these words: text or key acts on them alone"`
	Key    keyName    `json:"key,omitempty" ru:"Escape, ArrowDown, Shift+Tab, Ctrl+B…" en:"Escape, ArrowDown, Shift+Tab, Ctrl+B…"`
	Times  int        `json:"times,omitempty" ru:"сколько раз нажать key" en:"how often to press key"`
	Submit bool       `json:"submit,omitempty" ru:"нажать Enter" en:"press Enter"`
	dialogs
}

func (r *typeRequest) traits() Traits {
	return Traits{Acts: true, Idempotent: r.Key == "" && !r.Append && r.Ref != ""}
}

func (r *typeRequest) summary(l lang.Lang, named func(label) string) string {
	return l.F("ввод %s %s %s", "type %s %s %s", named(r.Ref), cite(l, cmp.Or(r.Text, &typedText{}).Value.text), r.Key)
}

func (r *typeRequest) check(l lang.Lang) *Error {
	if r.Text != nil && (r.Key != "" || r.Append || r.Select != "") && r.Text.Value.text == "" {
		r.Text = nil // some models send every param
	}
	switch selects := text.Fold(string(r.Select)) != ""; {
	case r.Text == nil && r.Key == "" && !r.Submit && !selects:
		return badRequest(l, "Для page_type нужен select, text, key или submit.", "page_type needs select, text, key or submit.")
	case r.Select != "" && (!selects || r.Append || len(r.Select) > maxWords):
		return badRequest(l, "select — это несколько слов из текста, и не вместе с append.", "select is some words of the text, and does not go with append.")
	case r.Times < 0 || r.Times > maxTimes || r.Times > 1 && r.Key == "":
		return badRequest(l, "times идёт с key и не больше %d.", "times goes with key, and is %d at most.", maxTimes)
	}
	if r.Text != nil && (r.Text.Value.list != nil || r.Text.Value.flag != nil) {
		return badRequest(l, "text — это строка. Списки и галочки задаёт page_fill.", "text is a string. Lists and checkboxes are set by page_fill.")
	}
	if _, known := input.ParseKey(string(r.Key)); r.Key != "" && !known {
		return badRequest(l, "Такой клавиши у агента нет. Есть Enter, Escape, Tab, Space, Backspace, Delete, стрелки (ArrowDown…), Home, End, PageUp, PageDown и буквы, можно с Shift+ и Ctrl+. Буфер обмена и клавиши браузера закрыты.",
			"The agent has no such key. It has Enter, Escape, Tab, Space, Backspace, Delete, the arrows (ArrowDown…), Home, End, PageUp, PageDown and letters, also with Shift+ and Ctrl+. The clipboard and the browser's own shortcuts are closed.")
	}
	return nil
}

func (r *typeRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	t, err := r.target(c)
	if err != nil {
		return err
	}
	if err := (keys{target: t}).check(c); err != nil {
		return err
	}
	c.cleared = true
	pressed := r.keys()
	if r.Select != "" || r.Append && r.Text != nil {
		pressed, err = r.edit(c, t, pressed)
	} else {
		err = r.replace(c, t)
	}
	for i := 0; i < len(pressed) && err == nil; i++ {
		if i > 0 && pressed[i] != pressed[i-1] {
			err = c.rest()
		}
		// From the second press on, a key goes where the first has left the focus, as Tab or an arrow in a grid must.
		if i > 0 && i < r.Times && err == nil {
			t, err = c.focusedTarget()
		}
		err = then(err, func() error { return c.pressKey(t, pressed[i], focusing{}) })
	}
	return then(err, c.settle)
}

func (r *typeRequest) target(c *call) (*target, error) {
	switch {
	case r.Ref != "":
		return c.target(r.Ref)
	case r.Select != "":
		return c.targetAtWords(string(r.Select), r.Text == nil)
	}
	return c.focusedTarget()
}

func (r *typeRequest) replace(c *call, t *target) (err error) {
	var entries []*entry
	if r.Text != nil {
		if entries, err = c.plan(t, r.Text.Value); err != nil {
			return err
		}
		entries[0].typedOnly = true
	}
	if err := c.consentToEnter(writingsOf(entries)...); err != nil {
		return err
	}
	c.toast("ввод в %s", "typing in %s", t.ref)
	if err := c.enterAll(entries); err != nil || len(entries) == 0 || !entries[0].replaced {
		return err
	}
	// A plain field may give way to a richer one at the first key. If that has the focus and the text, the keys are for it.
	if heir, err := c.focusedTarget(); err == nil && entries[0].text != "" && !heir.secret && entries[0].heldBy(heir.Content) {
		*t = *heir
	}
	return c.visit.Err()
}

// edit changes a part of the text, and returns the keys that are still to be pressed.
func (r *typeRequest) edit(c *call, t *target, pressed []string) ([]string, error) {
	c.toast("ввод в %s", "typing in %s", t.ref)
	if r.Text != nil {
		return pressed, c.edit(t, string(r.Select), r.Text.Value.text)
	}
	if key := input.MustKey(string(r.Key)); t.Kind == codeKind && (key == input.MustKey("Delete") || key == input.MustKey("Backspace")) {
		return pressed[1:], c.edit(t, string(r.Select), "")
	}
	if t.words { // they were selected as they were found; a key goes to what has the focus then
		focus, err := c.focusedTarget()
		if err == nil {
			*t = *focus
		}
		return pressed, err
	}
	_, err := c.selectIn(t, string(r.Select))
	t.focused = true
	return pressed, err
}

func (r *typeRequest) keys() (names []string) {
	if r.Key != "" {
		names = slices.Repeat([]string{string(r.Key)}, max(r.Times, 1))
	}
	// Enter that is asked for both ways is meant once.
	if r.Submit && !strings.EqualFold(string(r.Key), "Enter") {
		names = append(names, "Enter")
	}
	return names
}
