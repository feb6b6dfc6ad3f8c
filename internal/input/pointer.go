package input

import (
	"github.com/chromedp/cdproto/input"

	"schai.ru/schai-host/internal/cdp"
)

// Event is one input command: the mouse's, a key's, or else text that no key gives.
type Event struct {
	Mouse *input.DispatchMouseEventParams
	Key   *input.DispatchKeyEventParams
	Text  string
}

// Send queues the command.
func (e Event) Send(to cdp.Session) *cdp.Call {
	switch {
	case e.Mouse != nil:
		return cdp.Send(to, input.DispatchMouseEvent, *e.Mouse).Call
	case e.Key != nil:
		return cdp.Send(to, input.DispatchKeyEvent, *e.Key).Call
	}
	return cdp.Send(to, input.InsertText, input.InsertTextParams{Text: e.Text}).Call
}

// Click moves the pointer to a point of the tab's viewport, and presses there that many times: 0, 1 or 2.
func Click(x, y float64, presses int) []Event {
	events := []Event{{Mouse: &input.DispatchMouseEventParams{Type: "mouseMoved", X: x, Y: y}}}
	for n := range int64(presses) {
		up := input.DispatchMouseEventParams{Type: "mouseReleased", X: x, Y: y, Button: "left", ClickCount: n + 1}
		down := up
		down.Type, down.Buttons, down.Force = "mousePressed", 1, 0.5
		events = append(events, Event{Mouse: &down}, Event{Mouse: &up})
	}
	return events
}

// Drag presses at the first point, passes through the others, and lets go at the last.
func Drag(path ...[2]float64) []Event {
	events := Click(path[0][0], path[0][1], 1)
	up := events[2]
	events = events[:2]
	for _, to := range path[1:] {
		events = append(events, Event{Mouse: &input.DispatchMouseEventParams{Type: "mouseMoved", X: to[0], Y: to[1], Button: "left", Buttons: 1, Force: 0.5}})
		up.Mouse.X, up.Mouse.Y = to[0], to[1]
	}
	return append(events, up)
}
