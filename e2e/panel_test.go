package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/panel"
)

const counterPage = `<title>Счётчик</title><p>Нажато: <b id="count">0</b></p>` +
	`<button onclick="count.textContent++">Добавить</button>`

// A desk is what the person has before them: a page, the panel beside it, and the host behind the panel.
type desk struct {
	browser *rig.Browser
	tab     rig.Target
	panel   rig.Panel
	host    *rig.Client
	// page is the agent's first reading of the tab.
	page rig.Page
}

// sitDown opens a page and the panel, and has the agent read the page.
func sitDown(t *testing.T, browser *rig.Browser, html string) desk {
	t.Helper()
	browser.Reset(t)
	browser.Open(t, browser.Web.Page(html))
	d := desk{browser: browser, tab: browser.Tab(t, ""), panel: rig.OpenPanel(t, browser)}
	d.panel.ShowChat(t)
	d.host = d.panel.Connect(t)
	d.page = d.host.Tool(t, "page_read", nil)
	return d
}

// click sends a click on the element of that name in the first reading, and returns the request's id.
func (d desk) click(t *testing.T, name string) int {
	t.Helper()
	return d.host.Send(t, "page_click", rig.Args{"ref": d.page.Ref(t, name)})
}

// waitInVain starts a call that only something from outside can end, and returns its id.
func (d desk) waitInVain(t *testing.T) int {
	t.Helper()
	id := d.host.Send(t, "page_wait", rig.Args{"text": "этого не будет", "timeout_ms": 30000})
	d.host.Call(t, "hello", nil) // answered after the call above was taken up
	return id
}

// ends checks that a request ends with one of the codes.
func (d desk) ends(t *testing.T, id int, codes ...string) {
	t.Helper()
	reply := d.host.Reply(t, id)
	for _, code := range codes {
		if reply.Code() == code {
			return
		}
	}
	t.Fatalf("want %v, got %s", codes, reply.Raw)
}

func (d desk) wantCount(t *testing.T, want string) {
	t.Helper()
	if got := d.tab.Eval(t, "count.textContent"); got != want {
		t.Fatalf("the button was pressed %v times, want %s", got, want)
	}
}

// onRelay runs the scenes as subtests in one browser.
func onRelay(t *testing.T, route rig.Relay, scenes map[string]func(*testing.T, *rig.Browser)) {
	t.Helper()
	browser := route.Launch(t, rig.NewWeb(t))
	for name, scene := range scenes {
		t.Run(name, func(t *testing.T) { scene(t, browser) })
	}
}

func TestPanel(t *testing.T) {
	t.Parallel()
	onRelay(t, rig.Relay{}, map[string]func(*testing.T, *rig.Browser){
		"switch":        panelSwitch,
		"stop":          panelStop,
		"toast":         panelToastAndView,
		"handoff":       panelHandoffCards,
		"text":          panelShowsPageTextAsText,
		"language":      panelLanguage,
		"no-model":      panelWithoutModel,
		"page-commands": panelIsClosedToPages,
	})
}

func panelSwitch(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	d.panel.Click(t, "#control")
	d.ends(t, d.click(t, "Добавить"), "control_off")
	d.host.Tool(t, "page_read", nil)
	d.wantCount(t, "0")

	d.panel.Click(t, "#control")
	d.ends(t, d.click(t, "Добавить"), "ok")
	d.wantCount(t, "1")

	d.panel.Click(t, "#control")
	d.host.Close(t)
	again := rig.OpenPanel(t, browser)
	if again.Eval(t, `document.querySelector("#control").checked`) != false {
		t.Error("the switch came back on in a new panel")
	}
	again.Connect(t)
}

func panelStop(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	d.panel.Await(t, `document.querySelector("#stop").hidden`)
	running, queued := d.waitInVain(t), d.click(t, "Добавить")
	d.panel.Click(t, "#stop")
	d.ends(t, running, "stopped")
	d.ends(t, queued, "stopped")
	d.wantCount(t, "0")

	running = d.waitInVain(t)
	d.panel.Press(t, "Escape")
	d.ends(t, running, "stopped")

	running = d.waitInVain(t)
	d.panel.Worker(t).Eval(t, `chrome.commands.onCommand.dispatch("stop")`) // TestRealKeys presses the shortcut itself
	d.ends(t, running, "stopped")
	d.ends(t, d.click(t, "Добавить"), "ok")
	d.panel.Await(t, `document.querySelector("#stop").hidden`)
}

func panelToastAndView(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	// A toast goes away by itself, so its text is noted as it comes.
	d.panel.Eval(t, `new MutationObserver(() => window.toast ||= toasts.textContent)`+
		`.observe(toasts, {childList: true})`)
	d.ends(t, d.click(t, "Добавить"), "ok")
	d.panel.Await(t, `toast === "Агент: клик «Добавить»"`)

	d.panel.Click(t, "#sees summary")
	d.panel.AwaitText(t, "#view", "Нажато: 1")
	d.tab.Eval(t, "count.textContent = 41")
	d.panel.Click(t, "#look")
	d.panel.AwaitText(t, "#view", "Нажато: 41")
}

