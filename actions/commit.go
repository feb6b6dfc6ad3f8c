package actions

import (
	"cmp"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/trace"
)

// An effect is one thing that is done to the page. The effects are in effect_*.go, and no other file may deliver input
// or navigate.
type effect interface {
	// check refuses what the agent may not do. It does not touch the page.
	check(c *call) error
	// deliver does it, and fails unless it arrived.
	deliver(c *call) error
	// aim returns the element that it is for, or nil.
	aim() *target.Element
}

// A step is an effect that may commit the person to something. The others only enter text, which is asked about as a
// whole.
type step interface {
	// allow waits for the person's yes if it needs one.
	allow(c *call) (allowedStep, error)
}

// allowedStep is a step as it may be made. With no deed it is a part of entering a value.
type allowedStep struct {
	effect
	deed *consent.Deed
}

// commit is the one way by which a click, a key, an option or a navigation reaches the page.
func (c *call) commit(e effect) error {
	if err := cmp.Or(e.check(c), c.visit.Err()); err != nil {
		return err
	}
	s, isStep := e.(step)
	if !isStep {
		return c.deliver(allowedStep{effect: e})
	}
	if err := c.browser.AwaitPause(c.visit.Context()); err != nil {
		return err
	}
	// What the inputs so far have raised is settled before the next.
	if err := c.visit.AwaitScreening(); err != nil {
		return err
	}
	if _, err := c.consentToDialog(); err != nil {
		return err
	}
	allowed, err := s.allow(c)
	if err != nil {
		return err
	}
	if err := c.deliver(allowed); err != nil {
		return err
	}
	_, err = c.consentToDialog()
	return err
}

func (c *call) deliver(s allowedStep) error {
	c.sendToast()
	if t := s.aim(); t != nil {
		c.beginWriting(t.Ref)
	}
	trace.Printf("commit %T", s.effect)
	if s.deed == nil {
		return s.deliver(c)
	}
	c.consent.Take(s.deed)
	c.steps++
	c.dialog.setCause(&s)
	err := s.deliver(c)
	if c.steps > 1 { // a dialog that comes late may be any step's
		c.dialog.setCause(nil)
	}
	return err
}

// repeat makes a step again, whose dialog was declined the first time.
func (c *call) repeat(s *allowedStep) error {
	if t := s.aim(); t != nil {
		t.Repeats = t.Repeats || t.Exact
		t.Exact = false // the first try may have changed the words around it
	}
	c.steps--
	return c.deliver(*s)
}
