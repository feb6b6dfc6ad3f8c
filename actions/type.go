package actions

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
)

var _ = declare[typeRequest](tool{
	place: 4,
	name:  "page_type",
	reply: whatChanged,
	about: wording{
		"Ввести текст в поле (без ref — в то, что в фокусе), затем нажать key, затем Enter. " +
			"Пароли, коды и карты вводит человек.",
		"Type text into a field (with no ref, the focused one), then press key, then Enter. " +
			"Passwords, codes and cards are the person's part.",
	},
	hints: map[string]wording{
		"text": {
			"заменяет ВСЁ содержимое, если нет append или select",
			"replaces ALL the content, unless append or select is given"},
		"append": {"добавить text в конец", "add text at the end"},
		"select": {
			"выделить эти слова: text или key действует только на них",
			"select these words: text or key acts on them alone"},
		"key":    {"Escape, ArrowDown, Shift+Tab, Ctrl+B…", "Escape, ArrowDown, Shift+Tab, Ctrl+B…"},
		"times":  {"сколько раз нажать key", "how often to press key"},
		"submit": {"нажать Enter", "press Enter"},
	},
})

// maxTimes is how often a key may be pressed in one call.
const maxTimes = 200

type typeRequest struct {
	Ref    label      `json:"ref,omitempty"`
	Text   *typedText `json:"text,omitempty"`
	Append bool       `json:"append,omitempty"`
	Select passageOf  `json:"select,omitempty"`
	Key    keyName    `json:"key,omitempty"`
	Times  int        `json:"times,omitempty"`
	Submit bool       `json:"submit,omitempty"`
	dialogs
}

func (r *typeRequest) traits() Traits {
	return Traits{Acts: true, Idempotent: r.Key == "" && !r.Append && r.Ref != ""}
}

func (r *typeRequest) sentence(l lang.Lang, name names) sentence {
	s := sentence{action: l.F("ввод", "type")}
	if field := name.element(r.Ref); field != "" {
		s.action = l.F("ввод в %s", "type in %s", field)
	}
	s.detail = strings.TrimSpace(cite(l, cmp.Or(r.Text, &typedText{}).Value.Text) + " " + string(r.Key))
	return s
}

