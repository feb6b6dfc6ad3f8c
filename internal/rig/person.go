package rig

import (
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/harness"
)

// Target is something in the browser that can run a script: a tab, an extension's page, a worker.
// Its methods are the person's hands, and work whatever the host is doing.
type Target struct {
	harness.Target
	browser *Browser
}

// Targets lists everything that the browser runs.
func (b *Browser) Targets(t testing.TB) []Target {
	t.Helper()
	return b.own(b.Person.Targets(t))
}

// Tabs lists the person's tabs. An extension's page is not one.
func (b *Browser) Tabs(t testing.TB) []Target {
	t.Helper()
	return b.own(b.Person.Tabs(t))
}

// Tab returns the tab whose address is most like near, which the host may have shortened or redacted.
func (b *Browser) Tab(t testing.TB, near string) Target {
	t.Helper()
	return Target{b.Person.Tab(t, near), b}
}

func (b *Browser) own(targets []harness.Target) (own []Target) {
	for _, target := range targets {
		own = append(own, Target{target, b})
	}
	return own
}

// NewTab opens the address in a new tab, in front of the others.
func (b *Browser) NewTab(t testing.TB, address string) Target {
	t.Helper()
	tab := Target{harness.Target{Type: "page", URL: address, Person: b.Person}, b}
	b.Send(t, "Target.createTarget", Args{"url": "about:blank"}, &tab)
	if address != "about:blank" {
		tab.Open(t, address)
	}
	return tab
}

// Reset leaves one new blank tab, no cookies, and an empty [Web].
func (b *Browser) Reset(t testing.TB) {
	t.Helper()
	old := b.Tabs(t)
	fresh := b.NewTab(t, "about:blank")
	asked := map[string]bool{}
	Eventually(t, "the earlier tabs to close", func() bool {
		for _, tab := range old {
			if !asked[tab.ID] {
				asked[tab.ID] = true
				_ = b.Person.Call("", "Target.closeTarget", Args{"targetId": tab.ID}, nil) // it may have closed itself
			}
		}
		old = slices.DeleteFunc(b.Tabs(t), func(tab Target) bool { return tab.ID == fresh.ID })
		return len(old) == 0
	})
	b.Send(t, "Storage.clearCookies", nil, nil)
	b.Web.Reset()
}

// Drain returns once every request that a tab has set out to send has reached the [Web].
func (b *Browser) Drain(t testing.TB) {
	t.Helper()
	b.Person.Drain(t)
}

// Open is [Target.Open] for a browser with one tab.
func (b *Browser) Open(t testing.TB, address string) {
	t.Helper()
	b.Tab(t, "").Open(t, address)
}

// Eval is [Target.Eval] for a browser with one tab.
func (b *Browser) Eval(t testing.TB, script string) any {
	t.Helper()
	return b.Tab(t, "").Eval(t, script)
}

// Await is [Target.Await] for a browser with one tab.
func (b *Browser) Await(t testing.TB, condition string) {
	t.Helper()
	b.Tab(t, "").Await(t, condition)
}

// GoBack presses the browser's Back, or Forward where that would leave the site, and waits until the page has loaded.
func (p Target) GoBack(t testing.TB) {
	t.Helper()
	Eventually(t, "the history", func() bool { // it is refused while a navigation commits
		var history struct {
			CurrentIndex int
			Entries      []struct {
				ID  int
				URL string
			}
		}
		if p.Call("Page.getNavigationHistory", nil, &history) != nil {
			return false
		}
		to := history.CurrentIndex - 1
		if to < 0 || !strings.HasPrefix(history.Entries[to].URL, Site) {
			to += 2
		}
		return p.Call("Page.navigateToHistoryEntry", Args{"entryId": history.Entries[to].ID}, nil) == nil
	})
	p.Await(t, `document.readyState === "complete"`)
}

// Screenshot returns what the page shows, as PNG.
func (p Target) Screenshot(t testing.TB) []byte {
	t.Helper()
	var shot struct{ Data []byte }
	p.Send(t, "Page.captureScreenshot", nil, &shot)
	return shot.Data
}

// Activate brings the tab to the front.
func (p Target) Activate(t testing.TB) {
	t.Helper()
	p.browser.Send(t, "Target.activateTarget", Args{"targetId": p.ID}, nil)
}

// Close closes the tab and waits until it is gone.
func (p Target) Close(t testing.TB) {
	t.Helper()
	p.browser.Send(t, "Target.closeTarget", Args{"targetId": p.ID}, nil)
	Eventually(t, "the tab to close", func() bool {
		return !slices.ContainsFunc(p.browser.Targets(t), func(other Target) bool { return other.ID == p.ID })
	})
}

// Session is [Target.Send] for commands whose effect ends with their session, such as emulation: it calls use with a
// function that sends them all in one.
func (p Target) Session(t testing.TB, use func(send func(method string, params Args, result any))) {
	t.Helper()
	session, detach, err := p.Attach()
	if err != nil {
		t.Fatal(err)
	}
	defer detach()
	use(func(method string, params Args, result any) {
		t.Helper()
		if err := p.browser.Person.Call(session, method, params, result); err != nil {
			t.Fatal(err)
		}
	})
}
