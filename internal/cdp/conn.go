// Package cdp is a small client of the Chrome DevTools Protocol. Make a [Conn] over [Dial] or [Pipe], and call
// [Conn.Send]: commands leave in the order sent, without waiting for one another, and the events of every session,
// child sessions too, reach one handler in the order in which they happened. Nothing is logged.
package cdp

import (
	"encoding/json"
	"errors"
	"sync"
)

// ErrClosed means that the connection to the browser has ended.
var ErrClosed = errors.New("the connection to the browser has ended")

// Params are the named arguments of a command.
type Params map[string]any

// Event is something that the browser says unasked. Session is empty for the browser's own.
type Event struct {
	Session string
	Method  string
	Params  json.RawMessage
}

// Transport carries whole messages. Close ends a Read or a Write that is under way.
type Transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Conn is a connection to a browser.
type Conn struct {
	transport Transport
	calls     Calls
	ended     chan struct{}
	wake      chan struct{}
	running   sync.WaitGroup

	mu     sync.Mutex
	outbox [][]byte
}

// NewConn starts reading from the transport. handle may send commands, but must not wait for their answers.
func NewConn(transport Transport, handle func(Event)) *Conn {
	c := &Conn{transport: transport, ended: make(chan struct{}), wake: make(chan struct{}, 1)}
	c.running.Go(func() { c.read(handle) })
	c.running.Go(c.write)
	return c
}

// Send queues a command for a session, or for the browser itself if session is empty. It never blocks.
func (c *Conn) Send(session, method string, params Params) *Call {
	id, call := c.calls.Add(session)
	if id == 0 {
		return call
	}
	message, err := json.Marshal(struct {
		ID      int64  `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
	}{id, session, method, params})
	if err != nil {
		c.calls.Finish(id, nil, err)
		return call
	}
	c.mu.Lock()
	c.outbox = append(c.outbox, message)
	c.mu.Unlock()
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return call
}

// Abandon ends the calls that still wait for a session.
func (c *Conn) Abandon(session string, err error) { c.calls.Fail(session, err) }

// Ended is closed once the connection has ended, from either side.
func (c *Conn) Ended() <-chan struct{} { return c.ended }

// Close ends the connection. The handler is not called after it has returned.
func (c *Conn) Close() error {
	err := c.transport.Close()
	c.running.Wait()
	return err
}

func (c *Conn) read(handle func(Event)) {
	defer close(c.ended)
	defer c.calls.Close(ErrClosed)
	for {
		data, err := c.transport.Read()
		if err != nil {
			return
		}
		var message struct {
			ID      int64           `json:"id"`
			Session string          `json:"sessionId"`
			Method  string          `json:"method"`
			Params  json.RawMessage `json:"params"`
			Result  json.RawMessage `json:"result"`
			Error   *Error          `json:"error"`
		}
		switch {
		case json.Unmarshal(data, &message) != nil:
			return
		case message.Method != "":
			handle(Event{message.Session, message.Method, message.Params})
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
			if c.transport.Write(message) != nil {
				c.calls.Close(ErrClosed)
				return
			}
		}
	}
}
