package e2e

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/rig"
)

// TestGuardSparesPerson holds what the guard must leave alone.
func TestGuardSparesPerson(t *testing.T) {
	t.Parallel()
	onEachRoute(t, "",
		sceneTest{"other tabs during an action", otherTabsDuringAction},
		sceneTest{"the tab of an earlier errand", earlierErrandsTab},
		sceneTest{"their router after an action", routerAfterAction},
		sceneTest{"dialog between calls", dialogBetweenCalls},
		sceneTest{"dialog before attaching", dialogBeforeAttaching},
		sceneTest{"bank that asks to stay", bankAsksToStay},
		sceneTest{"labels stay in their tab", labelsStayInTab},
		sceneTest{"tab closed unheard", tabClosedUnheard},
	)
}

func awaitSite(r scene, tab rig.Target, host string) {
	r.Helper()
	tab.Await(r, fmt.Sprintf("document.body.textContent.includes(%q)", "Mock of "+host))
}

// goTo enters an address as the person would, without waiting for the page.
func goTo(r scene, tab rig.Target, address string) {
	r.Helper()
	tab.Send(r, "Page.navigate", rig.Args{"url": address}, nil)
}

func otherTabsDuringAction(r scene) {
	agents := r.browser.Tabs(r)[0]
	theirs := r.browser.NewTab(r, rig.OtherSite)
	agents.Activate(r)
	let := r.gate()
	id := r.startClick(r.open(`<a href="/gate?to=/done">Go</a>`), "Go")
	r.awaitGate()

	theirs.Eval(r, "location = '"+bankSite+"'")
	awaitSite(r, theirs, "web.alfabank.ru")
	fresh := rig.Target{}
	r.browser.Send(r, "Target.createTarget", rig.Args{"url": r.local("/router"), "background": true}, &fresh)
	r.awaitRequest("localhost")
	let()
	r.expect(id, "ok", "/done")
	awaitSite(r, r.browser.Tab(r, r.local("/router")), "localhost")
}

func earlierErrandsTab(r scene) {
	first := r.browser.Tabs(r)[0]
	r.open("<p>First")
	r.browser.NewTab(r, r.web.Page(`<a href="/gate?to=/done">Go</a>`))
	r.host.Call(r, "begin", nil)
	let := r.gate()
	id := r.startClick(r.host.Tool(r, "page_read", nil), "Go")
	r.awaitGate()
	first.Eval(r, "location = '"+bankSite+"'")
	awaitSite(r, first, "web.alfabank.ru")
	let()
	r.expect(id, "ok", "/done")
}

// The person follows a handoff, and the router's own frames and redirects work.
func routerAfterAction(r scene) {
	r.web.File("/router/", `<iframe src="/menu" onload="location = '/login'"></iframe>`)
	page := r.open(`<button onclick="location = '` + r.local("/router/") + `'">Set up</button>`)
	r.expect(r.startClick(page, "Set up"), "denied", `"rule":"lan"`)
	tab := r.browser.Tabs(r)[0]
	goTo(r, tab, r.local("/router/"))
	tab.Await(r, "location.pathname === '/login'")
	r.awaitRequest(strings.TrimPrefix(r.local("/menu"), "http://"))
	r.expect(r.host.Send(r, "page_read", nil), "denied", `"rule":"lan"`)
}

const question = `window.answer = confirm("Delete it?")`

func dialogBetweenCalls(r scene) {
	page := r.open("<button>Next</button>")
	r.browser.Tabs(r)[0].Provoke(r, question)
	r.expect(r.host.Send(r, "page_click", rig.Args{"ref": page.Ref(r, "Next"), "confirm": true}), "ok", "Delete it?")
	r.browser.Await(r, "window.answer === false")
}

func dialogBeforeAttaching(r scene) {
	r.browser.Open(r, r.web.Page("<p>Order"))
	r.browser.Tabs(r)[0].Provoke(r, question)
	r.expect(r.host.Send(r, "page_read", nil), "timeout", "диалог")
	r.expect(r.host.Send(r, "page_open", rig.Args{"url": rig.OtherSite}), "ok", "Mock of")
}

