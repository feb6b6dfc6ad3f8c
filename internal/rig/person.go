package rig

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// Target is something in the browser that can run a script: a tab, an extension's page, a worker.
// Its methods are the person's hands, and work whatever the host is doing.
type Target struct {
	ID    string `json:"targetId"`
	Type  string `json:"type"`
	URL   string `json:"url"`
	Title string `json:"title"`

	browser *Browser
}

// Targets lists everything that the browser runs.
func (b *Browser) Targets(t testing.TB) []Target {
	t.Helper()
	var list struct{ TargetInfos []Target }
	b.Send(t, "Target.getTargets", nil, &list)
	for i := range list.TargetInfos {
		list.TargetInfos[i].browser = b
	}
	return list.TargetInfos
}

// Tabs lists the person's tabs. An extension's page is not one.
func (b *Browser) Tabs(t testing.TB) []Target {
	t.Helper()
	return slices.DeleteFunc(b.Targets(t), func(target Target) bool {
		return target.Type != "page" || strings.HasPrefix(target.URL, "chrome-extension://")
	})
}

// Tab returns the tab whose address is most like near, which the host may have shortened or redacted.
func (b *Browser) Tab(t testing.TB, near string) Target {
	t.Helper()
	tabs := b.Tabs(t)
	if len(tabs) == 0 {
		t.Fatal("the person has no tab left")
	}
	likeness := func(address string) int {
		if address == near {
			return len(near) + 1
		}
		n := 0
		for n < min(len(address), len(near)) && address[n] == near[n] {
			n++
		}
		return n
	}
	return slices.MaxFunc(tabs, func(a, b Target) int { return likeness(a.URL) - likeness(b.URL) })
}

// NewTab opens the address in a new tab, in front of the others.
func (b *Browser) NewTab(t testing.TB, address string) Target {
	t.Helper()
	tab := Target{Type: "page", URL: address, browser: b}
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
				_ = b.devtools.call("", "Target.closeTarget", Args{"targetId": tab.ID}, nil) // it may have closed itself
			}
		}
		old = slices.DeleteFunc(b.Tabs(t), func(tab Target) bool { return tab.ID == fresh.ID })
		return len(old) == 0
	})
	b.Send(t, "Storage.clearCookies", nil, nil)
	b.Web.Reset()
}

// Drain returns once every request that a tab has set out to send has reached the [Web]. A tab runs no script of ours
// while its navigation is pending, and the request that it then makes is queued behind its earlier ones.
func (b *Browser) Drain(t testing.TB) {
	t.Helper()
	for _, tab := range b.Tabs(t) {
		Eventually(t, "a request from "+tab.URL, func() bool {
			_, err := tab.eval(`fetch("` + Site + `/_/delay/0", {mode: "no-cors"}).then(() => {}, () => {})`)
			return err == nil || !slices.ContainsFunc(b.Tabs(t), func(open Target) bool { return open.ID == tab.ID })
		})
	}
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

// Open goes to the address and waits until the page has loaded.
func (p Target) Open(t testing.TB, address string) {
	t.Helper()
	p.Send(t, "Page.navigate", Args{"url": address}, nil)
	p.Await(t, `document.readyState === "complete"`)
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
		if p.call("Page.getNavigationHistory", nil, &history) != nil {
			return false
		}
		to := history.CurrentIndex - 1
		if to < 0 || !strings.HasPrefix(history.Entries[to].URL, Site) {
			to += 2
		}
		return p.call("Page.navigateToHistoryEntry", Args{"entryId": history.Entries[to].ID}, nil) == nil
	})
	p.Await(t, `document.readyState === "complete"`)
}

// Eval runs the script in the page's own world, awaits a promise, and returns the value as JSON decodes it.
func (p Target) Eval(t testing.TB, script string) any {
	t.Helper()
	value, err := p.eval(script)
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return value
}

// Await waits until the JavaScript expression is truthy. One that throws is not, yet.
func (p Target) Await(t testing.TB, condition string) {
	t.Helper()
	var err error
	holds := within(Timeout, func() bool {
		var value any
		value, err = p.eval("(async () => Boolean(await (" + condition + ")))()")
		return value == true
	})
	if !holds {
		t.Fatalf("waited %v for %s (last error: %v)", Timeout, condition, err)
	}
}

func (p Target) eval(script string) (any, error) {
	var answer struct {
		Result           struct{ Value any }
		ExceptionDetails *struct {
			Text      string
			Exception struct{ Description string }
		}
	}
	if err := p.call("Runtime.evaluate", Args{"expression": script, "returnByValue": true, "awaitPromise": true}, &answer); err != nil {
		return nil, err
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		return nil, errors.New(thrown.Text + " " + thrown.Exception.Description)
	}
	return answer.Result.Value, nil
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

// Send gives the target one CDP command in a session of its own, and decodes the answer into result unless that is nil.
func (p Target) Send(t testing.TB, method string, params Args, result any) {
	t.Helper()
	if err := p.call(method, params, result); err != nil {
		t.Fatal(err)
	}
}

// Session is [Target.Send] for commands whose effect ends with their session, such as emulation: it calls use with a
// function that sends them all in one.
func (p Target) Session(t testing.TB, use func(send func(method string, params Args, result any))) {
	t.Helper()
	session, detach, err := p.attach()
	if err != nil {
		t.Fatal(err)
	}
	defer detach()
	use(func(method string, params Args, result any) {
		t.Helper()
		if err := p.browser.devtools.call(session, method, params, result); err != nil {
			t.Fatal(err)
		}
	})
}

// Provoke runs a script that opens a dialog, and returns once the browser shows it.
func (p Target) Provoke(t testing.TB, script string) {
	t.Helper()
	p.Session(t, func(send func(string, Args, any)) {
		before := p.browser.devtools.dialogs.Load()
		send("Page.enable", nil, nil)
		send("Runtime.evaluate", Args{"expression": "setTimeout(() => {" + script + "}, 100)"}, nil)
		Eventually(t, "the dialog", func() bool { return p.browser.devtools.dialogs.Load() > before })
	})
}

func (p Target) call(method string, params Args, result any) error {
	session, detach, err := p.attach()
	if err != nil {
		return err
	}
	defer detach()
	return p.browser.devtools.call(session, method, params, result)
}

func (p Target) attach() (session string, detach func(), err error) {
	var attached struct{ SessionID string }
	err = p.browser.devtools.call("", "Target.attachToTarget", Args{"targetId": p.ID, "flatten": true}, &attached)
	return attached.SessionID, func() {
		_ = p.browser.devtools.call("", "Target.detachFromTarget", Args{"sessionId": attached.SessionID}, nil) // the target may be gone
	}, err
}
