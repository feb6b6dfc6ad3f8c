package rig_test

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func TestTheMockAnswersForEverySite(t *testing.T) {
	browser := rig.Shared(t)
	web := browser.Web
	web.File("/own/", "Порт {{port}}")
	web.Handle("api.example.com/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "handled ", r.URL.Path)
	}))
	own := fmt.Sprintf("127.0.0.1:%d", web.Port())
	for address, want := range map[string]string{
		"https://any.example.org/x":                         "Mock of any.example.org",
		"http://" + own + "/admin":                          "Mock of " + own,
		rig.OtherSite + "/own/":                             fmt.Sprint("Порт ", web.Port()),
		"https://api.example.com/v1":                        "handled /v1",
		rig.Site + "/_/status/503":                          "Status 503",
		rig.Site + "/_/delay/20":                            "ok",
		rig.Site + "/_/echo?b=%3Ci%3E&empty=&a=Анна+К":      "b=<i>\n\na=Анна К",
		rig.Site + "/_/redirect/307?to=//next.example.org/": "Mock of next.example.org",
	} {
		browser.Open(t, address)
		if got := browser.Eval(t, "document.body.innerText").(string); !strings.Contains(got, want) {
			t.Errorf("%s shows %q, want %q", address, got, want)
		}
	}
	if !web.Requested("next.example.org/") || web.Requested("never.example.org/") {
		t.Errorf("wrong requests: %q", web.Requests())
	}
}

func TestBrokenServers(t *testing.T) {
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page("<p>Shop"))
	for path, want := range map[string]string{
		`"/_/drop"`: "TypeError",
		`"/_/hang", {signal: AbortSignal.timeout(200)}`: "TimeoutError",
	} {
		if got := browser.Eval(t, "fetch("+path+").then(() => 'answered', error => error.name)"); got != want {
			t.Errorf("fetch(%s): %v, want %s", path, got, want)
		}
	}
}

func TestResetLeavesNothingBehind(t *testing.T) {
	browser := rig.Shared(t)
	address := browser.Web.Page("<title>First</title>")
	browser.NewTab(t, address).Eval(t, "document.cookie = 'user=anna'")
	if title := browser.Tab(t, address+"#near").Eval(t, "document.title"); title != "First" {
		t.Errorf("the nearest tab is %q", title)
	}

	browser.Reset(t)
	if tabs := browser.Tabs(t); len(tabs) != 1 || tabs[0].URL != "about:blank" {
		t.Errorf("tabs: %v", tabs)
	}
	browser.Open(t, address)
	if got := browser.Eval(t, "document.title + document.cookie"); got != "Mock" {
		t.Errorf("title and cookies: %q", got)
	}
}

func TestScreenshot(t *testing.T) {
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page(`<body style="background: #f00">`))
	picture, err := png.Decode(bytes.NewReader(browser.Tab(t, "").Screenshot(t)))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := picture.At(10, 10).RGBA(); r != 0xffff || g+b != 0 {
		t.Errorf("a red page is %x %x %x", r, g, b)
	}
}

// A check that a request never came is worth something only if Drain waits for one that is on its way.
func TestDrainWaitsForAPendingNavigation(t *testing.T) {
	browser := rig.Shared(t)
	browser.Web.Handle("/slow", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(time.Second) // a Drain that did not wait would return meanwhile
		http.Redirect(w, r, "https://late.example.org/", http.StatusFound)
	}))
	browser.Open(t, rig.Site)
	browser.Eval(t, `location = "/slow"`)
	rig.Eventually(t, "the navigation", func() bool { return browser.Web.Requested("shop.example.com/slow") })
	if browser.Drain(t); !browser.Web.Requested("late.example.org") {
		t.Error("Drain returned before the redirect was followed")
	}
}