func bankAsksToStay(r scene) {
	r.web.File("/form/", `<script>onbeforeunload = event => event.preventDefault()</script>`)
	tab := r.browser.Tabs(r)[0]
	tab.Open(r, bankSite+"/form/")
	tab.Send(r, "Runtime.evaluate", rig.Args{"expression": "0", "userGesture": true}, nil)
	r.expect(r.host.Send(r, "page_open", rig.Args{"url": rig.Site}), "load_failed", "confirm")
	r.expect(r.host.Send(r, "page_open", rig.Args{"url": rig.Site, "confirm": true}), "ok", "Mock of shop")
}

func labelsStayInTab(r scene) {
	address := r.web.Page(`<button onclick="window.sold = true">Buy</button>`)
	tabs := []rig.Target{
		r.browser.NewTab(r, address+"?0"), r.browser.NewTab(r, address+"?1"), r.browser.NewTab(r, address+"?2"),
	}
	tabs[1].Activate(r)
	r.expect(r.host.Send(r, "begin", nil), "ok", "?1")
	page := r.host.Tool(r, "page_read", nil)
	tabs[0].Activate(r)
	r.expect(r.host.Send(r, "begin", nil), "ok", "?0")
	r.host.Tool(r, "page_read", nil)
	r.expect(r.startClick(page, "Buy"), "stale_ref", "")
	for _, tab := range tabs {
		if tab.Eval(r, "window.sold") != nil {
			r.Errorf("the label acted in %s", tab.URL)
		}
	}
}

func tabClosedUnheard(r scene) {
	r.browser.Open(r, r.web.Page("<p>Mail"))
	tab := r.browser.NewTab(r, rig.OtherSite)
	r.expect(r.host.Send(r, "begin", nil), "ok", rig.OtherSite)
	tab.Close(r)
	r.expect(r.host.Send(r, "page_read", nil), "no_tab", "")
}

// A host that is killed while it holds new tabs and pauses requests leaves neither in force.
func TestGuardEndsWithHost(t *testing.T) {
	t.Parallel()
	check := func(r scene, kill func()) {
		r.gate()
		tab := r.browser.Tabs(r)[0]
		r.startClick(r.open(`<a href="/gate">Go</a>`), "Go")
		r.awaitGate()
		kill()
		goTo(r, tab, bankSite)
		awaitSite(r, tab, "web.alfabank.ru")
		awaitSite(r, r.browser.NewTab(r, r.local("/router")), "localhost")
	}
	t.Run("attach", func(t *testing.T) {
		browser := rig.Shared(t)
		cmd := rig.Command(t, "serve", "--cdp", browser.Address)
		client := rig.NewClient(t, startMortal(t, cmd))
		check(scene{t, client, browser, browser.Web}, func() { _ = cmd.Process.Kill() })
	})
	t.Run("relay", func(t *testing.T) {
		browser := rig.Relay{}.Launch(t, rig.NewWeb(t))
		panel := rig.OpenPanel(t, browser)
		check(scene{t, panel.Connect(t), browser, browser.Web}, func() {
			panel.KillHost(t)
			panel.Await(t, debuggerGone) // until then the extension fails whatever is paused, as it must
		})
	})
}

// mortal is a link to a host that the test will kill, and that therefore need not end well.
type mortal struct {
	cmd *exec.Cmd
	in  io.Writer
	out io.Reader
}

func startMortal(t *testing.T, cmd *exec.Cmd) mortal {
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	return mortal{cmd, in, out}
}

func (m mortal) Send(message []byte) error {
	_, err := m.in.Write(frames.Wrap(message))
	return err
}

func (m mortal) Receive() ([]byte, error) { return frames.Read(m.out) }

func (m mortal) Close() error {
	_ = m.cmd.Process.Kill()
	_ = m.cmd.Wait()
	return nil
}

func (mortal) Log() string { return "" }
