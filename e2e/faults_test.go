package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/hosttest"
)

func TestFaultMalformedFrames(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page("<p>Живой"))
	client := rig.Attach{}.Connect(t, browser)
	malformed := []string{
		"", "{", "[]", `"x"`, `{"id":{},"method":"stop"}`, "\xff\xfe",
		`{"method":"relay.result","params":{"id":"x",,}}`,
	}
	for _, frame := range malformed {
		client.Write(t, []byte(frame))
	}
	client.Write(t, []byte(`{"method":"relay.event"}`))
	reply := client.Call(t, "page_type", rig.Args{"ref": "e1", "text": strings.Repeat("x", 65<<20)})
	if reply.Code() != "too_large" {
		t.Errorf("an oversized frame got %s", reply.Raw)
	}
	refused := slices.DeleteFunc(client.Frames(), func(f rig.Frame) bool {
		return string(f.ID) != "null" || f.Code() != "bad_request"
	})
	page := client.Tool(t, "page_read", nil)
	if len(refused) != len(malformed) || !strings.Contains(page.View, "Живой") {
		t.Errorf("%d frames were refused, and then came\n%s", len(refused), page.View)
	}
}

func TestFaultFrameCutShort(t *testing.T) {
	t.Parallel()
	cmd := rig.Command(t, "serve", "--relay")
	cmd.Stdin = bytes.NewReader(append(binary.NativeEndian.AppendUint32(nil, 100), `{"id":1,`...))
	out, err := cmd.Output()
	if err != nil || !bytes.Contains(out, []byte(`{"id":null,"error":{"code":"bad_request"`)) {
		t.Errorf("ended with %v after %q", err, out)
	}
}

func TestFaultNobodyReads(t *testing.T) {
	t.Parallel()
	const hello = `{"id":1,"method":"hello"}`
	cmd := rig.Command(t, "serve", "--relay")
	frame := append(binary.NativeEndian.AppendUint32(nil, uint32(len(hello))), hello...)
	cmd.Stdin = bytes.NewReader(bytes.Repeat(frame, 500))
	if _, err := cmd.StdoutPipe(); err != nil { // and far more than a pipe holds goes into it
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(rig.Timeout, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err != nil {
		t.Errorf("the host ended with %v", err)
	}
}

// loseTabMidCall lets a fault strike while one call runs and another is queued. Both must get no_tab.
func loseTabMidCall(t *testing.T, client *rig.Client, web *rig.Web, strike func()) {
	t.Helper()
	page := client.Tool(t, "page_open", rig.Args{"url": web.Page(`<button onclick="fetch('/_/hang')">Ждать</button>`)})
	ids := []int{
		client.Send(t, "page_click", rig.Args{"ref": page.Ref(t, "Ждать")}),
		client.Send(t, "page_wait", rig.Args{"text": "никогда", "timeout_ms": 30000}),
	}
	rig.Eventually(t, "the click", func() bool { return web.Requested("shop.example.com/_/hang") })
	strike()
	client.Reply(t, ids[0]) // on a slow machine it gives up settling before the fault
	if reply := client.Reply(t, ids[1]); reply.Code() != "no_tab" {
		t.Errorf("the queued call got %s", reply.Raw)
	}
}

// TestFaultsOnEachRoute holds the faults that reach the host in a different way on each route.
func TestFaultsOnEachRoute(t *testing.T) {
	t.Parallel()
	for name, route := range map[string]rig.Route{"attach": rig.Attach{}, "relay": rig.Relay{}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(name string, test func(*testing.T, *rig.Browser, *rig.Client)) {
				t.Run(name, func(t *testing.T) {
					browser := rig.Borrow(t, route)
					test(t, browser, route.Connect(t, browser))
				})
			}
			run("closed tab", tabIsLost(func(t *testing.T, tab rig.Target) { tab.Close(t) }))
			run("crashed tab", tabIsLost(func(t *testing.T, tab rig.Target) {
				tab.Send(t, "Page.navigate", rig.Args{"url": "chrome://kill"}, nil)
			}))
			run("stop at any moment", stopAtAnyMoment)
		})
	}
}

func tabIsLost(strike func(*testing.T, rig.Target)) func(*testing.T, *rig.Browser, *rig.Client) {
	return func(t *testing.T, browser *rig.Browser, client *rig.Client) {
		tab := browser.Tabs(t)[0]
		client.Call(t, "begin", nil)
		mail := browser.NewTab(t, strings.Replace(browser.Web.Page("<p>Почта"), rig.Site, rig.OtherSite, 1))
		tab.Activate(t)
		loseTabMidCall(t, client, browser.Web, func() { strike(t, tab) })

		mail.Activate(t)
		client.Call(t, "begin", nil)
		if page := client.Tool(t, "page_read", nil); !strings.Contains(page.View, "Почта") {
			t.Errorf("a new errand saw\n%s", page.View)
		}
	}
}

func TestFaultAttachedBrowserEnds(t *testing.T) {
	t.Parallel()
	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{})
	client := rig.Attach{}.Connect(t, browser)
	loseTabMidCall(t, client, browser.Web, browser.Close)
	if reply := client.Call(t, "hello", nil); reply.Code() != "ok" {
		t.Errorf("afterwards hello got %s", reply.Raw)
	}
}

