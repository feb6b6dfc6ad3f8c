package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

const bankSite = "https://web.alfabank.ru"

// scene is one test's browser, and a host that is connected to it.
type scene struct {
	*testing.T
	host    *rig.Client
	browser *rig.Browser
	web     *rig.Web
}

type sceneTest struct {
	name string
	run  func(scene)
}

// onEachRoute runs the tests side by side, on attach and on the relay. settings is as in [rig.Attach].
func onEachRoute(t *testing.T, settings string, tests ...sceneTest) {
	routes := map[string]rig.Route{"attach": rig.Attach{Settings: settings}, "relay": rig.Relay{Settings: settings}}
	for name, route := range routes {
		for _, test := range tests {
			t.Run(name+"/"+test.name, func(t *testing.T) {
				t.Parallel()
				browser := rig.Borrow(t, route)
				test.run(scene{t, route.Connect(t, browser), browser, browser.Web})
			})
		}
	}
}

// local is an address on this computer, which the mock answers like any other.
func (r scene) local(path string) string {
	return fmt.Sprintf("http://localhost:%d%s", r.web.Port(), path)
}

func (r scene) open(html string) rig.Page {
	r.Helper()
	return r.host.Tool(r, "page_open", rig.Args{"url": r.web.Page(html)})
}

func (r scene) startClick(page rig.Page, name string) int {
	r.Helper()
	return r.host.Send(r, "page_click", rig.Args{"ref": page.Ref(r, name)})
}

// expect fails unless the reply has that code, and holds the text.
func (r scene) expect(id int, code, text string) {
	r.Helper()
	if reply := r.host.Reply(r, id); reply.Code() != code || !strings.Contains(string(reply.Raw), text) {
		r.Fatalf("want %s with %q, got %s", code, text, reply.Raw)
	}
}

func (r scene) awaitRequest(prefix string) {
	r.Helper()
	rig.Eventually(r, "a request to "+prefix, func() bool { return r.web.Requested(prefix) })
}

// neverRequested looks when the test is over and the host has let go, which frees a request that was only held back.
func (r scene) neverRequested(prefix string) {
	r.Cleanup(func() {
		r.browser.Drain(r)
		r.host.Close(r)
		if r.browser.Drain(r); r.web.Requested(prefix) {
			r.Errorf("a request reached %s: %q", prefix, r.web.Requests())
		}
	})
}

// gate serves /gate, which answers only once let has been called: with a redirect, if it has ?to=.
func (r scene) gate() (let func()) {
	opened := make(chan struct{})
	r.web.Handle("/gate", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		select {
		case <-opened:
		case <-request.Context().Done():
		}
		if to := request.URL.Query().Get("to"); to != "" {
			http.Redirect(w, request, to, http.StatusFound)
		}
	}))
	return sync.OnceFunc(func() { close(opened) })
}

func (r scene) awaitGate() { r.awaitRequest("shop.example.com/gate") }

func TestGuardOfAgent(t *testing.T) {
	t.Parallel()
	onEachRoute(t, "closed = ['mail.example.org']\nallow_origins = ['http://dev.localhost:{{port}}']",
		sceneTest{"stop in a redirect", stopInRedirect},
		sceneTest{"stop in a new tab's redirect", stopInNewTab},
		sceneTest{"several tabs at once", severalTabsAtOnce},
		sceneTest{"closed by the person", closedByPerson},
		sceneTest{"opened origin", openedOrigin},
	)
}

func stopInRedirect(r scene) {
	let := r.gate()
	r.open("<title>Order</title>")
	id := r.host.Send(r, "page_open", rig.Args{"url": rig.Site + "/gate?to=" + bankSite})
	r.awaitGate()
	r.host.Call(r, "stop", nil)
	r.expect(id, "stopped", "")
	r.expect(r.host.Send(r, "page_read", nil), "ok", "Order")
	let()
	r.neverRequested("web.alfabank.ru")
}

