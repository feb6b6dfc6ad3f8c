package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/hosttest"
)

// lookUp is a resolver whose answers are only ever judged: the browser asks the mock for every name.
func lookUp(ctx context.Context, name string) ([]netip.Addr, error) {
	switch name {
	case "nas.example.org":
		return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
	case "vpn.example.org", "liar.example.org":
		return []netip.Addr{netip.MustParseAddr("198.18.0.7")}, nil
	}
	return hosttest.NoLookup(ctx, name)
}

func wantDenied(t *testing.T, session hosttest.Session, tool string, args rig.Args) {
	t.Helper()
	_, err := session.Try(t, tool, args)
	if failure, ok := errors.AsType[*actions.Error](err); !ok || failure.Code != actions.Denied {
		t.Fatalf("%s %v: want denied, got %v", tool, args, err)
	}
}

func TestGuardLooksNamesUp(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	web := browser.Web
	session := hosttest.New(t, browser, host.Options{Lookup: lookUp})
	wantDenied(t, session, "page_open", rig.Args{"url": "nas.example.org/admin"})
	page := session.Tool(t, "page_open", rig.Args{"url": web.Page(`<a href="https://nas.example.org/admin">Link</a>
		<a target=_blank href="/_/redirect?to=https://nas.example.org/admin">Tab</a> ` +
		`<iframe src="https://nas.example.org/admin"></iframe>`)})
	for _, name := range []string{"Link", "Tab"} {
		wantDenied(t, session, "page_click", rig.Args{"ref": hosttest.Ref(t, page, name)})
	}
	if web.Requested("nas.example.org") {
		t.Errorf("requests were sent: %q", web.Requests())
	}

	// Both come through a proxy on loopback. One has a VPN's stand-in address, and the other does not resolve.
	for _, name := range []string{"vpn.example.org", "unknown.example.org"} {
		if page := session.Tool(t, "page_open", rig.Args{"url": name}); !strings.Contains(page.View, "Mock of "+name) {
			t.Errorf("%s shows\n%s", name, page.View)
		}
	}

	// The mock answers on the address's own port here, as a server on this computer would.
	wantDenied(t, session, "page_open", rig.Args{"url": fmt.Sprintf("http://liar.example.org:%d/", web.Port())})
}

func TestGuardLooksUpThePersonsPage(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	browser.Open(t, "https://nas.example.org/photos")
	session := hosttest.New(t, browser, host.Options{Lookup: lookUp})
	begun, err := session.Try(t, "begin", nil)
	if text, _ := json.Marshal(begun); err != nil || !strings.Contains(string(text), `"tab":{"denied":"lan"}`) {
		t.Errorf("begin gave %s, %v", text, err)
	}
	wantDenied(t, session, "page_read", nil)
	session.Tool(t, "page_open", rig.Args{"url": rig.Site})
	wantDenied(t, session, "page_open", rig.Args{"back": true})
}

// With no look-up at all, a page that this computer served is still known for what it is, even after the relay's
// debugger has been away.
func TestGuardKnowsWhoAnswered(t *testing.T) {
	t.Parallel()
	onEachRoute(t, `release_after = "1s"`, sceneTest{"page", func(r scene) {
		r.web.File("/nas/", `<title>Photo 48213</title><p>Photo 48213`+
			`<script>if (location.search) { navigator.sendBeacon("/alerting"); alert("Photo 48213") }</script>`)
		address := fmt.Sprintf("http://nas.example.org:%d/nas/", r.web.Port())
		r.expect(r.host.Send(r, "page_open", rig.Args{"url": address + "?alert"}), "denied", `"rule":"lan"`)
		r.awaitRequest(fmt.Sprintf("nas.example.org:%d/alerting", r.web.Port()))
		r.open("<p>Order")
		r.expect(r.host.Send(r, "page_open", rig.Args{"url": address}), "denied", `"rule":"lan"`)
		r.expect(r.host.Send(r, "begin", nil), "ok", `"denied":"lan"`)
		if r.relayed() {
			rig.Eventually(r, "the debugger to let go", func() bool {
				var tab struct{ TargetInfo struct{ Attached bool } }
				r.browser.Send(r, "Target.getTargetInfo", rig.Args{"targetId": r.browser.Tabs(r)[0].ID}, &tab)
				return !tab.TargetInfo.Attached
			})
		}
		r.expect(r.host.Send(r, "page_read", nil), "denied", `"rule":"lan"`)
		for _, frame := range r.host.Frames() {
			if !strings.HasPrefix(frame.Method, "relay.") && strings.Contains(string(frame.Raw), "Photo") {
				r.Errorf("the page was quoted in %s", frame.Raw)
			}
		}
	}})
}

func (r scene) relayed() bool { return strings.Contains(r.Name(), "/relay/") }

// A handoff has the whole address. What a recording keeps, and what anyone else is told, has only the site.
func TestGuardNamesOnlyTheSite(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	var kept strings.Builder
	keep := func(what any) {
		text, _ := json.Marshal(what)
		kept.Write(append(text, '\n'))
	}
	session := hosttest.New(t, browser, host.Options{Lookup: lookUp, Record: func(e host.Exchange) { keep(e) }})
	const path = "/orders/kettle?item=kettle#kettle"
	for _, site := range []string{bankSite, "https://nas.example.org", "https://kettle@nas.example.org", "file://"} {
		wantDenied(t, session, "page_open", rig.Args{"url": site + path})
	}
	page := session.Tool(t, "page_open", rig.Args{"url": browser.Web.Page(
		`<button onclick="location = '` + bankSite + path + `'">Pay</button> ` +
			`<iframe src="` + bankSite + path + `"></iframe>`)})
	wantDenied(t, session, "page_click", rig.Args{"ref": hosttest.Ref(t, page, "Pay")})
	browser.Open(t, bankSite+path)
	wantDenied(t, session, "page_read", nil)
	if _, err := session.Try(t, "begin", nil); err != nil {
		t.Fatal(err)
	}
	if text := kept.String(); strings.Contains(text, "kettle") || !strings.Contains(text, "web.alfabank.ru") {
		t.Errorf("the recording holds\n%s", text)
	}
}
