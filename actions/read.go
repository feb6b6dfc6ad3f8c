package actions

import (
	"cmp"
	"errors"
	"slices"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

var _ = declare[readRequest](tool{
	place: 2,
	name:  "page_read",
	reply: wholePage,
	about: wording{
		"Прочитать открытую страницу: текст и элементы с метками e1, e2… Другие инструменты и так возвращают страницу.",
		"Read the open page: its text, and its elements labelled e1, e2… The other tools return the page too.",
	},
	hints: map[string]wording{
		"find": {
			"показать только места с этим текстом, по всей странице",
			"show only what is near this text, anywhere on the page"},
		"scroll": {
			"на экран или до края, чтобы подгрузить список",
			"by one screen or all the way, to load more of a list"},
		"ref":    {"со scroll: элемент в прокручиваемом блоке", "with scroll: an element in the box to scroll"},
		"offset": {"из прошлого ответа: читать дальше", "from the last reply: read on"},
		"tab":    {"номер приложенной вкладки", "an attached tab's number"},
	},
})

type readRequest struct {
	Find   string `json:"find,omitempty"`
	Scroll string `json:"scroll,omitempty" enum:"down up left right start end none"`
	Ref    label  `json:"ref,omitempty"`
	Offset int    `json:"offset,omitempty"`
	Tab    int    `json:"tab,omitempty"`
}

func (r *readRequest) traits() Traits {
	scrolls := r.Scroll != "" && r.Scroll != "none"
	return Traits{Acts: scrolls, Looks: true, Partial: scrolls || r.Find != "" || r.Offset > 0 || r.Tab > 0}
}

func (r *readRequest) sentence(l lang.Lang, _ names) sentence {
	switch {
	case r.Find != "":
		return sentence{action: l.F("поиск на странице %s", "find %s", cite(l, r.Find))}
	case r.Tab > 0:
		return sentence{action: l.F("чтение вкладки %d", "read tab %d", r.Tab)}
	case r.Scroll != "":
		return sentence{action: l.F("прокрутка", "scroll")}
	}
	return sentence{action: l.F("чтение страницы", "read the page")}
}

func (r *readRequest) check(l lang.Lang) *Error {
	if r.Scroll == "none" {
		r.Scroll = ""
	}
	switch {
	case !slices.Contains([]string{"", "down", "up", "left", "right", "start", "end"}, r.Scroll):
		return badRequest(l,
			"scroll — это down, up, left, right, start или end.",
			"scroll is down, up, left, right, start or end.")
	case r.Scroll != "" && r.Find != "":
		return badRequest(l, "Укажите find или scroll, но не оба.", "Give find or scroll, not both.")
	case r.Tab < 0:
		return badRequest(l, "Приложенные вкладки нумеруются с 1.", "Attached tabs are numbered from 1.")
	case r.Tab > 0 && r.Scroll != "":
		return badRequest(l,
			"Приложенная вкладка не прокручивается: читайте дальше по offset или ищите через find.",
			"An attached tab does not scroll: read on by offset, or use find.")
	case r.Offset < 0:
		return badRequest(l,
			"offset берётся из прошлого ответа (more.offset).",
			"offset comes from an earlier reply (more.offset).")
	}
	return nil
}

func (r *readRequest) run(c *call) error {
	if number := cmp.Or(r.Tab, c.attached.ofOffset(r.Offset)); number > 0 && r.Scroll == "" {
		return r.readAttached(c, number)
	}
	if err := c.enter(tab.Intent{Acts: r.Scroll != "", KeepsFile: true}); err != nil {
		return err
	}
	if err := c.openFile(); err != nil {
		return err
	}
	return r.read(c)
}

// read reads what the call has entered.
func (r *readRequest) read(c *call) error {
	if r.Ref != "" && r.Scroll == "" {
		c.note("ref пропущен: он нужен только со scroll.", "ref was ignored: it goes only with scroll.")
	}
	switch {
	case r.Scroll != "" && c.file != nil:
		c.note("Файл не прокручивается: читайте дальше по offset или ищите через find.",
			"A file does not scroll: read on by offset, or use find.")
	case r.Scroll != "":
		return r.scroll(c)
	case r.Offset > 0:
		return r.readOn(c)
	case text.Fold(r.Find) != "":
		return r.find(c)
	}
	return c.settle()
}

func (r *readRequest) find(c *call) error {
	return c.settleWith(func() error { return c.take(c.reader.Find(c.source(), c.reply.budget, r.Find)) })
}

func (r *readRequest) readOn(c *call) error {
	err := c.settleWith(func() (err error) {
		c.inventory, err = c.reader.Continue(c.source(), r.Offset, r.Find, c.reply.budget)
		return err
	})
	if !errors.Is(err, snapshot.ErrOffset) {
		return err
	}
	c.note("Этот offset не от открытой страницы или устарел: она показана с начала.",
		"That offset is not of the open page, or is too old: the page is shown from its start.")
	if text.Fold(r.Find) != "" {
		return r.find(c)
	}
	return c.settle()
}

func (r *readRequest) scroll(c *call) error {
	var within snapshot.Node
	if r.Ref != "" {
		t, err := c.locator.byLabel(r.Ref)
		if err != nil {
			return err
		}
		within = t.Node
	}
	if r.Offset > 0 {
		c.note(
			"offset пропущен: после scroll страница читается с нового места.",
			"offset was ignored: after scroll the page is read from the new place.")
	}
	c.announce(r, nil)
	c.sendToast()
	c.consent.Take(c.consent.ReviewLooking(c.l, ""))
	frame, moved, err := scrollPane(c.visit, within, r.Scroll)
	if err != nil {
		return err
	}
	if err := c.settle(); err != nil {
		return err
	}
	pane, err := page.ReadScroll.Call(c.visit, frame, page.None{})
	if err != nil && !target.IsGone(err, frame) {
		return err
	}
	switch {
	case moved && pane.Sideways:
		c.note(
			"Прокручено вбок: на экране %d–%d%% ширины.",
			"Scrolled sideways: the screen shows %d–%d%% of the width.", pane.From, pane.To)
	case moved:
		c.note(
			"Прокручено: на экране %d–%d%% высоты.",
			"Scrolled: the screen shows %d–%d%% of the height.", pane.From, pane.To)
	case pane.Turned:
		c.note("Полоса прокрутки не сдвинулась, но после поворота колеса страница изменилась: дальше может быть ещё.",
			"The scroll bar did not move, but the page changed after a turn of the wheel: there may be more.")
	default:
		c.note("Прокрутка не сдвинулась: это край. Если список в отдельном блоке, укажите в ref его элемент.",
			"Nothing scrolled: this is the end. If the list is in a box of its own, give one of its elements as ref.")
	}
	return nil
}

// scrollPane moves the box that holds a node, or the main pane if the node is zero. It returns the frame of that box.
func scrollPane(visit *tab.Visit, within snapshot.Node, way string) (frame string, moved bool, err error) {
	frame, id := within.Frame, within.ID
	for {
		if err := visit.Watch(frame, false); err != nil {
			return frame, false, err
		}
		scrolled, err := page.Scroll.Call(visit, frame, page.ScrollParams{ID: id, Way: way})
		if err != nil || scrolled.Inner == "" {
			return frame, scrolled.Moved, err
		}
		frame, id = scrolled.Inner, 0
	}
}
