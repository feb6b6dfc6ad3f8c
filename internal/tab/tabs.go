package tab

import (
	"context"
	"time"
)

// Tabs come and go: this file keeps the errand in the right one. All but adopt run under b.mu.

// newTabPatience is how long an announced tab, or its first load, may take to show up.
const newTabPatience = 3 * time.Second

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
	b.drop(p)
	if b.current != nil {
		b.route.activate(b.current.id)
		if b.visit != nil {
			b.current.raiseGuard()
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

// onOpened takes a held tab under the guard if one of ours opened it. During an action the errand moves there.
func (b *Browser) onOpened(id, openerID string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	opener := b.pages[openerID]
	if opener == nil || !opener.guarded || b.life.Err() != nil {
		return false
	}
	p := b.pageOf(id, opener)
	p.fresh, p.attaching = true, true
	if opener.announced != "about:blank" {
		p.traffic.expect(firstLoad, newTabPatience)
	}
	opener.traffic.arrived(newTab)
	if v := b.visit; v != nil && v.intent.Acts && b.current.descendsFrom(opener) {
		b.current, p.openedIn = p, v
		b.note(Note{Kind: TabOpened})
	}
	b.background.Go(func() { b.adopt(p) })
	b.notify()
	return true
}

// adopt guards a new tab, and only then lets it load.
func (b *Browser) adopt(p *page) {
	ctx, cancel := context.WithTimeout(b.life, newTabPatience)
	defer cancel()
	err := p.route.attach(ctx, p.id)
	b.mu.Lock()
	if err == nil && !p.closed {
		p.enter()
		p.raiseGuard()
	}
	b.mu.Unlock()

	loading := false
	if err == nil {
		loading, err = p.route.admit(ctx, p.id)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	p.attaching = false
	switch {
	case p.closed:
	case err != nil: // unguarded, it may not load
		p.route.closeTab(p.id)
		b.leave(p)
	case b.current == p:
		p.route.activate(p.id)
		if loading && !p.traffic.requested {
			p.traffic.expect(firstLoad, newTabPatience)
		}
	}
	b.notify()
}
