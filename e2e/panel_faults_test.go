package e2e

import (
	"fmt"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// Conditions to evaluate in one of the extension's pages or in its worker.
const (
	holdStands    = "chrome.declarativeNetRequest.getSessionRules().then(rules => rules.length > 0)"
	holdLifted    = "chrome.declarativeNetRequest.getSessionRules().then(rules => rules.length === 0)"
	preloadingOff = "chrome.privacy.network.networkPredictionEnabled.get({}).then(setting => !setting.value)"
	preloadingOn  = "chrome.privacy.network.networkPredictionEnabled.get({}).then(setting => setting.value)"
	// The test's own debugger also counts as attached, so the extension's is told by whether it takes a command.
	debuggerGone = `chrome.tabs.query({}).then(tabs => Promise.allSettled(tabs.map(tab =>
		chrome.debugger.sendCommand({tabId: tab.id}, "Page.getFrameTree")))).then(all => all.every(one => one.reason))`
)

// stalledPage has a link whose page never comes, so a click on it lasts, and its hold with it.
const stalledPage = counterPage + `<a href="/_/hang">Дальше</a>`

func TestPanelFaults(t *testing.T) {
	t.Parallel()
	onRelay(t, rig.Relay{}, map[string]func(*testing.T, *rig.Browser){
		"tab-changed":       errandStaysInItsTab,
		"browser-page":      browserPageIsLeft,
		"detach-in-call":    detachInMidCall,
		"bar-dismissed":     debuggingBarDismissed,
		"worker-restarted":  survives(rig.Panel.StopWorker),
		"host-killed":       survives(rig.Panel.KillHost),
		"worker-in-hold":    holdEndsWith(rig.Panel.StopWorker),
		"host-in-hold":      holdEndsWith(rig.Panel.KillHost),
		"panel-closed":      closingThePanel,
		"persons-tab":       personsTabInAHold,
		"new-tab-with-post": newTabKeepsItsForm,
	})
}

func errandStaysInItsTab(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	address := browser.Web.Page(`<title>Почта</title><button onclick="window.sent = true">Отправить</button>`)
	mail := browser.NewTab(t, address)
	d.ends(t, d.host.Send(t, "page_read", nil), "tab_changed")
	d.ends(t, d.click(t, "Добавить"), "tab_changed")

	d.tab.Activate(t)
	d.ends(t, d.click(t, "Добавить"), "ok")

	mail.Activate(t)
	d.host.Call(t, "begin", nil)
	if title := d.host.Tool(t, "page_read", nil).Snapshot.Title; title != "Почта" {
		t.Errorf("a new errand read %q", title)
	}
	d.ends(t, d.click(t, "Добавить"), "stale_ref", "unknown_ref")
	d.wantCount(t, "1")
	if mail.Eval(t, "window.sent") != nil {
		t.Error("a label from one tab acted in another")
	}
}

func browserPageIsLeft(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	// Once the browser has loaded its search engine, the new-tab page may be that engine's: an open site that takes no
	// debugger.
	refusalsAt := map[string][]string{"chrome://newtab/": {"denied", "no_tab"}, "chrome://version/": {"denied"}}
	for address, refusals := range refusalsAt {
		browser.NewTab(t, address)
		d.host.Call(t, "begin", nil)
		d.ends(t, d.host.Send(t, "page_read", nil), refusals...)
		if page := d.host.Tool(t, "page_open", rig.Args{"url": d.page.Snapshot.URL}); page.Snapshot.Title != "Счётчик" {
			t.Errorf("after leaving %s:\n%s", address, page.View)
		}
	}
}

func detachInMidCall(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	running := d.waitInVain(t)
	d.tab.Open(t, "chrome://version/") // the browser takes the debugger off such a page
	d.ends(t, running, "denied", "no_tab")
	d.page = d.host.Tool(t, "page_open", rig.Args{"url": d.page.Snapshot.URL})
	d.ends(t, d.click(t, "Добавить"), "ok")
}

// dismissBar does what closing the browser's debugging bar does, since no test can press that.
func (d desk) dismissBar(t *testing.T) {
	t.Helper()
	d.panel.Worker(t).Eval(t, `chrome.tabs.query({active: true}).then(async ([{id: tabId}]) => {
		await chrome.debugger.detach({tabId});
		chrome.debugger.onDetach.dispatch({tabId}, "canceled_by_user");
	})`)
}

func debuggingBarDismissed(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	running := d.waitInVain(t)
	d.dismissBar(t)
	d.ends(t, running, "stopped", "no_tab")
	d.panel.AwaitText(t, ".note", "полосу отладки")
	d.ends(t, d.click(t, "Добавить"), "ok")
	d.wantCount(t, "1")
}

// survives checks that the call under way ends, and that the switch and the numbering are as they were.
func survives(fault func(rig.Panel, testing.TB)) func(*testing.T, *rig.Browser) {
	return func(t *testing.T, browser *rig.Browser) {
		d := sitDown(t, browser, counterPage)
		d.panel.Click(t, "#control")
		running := d.waitInVain(t)
		fault(d.panel, t)
		d.ends(t, running, "internal")

		fresh := d.host.Tool(t, "page_read", nil).Ref(t, "Добавить")
		if fresh == d.page.Ref(t, "Добавить") {
			t.Errorf("the new host gave %s again", fresh)
		}
		d.ends(t, d.host.Send(t, "page_click", rig.Args{"ref": fresh}), "control_off")
		d.panel.Click(t, "#control")
		d.ends(t, d.click(t, "Добавить"), "unknown_ref", "stale_ref")
		d.host.Tool(t, "page_click", rig.Args{"ref": fresh})
		d.wantCount(t, "1")
		d.panel.Await(t, "trouble.hidden")
	}
}

// personOpensTab opens a tab straight on a page, as a bookmark does, and waits until the page shows.
func personOpensTab(t *testing.T, d desk, address string) {
	t.Helper()
	tab := d.tab // the answer replaces its id
	d.browser.Send(t, "Target.createTarget", rig.Args{"url": address, "background": true}, &tab)
	tab.Await(t, `document.querySelector("h1").textContent.startsWith("Mock of")`)
}

func holdEndsWith(fault func(rig.Panel, testing.TB)) func(*testing.T, *rig.Browser) {
	return func(t *testing.T, browser *rig.Browser) {
		d := sitDown(t, browser, stalledPage)
		running := d.click(t, "Дальше")
		d.panel.Await(t, holdStands)
		fault(d.panel, t)
		personOpensTab(t, d, "https://news.example.net/today")
		d.ends(t, running, "internal")
		d.panel.Await(t, holdLifted)
		d.panel.Await(t, debuggerGone)
		d.panel.Await(t, preloadingOn)
	}
}

func closingThePanel(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, stalledPage)
	worker := d.panel.Worker(t)
	d.click(t, "Дальше")
	d.panel.Await(t, holdStands)
	d.panel.Await(t, preloadingOff)
	d.host.Close(t) // closes the panel, and waits for the host to exit
	worker.Await(t, holdLifted)
	worker.Await(t, debuggerGone)
	worker.Await(t, preloadingOn)
}