// In stopAtAnyMoment, Stop or the switch comes after a seeded part of the call's own length, so
// that it falls on every stage on a fast machine and a slow one.
func stopAtAnyMoment(t *testing.T, browser *rig.Browser, client *rig.Client) {
	browser.Open(t, browser.Web.Page(`<label>Имя <input></label> <label><input type=checkbox> Согласен</label> `+
		`<button>Кнопка</button>
		<script>
		const held = new Set()
		addEventListener('keydown', e => held.add(e.code), true)
		addEventListener('keyup', e => held.delete(e.code), true)
		addEventListener('mousedown', () => held.add('mouse'), true)
		addEventListener('mouseup', () => held.delete('mouse'), true)
		</script>`))
	page := client.Tool(t, "page_read", nil)
	field := page.Ref(t, "Имя")
	random := rand.New(rand.NewPCG(5, 6))
	cut := 0
	for _, call := range []struct {
		tool string
		args rig.Args
	}{
		{"page_click", rig.Args{"ref": page.Ref(t, "Кнопка"), "double": true}},
		{"page_type", rig.Args{"ref": field, "text": "Anna Karenina, Анна Каренина", "key": "Shift+Tab"}},
		{"page_fill", rig.Args{"fields": []rig.Args{
			{"ref": field, "value": "Lev"}, {"ref": page.Ref(t, "Согласен"), "value": true},
		}}},
	} {
		started := time.Now()
		client.Tool(t, call.tool, call.args)
		length := time.Since(started)
		for round := range 12 {
			id := client.Send(t, call.tool, call.args)
			time.Sleep(time.Duration(random.Float64() * random.Float64() * float64(length)))
			want := "stopped"
			if round%3 == 0 {
				want = "control_off"
				client.Call(t, "control", rig.Args{"enabled": false})
				client.Call(t, "control", rig.Args{"enabled": true})
			} else {
				client.Call(t, "stop", nil)
			}
			if reply := client.Reply(t, id); reply.Code() == want {
				cut++
			} else if reply.Code() != "ok" {
				t.Fatalf("%s, round %d: %s", call.tool, round, reply.Raw)
			}
			client.Tool(t, "page_read", nil)
			browser.Await(t, "held.size === 0")
		}
	}
	replies := map[string]int{}
	for _, frame := range client.Frames() {
		if replies[string(frame.ID)]++; frame.Method == "" && replies[string(frame.ID)] > 1 {
			t.Errorf("a second reply: %s", frame.Raw)
		}
	}
	if cut == 0 {
		t.Error("no call was cut short")
	}
}

func TestFaultsLeakNoGoroutine(t *testing.T) {
	browser := rig.Shared(t)
	framed := browser.Web.Page(fmt.Sprintf(
		`<iframe src="%s/frame"></iframe><a href="/second" target=_blank>Вкладка</a>`,
		rig.OtherSite))
	before := goleak.IgnoreCurrent()

	session := hosttest.New(t, browser, host.Options{})
	page := session.Tool(t, "page_open", rig.Args{"url": framed})
	session.Tool(t, "page_click", rig.Args{"ref": hosttest.Ref(t, page, "Вкладка")})
	browser.Tab(t, rig.Site+"/second").Close(t)
	_, _ = session.Try(t, "page_read", nil) // either tab's answer will do

	const hang = `{"id":1,"method":"page_open","params":{"url":"` + rig.Site + `/_/hang"}}`
	in, stdin := io.Pipe()
	served := make(chan error)
	go func() { served <- session.Serve(in, io.Discard) }()
	_, _ = stdin.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(hang))), hang...))
	rig.Eventually(t, "the load", func() bool { return browser.Web.Requested("shop.example.com/_/hang") })
	_ = stdin.Close()
	if err := <-served; err != nil {
		t.Error(err)
	}

	// The mock web's goroutines, which serve the browser's connections, are not the host's.
	var leaked error
	defer func() {
		if t.Failed() {
			t.Log(leaked)
		}
	}()
	rig.Eventually(t, "the host's goroutines to end", func() bool {
		leaked = goleak.Find(before, goleak.IgnoreAnyFunction("net/http.(*conn).serve"),
			goleak.IgnoreAnyFunction("net/http.(*connReader).backgroundRead"))
		return leaked == nil
	})
}

func TestFaultInputIsRefused(t *testing.T) {
	t.Parallel()
	browser := rig.Relay{}.Launch(t, rig.NewWeb(t))
	panel := rig.OpenPanel(t, browser)
	client := panel.Connect(t)
	page := client.Tool(t, "page_open", rig.Args{"url": browser.Web.Page(
		`<form onsubmit="window.sent = true; return false"><label>Имя <input></label> ` +
			`<button>Отправить</button></form>`)})
	panel.Worker(t).Eval(t, `{
		const send = chrome.debugger.sendCommand;
		chrome.debugger.sendCommand = (to, method, params) => send(to, method, params?.button ? {} : params);
	}`)
	reply := client.Call(t, "page_fill", rig.Args{
		"fields": []rig.Args{{"ref": page.Ref(t, "Имя"), "value": "Анна"}}, "submit": page.Ref(t, "Отправить"),
	})
	if reply.Code() != "not_actionable" || !strings.Contains(reply.Message(), "не принял ввод") ||
		browser.Eval(t, "window.sent") != nil {
		t.Errorf("got %s", reply.Raw)
	}
}
