package actions

import (
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

func clickTool() tool {
	return tool{
		name: "page_click",
		ru:   "Нажать элемент по метке (e7). Возвращает страницу после нажатия.",
		en:   "Click an element by its label (e7). Returns the page afterwards.",
		params: []param{
			refParam(),
			{name: "hover", kind: aBoolean, ru: "только навести, чтобы раскрыть меню", en: "only move there, to open a menu"},
			{name: "double", kind: aBoolean},
			confirmParam(),
		},
		request: func() request { return &clickRequest{} },
	}
}

type clickRequest struct {
	Ref     string `json:"ref"`
	Hover   bool   `json:"hover,omitempty"`
	Double  bool   `json:"double,omitempty"`
	Confirm bool   `json:"confirm,omitempty"`
}

func (r *clickRequest) check(l lang.Lang) *Error {
	if r.Hover && r.Double {
		return badRequest(l, "Укажите hover или double, но не оба.", "Give hover or double, not both.")
	}
	return nil
}

func (r *clickRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	t, err := c.target(r.Ref)
	if err != nil {
		return err
	}
	if r.Hover {
		c.toast("наведение на %s", "hover %s", t.ref)
		if err := c.press(t, 0); err != nil {
			return err
		}
		return c.settle()
	}
	c.toast("клик %s", "click %s", t.ref)
	if err := c.mayPress(t); err != nil {
		return err
	}
	presses := 1 + count(r.Double)
	if t.Kind == selectKind { // its list is a window of the system, which would stay open over the page
		presses = 0
		c.note("%s не раскрывается кликом: варианты уже перечислены, выберите нужный через page_fill.",
			"%s is not opened by a click: its options are listed already, so choose one with page_fill.", t.ref)
	}
	if err := c.press(t, presses); err != nil {
		return err
	}
	if err := c.settle(); err != nil {
		return err
	}
	if t.Kind == "" && len(c.notes) == 0 && !c.visit.Reacted() {
		c.note("После клика на странице ничего не изменилось.", "Nothing on the page changed after the click.")
	}
	return nil
}

func (r *clickRequest) recorded(c *call) any {
	kept := *r
	kept.Ref = c.Scrub(r.Ref)
	return kept
}
