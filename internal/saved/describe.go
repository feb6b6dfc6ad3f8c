package saved

import (
	"fmt"
	"net/url"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

// Describe tells the person what the errand does, with each blank by its name.
func (e *Errand) Describe(id string, l lang.Lang) protocol.SavedErrand {
	names := filling{}
	for _, b := range e.Blanks {
		names[b.Name] = string(placeOf(b.Name))
	}
	described := protocol.SavedErrand{
		ID: id, Name: e.Name, Task: names.text(e.Task), Blanks: append([]protocol.Blank{}, e.Blanks...),
		Site: site.Of(e.steps[0].Args["url"].(string)).InUnicode(), Writes: e.Writes(),
	}
	for _, s := range e.steps {
		described.Steps = append(described.Steps, wording{l, names}.step(s))
	}
	return described
}

// wording puts steps into words for a person.
type wording struct {
	lang.Lang
	filling
}

func (w wording) quote(p pattern) string {
	const longest = 120
	var words strings.Builder
	for _, piece := range p.pieces() {
		value, known := w.filling[piece.blank+piece.id]
		if piece.wildcard != "" || piece.id != "" && !known {
			value = "…"
		}
		words.WriteString(piece.literal + value)
	}
	return w.F("«%s»", "“%s”", text.Shorten(text.Clean(words.String()), longest))
}

func (w wording) element(given any) string {
	t, _ := given.(*script.Target)
	if t == nil {
		return w.F("текущее поле", "the focused field")
	}
	name := w.F("элемент без названия", "an element with no name")
	if t.Name != "" {
		name = w.quote(pattern(t.Name))
	}
	if t.Context == "" {
		return name
	}
	return w.F("%s в строке %s", "%s in the row %s", name, w.quote(pattern(t.Context)))
}

func (w wording) value(given any) string {
	options, isList := given.([]any)
	if !isList {
		return w.quote(pattern(fmt.Sprint(given)))
	}
	var all []string
	for _, option := range options {
		all = append(all, w.value(option))
	}
	return strings.Join(all, ", ")
}

func (w wording) step(s step) string {
	told := []rune(strings.Join(w.parts(s), ", "))
	return strings.ToUpper(string(told[0])) + string(told[1:])
}

func (w wording) parts(s step) (parts []string) {
	a := s.Args
	add := func(when bool, ru, en string, args ...any) {
		if when {
			parts = append(parts, w.F(ru, en, args...))
		}
	}
	switch s.Tool {
	case script.Open:
		_, address, _ := strings.Cut(fmt.Sprint(a["url"]), "://")
		if readable, err := url.PathUnescape(address); err == nil {
			address = readable
		}
		add(a["url"] != nil, "открыть %s", "open %s", w.value(address))
	case toolClick:
		what := w.element(a["ref"])
		if a["ref"] == nil {
			what = w.value(a["text"])
		}
		add(a["hover"] != nil, "навести на %s", "hover over %s", what)
		add(a["hover"] == nil, "нажать %s", "press %s", what)
	case toolType:
		add(a["select"] != nil, "выделить %s", "select %s", w.value(a["select"]))
		add(a["text"] != nil, "ввести %s в %s", "type %s into %s", w.value(a["text"]), w.element(a["ref"]))
		add(a["key"] != nil, "нажать %s", "press %s", a["key"])
		add(a["submit"] != nil, "нажать Enter", "press Enter")
	case toolFill:
		for _, f := range (&move{tool: s.Tool, args: a}).fields() {
			_, isBox := f["value"].(bool)
			add(f["value"] == true, "отметить %s", "tick %s", w.element(f["ref"]))
			add(f["value"] == false, "снять отметку %s", "untick %s", w.element(f["ref"]))
			add(!isBox, "заполнить %s: %s", "fill in %s: %s", w.element(f["ref"]), w.value(f["value"]))
		}
		add(a["submit"] != nil, "нажать %s", "press %s", w.element(a["submit"]))
	case script.Read:
		add(s.Show != nil && a["find"] != nil, "показать место, где сказано %s", "show where it says %s",
			w.value(a["find"]))
		add(s.Show != nil && a["find"] == nil, "показать текст страницы", "show the page's text")
	case script.Table:
		add(a["table"] == nil, "собрать таблицу", "gather a table")
		add(a["where"] != nil, "выбрать строки %s", "choose the rows %s", w.value(a["where"]))
		add(s.Show != nil, "показать таблицу", "show the table")
	case script.Wait:
		add(true, "дождаться страницы", "wait for the page")
	default:
		add(a["ref"] != nil, "перетащить %s", "drag %s", w.element(a["ref"]))
	}
	if parts == nil {
		return []string{actions.Call{Tool: s.Tool, Params: plainjson.Of(a), Lang: string(w.Lang)}.Summary(nil)}
	}
	return parts
}

// failure tells the person why a call failed. Its own message is worded for a model.
func (w wording) failure(err *actions.Error) string {
	switch err.Code {
	case actions.Declined:
		return w.F("На этот шаг нужно ваше согласие, а его не было.", "This step needs your consent, and had none.")
	case actions.Denied:
		return w.F("Этот адрес закрыт для агента.", "That address is closed to the agent.")
	case actions.ControlOff:
		return w.F("Управление страницей выключено.", "Control of the page is off.")
	case actions.Stopped:
		return w.F("Остановлено.", "Stopped.")
	case actions.SecretField:
		return w.F("Это секретное поле: его заполняете только вы.", "That field is a secret one: only you fill it in.")
	case actions.StaleRef:
		return w.F("Страница изменилась во время шага.", "The page changed during the step.")
	case actions.Timeout:
		return w.F("Страница не ответила вовремя.", "The page did not answer in time.")
	case actions.LoadFailed:
		return w.F("Страница не загрузилась.", "The page did not load.")
	case actions.TabChanged, actions.NoTab:
		return w.F("Вкладку закрыли или переключили.", "The tab was closed, or another was chosen.")
	}
	return err.Message
}
