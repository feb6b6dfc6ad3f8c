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

// Press is how the mouse is pressed. The zero value only moves it.
type Press struct {
	Times int
	Right bool
	// Hold is "Ctrl", which is Cmd on macOS, or "Shift".
	Hold string
}

// Click moves the pointer to a point of the tab's viewport, and presses there.
func Click(x, y float64, how Press) []Event {
	modifiers := map[string]int64{"Ctrl": command(), "Shift": shift}[how.Hold]
	events := []Event{{Mouse: &input.DispatchMouseEventParams{Type: "mouseMoved", X: x, Y: y, Modifiers: modifiers}}}
	for n := range int64(how.Times) {
		up := input.DispatchMouseEventParams{
			Type: "mouseReleased", X: x, Y: y, Modifiers: modifiers, Button: "left", ClickCount: n + 1,
		}
		down := up
		down.Type, down.Buttons, down.Force = "mousePressed", 1, 0.5
		if how.Right {
			down.Buttons, down.Button, up.Button = 2, "right", "right"
		}
		events = append(events, Event{Mouse: &down}, Event{Mouse: &up})
	}
	return events
}

// Grab moves the pointer to a point, and holds the button down there.
func Grab(x, y float64) []Event { return Click(x, y, Press{Times: 1})[:2] }

// Carry moves the pointer with the button held.
func Carry(x, y float64) Event {
	return Event{Mouse: &input.DispatchMouseEventParams{
		Type: "mouseMoved", X: x, Y: y, Button: "left", Buttons: 1, Force: 0.5,
	}}
}

// Drop lets the button go.
func Drop(x, y float64) Event { return Click(x, y, Press{Times: 1})[2] }
