package actions

import (
	"time"

	"schai.ru/schai-host/internal/timeout"
)

// outcome is how one attempt to reach an element went.
type outcome string

const (
	ready      outcome = "ready"
	moving     outcome = "moving"
	covered    outcome = "covered"
	underPopup outcome = "underPopup" // covered by another field's list or calendar, which closes when the focus moves
	hidden     outcome = "hidden"
	unhovered  outcome = "unhovered" // it shows only while the pointer is over its row
	inert      outcome = "inert"
	disabled   outcome = "disabled"
	gone       outcome = "gone"
)

// attempt is the answer of internal/page/js/act/aim.js.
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
	// At is the point to hit, in percent of the element; by default any that is clear.
	At []float64 `json:"at,omitempty"`
	// Words aims at the words that were last marked in it.
	Words bool `json:"words,omitempty"`
}

// reach is the one retry loop: it waits until the element stands still and clear, and then calls use with a point of
// the tab's viewport that hits it. If use reports a miss, the loop goes on. The last outcome becomes the error.
func (c *call) reach(t *target, byKeys bool, use func(attempt) (hit bool, err error)) error {
	positions := []float64{0.5, 0.78, 0.25, 1, 0} // sticky bars may take the top, the bottom, or both
	request := aiming{ID: t.ID, At: t.at, Words: t.words, Exact: !c.filling && !t.part, Restless: byKeys}
	start, stoodSince := time.Now(), time.Now()
	for tries := 0; ; {
		if request.Scroll = nil; tries < len(positions) {
			request.Scroll = &positions[tries]
		}
		a, outside, err := c.attempt(t, request)
		if err != nil {
			return err
		}
		if a.Outcome == ready || a.Outcome == underPopup && byKeys {
			hit, err := use(a)
			if hit || err != nil {
				return err
			}
			// What the pointer has done to the element by arriving does not make it another.
			a.Outcome, request.Exact = covered, false
		}
		switch a.Outcome {
		case gone:
			return c.hindered(t, a)
		case underPopup:
			opener := c.lastField
			if c.lastField = nil; opener == nil {
				tries++
				break
			}
			err = then(c.dismiss(opener), func() error { return c.visit.Watch(t.Frame, false) })
			stoodSince = time.Now()
		case unhovered:
			err, request.Exact = c.point(a), false
		case moving:
			stoodSince = time.Now()
			request.Restless = time.Since(start) > timeout.Stable
		default:
			if !outside && a.Outcome != disabled && tries < len(positions) {
				tries, stoodSince = tries+1, time.Now()
			}
		}
		if err != nil {
			return err
		}
		request.Force = outside && a.Outcome != moving && tries < len(positions)
		if time.Since(stoodSince) > timeout.Actionable || time.Since(start) > timeout.Stable+2*timeout.Actionable {
			return c.hindered(t, a)
		}
	}
}

// attempt aims within the element's frame, and then takes the point out through each frame around it.
func (c *call) attempt(t *target, request aiming) (a attempt, outside bool, err error) {
	if err = c.visit.Run(t.Frame, "aim", request, &a); err == nil {
		outside, err = c.outOfFrames(t.Frame, &a, true)
	}
	if isGone(err, t.Frame) && c.visit.Err() == nil {
		return attempt{Outcome: gone}, false, nil
	}
	return a, outside, err
}

// outOfFrames turns a point of a frame into one of the tab. guarded raises a gate in each document on the way.
func (c *call) outOfFrames(frame string, a *attempt, guarded bool) (outside bool, err error) {
	for inner := a.Outcome; err == nil && a.Outcome == inner && (inner == ready || inner == unhovered); {
		parent, embedded := c.visit.Parent(frame)
		if !embedded {
			break
		}
		err = c.visit.Run(parent, "through", map[string]any{"frame": frame, "x": a.X, "y": a.Y, "guarded": guarded}, a)
		if frame, outside = parent, true; a.Outcome == ready {
			a.Outcome = inner
		}
	}
	return outside, err
}