func personsTabInAHold(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, stalledPage)
	d.panel.Await(t, holdLifted)
	running := d.click(t, "Дальше")
	d.panel.Await(t, holdStands)
	personOpensTab(t, d, "https://online.sberbank.ru/mine")
	d.panel.Click(t, "#stop")
	d.host.Reply(t, running)
	d.panel.Await(t, holdLifted)
	for _, frame := range d.host.Frames() {
		if frame.Method == "handoff" {
			t.Errorf("the person's own tab was taken for the agent's: %s", frame.Raw)
		}
	}
}

func newTabKeepsItsForm(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, `<form method="post" target="_blank" action="/_/echo">
		<input type="hidden" name="order" value="17"><button>Распечатать</button></form>`)
	page := d.host.Tool(t, "page_click", rig.Args{"ref": d.page.Ref(t, "Распечатать")})
	if !strings.Contains(page.Snapshot.Text, "order=17") {
		t.Errorf("the new tab lost its form:\n%s", page.View)
	}
	if sent := strings.Count(fmt.Sprint(browser.Web.Requests()), "/_/echo"); sent != 1 {
		t.Errorf("the form was sent %d times", sent)
	}
}

func TestIdleDebuggerIsLetGo(t *testing.T) {
	t.Parallel()
	browser := rig.Relay{Settings: `release_after = "1s"`}.Launch(t, rig.NewWeb(t))
	d := sitDown(t, browser, counterPage)
	d.panel.Await(t, debuggerGone)
	d.panel.Await(t, preloadingOn)
	d.ends(t, d.click(t, "Добавить"), "ok")
	d.wantCount(t, "1")
}
