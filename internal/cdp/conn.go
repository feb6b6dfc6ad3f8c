package cdp

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// ErrClosed means that the connection to the browser has ended.
var ErrClosed = errors.New("the connection to the browser has ended")

// Conn is a connection to a browser.
type Conn struct {
	transport chromedp.Transport
	handle    atomic.Pointer[func(Event)]
	calls     Calls
	ended     chan struct{}
	wake      chan struct{}
	running   sync.WaitGroup

	mu     sync.Mutex
	outbox []*cdproto.Message
}

// NewConn starts reading from the transport.
func NewConn(transport chromedp.Transport) *Conn {
	c := &Conn{transport: transport, ended: make(chan struct{}), wake: make(chan struct{}, 1)}
	c.Listen(func(Event) {})
	c.running.Go(c.read)
	c.running.Go(c.write)
	return c
}

// Listen sets the handler of events. It may send commands, but must not wait for their answers.
func (c *Conn) Listen(handle func(Event)) { c.handle.Store(&handle) }

// Session returns the session of that id, or the browser's own if it is empty.
func (c *Conn) Session(session target.SessionID) Session {
	return func(method string, params jsonv2.Value) *Call {
		id, call := c.calls.Add(string(session), method)
		if id == 0 {
			return call
		}
		c.mu.Lock()
		c.outbox = append(c.outbox,
			&cdproto.Message{ID: id, SessionID: session, Method: cdproto.MethodType(method), Params: params})
		c.mu.Unlock()
		select {
		case c.wake <- struct{}{}:
		default:
		}
		return call
	}
}

// Abandon ends the calls that still wait for a session.
func (c *Conn) Abandon(session target.SessionID, err error) { c.calls.Fail(string(session), err) }

// Ended is closed once the connection has ended, from either side.
func (c *Conn) Ended() <-chan struct{} { return c.ended }

// Close ends the connection. The handler is not called after it has returned.
func (c *Conn) Close() error {
	defer c.running.Wait()
	return c.transport.Close()
}

func (c *Conn) read() {
	defer close(c.ended)
	defer c.calls.Close(ErrClosed)
	for {
		var message cdproto.Message
		switch {
		case c.transport.Read(context.Background(), &message) != nil:
			return
		case message.Method != "":
			(*c.handle.Load())(Event{string(message.SessionID), string(message.Method), message.Params})
		case message.Error != nil:
			c.calls.Finish(message.ID, nil, message.Error)
		default:
			c.calls.Finish(message.ID, message.Result, nil)
		}
	}
}

func (c *Conn) write() {
	for {
		select {
		case <-c.ended:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, message := range batch {
			if c.transport.Write(context.Background(), message) != nil {
				c.calls.Close(ErrClosed)
				return
			}
		}
	}
}