func stopInNewTab(r scene) {
	let := r.gate()
	id := r.startClick(r.open(`<a target=_blank href="/gate?to=`+bankSite+`">Pay</a>`), "Pay")
	r.awaitGate()
	r.host.Call(r, "stop", nil)
	r.expect(id, "stopped", "")
	let()
	r.neverRequested("web.alfabank.ru")
}

// The popup blocker allows one window for each press, so a double click opens two.
func severalTabsAtOnce(r scene) {
	page := r.open(`<title>Order</title><button onmousedown="window.open('` + r.local("/admin") + `'); ` +
		`window.open('` + bankSite + `')">Pay</button>`)
	r.expect(r.host.Send(r, "page_click", rig.Args{"ref": page.Ref(r, "Pay"), "double": true}), "denied", "")
	rig.Eventually(r, "the new tabs to close", func() bool { return len(r.browser.Tabs(r)) == 1 })
	r.neverRequested("localhost")
	r.neverRequested("web.alfabank.ru")
	r.expect(r.host.Send(r, "page_read", nil), "ok", "Order")
}

func closedByPerson(r scene) {
	page := r.open(`<a href="/_/redirect?to=https://mail.example.org/inbox">Inbox</a> ` +
		`<iframe src="https://mail.example.org/frame"></iframe>`)
	if strings.Contains(page.View, "Mock of") || !strings.Contains(strings.Join(page.Notes, ""), "mail.example.org") ||
		!r.web.Requested("mail.example.org/frame") {
		r.Errorf("the frame must load, and be left out with a note:\n%s", page.View)
	}
	r.expect(r.startClick(page, "Inbox"), "denied", `"rule":"user"`)
	r.neverRequested("mail.example.org/inbox")
}

func openedOrigin(r scene) {
	r.web.File("/dev/", `<a href="/next">Next</a> <a href="/_/redirect?to=`+r.local("/admin")+`">Admin</a>`)
	page := r.host.Tool(r, "page_open", rig.Args{"url": fmt.Sprintf("http://dev.localhost:%d/dev/", r.web.Port())})
	r.expect(r.startClick(page, "Admin"), "denied", `"rule":"lan"`)
	r.expect(r.startClick(page, "Next"), "ok", "Mock of dev.localhost")
	r.neverRequested("localhost")
}

// TestGuardOnAttach holds what only a connection to the whole browser can stop.
func TestGuardOnAttach(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	dev := fmt.Sprintf("http://dev.localhost:%d", browser.Web.Port())
	browser.Web.File("/worker.js", `onfetch = event => event.respondWith(fetch("/served"))`)
	browser.Open(t, bankSite)
	browser.Eval(t, `navigator.serviceWorker.register("/worker.js", {scope: "/app/"}).then(() => true)`)
	browser.Await(t, `navigator.serviceWorker.getRegistration("/app/").then(r => r.active.state === "activated")`)
	host := rig.Start(t, rig.Command(t, "serve", "--cdp", browser.Address, "--allow-origin", dev))
	r := scene{t, host, browser, browser.Web}
	r.expect(r.host.Send(t, "page_open", rig.Args{"url": dev}), "ok", "Mock of dev.localhost")

	page := r.open(`<button onclick="window.open('` + bankSite + `/app/pay')">Pay</button>`)
	r.expect(r.startClick(page, "Pay"), "denied", `"rule":"bank"`)
	r.neverRequested("web.alfabank.ru/served")

	page = r.open(`<button onclick="setTimeout(() => window.open('` + r.local("/admin") + `'), 2500)">Later</button>`)
	r.host.Reply(t, r.startClick(page, "Later"))
	r.host.Await(t, "the late tab's handoff", func(f rig.Frame) bool {
		return f.Method == "handoff" && strings.Contains(string(f.Params), "/admin")
	})
	r.neverRequested("localhost")
}