func (r *typeRequest) check(l lang.Lang) *Error {
	if r.Text != nil && (r.Key != "" || r.Append || r.Select != "") && r.Text.Value.Text == "" {
		r.Text = nil // some models send every param
	}
	selects := text.Fold(string(r.Select)) != ""
	switch {
	case r.Text == nil && r.Key == "" && !r.Submit && !selects:
		return badRequest(l,
			"Для page_type нужен select, text, key или submit.",
			"page_type needs select, text, key or submit.")
	case len(r.Select) > maxWords:
		return errorf(l, TooLarge,
			"select слишком длинный. Правьте текст по частям или введите его целиком без select.",
			"select is too long. Edit the text in parts, or enter all of it with no select.")
	case r.Select != "" && (!selects || r.Append):
		return badRequest(l,
			"select — это несколько слов из текста, и не вместе с append.",
			"select is some words of the text, and does not go with append.")
	case r.Times < 0 || r.Times > maxTimes || r.Times > 1 && r.Key == "":
		return badRequest(l, "times идёт с key и не больше %d.", "times goes with key, and is %d at most.", maxTimes)
	}
	if r.Text != nil && (r.Text.Value.List != nil || r.Text.Value.Flag != nil) {
		return badRequest(l,
			"text — это строка. Списки и галочки задаёт page_fill.",
			"text is a string. Lists and checkboxes are set by page_fill.")
	}
	if _, known := input.ParseKey(string(r.Key)); r.Key != "" && !known {
		return badRequest(l,
			"Такой клавиши у агента нет. Есть Enter, Escape, Tab, Space, Backspace, Delete, стрелки (ArrowDown…), "+
				"Home, End, PageUp, PageDown и буквы, можно с Shift+ и Ctrl+. "+
				"Закрыты клавиши буфера обмена (Ctrl+C, Ctrl+V, Ctrl+X, Shift+Delete) и самого браузера.",
			"The agent has no such key. It has Enter, Escape, Tab, Space, Backspace, Delete, the arrows "+
				"(ArrowDown…), Home, End, PageUp, PageDown and letters, also with Shift+ and Ctrl+. "+
				"The clipboard's keys (Ctrl+C, Ctrl+V, Ctrl+X, Shift+Delete) and the browser's own are closed.")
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
	if err := checkField(c, t); err != nil {
		return err
	}
	c.cleared = true
	c.announce(r, t)
	if r.deletesCode(t) {
		return r.deleteCode(c, t)
	}
	switch {
	case r.Text == nil && r.Select != "":
		t, err = r.selectWords(c, t)
	case r.Text == nil: // there are only keys to press
	case r.Select != "" || r.Append:
		err = editText(c, t, string(r.Select), r.Text.Value.Text)
	default:
		t, err = replaceText(c, t, r.Text.Value.Text)
	}
	if err != nil {
		return err
	}
	return r.press(c, t, r.keys())
}

// press presses the keys in turn, and lets the page come to rest.
func (r *typeRequest) press(c *call, t *target.Element, names []string) (err error) {
	for i, name := range names {
		if i > 0 && name != names[i-1] {
			if err := c.rest(); err != nil {
				return err
			}
		}
		// From the second press on, a key goes where the first has left the focus, as Tab or an arrow in a grid must.
		if i > 0 && i < r.Times {
			if t, err = c.locator.byFocus(); err != nil {
				return err
			}
		}
		if err := c.commit(stroke{t: t, key: input.MustKey(name), afterText: r.Text != nil}); err != nil {
			return err
		}
	}
	return c.settle()
}

func (r *typeRequest) target(c *call) (*target.Element, error) {
	switch {
	case r.Ref != "":
		return c.locator.byLabel(r.Ref)
	case r.Select != "":
		return c.locateWords(string(r.Select), r.Text == nil)
	}
	return c.locator.byFocus()
}

// replaceText types in place of all that a field holds. It returns the element that the keys are then for.
func replaceText(c *call, t *target.Element, text string) (*target.Element, error) {
	form := &fill.Form{Tab: fillTab(c), TypeOnly: true}
	if err := form.Add(t, fill.Value{Text: text}); err != nil {
		return nil, err
	}
	if err := c.consentToEnter(writingsOf(form)...); err != nil {
		return nil, err
	}
	if err := form.Enter(); err != nil || !form.IsReplaced() {
		return t, err
	}
	// A plain field may give way to a richer one at the first key, which then has the focus and the text.
	if focused, err := c.locator.byFocus(); err == nil && !focused.Secret && form.HasMovedTo(focused) {
		return focused, nil
	}
	return t, nil
}

// editText types in place of some words of a field, or with no words at its end.
func editText(c *call, t *target.Element, words, text string) error {
	edit, err := fill.PlanEdit(fillTab(c), t, words, text)
	if err != nil {
		return err
	}
	added := writing{Element: t, texts: []string{edit.Text()}, replaces: words, adds: true}
	if err := c.consentToEnter(added); err != nil {
		return err
	}
	return edit.Enter()
}

// deletesCode reports whether the key is to delete some words in an editor of code. That keeps its selection to itself,
// so an edit stands in for the key.
func (r *typeRequest) deletesCode(t *target.Element) bool {
	key := input.MustKey(string(r.Key))
	deletes := key == input.MustKey("Delete") || key == input.MustKey("Backspace")
	return deletes && t.Kind == page.CodeKind && r.Select != "" && r.Text == nil
}

func (r *typeRequest) deleteCode(c *call, t *target.Element) error {
	if err := editText(c, t, string(r.Select), ""); err != nil {
		return err
	}
	return r.press(c, t, r.keys()[1:])
}

// selectWords selects the words, and returns the element that the keys are then for.
func (r *typeRequest) selectWords(c *call, t *target.Element) (*target.Element, error) {
	if t.ByWords { // they were selected as they were found
		return c.locator.byFocus()
	}
	_, err := fill.Select(fillTab(c), t, string(r.Select))
	t.ByFocus = true
	return t, err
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
