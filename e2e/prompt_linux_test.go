package e2e

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/hosttest"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
)

var payPrompt = route.Prompt{
	Lang: "ru", Title: "Агент хочет заплатить", Text: "Нажать «Оплатить» на shop.example.com?",
	Details: []route.Detail{{Label: "Сумма", Value: "54 990 ₽"}, {Label: "Кому", Value: "<img src=x>"}},
	Allow:   "Разрешить", Decline: "Не разрешать",
}

// promptWindow is the host's own window, in the person's hands.
type promptWindow struct{ rig.Target }

func isPromptWindow(target rig.Target) bool { return strings.HasPrefix(target.URL, "data:") }

func awaitPrompt(t *testing.T, browser *rig.Browser) (window promptWindow) {
	t.Helper()
	rig.Eventually(t, "the host's window", func() bool {
		targets := browser.Targets(t)
		i := slices.IndexFunc(targets, isPromptWindow)
		if i >= 0 {
			window.Target = targets[i]
		}
		return i >= 0
	})
	window.Await(t, `document.activeElement?.id === "decline"`)
	return window
}

func awaitNoPrompt(t *testing.T, browser *rig.Browser) {
	t.Helper()
	rig.Eventually(t, "the host's window to close", func() bool {
		return !slices.ContainsFunc(browser.Targets(t), isPromptWindow)
	})
}

// answer gives the input that closes the window, to which the browser may never reply.
func (w promptWindow) answer(method string, params rig.Args) {
	go func() { _ = w.Call(method, params, nil) }()
}

func (w promptWindow) click(t *testing.T, id string) {
	t.Helper()
	w.Await(t, "!"+id+".disabled")
	box := w.Eval(t, id+".getBoundingClientRect().toJSON()").(map[string]any)
	mouse := func(kind string) rig.Args {
		x, y := box["x"].(float64)+9, box["y"].(float64)+9
		return rig.Args{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
	}
	w.Send(t, "Input.dispatchMouseEvent", mouse("mousePressed"), nil)
	w.answer("Input.dispatchMouseEvent", mouse("mouseReleased"))
}

func (w promptWindow) press(key, text string) {
	w.answer("Input.dispatchKeyEvent", rig.Args{"type": "keyDown", "key": key, "text": text})
}

func attachTo(t *testing.T, browser *rig.Browser) *tab.Browser {
	hold := tab.New(tab.Config{Connect: route.Attach(browser.Address, false), Lookup: hosttest.NoLookup})
	t.Cleanup(hold.Close)
	return hold
}

func TestPromptWindow(t *testing.T) {
	t.Parallel()
	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Display: startDisplay(t)})
	shop := browser.Web.Page("<title>Лавка</title>")
	browser.Open(t, shop)
	hold := attachTo(t, browser)

	type action func(t *testing.T, w promptWindow, stop func())
	for _, c := range []struct {
		name    string
		act     action
		allowed bool
		err     error
	}{
		{"Allow", func(t *testing.T, w promptWindow, _ func()) {
			const want = "Агент хочет заплатить|Сумма54 990 ₽Кому<img src=x>|0"
			got := w.Eval(t, `[title.textContent, details.textContent, document.images.length].join("|")`)
			if got != want {
				t.Errorf("the window shows %q", got)
			}
			w.click(t, "allow")
		}, true, nil},
		{"Decline", func(t *testing.T, w promptWindow, _ func()) { w.click(t, "decline") }, false, nil},
		{"Enter", func(_ *testing.T, w promptWindow, _ func()) { w.press("Enter", "\r") }, false, nil},
		{"Escape", func(_ *testing.T, w promptWindow, _ func()) { w.press("Escape", "") }, false, nil},
		{"closed", func(t *testing.T, w promptWindow, _ func()) { w.Close(t) }, false, nil},
		{"a script's click", func(t *testing.T, w promptWindow, _ func()) {
			w.Await(t, "!allow.disabled")
			w.Eval(t, "setTimeout(() => allow.click(), 100)")
		}, false, nil},
		{"no host takes it for the visible tab", func(t *testing.T, w promptWindow, stop func()) {
			w.Activate(t)
			for _, host := range []*tab.Browser{hold, attachTo(t, browser)} {
				if info, _, err := host.Begin(t.Context(), lang.Lang("ru")); err != nil || info.URL != shop {
					t.Errorf("the errand begins in %q: %v", info.URL, err)
				}
			}
			stop()
		}, false, context.Canceled},
	} {
		t.Run(c.name, func(t *testing.T) {
			ctx, stop := context.WithTimeout(t.Context(), rig.Timeout)
			defer stop()
			var allowed bool
			ended := make(chan error, 1)
			go func() {
				var err error
				allowed, err = hold.AskPerson(ctx, payPrompt)
				ended <- err
			}()
			c.act(t, awaitPrompt(t, browser), stop)
			if err := <-ended; allowed != c.allowed || !errors.Is(err, c.err) {
				t.Errorf("got %t, %v", allowed, err)
			}
			awaitNoPrompt(t, browser)
		})
	}
}

func TestHeadlessHasNobodyToAsk(t *testing.T) {
	t.Parallel()
	for _, flags := range [][]string{nil, {"--user-agent=Mozilla/5.0 Chrome/150.0"}} {
		browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Flags: flags})
		ctx, cancel := context.WithTimeout(t.Context(), rig.Timeout)
		if _, err := attachTo(t, browser).AskPerson(ctx, payPrompt); !errors.Is(err, route.ErrNobody) {
			t.Errorf("with %q: %v", flags, err)
		}
		cancel()
	}
}

func TestPromptWindowGoesWithTheHost(t *testing.T) {
	t.Parallel()
	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Display: startDisplay(t)})
	shop := openTill(t, browser)
	cmd := rig.Command(t, "run", "--cdp", browser.Address)
	cmd.Env, cmd.Stdin = append(cmd.Env, rig.Env(t, `when_unattended = "refuse"`)...), strings.NewReader("click Pay\n")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	awaitPrompt(t, browser)
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	awaitNoPrompt(t, browser)
	if browser.Drain(t); shop.paid.Load() != 0 {
		t.Error("it paid")
	}
}

// TestPlainClientIsAskedInAWindow never says consent in hello.
func TestPlainClientIsAskedInAWindow(t *testing.T) {
	t.Parallel()
	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Display: startDisplay(t)})
	for _, c := range []struct {
		answer, code string
		paid         int32
	}{{"allow", "ok", 1}, {"decline", "declined", 0}, {"stop", "stopped", 0}} {
		t.Run(c.answer, func(t *testing.T) {
			browser.Web.Reset()
			shop := openTill(t, browser)
			host := rig.Attach{Settings: rig.Defaults}.Connect(t, browser)
			defer host.Close(t)
			click := host.Send(t, "page_click", rig.Args{"ref": labelIn(host.Tool(t, "page_read", nil).View, "Pay")})
			window := awaitPrompt(t, browser)
			if text := window.Eval(t, "document.body.innerText").(string); !strings.Contains(text, "549") {
				t.Errorf("the question does not name the total: %s", text)
			}
			if shop.paid.Load() != 0 {
				t.Error("it paid before the answer")
			}
			if c.answer == "stop" {
				host.Call(t, "stop", nil)
			} else {
				window.click(t, c.answer)
			}
			reply := host.Reply(t, click)
			awaitNoPrompt(t, browser)
			browser.Drain(t)
			if reply.Code() != c.code || shop.paid.Load() != c.paid {
				t.Errorf("paid %d times, and the reply is %v", shop.paid.Load(), reply)
			}
		})
	}
}
