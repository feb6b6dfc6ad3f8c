package actions

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
)

var _ = declare[clickRequest](tool{
	place: 3,
	name:  "page_click",
	reply: whatChanged,
	about: wording{
		"Нажать элемент по метке (e7) или слова на странице.",
		"Click an element by its label (e7), or words on the page.",
	},
	hints: map[string]wording{
		"text":    {"видимые слова, если у них нет метки", "visible words that have no label"},
		"hover":   {"только навести", "only move there"},
		"right":   {"контекстное меню", "open the context menu"},
		"hold":    {"Ctrl или Shift: выбрать несколько", "Ctrl or Shift: to select several"},
		"seconds": {"удерживать нажатым", "keep it pressed"},
		"at": {
			"[x, y]: точка элемента, в % от левого верхнего угла",
			"[x, y]: a point of the element, in % from its top left"},
	},
})

type clickRequest struct {
	Ref     label     `json:"ref,omitempty"`
	Text    string    `json:"text,omitempty"`
	Hover   bool      `json:"hover,omitempty"`
	Double  bool      `json:"double,omitempty"`
	Right   bool      `json:"right,omitempty"`
	Hold    string    `json:"hold,omitempty"`
	At      []float64 `json:"at,omitempty"`
	Seconds float64   `json:"seconds,omitempty"`
	dialogs
}

// maxSeconds is how long an element may be kept pressed.
const maxSeconds = 10

func (*clickRequest) traits() Traits { return Traits{Acts: true} }

func (r *clickRequest) sentence(l lang.Lang, name names) sentence {
	what := cmp.Or(name.element(r.Ref), cite(l, r.Text))
	switch {
	case r.Hover:
		return sentence{action: l.F("наведение на %s", "hover %s", what)}
	case r.Right:
		return sentence{action: l.F("правый клик %s", "right click %s", what)}
	}
	return sentence{action: l.F("клик %s", "click %s", what)}
}

// heldKeys are the spellings of hold.
var heldKeys = map[string]string{
	"": "", "none": "", "ctrl": "Ctrl", "control": "Ctrl", "cmd": "Ctrl", "meta": "Ctrl", "shift": "Shift",
}

func (r *clickRequest) check(l lang.Lang) *Error {
	hold, known := heldKeys[strings.ToLower(r.Hold)]
	r.Hold, r.At = hold, unlessZero(r.At)
	switch {
	case r.Ref == "" && text.Fold(r.Text) == "":
		return badRequest(l, "Для page_click нужен ref или text.", "page_click needs ref or text.")
	case len(r.Text) > maxWords:
		return badRequest(l, "В text хватит нескольких слов.", "A few words are enough for text.")
	case r.Hover && r.Double, r.Hover && r.Right, r.Double && r.Right:
		return badRequest(l, "Укажите одно из трёх: hover, double или right.", "Give one of hover, double and right.")
	case r.Seconds < 0 || r.Seconds > maxSeconds || r.Seconds > 0 && (r.Hover || r.Double || r.Right || hold != ""):
		return badRequest(l,
			"seconds — не больше %d, и без hover, double, right и hold.",
			"seconds is %d at most, and does not go with hover, double, right or hold.", maxSeconds)
	case !known:
		return badRequest(l, `hold — это "Ctrl" или "Shift".`, `hold is "Ctrl" or "Shift".`)
	case r.At != nil && (!isPoint(r.At) || r.Ref == ""):
		return badRequest(l,
			"at — это [x, y] в процентах от 0 до 100, и нужен ref.",
			"at is [x, y] in percent, from 0 to 100, and needs ref.")
	}
	return nil
}

func isPoint(at []float64) bool { return len(at) == 2 && slices.Min(at) >= 0 && slices.Max(at) <= 100 }

func (r *clickRequest) target(c *call) (*target.Element, error) {
	if r.Ref == "" {
		return c.locateWords(r.Text, false)
	}
	if r.Text != "" {
		c.note("text пропущен: указан ref.", "text was ignored: ref was given.")
	}
	t, err := c.locator.byLabel(r.Ref)
	if _, isLink := c.reader.Link(r.Ref.String()); err != nil && isLink {
		c.note("Ссылку с прежней страницы открывает page_open с ref.",
			"A link from an earlier page is opened by page_open with ref.")
	}
	return t, err
}

func (r *clickRequest) effect(t *target.Element, how input.Press) effect {
	switch {
	case how != once:
	case r.Seconds > 0:
		return longPress{drag{t, way{stays: time.Duration(r.Seconds * float64(time.Second))}}}
	case t.Type == "audio" && t.At == nil: // its middle is the time line, and its button is the browser's own
		return stroke{t: t, key: input.MustKey("Space")}
	}
	return click{t, how}
}

func (r *clickRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	t, err := r.target(c)
	if err != nil {
		return err
	}
	t.At = r.At
	c.announce(r, t)
	how := input.Press{Times: 1, Right: r.Right, Hold: r.Hold}
	switch {
	case r.Hover:
		how.Times = 0
	case t.Kind == page.SelectKind: // its list is a window of the system, which would stay open over the page
		how.Times = 0
		c.note("%s не раскрывается кликом: варианты уже перечислены, выберите нужный через page_fill.",
			"%s is not opened by a click: its options are listed already, so choose one with page_fill.", t.Ref)
	case r.Double:
		how.Times = 2
	}
	if err := c.commit(r.effect(t, how)); err != nil {
		return err
	}
	if err := c.settle(); err != nil {
		return err
	}
	if !r.Hover && t.Kind == "" && len(c.notes) == 0 && !c.visit.Reacted() {
		c.idle = true
		c.note(
			"После клика на странице пока ничего не изменилось. Окон самого браузера, например запроса "+
				"местоположения, агент не видит.",
			"Nothing on the page has changed since the click, so far. The agent does not see the browser's own "+
				"prompts, such as one for the location.")
	}
	return nil
}
