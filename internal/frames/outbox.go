package frames

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

// MaxUnread is how many bytes of frames may wait for the other side to read them.
const MaxUnread = 64 << 20

// ErrUnread means that more than [MaxUnread] bytes were waiting.
var ErrUnread = errors.New("the other side has stopped reading the host's frames")

// Outbox is a stream's one writer of frames. Putting a frame never blocks, so a panel that stops
// reading holds up neither Stop nor the end of the session.
type Outbox struct {
	wake   chan struct{}
	done   chan struct{} // closed when the writer has returned
	failed chan error

	mu      sync.Mutex
	waiting [][]byte
	unread  int // bytes that wait, or are being written
	closed  bool
}

// NewOutbox starts writing to out. Close it afterwards.
func NewOutbox(out io.Writer) *Outbox {
	o := &Outbox{wake: make(chan struct{}, 1), done: make(chan struct{}), failed: make(chan error, 1)}
	go o.writeTo(out)
	return o
}

// Failed gives the first reason why frames can no longer leave.
func (o *Outbox) Failed() <-chan error { return o.failed }

// Put queues a frame from [Encode].
func (o *Outbox) Put(frame []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	if o.unread+len(frame) > MaxUnread {
		o.fail(ErrUnread)
		return
	}
	o.unread += len(frame)
	o.waiting = append(o.waiting, frame)
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

func (o *Outbox) writeTo(out io.Writer) {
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
func (o *Outbox) fail(err error) {
	if !o.closed {
		o.closed = true
		close(o.wake)
		o.failed <- err
	}
}

// Close takes no more frames, and waits at most limit for the rest to leave.
func (o *Outbox) Close(limit time.Duration) {
	o.mu.Lock()
	o.fail(io.ErrClosedPipe)
	o.mu.Unlock()
	select {
	case <-o.done:
	case <-time.After(limit):
	}
}
