package tab

import (
	"time"

	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// Tabs come and go: this file keeps the errand in the right one. The On… methods are those of [route.Listener].
// They take b.mu; the rest run under it.

func (b *Browser) tabOf(id string, opener *tab) *tab {
	t := b.tabs[id]
	if t == nil {
		t = makeTab(b.route, id, opener)
		b.tabs[id], t.diagnosed = t, b.config.Diagnoses
	}
	return t
}

// drop lets go of a tab and forgets it. If the errand was there, it returns to the opener.
func (b *Browser) drop(t *tab) {
	t.detach()
	t.phase = closed
	delete(b.tabs, t.id)
	for _, other := range b.tabs {
		if other.opener == t {
			other.opener = t.opener
		}
	}
	if b.current == t {
		b.current = t.opener
	}
	b.notify()
}

// leave returns the errand to the opener of the current tab.
func (b *Browser) leave(t *tab) {
	t.pretendFocus(false)
	if b.current = t.opener; b.current != nil {
		b.current.route.Activate(b.current.id)
		if b.visit != nil {
			b.current.readyForAgent()
		}
	}
	b.notify()
}

// discard closes a new tab that may not load. It stays guarded until it has gone: a request that is paused when the
// debugger leaves is sent.
func (b *Browser) discard(t *tab) {
	if t.isHeld() {
		t.phase = refused // adopt will close it
	} else {
		t.route.CloseTab(t.id)
	}
	t.inErrand, t.watchedUntil = false, time.Now().Add(timeout.AfterAction)
	if t == b.current {
		b.leave(t)
	} else if b.current != nil && t.openedIn != nil {
		t.route.Activate(b.current.id)
	}
}

// sweep lets go of the tabs that the errand has no part in, once nothing in them can be the effect of an action.
func (b *Browser) sweep() {
	for _, t := range b.tabs {
		inUse := t.inErrand || t.readAside || t.isHeld() || t.refusing || len(t.heldRequests) > 0
		if !inUse && time.Now().After(t.watchedUntil) {
			b.drop(t)
		}
	}
}

// OnClosed is told that a tab has closed.
func (b *Browser) OnClosed(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tabs[id]
	switch {
	case t == nil:
	case t != b.current:
		b.drop(t)
	case t.opener != nil:
		b.leave(t)
		b.drop(t)
		b.note(Note{Kind: TabClosed})
	default:
		b.drop(t)
		b.interrupt(route.ErrClosed)
	}
}

// OnDetached is told that the relay's debugger has left a tab.
func (b *Browser) OnDetached(id string, byPerson bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tabs[id]
	if t == nil {
		return
	}
	byViewer, stepAt := time.Since(t.viewerAt) < timeout.Viewer && !b.questionOpen && !t.holdsWrite(), t.stepAt
	t.loseHeld()
	t.reset()
	switch {
	case t != b.current:
	case byPerson:
		b.interrupt(ErrDismissed)
	case byViewer:
		t.stepAt = stepAt // the step goes on, and its requests are screened again once the debugger is back
		b.interrupt(ErrViewer)
	case t.opener != nil:
		t.traffic.expect("closing", time.Second) // a tab that closes is detached first
	default:
		b.interrupt(route.ErrDetached)
	}
	b.notify()
}

// OnDisconnected is told that the browser has gone.
func (b *Browser) OnDisconnected(from route.Route) {
	b.connecting.Lock()
	defer b.connecting.Unlock()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.route != from {
		return
	}
	for _, t := range b.tabs {
		t.loseHeld()
		b.drop(t)
	}
	b.route = nil
	b.background.Go(from.Close)
	b.interrupt(route.ErrClosed)
}

// interrupt ends the running visit, if there is one.
func (b *Browser) interrupt(cause error) {
	if b.visit != nil {
		b.visit.cancel(cause)
	}
}
