package actions

import (
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

var _ = declare[clickRequest](3, "page_click",
	"Нажать элемент по метке (e7). Возвращает страницу после нажатия.",
	"Click an element by its label (e7). Returns the page afterwards.")

type clickRequest struct {
	Ref    label `json:"ref"`
	Hover  bool  `json:"hover,omitempty" ru:"только навести, чтобы раскрыть меню" en:"only move there, to open a menu"`
	Double bool  `json:"double,omitempty"`
	dialogs
}

func (*clickRequest) traits() Traits { return Traits{Acts: true} }

func (r *clickRequest) summary(l lang.Lang, named func(label) string) string {
	if r.Hover {
		return l.F("наведение %s", "hover %s", named(r.Ref))
	}
	return l.F("клик %s", "click %s", named(r.Ref))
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
	presses := 1 + count(r.Double) - count(r.Hover)
	if r.Hover {
		c.toast("наведение на %s", "hover %s", t.ref)
	} else {
		c.toast("клик %s", "click %s", t.ref)
	}
	if !r.Hover && t.Kind == selectKind { // its list is a window of the system, which would stay open over the page
		presses = 0
		c.note("%s не раскрывается кликом: варианты уже перечислены, выберите нужный через page_fill.",
			"%s is not opened by a click: its options are listed already, so choose one with page_fill.", t.ref)
	}
	if err := c.commit(click{t, presses}); err != nil {
		return err
	}
	if err := c.settle(); err != nil {
		return err
	}
	if !r.Hover && t.Kind == "" && len(c.notes) == 0 && !c.visit.Reacted() {
		c.note("После клика на странице пока ничего не изменилось.", "Nothing on the page has changed since the click, so far.")
	}
	return nil
}
