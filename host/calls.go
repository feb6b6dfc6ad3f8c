package host

import (
	"context"
	"sync"
	"sync/atomic"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// kind says how a request that takes time is ordered, and what ends it.
type kind int

const (
	reading   kind = iota // a tool that works with control off
	acting                // any other tool
	beginning             // waits only for an earlier begin
	asking                // takes its turn as a tool does, and keeps the others out
	looping               // starts a loop that the client runs, in the same way
	stepping              // is one step of that loop
	immediate             // never queued
	aside                 // takes time, but not in the browser: it waits for nothing, and nothing waits for it
)

func (k kind) startsErrand() bool   { return k == beginning || k == asking || k == looping }
func (k kind) excludesOthers() bool { return k == asking || k == looping || k == stepping }

// call is a request that is running or queued.
type call struct {
	kind   kind
	cancel context.CancelCauseFunc
	alone  bool // an ask that does not wait for the person to return to its tab
}

// calls orders the requests that take time, and holds the control switch under the same
// lock, so that no action slips in between a look at the switch and its being turned off.
type calls struct {
	mu         sync.Mutex
	live       map[*call]struct{}
	controlOff bool
	closed     bool
	// openedBy is the kind of the request that started the latest errand, and stopped tells of a Stop since then.
	openedBy kind
	stopped  bool
	// These are closed once the latest tool or ask, and the latest begin, have replied.
	lastTool, lastBegin chan struct{}
	goroutines          sync.WaitGroup
	// turns counts the calls that have begun their work.
	turns atomic.Int64
}

func newCalls() *calls {
	done := make(chan struct{})
	close(done)
	return &calls{live: map[*call]struct{}{}, lastTool: done, lastBegin: done}
}

// enqueue runs work in its turn and hands the outcome to reply, unless it returns a refusal.
// A call that is cancelled while it waits is answered at once, without its work.
func (c *calls) enqueue(
	ctx context.Context, r request, l lang.Lang, work func(context.Context) Exchange, reply func(Exchange),
) *actions.Error {
	c.mu.Lock()
	defer c.mu.Unlock()
	k := r.kind()
	if refusal := c.refusal(k, l); refusal != nil {
		return refusal
	}
	if r.guest == nil && c.staysStopped(k) {
		return errStopped(l)
	}
	if k.startsErrand() {
		c.openedBy, c.stopped = k, false
	}
	ctx, forget := c.track(ctx, k)
	if k == aside {
		c.goroutines.Go(func() {
			e := work(ctx)
			forget()
			reply(e)
		})
		return nil
	}
	done := make(chan struct{})
	earlier := []chan struct{}{c.lastBegin}
	if k == beginning {
		c.lastBegin = done
	} else {
		earlier = append(earlier, c.lastTool)
		c.lastTool = done
	}
	c.goroutines.Go(func() {
		defer close(done)
		var e Exchange
		if await(ctx, earlier) {
			c.turns.Add(1)
			e = work(ctx)
		} else {
			e.Err = whyEnded(ctx, l)
		}
		forget() // before the reply, on which the next request may follow at once
		reply(e)
		await(context.WithoutCancel(ctx), earlier) // those behind must not overtake those ahead
	})
	return nil
}

// inTurn runs a tool for the ask whose turn it is.
func (c *calls) inTurn(ctx context.Context, k kind, l lang.Lang, work func(context.Context) Exchange) Exchange {
	c.mu.Lock()
	if k == acting && c.controlOff {
		c.mu.Unlock()
		return Exchange{Err: errControlOff(l)}
	}
	ctx, forget := c.track(ctx, k)
	c.mu.Unlock()
	defer forget()
	return work(ctx)
}

// await reports whether all the channels were closed while ctx was still live.
func await(ctx context.Context, channels []chan struct{}) bool {
	for _, channel := range channels {
		select {
		case <-channel:
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

// refusal needs c.mu held.
func (c *calls) refusal(k kind, l lang.Lang) *actions.Error {
	if c.closed {
		return errClosed(l)
	}
	if k != aside && c.hasAsk() {
		return errBusy(l)
	}
	if k == stepping && c.openedBy != looping {
		return errNoLoop(l)
	}
	if k == acting && c.controlOff {
		return errControlOff(l)
	}
	if len(c.live) >= maxCalls {
		return failure(actions.TooLarge, l.F(
			"В очереди уже %d вызовов, это предел. Дождитесь ответов и повторите.",
			"%d calls are queued already, which is the limit. Wait for their replies, then try again.", maxCalls))
	}
	return nil
}

// staysStopped reports whether Stop still holds for a call. Where the client runs the model, its next call may be on
// the way when the person presses Stop. It needs c.mu held.
func (c *calls) staysStopped(k kind) bool {
	return c.stopped && (c.openedBy == beginning || c.openedBy == looping) && (k == acting || k == stepping)
}

// opener is the kind of the request that started the latest errand.
func (c *calls) opener() kind {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.openedBy
}

// track puts a call within the reach of Stop and the switch until forget. It needs c.mu held.
func (c *calls) track(ctx context.Context, k kind) (_ context.Context, forget func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	tracked := &call{kind: k, cancel: cancel}
	c.live[tracked] = struct{}{}
	return ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.live, tracked)
		cancel(nil)
	}
}

// asking reports whether an ask, or a step of the client's loop, is running or queued.
func (c *calls) asking() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.hasAsk()
}

// hasAsk needs c.mu held.
func (c *calls) hasAsk() bool {
	for other := range c.live {
		if other.kind.excludesOthers() {
			return true
		}
	}
	return false
}

func (c *calls) control() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.controlOff
}

// setControl turns the switch. Off ends the running and queued actions.
func (c *calls) setControl(enabled bool, l lang.Lang) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.controlOff = !enabled
	for other := range c.live {
		if c.controlOff && other.kind == acting {
			other.cancel(errControlOff(l))
			delete(c.live, other)
		}
	}
}

// stop ends every running and queued call. None of them can start its work in between,
// since the call ahead of it needs the lock to finish.
func (c *calls) stop(cause *actions.Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for other := range c.live {
		other.cancel(cause)
	}
	clear(c.live)
	c.stopped = true
}

// close refuses all later calls, stops the present ones and waits for their replies.
func (c *calls) close(cause *actions.Error) {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.stop(cause)
	c.goroutines.Wait()
}
