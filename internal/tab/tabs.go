package tab

import "time"

// Tabs come and go: this file keeps the errand in the right one. The on… methods take b.mu; the rest run under it.

func (b *Browser) pageOf(id string, opener *page) *page {
	p := b.pages[id]
	if p == nil {
		p = newPage(b.route, id, opener)
		b.pages[id] = p
	}
	return p
}

// drop lets go of a tab and forgets it. If the errand was there, it returns to the opener.
func (b *Browser) drop(p *page) {
	p.detach()
	p.closed = true
	delete(b.pages, p.id)
	for _, other := range b.pages {
		if other.opener == p {
			other.opener = p.opener
		}
	}
	if b.current == p {
		b.current = p.opener
	}
	b.notify()
}

// leave returns the errand to the opener of the current tab.
func (b *Browser) leave(p *page) {
	p.pretendFocus(false)
	if b.current = p.opener; b.current != nil {
		b.current.route.activate(b.current.id)
		if b.visit != nil {
			b.current.front()
		}
	}
	b.notify()
}

// discard closes a new tab that may not load. It stays guarded until it has gone: a request that is paused when the
// debugger leaves is sent.
func (b *Browser) discard(p *page) {
	if !p.attaching { // otherwise adopt does it
		p.route.closeTab(p.id)
	}
	p.discarded, p.inErrand, p.watchedUntil = true, false, time.Now().Add(afterAction)
	if p == b.current {
		b.leave(p)
	} else if b.current != nil && p.openedIn != nil {
		p.route.activate(b.current.id)
	}
}

// sweep lets go of the tabs that the errand has no part in, once nothing in them can be the effect of an action.
func (b *Browser) sweep() {
	for _, p := range b.pages {
		if !p.inErrand && !p.attaching && time.Now().After(p.watchedUntil) {
			b.drop(p)
		}
	}
}

func (b *Browser) onClosed(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.pages[id]
	switch {
	case p == nil:
	case p != b.current:
		b.drop(p)
	case p.opener != nil:
		b.leave(p)
		b.drop(p)
		b.note(Note{Kind: TabClosed})
	default:
		b.drop(p)
		b.interrupt(ErrClosed)
	}
}

func (b *Browser) onDetached(id string, byPerson bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.pages[id]
	if p == nil {
		return
	}
	p.reset()
	switch {
	case p != b.current:
	case byPerson:
		b.interrupt(ErrDismissed)
	case p.opener != nil:
		p.traffic.expect("closing", time.Second) // a tab that closes is detached first
	default:
		b.interrupt(ErrDetached)
	}
	b.notify()
}

func (b *Browser) onDisconnected(from route) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.route != from {
		return
	}
	for _, p := range b.pages {
		b.drop(p)
	}
	b.route = nil
	b.interrupt(ErrClosed)
}

// interrupt ends the running visit, if there is one.
func (b *Browser) interrupt(cause error) {
	if b.visit != nil {
		b.visit.cancel(cause)
	}
}
