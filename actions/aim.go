package actions

import (
	"errors"
	"time"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// outcome is how one attempt to reach an element went.
type outcome string

const (
	ready    outcome = "ready"
	moving   outcome = "moving"
	covered  outcome = "covered"
	shaded   outcome = "shaded" // covered by another field's list or calendar, which closes when the focus moves
	hidden   outcome = "hidden"
	inert    outcome = "inert"
	disabled outcome = "disabled"
	gone     outcome = "gone"
)

// attempt is the answer of internal/page/js/aim.js.
type attempt struct {
	Outcome outcome
	X, Y    float64
	Cover   string
	// Hovered tells that the pointer rests on some other part of the page.
	Hovered bool
}

// aiming is what an attempt is asked to do.
type aiming struct {
	ID int `json:"id"`
	// Scroll is how far down the screen to bring the element if it is not clear, from 0 to 1.
	// Force does so even if it is clear within its own frame.
	Scroll   *float64 `json:"scroll"`
	Force    bool     `json:"force"`
	Restless bool     `json:"restless"`
	// Exact checks again that the element stands for what it did, as scrolling may recycle a row.
	Exact bool `json:"exact"`
}

// reach is the one retry loop: it waits until the element stands still and clear, and then calls use with a point of
// the tab's viewport that hits it. If use reports a miss, the loop goes on. The last outcome becomes the error.
func (c *call) reach(t *target, byKeys bool, use func(attempt) (hit bool, err error)) error {
	positions := []float64{0.5, 0.78, 0.25, 1, 0} // sticky bars may take the top, the bottom, or both
	request := aiming{ID: t.ID, Exact: !c.filling, Restless: byKeys}
	start, stoodSince := time.Now(), time.Now()
	for tries := 0; ; {
		if request.Scroll = nil; tries < len(positions) {
			request.Scroll = &positions[tries]
		}
		a, outside, err := c.attempt(t, request)
		if err != nil {
			return err
		}
		if a.Outcome == ready || a.Outcome == shaded && byKeys {
			hit, err := use(a)
			if hit || err != nil {
				return err
			}
			a.Outcome = covered
		}
		switch a.Outcome {
		case gone:
			return c.hindered(t, a)
		case moving:
			stoodSince = time.Now()
			request.Restless = time.Since(start) > timeout.Stable
		default:
			if !outside && a.Outcome != disabled && tries < len(positions) {
				tries, stoodSince = tries+1, time.Now()
			}
		}
		request.Force = outside && a.Outcome != moving && tries < len(positions)
		if time.Since(stoodSince) > timeout.Actionable || time.Since(start) > timeout.Stable+2*timeout.Actionable {
			return c.hindered(t, a)
		}
	}
}

// attempt aims within the element's frame, and then takes the point out through each frame around it.
func (c *call) attempt(t *target, request aiming) (a attempt, outside bool, err error) {
	err = c.visit.Run(t.Frame, "aim", request, &a)
	for frame := t.Frame; err == nil && a.Outcome == ready; {
		parent, embedded := c.visit.Parent(frame)
		if !embedded {
			break
		}
		err = c.visit.Run(parent, "through", map[string]any{"frame": frame, "x": a.X, "y": a.Y}, &a)
		frame, outside = parent, true
	}
	if isGone(err, t.Frame) && c.visit.Err() == nil {
		return attempt{Outcome: gone}, false, nil
	}
	return a, outside, err
}

// hindered words the obstacle that kept an action from its element.
func (c *call) hindered(t *target, a attempt) error {
	switch a.Outcome {
	case gone:
		return c.errorf(StaleRef, "%s устарела: элемента больше нет, или на его месте другое. Возьмите метку со страницы, как она выглядит сейчас.",
			"%s is stale: its element is gone, or now stands for something else. Take a label from the page as it is now.", t.ref)
	case disabled:
		return c.errorf(NotActionable, "Элемент %s недоступен. Возможно, сначала нужно заполнить или выбрать что-то другое.",
			"%s is disabled. Something else may have to be filled in or chosen first.", t.ref)
	case covered, shaded, inert:
		cover := c.l.F("другой слой страницы", "another layer of the page")
		if a.Cover != "" {
			cover = c.quote(a.Cover)
		}
		return c.errorf(NotActionable, "Элемент %s закрыт: поверх него %s. Ничего не нажато. Сначала закройте это: кнопкой или через page_type с key Escape.",
			"%s is covered by %s. Nothing was pressed. Close that first: with its button, or with page_type and the key Escape.", t.ref, cover)
	case moving:
		return c.errorf(NotActionable, "Элемент %s всё время движется. Подождите и повторите.", "%s keeps moving. Wait, and try again.", t.ref)
	default:
		return c.errorf(NotActionable, "Элемент %s сейчас скрыт. Сначала раскройте меню или раздел, в котором он лежит.",
			"%s is hidden now. Open the menu or the section that holds it first.", t.ref)
	}
}

// landing is what internal/page/js/gate.js saw of an input.
type landing struct {
	Verdict string
	// Invalid names a field for whose sake the browser refused to send a form.
	Invalid *string
	Why     string
}

// landed lowers the gate, and reports whether the input reached its element. A document that has gone took it.
func (c *call) landed(t *target) (bool, error) {
	var l landing
	err := c.visit.AfterInput(t.Frame, "landed", nil, &l)
	if isGone(err, t.Frame) || errors.Is(err, route.ErrClosed) {
		return true, c.visit.Err()
	}
	if l.Invalid != nil {
		c.note("Форма не отправлена: браузер не принял поле %s: %s",
			"The form was not sent: the browser rejects the field %s: %s", c.quote(*l.Invalid), c.quote(l.Why))
	}
	return l.Verdict != "missed", err
}

// press clicks an element that many times; with none, it only moves the pointer there.
func (c *call) press(t *target, presses int) error {
	if err := c.visit.Watch(t.Frame, false); err != nil {
		return err
	}
	// The gate cannot see a click that goes to another frame, so near frames the pointer arrives first, and is checked again.
	arrived := !c.visit.Framed() || presses == 0
	return c.reach(t, false, func(a attempt) (bool, error) {
		if !arrived {
			arrived = true
			return false, c.visit.Input(input.Click(a.X, a.Y, 0))
		}
		c.visit.Outline(t.Frame, t.ID)
		if err := c.visit.Input(input.Click(a.X, a.Y, presses)); err != nil {
			return false, err
		}
		return c.landed(t)
	})
}
