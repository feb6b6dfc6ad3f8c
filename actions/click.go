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

var _ = declare[clickRequest](3, "page_click",
	"Нажать элемент по метке (e7) или слова на странице.",
	"Click an element by its label (e7), or words on the page.")

type clickRequest struct {
	Ref    label     `json:"ref,omitempty"`
	Text   string    `json:"text,omitempty" ru:"видимые слова, если у них нет метки" en:"visible words that have no label"`
	Hover  bool      `json:"hover,omitempty" ru:"только навести" en:"only move there"`
	Double bool      `json:"double,omitempty"`
	Right  bool      `json:"right,omitempty" ru:"контекстное меню" en:"open the context menu"`
	Hold   string    `json:"hold,omitempty" ru:"Ctrl или Shift: выбрать несколько" en:"Ctrl or Shift: to select several"`
	At     []float64 `json:"at,omitempty" ru:"[x, y]: точка элемента, в % от левого верхнего угла" en:"[x, y]: a point of the element, in % from its top left"`
	dialogs
}

func (*clickRequest) traits() Traits { return Traits{Acts: true} }

func (r *clickRequest) summary(l lang.Lang, named func(label) string) string {
	what := cmp.Or(named(r.Ref), cite(l, r.Text))
	switch {
	case r.Hover:
		return l.F("наведение %s", "hover %s", what)
	case r.Right:
		return l.F("правый клик %s", "right click %s", what)
	}
	return l.F("клик %s", "click %s", what)
}

func (r *clickRequest) check(l lang.Lang) *Error {
	hold, known := map[string]string{"": "", "none": "", "ctrl": "Ctrl", "control": "Ctrl", "cmd": "Ctrl", "meta": "Ctrl", "shift": "Shift"}[strings.ToLower(r.Hold)]
	r.Hold, r.At = hold, unlessZero(r.At)
	switch {
	case r.Ref == "" && text.Fold(r.Text) == "":
		return badRequest(l, "Для page_click нужен ref или text.", "page_click needs ref or text.")
	case len(r.Text) > maxWords:
		return badRequest(l, "В text хватит нескольких слов.", "A few words are enough for text.")
	case count(r.Hover, r.Double, r.Right) > 1:
		return badRequest(l, "Укажите одно из трёх: hover, double или right.", "Give one of hover, double and right.")
	case !known:
		return badRequest(l, `hold — это "Ctrl" или "Shift".`, `hold is "Ctrl" or "Shift".`)
	case r.At != nil && (len(r.At) != 2 || slices.Min(r.At) < 0 || slices.Max(r.At) > 100 || r.Ref == ""):
		return badRequest(l, "at — это [x, y] в процентах от 0 до 100, и нужен ref.", "at is [x, y] in percent, from 0 to 100, and needs ref.")
	}
	return nil
}

func (r *clickRequest) target(c *call) (*target, error) {
	if r.Ref == "" {
		return c.targetAtWords(r.Text, false)
	}
	if r.Text != "" {
		c.note("text пропущен: указан ref.", "text was ignored: ref was given.")
	}
	return c.target(r.Ref)
}

func (r *clickRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	t, err := r.target(c)
	if err != nil {
		return err
	}
	t.at = r.At
	how := input.Press{Times: 1 + count(r.Double) - count(r.Hover), Right: r.Right, Hold: r.Hold}
	if r.Hover {
		c.toast("наведение на %s", "hover %s", t.ref)
	} else {
		c.toast("клик %s", "click %s", t.ref)
	}
	if !r.Hover && t.Kind == selectKind { // its list is a window of the system, which would stay open over the page
		how.Times = 0
		c.note("%s не раскрывается кликом: варианты уже перечислены, выберите нужный через page_fill.",
			"%s is not opened by a click: its options are listed already, so choose one with page_fill.", t.ref)
	}
	if err := c.commit(click{t, how}); err != nil {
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
