package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/panel"
)

// ExtensionOrigin starts the address of each of the extension's files.
const ExtensionOrigin = "chrome-extension://" + panel.ExtensionID + "/"

// Panel is the extension's open panel, in a browser from [Relay.Launch].
type Panel struct{ Target }

// OpenPanel presses the extension's toolbar button, and waits until the panel shows, in Russian.
func OpenPanel(t testing.TB, b *Browser) Panel {
	t.Helper()
	known := b.Targets(t)
	var list struct{ TargetInfos []Target }
	b.Send(t, "Target.getTargets", Args{"filter": []Args{{"type": "tab"}}}, &list)
	tab, _ := find(list.TargetInfos, func(tab Target) bool { return !strings.HasPrefix(tab.URL, ExtensionOrigin) })

	var p Panel
	opened := func() (open bool) {
		p.Target, open = find(b.Targets(t), func(target Target) bool {
			return target.URL == ExtensionOrigin+"panel.html" &&
				!slices.ContainsFunc(known, func(old Target) bool { return old.ID == target.ID })
		})
		return open
	}
	// A press is lost while a new worker is not listening yet. A second one leaves an open panel open.
	Eventually(t, "the panel to open", func() bool {
		b.Send(t, "Extensions.triggerAction", Args{"id": panel.ExtensionID, "targetId": tab.ID}, nil)
		return within(time.Second, opened)
	})
	p.awaitReady(t)
	if p.Eval(t, "document.documentElement.lang") != "ru" {
		p.Click(t, "#language")
		p.Await(t, `document.documentElement.lang === "ru"`)
	}
	return p
}

// awaitReady waits until the panel has heard from its host, or has given up on one.
func (p Panel) awaitReady(t testing.TB) {
	t.Helper()
	p.Await(t, `!window.reloading && innerWidth > 0 && document.querySelector("#model").textContent`)
}

// Reload loads the panel anew, as Edge does when the tab changes.
func (p Panel) Reload(t testing.TB) {
	t.Helper()
	p.Eval(t, "window.reloading = true")
	p.Send(t, "Page.reload", nil, nil)
	p.awaitReady(t)
}

// ShowChat leaves the settings, which a panel with no model opens by itself.
func (p Panel) ShowChat(t testing.TB) {
	t.Helper()
	if p.Eval(t, `document.querySelector("#settings").hidden`) != true {
		p.Click(t, "#open-settings")
	}
}

func isWorker(target Target) bool {
	return target.Type == "service_worker" && strings.HasPrefix(target.URL, ExtensionOrigin)
}

func find(targets []Target, fits func(Target) bool) (Target, bool) {
	if i := slices.IndexFunc(targets, fits); i >= 0 {
		return targets[i], true
	}
	return Target{}, false
}

// Click presses the mouse on the element that the CSS selector names, once there is one.
func (p Panel) Click(t testing.TB, selector string) {
	t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Await(t, element+".checkVisibility()")
	script := element + `.scrollIntoView({block: "nearest"}), ` + element + `.getBoundingClientRect().toJSON()`
	at, _ := p.Eval(t, script).(Args)
	left, _ := at["left"].(float64)
	top, _ := at["top"].(float64)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		p.Send(t, "Input.dispatchMouseEvent", Args{
			"type": kind, "x": left + 10, "y": top + 10, "button": "left", "clickCount": 1,
		}, nil)
	}
}

// Chat types a message into the chat and presses Enter.
func (p Panel) Chat(t testing.TB, message string) {
	t.Helper()
	p.Click(t, "#message")
	p.Send(t, "Input.insertText", Args{"text": message}, nil)
	p.Press(t, "Enter")
}

// Press presses Enter, Escape, Tab or " ".
func (p Panel) Press(t testing.TB, key string) {
	t.Helper()
	code := map[string]int{"Enter": 13, "Escape": 27, "Tab": 9, " ": 32}[key]
	text := map[string]string{"Enter": "\r", " ": " "}[key]
	p.Send(t, "Input.dispatchKeyEvent", Args{
		"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text,
	}, nil)
	p.Send(t, "Input.dispatchKeyEvent", Args{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code}, nil)
}

// TabTo presses Tab or Shift+Tab until the element that the CSS selector names has the focus.
func (p Panel) TabTo(t testing.TB, selector string) {
	t.Helper()
	const shift, most = 8, 40
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Await(t, element+".checkVisibility()")
	for range most {
		key := Args{"type": "rawKeyDown", "key": "Tab", "windowsVirtualKeyCode": 9}
		whereabouts := "document.activeElement === " + element + ` ? "here" : ` +
			`document.activeElement.compareDocumentPosition(` + element + `) & 2 ? "back" : "on"`
		switch p.Eval(t, whereabouts) {
		case "here":
			return
		case "back":
			key["modifiers"] = shift
		}
		p.Send(t, "Input.dispatchKeyEvent", key, nil)
	}
	t.Fatalf("Tab does not reach %s", selector)
}

// AwaitText waits until a visible element that the CSS selector names holds the text.
func (p Panel) AwaitText(t testing.TB, selector, text string) {
	t.Helper()
	p.Await(t, fmt.Sprintf(
		"[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))",
		selector, text))
}

// Worker returns the extension's service worker.
func (p Panel) Worker(t testing.TB) Target {
	t.Helper()
	return workerOf(t, p.browser)
}

func workerOf(t testing.TB, b *Browser) (worker Target) {
	t.Helper()
	Eventually(t, "the worker to run", func() (runs bool) {
		worker, runs = find(b.Targets(t), isWorker)
		return runs
	})
	return worker
}

// StopWorker ends the extension's service worker without warning, as the browser may at any time.
func (p Panel) StopWorker(t testing.TB) {
	t.Helper()
	p.browser.Send(t, "Target.closeTarget", Args{"targetId": p.Worker(t).ID}, nil)
}

// KillHost kills the host that this panel's browser started.
func (p Panel) KillHost(t testing.TB) {
	t.Helper()
	hosts := hostsOf(p.browser)
	if len(hosts) != 1 {
		t.Fatalf("the browser has %d hosts, want 1", len(hosts))
	}
	process, err := os.FindProcess(hosts[0])
	if err == nil {
		err = process.Kill()
	}
	if err != nil {
		t.Fatal(err)
	}
}

// hostsOf lists the running native-messaging hosts that are children of the browser. It needs Linux's /proc.
func hostsOf(b *Browser) (pids []int) {
	var info struct {
		ProcessInfo []struct {
			Type string
			ID   int
		}
	}
	if b.Person.Call("", "SystemInfo.getProcessInfo", nil, &info) != nil {
		return nil // a browser that has exited has no children
	}
	var parent string
	for _, process := range info.ProcessInfo {
		if process.Type == "browser" {
			parent = fmt.Sprintf("\nPPid:\t%d\n", process.ID)
		}
	}
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		if status, _ := os.ReadFile(folder + "/status"); parent == "" || !strings.Contains(string(status), parent) {
			continue
		}
		if command, _ := os.ReadFile(folder + "/cmdline"); strings.Contains(string(command), ExtensionOrigin) {
			pid, _ := strconv.Atoi(filepath.Base(folder))
			pids = append(pids, pid)
		}
	}
	return pids
}