func panelHandoffCards(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, `<a href="https://online.sberbank.ru/pay?order=7">Оплатить</a>
		<form method="post" action="https://yookassa.ru/checkout"><button>Картой</button></form>
		<a href="http://localhost:{{port}}/admin">Настройки</a>`)
	for _, link := range []struct{ name, site string }{{"Картой", "yookassa.ru"}, {"Настройки", "localhost"}} {
		d.ends(t, d.click(t, link.name), "denied")
		d.panel.AwaitText(t, ".handoff:last-child", link.site)
		d.panel.AwaitText(t, ".handoff:last-child", "повторите нажатие сами")
	}
	if d.panel.Eval(t, `document.querySelector(".handoff button") === null`) != true {
		t.Error("a POST or a local address got an Open button")
	}

	d.ends(t, d.click(t, "Оплатить"), "denied")
	d.panel.AwaitText(t, ".handoff:last-child", "online.sberbank.ru")
	if browser.Web.Requested("online.sberbank.ru") {
		t.Fatal("the bank was asked before the person pressed Open")
	}
	d.panel.Click(t, ".handoff button")
	rig.Eventually(t, "the bank to open for the person", func() bool {
		return browser.Web.Requested("online.sberbank.ru/pay?order=7")
	})
}

func panelShowsPageTextAsText(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, `<p>&lt;b id=planted&gt;жирный&lt;/b&gt;</p>`)
	d.panel.Click(t, "#sees summary")
	d.panel.AwaitText(t, "#view", "<b id=planted>жирный</b>")
	if d.panel.Eval(t, `document.getElementById("planted") === null`) != true {
		t.Error("a page's text became an element of the panel")
	}
}

func panelLanguage(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	d.panel.AwaitText(t, ".switch", "Агент управляет страницей")
	d.panel.Click(t, "#language")
	d.panel.AwaitText(t, ".switch", "The agent controls the page")
	if view := d.host.Tool(t, "page_read", nil).View; !strings.Contains(view, `button "Добавить"`) {
		t.Errorf("the host did not change its language:\n%s", view)
	}
}

func panelWithoutModel(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	d.panel.Chat(t, "Что здесь открыто?")
	d.panel.AwaitText(t, ".failure", "одел")
	d.panel.AwaitText(t, "#remedy", "Настроить модель")
	d.panel.Click(t, "#remedy")
	d.panel.Await(t, `settings.checkVisibility() && !message.checkVisibility()`)
	d.panel.Click(t, "#restart") // or the next scene would inherit this one's host
}

func panelIsClosedToPages(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, counterPage)
	if got := d.tab.Eval(t, "typeof chrome.runtime?.connect"); got != "undefined" {
		t.Errorf("a web page has chrome.runtime.connect: %v", got)
	}
	if d.tab.Eval(t, `fetch("`+rig.ExtensionOrigin+`panel.html").then(() => true, () => false)`) != false {
		t.Error("a web page can load the panel")
	}
	listens := "chrome.runtime.onConnectExternal.hasListeners() || chrome.runtime.onMessageExternal.hasListeners()"
	if d.panel.Worker(t).Eval(t, listens) != false || d.panel.Eval(t, listens) != false {
		t.Error("the extension listens to other extensions")
	}
}

func TestPanelWithoutHost(t *testing.T) {
	t.Parallel()
	browser := rig.Relay{}.Launch(t, rig.NewWeb(t))
	manifest := filepath.Join(browser.Profile, "NativeMessagingHosts", panel.HostName+".json")
	if err := os.Rename(manifest, manifest+".away"); err != nil {
		t.Fatal(err)
	}
	p := rig.OpenPanel(t, browser)
	p.AwaitText(t, "#trouble", "schai-host install")
	shoot(t, p, "no-host")

	// Started as for any other program, the host gives up on a broken settings file.
	dir := t.TempDir()
	write := func(path, content string) {
		t.Helper()
		if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	write(dir+"/mine.toml", "[model\n")
	write(dir+"/host", fmt.Sprintf("#!/bin/sh\nSCHAI_HOST_SETTINGS=%q exec %q serve --relay\n",
		dir+"/mine.toml", rig.Binary(t)))
	write(manifest, fmt.Sprintf(`{"name": %q, "description": "Schai", "type": "stdio", `+
		`"path": %q, "allowed_origins": [%q]}`,
		panel.HostName, dir+"/host", rig.ExtensionOrigin))
	p.Click(t, "#reconnect")
	p.AwaitText(t, "#trouble-cause", "mine.toml")
	shoot(t, p, "broken-settings")

	if err := os.Rename(manifest+".away", manifest); err != nil {
		t.Fatal(err)
	}
	p.Click(t, "#reconnect")
	p.Await(t, "trouble.hidden && settings.checkVisibility()")
}
