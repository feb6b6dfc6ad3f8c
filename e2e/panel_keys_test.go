package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// startDisplay runs an X server for as long as the test.
func startDisplay(t *testing.T) string {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1700x1000x24")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return ":" + strings.TrimSpace(number)
}

func xdotoolOn(t *testing.T, display string) func(args ...string) {
	return func(args ...string) {
		t.Helper()
		cmd := exec.Command("xdotool", args...)
		cmd.Env = append(os.Environ(), "DISPLAY="+display)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("xdotool %v: %v\n%s", args, err, out)
		}
	}
}

// TestRealKeys needs a real window: a headless browser has no keyboard to lose, and no shortcuts.
func TestRealKeys(t *testing.T) {
	t.Parallel()
	if !everything {
		t.Skip("it takes long: set RIG_ALL=1")
	}
	display := startDisplay(t)
	u := newChatter(t, rig.Relay{Display: display})
	xdotool := xdotoolOn(t, display)
	const notesKeys = `<script>keys = ""; addEventListener("keydown", event => keys += event.key)</script>`
	next := u.browser.Web.Page(counterPage + notesKeys)
	u.tab.Open(t, u.browser.Web.Page(counterPage+notesKeys+`<a target="_blank" href="`+next+`">Дальше</a>`))
	xdotool("search", "--onlyvisible", "--class", "chrom", "windowmove", "0", "0", "windowfocus")
	intoPage := func(tab rig.Target) {
		xdotool("mousemove", "500", "600", "click", "1")
		u.panel.Await(t, "!document.hasFocus()")
		tab.Await(t, "document.hasFocus()")
	}
	intoPage(u.tab)
	xdotool("mousemove", "1500", "400", "click", "1")
	u.panel.Await(t, "document.hasFocus()")

	// types checks that keys go to the panel once the agent has got to a gate.
	types := func(at gate, tab rig.Target, count string) {
		t.Helper()
		at.await(t)
		xdotool("type", "a b c")
		u.panel.Await(t, `message.value === "a b c"`)
		u.panel.Eval(t, `message.value = ""`)
		if got := tab.Eval(t, "count.textContent + keys"); got != count {
			t.Errorf("the page's count and keys are %q, want %q", got, count)
		}
	}
	clicked, opened, clickedThere := newGate(), newGate(), newGate()
	u.script(modelClicks("Добавить"), clicked.before(modelClicks("Дальше")), opened.before(modelClicks("Добавить")),
		clickedThere.before(model.Always(model.Hang)))
	u.say(t, "Нажимай")
	types(clicked, u.tab, "1")
	close(clicked.open)
	opened.await(t)
	second := u.browser.Tab(t, next)
	types(opened, second, "0")
	close(opened.open)
	types(clickedThere, second, "1")
	xdotool("key", "Escape")
	u.panel.AwaitText(t, ".note:last-child", "остановлен")

	// Keys that the person gives to the page stay there, and the shortcut works from there.
	inPage, after := newGate(), newGate()
	u.script(inPage.before(modelClicks("Добавить")), after.before(model.Always(model.Hang)))
	u.say(t, "Ещё раз")
	inPage.await(t)
	intoPage(second)
	close(inPage.open)
	after.await(t)
	intoPage(second)
	xdotool("type", "x")
	second.Await(t, `keys === "x"`)
	xdotool("key", "alt+shift+q")
	u.panel.AwaitText(t, ".note:last-child", "остановлен")
}

func TestRealKeysDuringClicks(t *testing.T) {
	t.Parallel()
	if !everything {
		t.Skip("it takes long: set RIG_ALL=1")
	}
	display := startDisplay(t)
	u, xdotool := newChatter(t, rig.Relay{Display: display}), xdotoolOn(t, display)
	u.tab.Open(t, u.browser.Web.Page(counterPage+
		`<textarea id=own style="position: fixed; left: 0; top: 300px; width: 100%; height: 100%"></textarea>`))
	xdotool("search", "--onlyvisible", "--class", "chrom", "windowmove", "0", "0", "windowfocus")
	inPage, inBar, last := newGate(), newGate(), newGate()
	u.script(inPage.before(modelClicks("Добавить")), inBar.before(modelClicks("Добавить")),
		last.before(model.Always(model.Hang)))
	u.say(t, "Нажимай")

	inPage.await(t)
	xdotool("mousemove", "500", "700", "click", "1")
	u.panel.Await(t, "!document.hasFocus()")
	xdotool("type", "a b")
	close(inPage.open)
	xdotool("type", "--delay", "100", " c d e f")
	inBar.await(t)
	xdotool("type", " g h")
	u.tab.Await(t, `own.value === "a b c d e f g h"`)

	xdotool("key", "ctrl+l")
	xdotool("type", "a b")
	close(inBar.open)
	last.await(t)
	xdotool("type", " c d")
	xdotool("mousemove", "500", "700", "click", "1")
	xdotool("type", "!")
	u.tab.Await(t, `own.value.endsWith("!")`)
	if count := u.tab.Eval(t, "count.textContent"); count != "2" {
		t.Errorf("two clicks pressed the button %v times", count)
	}
}
