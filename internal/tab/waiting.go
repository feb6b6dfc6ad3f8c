package tab

import (
	"context"
	"time"
)

// While the person is being asked, no limit of time runs out, and the tab is theirs as it is between calls.

// Asking says that a question has opened. Call what it returns when the question ends.
func (b *Browser) Asking() (ended func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.questionOpen = true
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.questionOpen, b.askedUntil = false, time.Now()
		if v := b.visit; v != nil && v.entered && b.current != nil {
			b.answerDialog(b.current, false) // it was left to the person meanwhile
		}
		b.notify()
	}
}

// working returns the visit that has the tab, or nil if the person has it. The caller holds b.mu.
func (b *Browser) working() *Visit {
	if b.questionOpen {
		return nil
	}
	return b.visit
}

// hasAskedSince needs b.mu held.
func (b *Browser) hasAskedSince(moment time.Time) bool {
	return b.questionOpen || b.askedUntil.After(moment)
}

// Within returns a context that ends with cause after a limit, which starts anew after each question.
func (b *Browser) Within(ctx context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	var expire func()
	expire = func() {
		b.mu.Lock()
		left := time.Until(b.askedUntil.Add(limit))
		if b.questionOpen {
			left = limit
		}
		b.mu.Unlock()
		if left > 0 && ctx.Err() == nil {
			time.AfterFunc(left, expire)
		} else {
			cancel(cause)
		}
	}
	timer := time.AfterFunc(limit, expire)
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// TimeLeft is what remains of a limit that [Browser.Within] has kept since start.
func (b *Browser) TimeLeft(start time.Time, limit time.Duration) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return limit - min(time.Since(start), time.Since(b.askedUntil))
}

// Context ends when the visit is cut short, as when its tab closes.
func (v *Visit) Context() context.Context { return v.ctx }
