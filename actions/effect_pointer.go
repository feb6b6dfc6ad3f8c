package actions

import (
	"cmp"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
)

// click presses an element, or only moves the pointer there.
type click struct {
	t     *target.Element
	press input.Press
}

// once is an ordinary click.
var once = input.Press{Times: 1}

func (e click) aim() *target.Element { return e.t }

// check judges a link before it is clicked: a page that was prefetched opens with no request that the guard could stop.
func (e click) check(c *call) error {
	switch {
	case e.press.Times == 0 || e.press.Right:
	case e.t.Kind == page.FileKind:
		return errorf(c.l, FileInput,
			"%s — выбор файла. Файлы выбирает человек: попросите его.",
			"%s is a file input. Choosing files is the person's part: ask them.", e.t.Ref)
	case e.t.Destination != "":
		return navigation{url: e.t.Destination}.check(c)
	}
	return nil
}

func (e click) allow(c *call) (allowedStep, error) {
	switch {
	case e.t.IsPart && (e.t.At != nil || e.press.Times == 0):
		return allowedStep{effect: e}, nil
	case e.press.Times == 0 || e.press.Right:
		return allowedStep{e, c.consent.ReviewLooking(c.l, e.t.Origin)}, nil
	}
	deed, asked, err := c.consentTo(e.t, page.Input{AtPoint: e.t.At != nil})
	if err == nil && (asked || deed.Inherits()) {
		e.press.Times = 1 // one yes, one payment
	}
	return allowedStep{e, deed}, err
}

func (e click) deliver(c *call) error {
	if e.t.OpensTab && e.press == once && c.visit.IsBehind() {
		e.press.Hold = "Ctrl" // or the browser would put the new tab in front of the person's
	}
	give := func(at page.Attempt) error { return c.visit.Input(input.Click(at.X, at.Y, e.press)) }
	return withPointer(c, e.t, e.press.Times > 0, give)
}

// slide drags an element by so many pixels.
type slide struct {
	t            *target.Element
	across, down float64
}

func (e slide) aim() *target.Element { return e.t }

func (e slide) check(c *call) error { return click{e.t, once}.check(c) }

// deliver lets go a frame after the last move: a page may report on release what it has last drawn.
func (e slide) deliver(c *call) error {
	return withPointer(c, e.t, false, func(from page.Attempt) error {
		x, y := from.X+e.across, from.Y+e.down
		halfway := input.Carry(from.X+e.across/2, from.Y+e.down/2)
		err := c.visit.Input(append(input.Grab(from.X, from.Y), halfway, input.Carry(x, y)))
		if err == nil {
			err = page.NextFrame.Do(c.visit, e.t.Frame, page.None{})
		}
		if err == nil {
			err = c.visit.Input([]input.Event{input.Drop(x, y)})
		}
		if err != nil {
			c.visit.LetGo()
		}
		return err
	})
}

// drag carries an element to where its way leads. The button is never left held.
type drag struct {
	t *target.Element
	way
}

func (e drag) aim() *target.Element { return e.t }

func (e drag) check(c *call) error {
	if e.to != nil && e.to.Secret {
		return checkField(c, e.to)
	}
	return checkField(c, e.t)
}

func (e drag) allow(c *call) (allowedStep, error) {
	deed, _, err := c.consentTo(cmp.Or(e.to, e.t), page.Input{AtPoint: e.to == nil && e.t.At != nil})
	return allowedStep{e, deed}, err
}

func (e drag) deliver(c *call) error {
	if err := c.visit.Watch(e.t.Frame, false); err != nil {
		return e.t.StaleIfGone(err)
	}
	var at page.Attempt
	arrived, held := false, false
	defer func() {
		if held {
			c.visit.LetGo()
		}
	}()
	err := reach(c, e.t, false, func(a page.Attempt) (bool, error) {
		at = a
		if !arrived { // a handle may show only under the pointer
			arrived = true
			return false, point(c.visit, a)
		}
		held = true
		return e.grab(c.visit, a)
	})
	if err == nil {
		carry := func(x, y float64) error { return c.visit.Input([]input.Event{input.Carry(x, y)}) }
		at, err = e.travel(c, e.t, at, carry)
	}
	if err == nil {
		err = c.visit.Input([]input.Event{input.Drop(at.X, at.Y)})
		held = err != nil
	}
	return e.t.StaleIfGone(err)
}

// longPress is a drag that goes nowhere. No click comes of it.
type longPress struct{ drag }

func (e longPress) check(c *call) error { return click{e.t, once}.check(c) }

// grab presses the button, and lets it go again unless the press has reached the element.
func (e drag) grab(visit *tab.Visit, at page.Attempt) (holds bool, err error) {
	defer lowerGatesAround(visit, e.t)
	if err := visit.Input(input.Grab(at.X, at.Y)); err != nil {
		return false, err
	}
	holds, err = page.StartDrag.Call(visit, e.t.Frame, e.t.ID)
	if err == nil && !holds {
		visit.LetGo()
	}
	return holds, err
}

// withPointer gives input once the element can be hit, and again if that did not arrive and so did nothing.
func withPointer(c *call, t *target.Element, mustClick bool, give func(page.Attempt) error) error {
	const maxLost = 2
	if err := c.visit.Watch(t.Frame, false); err != nil {
		return t.StaleIfGone(err)
	}
	// The gate cannot see a click that goes to another frame. So near frames the pointer arrives first, and the point
	// is checked again.
	arrived, lost := !c.visit.Framed() || !mustClick, 0
	err := reach(c, t, false, func(at page.Attempt) (bool, error) {
		if !arrived {
			arrived = true
			return false, point(c.visit, at)
		}
		c.visit.Outline(t.Frame, t.ID)
		verdict, err := behindGate(c, t, func() error { return give(at) })
		if verdict == page.PressLost {
			lost++
			t.WasPressed = true
		}
		switch {
		case err != nil || verdict == page.Hit || !mustClick && verdict != page.Missed:
			return true, err
		case verdict == page.Unseen || lost > maxLost:
			return true, undelivered(c, t)
		}
		return false, nil
	})
	return t.StaleIfGone(err)
}

// point moves the pointer, which commits nothing.
func point(visit *tab.Visit, at page.Attempt) error {
	return visit.Input(input.Click(at.X, at.Y, input.Press{}))
}
