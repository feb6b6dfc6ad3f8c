package actions

import (
	"time"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/timeout"
)

// attempt is a point that hits an element, or the outcome that kept it from one.
type attempt = page.Attempt

const (
	ready      = page.Ready
	moving     = page.Moving
	covered    = page.Covered
	underPopup = page.UnderPopup
	hidden     = page.Hidden
	unhovered  = page.Unhovered
	inert      = page.Inert
	disabled   = page.Disabled
	gone       = page.Gone
)

// positions are where an element is scrolled to, in turn, until it is clear. Sticky bars may take the top, the bottom
// or both, and a pinned column may take one side.
var positions = []page.Alignment{
	{Down: 0.5, Across: "nearest"},
	{Down: 0.78, Across: "center"},
	{Down: 0.25, Across: "end"},
	{Down: 1, Across: "start"},
	{Down: 0, Across: "nearest"},
}

// reach is the one retry loop: it waits until the element stands still and clear, and then calls use with a point of
// the tab's viewport that hits it. If use reports a miss, the loop goes on. The last outcome becomes the error.
func (c *call) reach(t *target, byKeys bool, use func(attempt) (hit bool, err error)) error {
	request := page.AimParams{ID: t.ID, At: t.at, Words: t.words, Exact: !c.filling && !t.part, Restless: byKeys}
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
func (c *call) attempt(t *target, request page.AimParams) (a attempt, outside bool, err error) {
	if a, err = page.Aim.Call(c.visit, t.Frame, request); err == nil {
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
		*a, err = page.AimThrough.Call(c.visit, parent, page.AimThroughParams{Frame: frame, X: a.X, Y: a.Y, Guarded: guarded})
		if frame, outside = parent, true; a.Outcome == ready {
			a.Outcome = inner
		}
	}
	return outside, err
}
