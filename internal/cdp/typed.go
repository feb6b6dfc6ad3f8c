// Package cdp sends cdproto's commands and decodes its events, as chromedp's own client cannot: [Send] never blocks,
// commands leave in the order sent, and the events of every session, child sessions too, reach one handler in the
// order in which they happened.
package cdp

import (
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"

	"schai.ru/schai-host/internal/trace"
)

// The types of cdproto's own package cdp, whose name this package has taken.
//
//revive:disable:exported They are documented there.
type (
	Command[P, R any] = cdp.Command[P, R]
	Empty             = cdp.Empty
	Frame             = cdp.Frame
	FrameID           = cdp.FrameID
	BackendNodeID     = cdp.BackendNodeID
	BrowserContextID  = cdp.BrowserContextID
	RGBA              = cdp.RGBA
)

//revive:enable:exported

// DownloadWillBegin is deprecated, so cdproto lacks it. Its successor is in the Browser domain, which the relay lacks.
var DownloadWillBegin = cdp.Event[browser.EventDownloadWillBegin]{Method: "Page.downloadWillBegin"}

// A Session queues a command for a tab, a frame or the browser.
type Session func(method string, params jsonv2.Value) *Call

// Reply is a [Call] whose result has a type.
type Reply[R any] struct{ *Call }

// Send queues a command.
func Send[P, R any](to Session, command cdp.Command[P, R], params P) Reply[R] {
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err != nil {
		return Reply[R]{Failed(err)}
	}
	return Reply[R]{to(command.Method, encoded)}
}

// Wait is [Call.Result], decoded.
func (r Reply[R]) Wait(ctx context.Context) (result R, err error) {
	encoded, err := r.Result(ctx)
	if err == nil && len(encoded) > 0 {
		err = jsonv2.Unmarshal(encoded, &result, chromedp.DefaultUnmarshalOptions)
	}
	return result, err
}

// Event is something that the browser says unasked. Session is empty for the browser's own.
type Event struct {
	Session, Method string
	Params          []byte
}

// As returns the payload of an event of that kind, or else nil. A field whose type differs in this browser is skipped,
// which jsonv2 would not do: a paused request must be answered whatever else its event holds.
func As[E any](event Event, kind cdp.Event[E]) *E {
	if event.Method != kind.Method {
		return nil
	}
	payload := new(E)
	_ = json.Unmarshal(event.Params, payload)
	return payload
}

// Handlers gives each kind of event to a method of T.
type Handlers[T any] map[string]func(T, Event)

// On adds a kind.
func On[T, E any](handlers Handlers[T], kind cdp.Event[E], handle func(T, *E)) {
	handlers[kind.Method] = func(receiver T, event Event) {
		trace.Printf("event %s", kind.Method)
		handle(receiver, As(event, kind))
	}
}
