package tab

import (
	"context"
	"time"

	"schai.ru/schai-host/internal/timeout"
)

// A tab that a page opens is held, guarded, and only then let go.

func (t *tab) expectWindow(url string, byLink bool) {
	if !t.awaitsWindow() {
		t.windowsDue = 0
	}
	t.announced, t.byLink, t.windowsDue, t.windowsUntil = url, byLink, t.windowsDue+1, time.Now().Add(timeout.NewTab)
	t.traffic.expect(newTab, timeout.NewTab)
}

func (t *tab) awaitsWindow() bool { return t.windowsDue > 0 && time.Now().Before(t.windowsUntil) }

// releaseTabs ends the hold on new tabs, but not before those that are on their way have been guarded, nor before
// earliest: a tab that the hold has caught is loaded when it ends. The caller holds b.mu.
func (b *Browser) releaseTabs(earliest time.Time) {
	release := func() (bool, time.Time) {
		if b.route == nil || b.visit != nil { // the end of that visit will do it
			return true, time.Time{}
		}
		until := earliest
		for _, t := range b.tabs {
			if t.isHeld() {
				return false, time.Time{}
			}
			if t.awaitsWindow() && t.windowsUntil.After(until) {
				until = t.windowsUntil
			}
		}
		if time.Now().Before(until) {
			return false, until
		}
		b.route.Release(false)
		return true, until
	}
	if done, _ := release(); !done && b.life.Err() == nil {
		b.background.Go(func() { _ = b.await(b.life, release) })
	}
}

// OnOpened takes a held tab under the guard if one of ours opened it. During an action the errand moves there.
func (b *Browser) OnOpened(id, openerID string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	opener := b.tabs[openerID]
	for _, t := range b.tabs {
		// The browser names no opener for a link pressed with Ctrl.
		if openerID == "" && t.guarded && t.byLink && t.awaitsWindow() {
			opener = t
		}
	}
	if opener == nil || !opener.guarded || opener.takenToLAN || b.life.Err() != nil {
		return false
	}
	t := b.tabOf(id, opener)
	t.unread, t.phase, t.watchedUntil = true, held, opener.watchedUntil
	opener.windowsDue = max(opener.windowsDue-1, 0)
	if t.blank = opener.announced == "about:blank"; !t.blank {
		t.traffic.expect(firstLoad, timeout.NewTab)
	}
	opener.traffic.arrived(newTab)
	if v := b.working(); v != nil && b.current.descendsFrom(opener) {
		t.openedIn, t.inErrand = v, true
		if (v.intent.Acts || time.Since(b.lastAct) < timeout.AfterAction) && v.ctx.Err() == nil {
			b.current = t
			b.note(Note{Kind: TabOpened})
		}
	} else if b.visit == nil && opener.inErrand && time.Since(b.lastVisit) < timeout.LateInput {
		t.openedIn = b.cutShort
	}
	b.background.Go(func() { b.adopt(t) })
	if verdict, ok := programOf(opener.announced); ok && t.openedIn != nil {
		b.refuseProgram(t, verdict)
	} else if v := b.visit; isMade(opener.announced) && v != nil && b.current == t {
		v.offered = opener.announced // it is read as a file, or else refused
		b.discardEmpty(t)
	}
	opener.announced = ""
	b.notify()
	return true
}

// awaitAddress keeps a blank new tab from being called settled while its opener is busy: a page that must ask its
// server where to go opens the window first, for fear of the popup blocker.
func (b *Browser) awaitAddress(opener *tab) {
	t := b.current
	if t == nil || opener == nil || !t.blank || t.opener != opener || t.openedIn != b.visit || t.traffic.requested {
		return
	}
	if t.isHeld() || opener.traffic.activity != t.openerActivity {
		t.openerActivity = opener.traffic.activity
		t.traffic.expect(firstLoad, max(time.Until(opener.traffic.busyUntil()), 0)+timeout.NavigationStart)
	}
}

// adopt guards a new tab, and only then lets it load.
func (b *Browser) adopt(t *tab) {
	ctx, cancel := context.WithTimeout(b.life, timeout.Panel) // Electron must first start a renderer for a blank page
	defer cancel()
	err := t.route.Attach(ctx, t.id)
	b.mu.Lock()
	if err == nil && t.phase != closed {
		t.enter()
		t.raiseGuard()
		t.pretendFocus(t == b.current)
	}
	b.mu.Unlock()

	loading := false
	if err == nil {
		loading, err = t.route.Admit(ctx, t.id)
	}
	b.mu.Lock()
	unwanted := t.phase == refused
	b.mu.Unlock()
	if unwanted && t.route.Can().FreezesHeldTabs {
		waking, cancel := context.WithTimeout(ctx, timeout.NewTab)
		defer cancel()
		t.roundTrip(waking)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.awaitAddress(t.opener)
	was := t.phase
	if was != closed {
		t.phase = open
	}
	switch {
	case was == closed:
	case err != nil, was == refused: // unguarded, it may not load
		if b.current == t {
			b.note(Note{Kind: TabClosed})
		}
		b.discard(t)
	case b.current == t:
		t.route.Activate(t.id)
		if loading && !t.traffic.requested {
			t.traffic.expect(firstLoad, timeout.NewTab)
		}
	}
	b.notify()
}
