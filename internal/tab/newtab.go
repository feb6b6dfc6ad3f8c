package tab

import (
	"context"
	"time"
)

// A tab that a page opens is held, guarded, and only then let go.

const (
	// newTabPatience is how long an announced tab, or its first load, may take to show up.
	newTabPatience = 3 * time.Second
	// lateInput is how long the input of an action that was cut short may take to open a tab.
	lateInput = time.Second
)

func (p *page) awaitsWindow() bool { return p.windowsDue > 0 && time.Now().Before(p.windowsUntil) }

// releaseTabs ends the hold on new tabs, but not before those that are on their way have been guarded, nor before
// earliest: a tab that the hold has caught is loaded when it ends. The caller holds b.mu.
func (b *Browser) releaseTabs(earliest time.Time) {
	release := func() (bool, time.Time) {
		if b.route == nil || b.visit != nil { // the end of that visit will do it
			return true, time.Time{}
		}
		until := earliest
		for _, p := range b.pages {
			if p.attaching {
				return false, time.Time{}
			}
			if p.awaitsWindow() && p.windowsUntil.After(until) {
				until = p.windowsUntil
			}
		}
		if time.Now().Before(until) {
			return false, until
		}
		b.route.release(false)
		return true, until
	}
	if done, _ := release(); !done && b.life.Err() == nil {
		b.background.Go(func() { _ = b.await(b.life, release) })
	}
}

// windowAsker returns the tab that has asked the browser for a tab which has not shown up yet, or "".
func (b *Browser) windowAsker() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.pages {
		if p.guarded && p.byLink && p.awaitsWindow() {
			return p.id
		}
	}
	return ""
}

// onOpened takes a held tab under the guard if one of ours opened it. During an action the errand moves there.
func (b *Browser) onOpened(id, openerID string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	opener := b.pages[openerID]
	if opener == nil || !opener.guarded || opener.taken || b.life.Err() != nil {
		return false
	}
	p := b.pageOf(id, opener)
	p.fresh, p.attaching, p.watchedUntil = true, true, opener.watchedUntil
	opener.windowsDue = max(opener.windowsDue-1, 0)
	if p.blank = opener.announced == "about:blank"; !p.blank {
		p.traffic.expect(firstLoad, newTabPatience)
	}
	opener.traffic.arrived(newTab)
	if v := b.visit; v != nil && b.current.descendsFrom(opener) {
		p.openedIn, p.inErrand = v, true
		if (v.intent.Acts || time.Since(b.lastAct) < afterAction) && v.ctx.Err() == nil {
			b.current = p
			b.note(Note{Kind: TabOpened})
		}
	} else if v == nil && opener.inErrand && time.Since(b.lastVisit) < lateInput {
		p.openedIn = b.cutShort
	}
	b.background.Go(func() { b.adopt(p) })
	if verdict, ok := programOf(opener.announced); ok && p.openedIn != nil {
		b.refuseProgram(p, verdict)
	}
	opener.announced = ""
	b.notify()
	return true
}

// awaitAddress keeps a blank new tab from being called settled while its opener is busy: a page that must ask its
// server where to go opens the window first, for fear of the popup blocker.
func (b *Browser) awaitAddress(opener *page) {
	p := b.current
	if p == nil || opener == nil || !p.blank || p.opener != opener || p.openedIn != b.visit || p.traffic.requested {
		return
	}
	if p.attaching || opener.traffic.activity != p.openerActivity {
		p.openerActivity = opener.traffic.activity
		p.traffic.expect(firstLoad, max(time.Until(opener.traffic.busyUntil()), 0)+askedPatience)
	}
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
		p.pretendFocus(p == b.current)
	}
	b.mu.Unlock()

	loading := false
	if err == nil {
		loading, err = p.route.admit(ctx, p.id)
	}
	b.mu.Lock()
	discarded := p.discarded
	b.mu.Unlock()
	if discarded && b.relay == nil { // a tab that is closed before it has woken leaves its opener frozen
		_ = p.send("Page.getFrameTree", nil).Wait(ctx, nil)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.awaitAddress(p.opener)
	p.attaching = false
	switch {
	case p.closed:
	case err != nil, p.discarded: // unguarded, it may not load
		b.discard(p)
	case b.current == p:
		p.route.activate(p.id)
		if loading && !p.traffic.requested {
			p.traffic.expect(firstLoad, newTabPatience)
		}
	}
	b.notify()
}
