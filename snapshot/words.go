package snapshot

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// The view's own words, in both languages.

var inputNames = map[string][2]string{
	"file": {"выбор файла", "file input"}, "date": {"дата", "date"}, "time": {"время", "time"},
	"datetime-local": {"дата и время", "date and time"}, "month": {"месяц", "month"}, "week": {"неделя", "week"},
	"color": {"цвет", "colour"}, "text": {"поле со списком", "editable combobox"},
}

var russianRoles = map[string]string{
	"button": "кнопка", "link": "ссылка", "textbox": "поле", "searchbox": "поле поиска",
	"spinbutton": "числовое поле", "checkbox": "галочка", "menuitemcheckbox": "галочка", "radio": "переключатель",
	"menuitemradio": "переключатель", "switch": "выключатель", "combobox": "список", "listbox": "список выбора",
	"option": "вариант", "slider": "ползунок", "tab": "вкладка", "menuitem": "пункт меню", "treeitem": "ветка",
}

// colours are the words of internal/page/js/base/palette.js, in Russian.
var colours = map[string]string{
	"red": "красный", "orange": "оранжевый", "yellow": "жёлтый",
	"green": "зелёный", "cyan": "голубой", "blue": "синий", "purple": "фиолетовый",
	"pink": "розовый", "brown": "коричневый", "beige": "бежевый", "black": "чёрный", "white": "белый", "grey": "серый",
}

func (c *content) colourName(word string) string {
	if colours[word] == "" {
		return ""
	}
	return c.Lang.F(colours[word], word)
}

func (c *content) roleName(e Element) string {
	if e.Multiline {
		return c.Lang.F("большое поле", "textarea")
	}
	if name, ok := inputNames[e.Input]; ok {
		return c.Lang.F(name[0], name[1])
	}
	return c.Lang.F(cmp.Or(russianRoles[e.Role], e.Role), e.Role)
}

func (c *content) states(e Element) (states []string) {
	add := func(applies bool, ru, en string) {
		if applies {
			states = append(states, c.Lang.F(ru, en))
		}
	}
	is := func(state *bool, value bool) bool { return state != nil && *state == value }
	add(e.Mixed, "отмечено частично", "mixed")
	add(is(e.Checked, true), "отмечено", "checked")
	add(is(e.Checked, false) && !e.Mixed, "не отмечено", "not checked")
	add(is(e.Pressed, true), "нажата", "pressed")
	add(is(e.Pressed, false) && !e.Mixed, "не нажата", "not pressed")
	add(is(e.Expanded, true), "раскрыто", "expanded")
	add(is(e.Expanded, false), "свёрнуто", "collapsed")
	add(is(e.Selected, true), "выбрано", "selected")
	add(e.Asks != "", "спросит человека", "asks the person")
	add(e.Current, "текущее", "current")
	add(e.Colour != "", e.Colour, e.Colour)
	add(e.Draggable, "тащится", "draggable")
	add(e.Droppable, "примет перетаскивание", "takes a drop")
	add(e.Sort == "ascending", "по возрастанию", "ascending")
	add(e.Sort == "descending", "по убыванию", "descending")
	add(e.Redacted, "секретное", "secret")
	add(is(e.Filled, true), "заполнено", "filled")
	add(is(e.Filled, false), "пусто", "empty")
	add(e.Disabled, "недоступно", "disabled")
	add(e.Readonly, "только чтение", "read-only")
	add(e.Required, "обязательно", "required")
	add(e.Invalid, "ошибка", "invalid")
	return states
}

// leftOut says what did not fit, and how to get it.
func (c *content) leftOut(m More) string {
	l := c.Lang
	var amounts []string
	if m.Characters > 0 {
		amounts = append(amounts, l.F("символов ~%d", "about %d characters", m.Characters))
	}
	if m.Elements > 0 {
		amounts = append(amounts, l.F("элементов %d", "%d elements", m.Elements))
	}
	return l.F("Не показано: %s. Дальше: page_read offset=%d или find.",
		"Not shown: %s. For more: page_read with offset=%d, or find.",
		strings.Join(amounts, l.F(", ", " and ")), m.Offset)
}

// notes returns the call's own notes, and then those that the page earns.
func (c *content) notes() []string {
	l, s := c.Lang, c.Signs
	notes := slices.Clone(c.Notes)
	add := func(applies bool, ru, en string, args ...any) {
		if applies {
			notes = append(notes, l.F(ru, en, args...))
		}
	}
	add(s.Status >= http.StatusBadRequest,
		"Сайт ответил ошибкой HTTP %d: это страница ошибки. "+
			"Проверьте адрес или попробуйте позже; вход и доступ — дело человека.",
		"The site answered with HTTP error %d: this is its error page. "+
			"Check the address or try later; logging in and access are the person's part.",
		s.Status)
	add(s.Captcha, "На странице капча. Её проходит человек: попросите его и продолжайте после.",
		"The page has a captcha. That is the person's part: ask them, and go on afterwards.")
	add(s.Login, "Страница просит войти. Пароль или код вводит человек: попросите его войти и продолжайте после.",
		"The page asks for a login. "+
			"The password or code is the person's part: ask them to log in, and go on afterwards.")
	add(s.PDF, "Это PDF, агент его не читает. Человек может прочесть его во вкладке; вернуться: page_open с back.",
		"This is a PDF, which the agent does not read. "+
			"The person can read it in the tab; to return, page_open with back.")
	add(s.Picture, "Это картинка, видео или звук, а не страница: посмотреть может только человек.",
		"This is a picture, a video or a sound, not a page: only the person can look at it.")
	add(s.Virtual, "Список на экране длиннее прочитанного. Дальше: page_read со scroll и ref любого его элемента.",
		"A list on screen is longer than what was read. "+
			"For more: page_read with scroll, and any of its elements as ref.")
	add(s.Wide,
		"Часть столбцов ушла вбок и не прочитана: page_read со scroll right или left и ref любого элемента в них.",
		"Some columns are off to the side and were not read: "+
			"page_read with scroll right or left, and any element among them as ref.")
	add(s.Canvas, "На экране большой холст: нарисованное на нём агенту не видно. Нажать в его точку: page_click с at.",
		"A large canvas is on screen: the agent cannot see what is drawn on it. "+
			"To click a point of it, page_click with at.")
	add(s.Partial, "Страница слишком велика или глубока: прочитана только её часть.",
		"The page is too large or too deep: only a part of it was read.")
	// What was sought is not repeated: whole it may be a secret, and redacted it would confirm a guess at one.
	add(c.Sought != "" && c.Matches == 0,
		"Искомое на странице не найдено. Попробуйте другое слово или прокрутку (scroll).",
		"What you sought is not on the page. Try another word, or scroll.")
	add(s.OnlyFirst,
		"Совпадений не меньше %d, и страница просмотрена не до конца. Ищите точнее или читайте дальше по offset.",
		"There are at least %d matches, and the page was not searched to its end. "+
			"Seek something more exact, or read on by offset.", c.Matches)
	add(c.Sought != "" && c.Matches > 0 && !s.OnlyFirst, "Показано только то, что рядом с искомым; совпадений: %d.",
		"Only what is near the matches is shown; matches: %d.", c.Matches)
	return notes
}
