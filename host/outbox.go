package host

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

var errUnread = errors.New("the other side has stopped reading the host's frames")

// outbox is the one writer of frames. Putting a frame never blocks, so a panel that stops
// reading holds up neither Stop nor the end of the session.
type outbox struct {
	wake   chan struct{}
	done   chan struct{} // closed when the writer has returned
	failed chan error    // gets the first reason why frames can no longer leave

	mu      sync.Mutex
	waiting [][]byte
	unread  int // bytes that wait, or are being written
	closed  bool
}

func newOutbox(out io.Writer) *outbox {
	o := &outbox{wake: make(chan struct{}, 1), done: make(chan struct{}), failed: make(chan error, 1)}
	go o.writeTo(out)
	return o
}

func (o *outbox) put(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	if o.unread+len(frame) > maxUnread {
		o.fail(errUnread)
		return
	}
	o.unread += len(frame)
	o.waiting = append(o.waiting, frame)
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

func (o *outbox) writeTo(out io.Writer) {
	defer close(o.done)
	for range o.wake {
		o.mu.Lock()
		frames := o.waiting
		o.waiting = nil
		o.mu.Unlock()
		for _, frame := range frames {
			_, err := out.Write(frame)
			o.mu.Lock()
			o.unread -= len(frame)
			if err != nil {
				o.fail(fmt.Errorf("writing a frame: %w", err))
				o.mu.Unlock()
				return
			}
			o.mu.Unlock()
		}
	}
}

// fail needs o.mu held.
func (o *outbox) fail(err error) {
	if !o.closed {
		o.closed = true
		close(o.wake)
		o.failed <- err
	}
}

// close takes no more frames, and waits at most limit for the rest to leave.
func (o *outbox) close(limit time.Duration) {
	o.mu.Lock()
	o.fail(io.ErrClosedPipe)
	o.mu.Unlock()
	select {
	case <-o.done:
	case <-time.After(limit):
	}
}
