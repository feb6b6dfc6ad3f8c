package actions

import (
	"time"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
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
func reach(c *call, t *target.Element, byKeys bool, use func(page.Attempt) (hit bool, err error)) error {
	request := page.AimParams{ID: t.ID, At: t.At, Words: t.ByWords, Exact: t.Exact, Restless: byKeys}
	request.SameRow = t.Exact || t.Repeats
	start, stoodSince := time.Now(), time.Now()
	for tries := 0; ; {
		request.Scroll = nil
		if tries < len(positions) {
			request.Scroll = &positions[tries]
		}
		a, outside, err := attempt(c.visit, t.Frame, request)
		if err != nil {
			return err
		}
		if a.Outcome == page.Ready || a.Outcome == page.UnderPopup && byKeys {
			dialogs := c.visit.Dialogs()
			hit, err := use(a)
			if hit || err != nil {
				return err
			}
			// What the pointer has done to the element by arriving does not make it another. What the page has done
			// around a dialog may.
			a.Outcome, request.Exact = page.Covered, t.Exact && c.visit.Dialogs() > dialogs
		}
		switch {
		case a.Outcome == page.Gone:
			return t.Blocked(page.Gone)
		case a.Outcome == page.UnderPopup && t.Follows != nil:
			err = uncover(c, t)
			stoodSince = time.Now()
		case a.Outcome == page.UnderPopup:
			tries++
		case a.Outcome == page.Unhovered:
			request.Exact = false
			err = point(c.visit, a)
		case a.Outcome == page.Moving:
			stoodSince = time.Now()
			request.Restless = time.Since(start) > timeout.Stable
		case !outside && a.Outcome != page.Disabled && tries < len(positions):
			tries++
			stoodSince = time.Now()
		}
		if err != nil {
			return err
		}
		request.Force = outside && a.Outcome != page.Moving && tries < len(positions)
		if time.Since(stoodSince) > timeout.Actionable || time.Since(start) > timeout.Stable+2*timeout.Actionable {
			return obstacleOf(c, t, a)
		}
	}
}

// uncover closes the popup of the field that was filled before an element. It is tried once.
func uncover(c *call, t *target.Element) error {
	opener := t.Follows
	t.Follows = nil
	if err := fill.Dismiss(fillTab(c), opener); err != nil {
		return err
	}
	return c.visit.Watch(t.Frame, false)
}

// obstacleOf makes an error of an attempt that failed.
func obstacleOf(c *call, t *target.Element, a page.Attempt) error {
	err := &target.ObstacleError{Ref: t.Ref, Obstacle: a.Outcome}
	if a.Cover != "" {
		err.Cover = c.reader.Quote(a.Cover)
	}
	return err
}

// approach waits until a person could get at a field, and brings the pointer along, as their click would. Where an
// earlier click left it, it may lie under the field's calendar or list, which then writes what is hovered into the
// field.
func approach(c *call, t *target.Element) error {
	return reach(c, t, true, func(a page.Attempt) (bool, error) {
		if !a.Hovered || !c.visit.ListensToKeys(t.Frame) {
			return true, nil
		}
		return true, point(c.visit, a)
	})
}

// attempt aims within a frame, and then takes the point out through each frame around it.
func attempt(visit *tab.Visit, frame string, request page.AimParams) (a page.Attempt, outside bool, err error) {
	a, err = page.Aim.Call(visit, frame, request)
	if err == nil {
		outside, err = outOfFrames(visit, frame, &a, true)
	}
	if target.IsGone(err, frame) {
		return page.Attempt{Outcome: page.Gone}, false, nil
	}
	return a, outside, err
}

// outOfFrames turns a point of a frame into one of the tab. guarded raises a gate in each document on the way.
func outOfFrames(visit *tab.Visit, frame string, a *page.Attempt, guarded bool) (outside bool, err error) {
	inner := a.Outcome
	hasPoint := inner == page.Ready || inner == page.Unhovered
	for hasPoint && err == nil && a.Outcome == inner {
		parent, embedded := visit.Parent(frame)
		if !embedded {
			break
		}
		request := page.AimThroughParams{Frame: frame, X: a.X, Y: a.Y, Guarded: guarded}
		*a, err = page.AimThrough.Call(visit, parent, request)
		frame, outside = parent, true
		if a.Outcome == page.Ready {
			a.Outcome = inner
		}
	}
	return outside, err
}
