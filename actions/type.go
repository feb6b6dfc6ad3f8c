package actions

import (
	"cmp"
	"strings"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

var _ = declare[typeRequest](4, "page_type",
	"Ввести текст в поле, затем нажать key, затем Enter. Пароли, коды и карты вводит человек.",
	"Type text into a field, then press key, then Enter. Passwords, codes and cards are the person's part.")

type typeRequest struct {
	Ref    label      `json:"ref"`
	Text   *typedText `json:"text,omitempty" ru:"заменяет содержимое" en:"replaces the content"`
	Key    keyName    `json:"key,omitempty" ru:"Escape, ArrowDown, Shift+Tab…" en:"Escape, ArrowDown, Shift+Tab…"`
	Submit bool       `json:"submit,omitempty" ru:"нажать Enter" en:"press Enter"`
	dialogs
}

func (r *typeRequest) traits() Traits { return Traits{Acts: true, Idempotent: r.Key == ""} }

func (r *typeRequest) summary(l lang.Lang, named func(label) string) string {
	return l.F("ввод %s %s %s", "type %s %s %s", named(r.Ref), cite(l, cmp.Or(r.Text, &typedText{}).Value.text), r.Key)
}

func (r *typeRequest) check(l lang.Lang) *Error {
	if r.Text != nil && r.Key != "" && r.Text.Value.text == "" {
		r.Text = nil // some models send every param
	}
	if r.Text == nil && r.Key == "" && !r.Submit {
		return badRequest(l, "Для page_type нужен text, key или submit.", "page_type needs text, key or submit.")
	}
	if r.Text != nil && (r.Text.Value.list != nil || r.Text.Value.flag != nil) {
		return badRequest(l, "text — это строка. Списки и галочки задаёт page_fill.", "text is a string. Lists and checkboxes are set by page_fill.")
	}
	if _, known := input.ParseKey(string(r.Key)); r.Key != "" && !known {
		return badRequest(l, "Такой клавиши у агента нет. Есть Enter, Escape, Tab, Space, Backspace, Delete, стрелки (ArrowDown…), Home, End, PageUp, PageDown и буквы, можно с Shift+. Буфер обмена закрыт.",
			"The agent has no such key. It has Enter, Escape, Tab, Space, Backspace, Delete, the arrows (ArrowDown…), Home, End, PageUp, PageDown and letters, also with Shift+. The clipboard is closed.")
	}
	return nil
}

func (r *typeRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	t, err := c.target(r.Ref)
	if err != nil {
		return err
	}
	if err := (keys{target: t}).check(c); err != nil {
		return err
	}
	c.cleared = true
	var entries []*entry
	if r.Text != nil {
		if entries, err = c.plan(t, r.Text.Value); err != nil {
			return err
		}
		entries[0].typedOnly = true
	}

	c.toast("ввод в %s", "typing in %s", t.ref)
	if err := c.enterAll(entries); err != nil {
		return err
	}
	for i, key := range r.keys() {
		if i > 0 {
			if err := c.rest(); err != nil {
				return err
			}
		}
		if err := c.pressKey(t, key, focusing{}); err != nil {
			return err
		}
	}
	return c.settle()
}

func (r *typeRequest) keys() (names []string) {
	if r.Key != "" {
		names = append(names, string(r.Key))
	}
	// Enter that is asked for both ways is meant once.
	if r.Submit && !strings.EqualFold(string(r.Key), "Enter") {
		names = append(names, "Enter")
	}
	return names
}

// pressKey presses a key in an element. Escape is how a cover is closed, so it needs neither a clear element nor the focus.
func (c *call) pressKey(t *target, spelling string, how focusing) error {
	key := input.MustKey(spelling)
	if err := c.visit.Watch(t.Frame, false); err != nil {
		return c.staleIfGone(t, err)
	}
	escape := key == input.MustKey("Escape")
	if !escape && !t.Expanded {
		if err := c.approach(t); err != nil {
			return err
		}
	}
	for {
		state, err := c.focus(t, how)
		switch {
		case err != nil:
			return err
		case !state.Focused && escape:
			return c.commit(keys{t, []input.Key{key}, false})
		case !state.Focused:
			return c.unfocused(t)
		}
		switch verdict, err := c.send(t, func() error { return c.commit(keys{t, []input.Key{key}, false}) }); {
		case err != nil || verdict == hit:
			return err
		case verdict == missed:
			return c.unfocused(t)
		case verdict != dropped:
			return c.undelivered(t)
		}
	}
}
