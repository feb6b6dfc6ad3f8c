package actions

import (
	"cmp"
	"math"
	"time"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
)

var _ = declare[dragRequest](tool{
	place: 7,
	name:  "page_drag",
	reply: whatChanged,
	about: wording{
		"Перетащить элемент ref к элементу to или на by пикселей.",
		"Drag the element ref to the element to, or by some pixels.",
	},
	hints: map[string]wording{
		"place": {"before или after; без него внутрь to", "before or after; else into it"},
		"at":    {"[x, y]: за какую точку взять, в %", "[x, y]: where to take hold, in %"},
		"by":    {"[dx, dy]", "[dx, dy]"},
	},
})

type dragRequest struct {
	Ref   label     `json:"ref"`
	To    label     `json:"to,omitempty"`
	Place string    `json:"place,omitempty"`
	By    []float64 `json:"by,omitempty"`
	At    []float64 `json:"at,omitempty"`
	dialogs
}

func (*dragRequest) traits() Traits { return Traits{Acts: true} }

func (r *dragRequest) sentence(l lang.Lang, name names) sentence {
	s := sentence{action: l.F("перетаскивание %s", "drag %s", name.element(r.Ref))}
	if r.To != "" {
		s.detail = l.F("к %s", "to %s", name.element(r.To))
	}
	return s
}

func (r *dragRequest) check(l lang.Lang) *Error {
	r.By, r.At = unlessZero(r.By), unlessZero(r.At)
	switch {
	case r.At != nil && !isPoint(r.At):
		return badRequest(l, "at — это [x, y] в процентах от 0 до 100.", "at is [x, y] in percent, from 0 to 100.")
	case r.To != "" && r.By != nil, r.To == "" && len(r.By) != 2:
		return badRequest(l,
			"Для page_drag нужно одно из двух: to или by: [dx, dy].",
			"page_drag needs one of to and by: [dx, dy].")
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
	t, err := c.locator.byLabel(r.Ref)
	if err != nil {
		return err
	}
	w, err := r.way(c)
	if err != nil {
		return err
	}
	t.At = r.At
	c.announce(r, t)
	if err := c.commit(drag{t, w}); err != nil {
		return err
	}
	if err := c.settle(); err != nil {
		return err
	}
	result, err := page.FinishDrag.Call(c.visit, t.Frame, page.None{})
	if err != nil {
		return t.IgnoreGone(err)
	}
	switch {
	case result.Still && r.At == nil: // what is drawn within an element moves unseen
		c.note("Ничего не сдвинулось: %s на прежнем месте. Возможно, его берут за ручку или он туда не кладётся.",
			"Nothing moved: %s is where it was. It may have a handle, or may not go there.", t.Ref)
	case result.Misplaced:
		c.note(
			"%s встал не с той стороны от %s. Проверьте порядок.",
			"%s has not ended up on that side of %s. Check the order.", t.Ref, w.to.Ref)
	}
	return nil
}

func (r *dragRequest) way(c *call) (way, error) {
	if r.To == "" {
		return way{by: r.By}, nil
	}
	to, err := c.locator.byLabel(r.To)
	if err != nil {
		return way{}, err
	}
	if to.Obstacle == page.Hidden || to.Obstacle == page.Inert {
		return way{}, to.Blocked(to.Obstacle)
	}
	return way{to: to, place: r.Place}, nil
}

// way is where a drag leads: to an element, or by so many pixels.
type way struct {
	to    *target.Element
	place string
	by    []float64
	// stays is how long the pointer is kept still instead.
	stays time.Duration
}

// waypoint is one move of the pointer. With dwells it rests there, for a page that wants that before a drop.
type waypoint struct {
	x, y   float64
	dwells bool
}

// travel leads the pointer from a point to the end of the way, and returns that. Lists make room for what is carried,
// so the end is sought again until it lies under the pointer.
func (w way) travel(c *call, t *target.Element, at page.Attempt, move func(x, y float64) error) (page.Attempt, error) {
	const tries = 6
	if w.stays > 0 {
		select {
		case <-time.After(w.stays):
		case <-c.visit.Context().Done():
		}
		return at, c.visit.Err()
	}
	if err := page.AwaitDragMove.Do(c.visit, t.Frame, true); err != nil { // it may lift only once it has been held
		return at, err
	}
	end := cmp.Or(w.to, t)
	for try := range tries {
		request := page.DropParams{ID: end.ID, Place: w.place, By: w.by, Scroll: try > 0, Again: try > 1}
		goal, err := page.FindDropPoint.Call(c.visit, end.Frame, request)
		if err == nil {
			_, err = outOfFrames(c.visit, end.Frame, &goal.Attempt, false)
		}
		var waypoints []waypoint
		switch {
		case err != nil || goal.Reached:
			return at, err
		case try == 0: // the page may not scroll until it knows that this is a drag
			waypoints = setOff(at, goal.Attempt)
		case goal.Outcome == page.Ready:
			waypoints = arrive(at, goal.Attempt)
		case goal.Outcome == page.Moving && try < tries-1:
		case w.to == nil:
			return at, errorf(c.l, BadValue,
				"Этот сдвиг уводит %s за край экрана или во фрейм. Перетащите в несколько шагов.",
				"That takes %s off the screen or into a frame. Drag it in several steps.", t.Ref)
		default:
			return at, obstacleOf(c, w.to, goal.Attempt)
		}
		for _, next := range waypoints {
			at.X, at.Y = next.x, next.y
			if err := move(next.x, next.y); err != nil {
				return at, err
			}
			if err := page.AwaitDragMove.Do(c.visit, t.Frame, next.dwells); err != nil {
				return at, err
			}
		}
	}
	return at, nil
}

// setOff goes far enough for any page to take the press for a drag: towards the goal, or down if that is not in sight.
func setOff(from, goal page.Attempt) []waypoint {
	const pixels = 12
	across, down := 0.0, 1.0
	if goal.Outcome == page.Ready {
		across, down = direction(from, goal)
	}
	return []waypoint{
		{x: from.X + across*pixels/2, y: from.Y + down*pixels/2},
		{x: from.X + across*pixels, y: from.Y + down*pixels},
	}
}

// arrive comes to the goal in two moves, so that the page sees the pointer move over it.
func arrive(from, goal page.Attempt) []waypoint {
	const pixels = 3
	across, down := direction(from, goal)
	return []waypoint{{x: goal.X - across*pixels, y: goal.Y - down*pixels}, {x: goal.X, y: goal.Y, dwells: true}}
}

// direction is one pixel of the way between two points.
func direction(from, to page.Attempt) (across, down float64) {
	across, down = to.X-from.X, to.Y-from.Y
	length := max(math.Hypot(across, down), 1)
	return across / length, down / length
}
