package actions

import (
	"math"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
)

var _ = declare[dragRequest](7, "page_drag",
	"Перетащить элемент ref к элементу to или на by пикселей.",
	"Drag the element ref to the element to, or by some pixels.")

type dragRequest struct {
	Ref   label     `json:"ref"`
	To    label     `json:"to,omitempty"`
	Place string    `json:"place,omitempty" ru:"before или after; без него внутрь to" en:"before or after; else into it"`
	By    []float64 `json:"by,omitempty" ru:"[dx, dy]" en:"[dx, dy]"`
	dialogs
}

func (*dragRequest) traits() Traits { return Traits{Acts: true} }

func (r *dragRequest) summary(l lang.Lang, named func(label) string) string {
	if r.To == "" {
		return l.F("перетаскивание %s", "drag %s", named(r.Ref))
	}
	return l.F("перетаскивание %s к %s", "drag %s to %s", named(r.Ref), named(r.To))
}

func (r *dragRequest) check(l lang.Lang) *Error {
	switch r.By = unlessZero(r.By); {
	case count(r.To != "", r.By != nil) != 1 || r.By != nil && len(r.By) != 2:
		return badRequest(l, "Для page_drag нужно одно из двух: to или by: [dx, dy].", "page_drag needs one of to and by: [dx, dy].")
	case r.Place != "" && r.Place != "before" && r.Place != "after":
		return badRequest(l, `place — это "before" или "after".`, `place is "before" or "after".`)
	case r.To.String() == r.Ref.String():
		return badRequest(l, "ref и to — один и тот же элемент.", "ref and to are the same element.")
	}
	return nil
}

func (r *dragRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	t, err := c.target(r.Ref)
	w := way{by: r.By}
	if err == nil && r.To != "" {
		w.place = r.Place
		if w.to, err = c.target(r.To); err == nil && (w.to.Obstacle == hidden || w.to.Obstacle == inert) {
			err = c.hindered(w.to, attempt{Outcome: w.to.Obstacle})
		}
	}
	if err != nil {
		return err
	}
	c.toast("перетаскивание %s", "dragging %s", t.ref)
	if err := then(c.commit(drag{t, w}), c.settle); err != nil {
		return err
	}
	result, err := page.FinishDrag.Call(c.visit, t.Frame, page.None{})
	if err != nil {
		return c.ignoringGone(t, err)
	}
	switch {
	case result.Still:
		c.note("Ничего не сдвинулось: %s на прежнем месте. Возможно, его берут за ручку или он туда не кладётся.",
			"Nothing moved: %s is where it was. It may have a handle, or may not go there.", t.ref)
	case result.Misplaced:
		c.note("%s встал не с той стороны от %s. Проверьте порядок.", "%s has not ended up on that side of %s. Check the order.", t.ref, w.to.ref)
	}
	return nil
}

// way is where a drag leads: to an element, or by so many pixels.
type way struct {
	to    *target
	place string
	by    []float64
}

// travel leads the pointer from a point to the end of the way, and returns that. Lists make room for what is carried,
// so the end is sought again until it lies under the pointer.
func (w way) travel(c *call, t *target, at attempt, move func(x, y float64) error) (attempt, error) {
	const (
		start = 12 // pixels after which any page takes a press for a drag
		tries = 6
	)
	from := at
	step := func(x, y float64, dwells bool) error {
		at.X, at.Y = x, y
		return then(move(x, y), func() error { return page.AwaitDragMove.Do(c.visit, t.Frame, dwells) })
	}
	end := t
	if w.to != nil {
		end = w.to
	}
	for try := range tries {
		request := page.DropParams{ID: end.ID, Place: w.place, By: w.by, Scroll: try > 0, Again: try > 1}
		goal, err := page.FindDropPoint.Call(c.visit, end.Frame, request)
		if err == nil {
			_, err = c.outOfFrames(end.Frame, &goal.Attempt, false)
		}
		across, down := goal.X-at.X, goal.Y-at.Y
		length := max(math.Hypot(across, down), 1)
		switch {
		case err != nil || goal.Reached:
			return at, err
		case try == 0: // the page may not scroll until it knows that this is a drag
			if goal.Outcome != ready {
				across, down, length = 0, 1, 1
			}
			for _, pixels := range []float64{start / 2, start} {
				err = then(err, func() error { return step(from.X+across/length*pixels, from.Y+down/length*pixels, false) })
			}
		case goal.Outcome == ready:
			err = then(step(goal.X-across/length*3, goal.Y-down/length*3, false), func() error { return step(goal.X, goal.Y, true) })
		case goal.Outcome == moving && try < tries-1:
		case w.to == nil:
			return at, c.errorf(BadValue, "Этот сдвиг уводит %s за край экрана или во фрейм. Перетащите в несколько шагов.",
				"That takes %s off the screen or into a frame. Drag it in several steps.", t.ref)
		default:
			return at, c.hindered(w.to, goal.Attempt)
		}
		if err != nil {
			return at, err
		}
	}
	return at, nil
}
