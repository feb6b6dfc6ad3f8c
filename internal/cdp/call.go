package cdp

import (
	"context"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"

	"schai.ru/schai-host/internal/trace"
)

// Error is the browser's refusal of a command.
type Error = cdproto.Error

// Call is a command on its way. Nobody has to wait for it.
type Call struct {
	scope, method string
	started       time.Time
	done          chan struct{}
	result        jsonv2.Value
	err           error
}

// Failed returns a call that has already ended with err.
func Failed(err error) *Call {
	call := &Call{done: make(chan struct{}), err: err}
	close(call.done)
	return call
}

// Result waits for the answer. If ctx ends first, it returns the cause.
func (c *Call) Result(ctx context.Context) (jsonv2.Value, error) {
	select {
	case <-c.done:
		return c.result, c.err
	case <-ctx.Done():
		trace.Printf("cdp %s: still unanswered after %v", c.method, time.Since(c.started))
		return nil, context.Cause(ctx)
	}
}

// Calls pairs answers with the commands that await them. The zero value is ready.
type Calls struct {
	mu      sync.Mutex
	lastID  int64
	pending map[int64]*Call
	closed  error
}

// Add starts a call. Its scope is any name by which [Calls.Fail] may pick it later. The id is 0 if it has failed.
func (c *Calls) Add(scope, method string) (id int64, call *Call) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed != nil {
		return 0, Failed(c.closed)
	}
	if c.pending == nil {
		c.pending = map[int64]*Call{}
	}
	c.lastID++
	call = &Call{scope: scope, method: method, started: time.Now(), done: make(chan struct{})}
	c.pending[c.lastID] = call
	return c.lastID, call
}

// Finish ends a call with its answer. An unknown id is ignored.
func (c *Calls) Finish(id int64, result []byte, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.finish(id, result, err)
}

func (c *Calls) finish(id int64, result []byte, err error) {
	if call, ok := c.pending[id]; ok {
		delete(c.pending, id)
		trace.Printf("cdp %s: ok=%t in %v", call.method, err == nil, time.Since(call.started))
		call.result, call.err = result, err
		close(call.done)
	}
}

// Fail ends the calls of one scope: the browser does not answer those of a session that has gone.
func (c *Calls) Fail(scope string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.pending {
		if call.scope == scope {
			c.finish(id, nil, err)
		}
	}
}

// Close ends every call with err, and all later ones too.
func (c *Calls) Close(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = err
	for id := range c.pending {
		c.finish(id, nil, err)
	}
}
