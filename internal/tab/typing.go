package tab

import (
	"context"
	"errors"
	"time"

	"schai.ru/schai-host/internal/input"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// The person's own typing in the page. The script tells their keys from the agent's, which are announced to it, and
// keeps them from what the agent has focused. The agent waits until they pause.

// ErrPersonTyping says that the person has typed in the page for longer than a call can wait.
var ErrPersonTyping = errors.New("the person is typing in the page")

// PersonIsTyping reports whether the person has just pressed a key in the errand's tab.
func (b *Browser) PersonIsTyping() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Now().Before(b.pauseDue())
}

// AwaitPause returns once the person is not typing in the errand's tab.
func (b *Browser) AwaitPause(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout.Typing, ErrPersonTyping)
	defer cancel()
	return b.await(ctx, func() (bool, time.Time) { return !time.Now().Before(b.pauseDue()), b.pauseDue() })
}

// pauseDue needs b.mu held.
func (b *Browser) pauseDue() time.Time {
	if b.current == nil {
		return time.Time{}
	}
	return b.current.typedAt.Add(timeout.TypingPause)
}

// listenForTyping notes each of the person's keys in a document in which the script has just been installed.
func (v *Visit) listenForTyping(w *world) {
	b := v.b
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.life.Err() != nil {
		return
	}
	if v.acted { // the action has brought the document, and so has given it its focus
		begin(w, script.ClaimFocus, script.None{})
	}
	next := begin(w, script.AwaitPersonsKey, script.None{})
	b.background.Go(func() {
		var typed bool
		for w.finish(b.life, next, &typed) == nil && typed {
			b.mu.Lock()
			w.tab.typedAt = time.Now()
			b.mu.Unlock()
			next = begin(w, script.AwaitPersonsKey, script.None{})
		}
	})
}

// announce tells the document which keys are coming. It waits for the answer, since input can overtake a script.
func (v *Visit) announce(events []input.Event) error {
	// A page that is being left answers no script, and gets no input either.
	if len(events) == 0 || events[0].Mouse != nil || v.navigating() {
		return nil
	}
	names := []string{}
	for _, event := range events {
		if event.Key != nil && event.Key.Type != "keyUp" {
			names = append(names, event.Key.Key)
		}
	}
	ctx, cancel := v.b.Within(v.ctx, timeout.Page, route.ErrUnresponsive)
	defer cancel()
	_, err := run(ctx, v.aimedAt, script.AnnounceKeys, names)
	if errors.Is(err, route.ErrGone) || v.navigating() {
		return nil // startInput says where the tab has gone
	}
	return err
}
