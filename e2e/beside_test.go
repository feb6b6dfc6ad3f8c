package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// The agent works in a browser that the person uses too: with their drafts, tabs, cookies and extensions.

func personTypes(t *testing.T, tab rig.Target, selector, text string) {
	t.Helper()
	tab.Send(t, "Runtime.evaluate", rig.Args{"expression": selector + ".focus()", "userGesture": true}, nil)
	tab.Send(t, "Input.insertText", rig.Args{"text": text}, nil)
	tab.Eval(t, selector+".blur()")
}

func TestADraftStaysInItsTab(t *testing.T) {
	t.Parallel()
	const page = `<title>Письмо</title><input id=subject aria-label=Тема><input id=city value=Омск>` +
		`<input id=query type=search>
		<textarea id=letter aria-label=Текст></textarea><div id=rich contenteditable></div>` +
		`<iframe srcdoc="<textarea></textarea>"></iframe>`
	drafts := []string{"letter", "rich", "subject", "frames[0].document.body.firstChild"}
	routes := map[string]rig.Route{"attach": rig.Attach{}, "relay": rig.Relay{}, "electron": electronRoute{}}
	for name, route := range routes {
		if name != "attach" && !everything {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			browser := route.Launch(t, rig.NewWeb(t))
			letter, shop := browser.Web.Page(page), browser.Web.Page(`<title>Магазин</title>Чайник`)
			browser.Open(t, letter)
			host := route.Connect(t, browser)
			personTypes(t, browser.Tab(t, ""), "query", "поиск")
			host.Tool(t, "page_type", rig.Args{"ref": host.Tool(t, "page_read", nil).Ref(t, "Текст"), "text": "своё"})
			opened := host.Tool(t, "page_open", rig.Args{"url": shop})
			if len(opened.Notes) > 0 || len(browser.Tabs(t)) != 1 {
				t.Fatalf("a search, or the agent's own text, was taken for a draft: %s", opened.View)
			}
			host.Tool(t, "page_open", rig.Args{"url": letter})
			tab := browser.Tab(t, "")
			for _, field := range drafts {
				personTypes(t, tab, field, "Дорогая Анна")
				opened := host.Tool(t, "page_open", rig.Args{"url": shop})
				if opened.Snapshot.Title != "Магазин" || !strings.Contains(opened.View, "неотправленный") {
					t.Fatalf("%s: %s", field, opened.View)
				}
				if kept := tab.Eval(t, fmt.Sprintf("%s.value ?? %[1]s.textContent", field)); kept != "Дорогая Анна" {
					t.Errorf("%s holds %q", field, kept)
				}
				if back := host.Tool(t, "page_open", rig.Args{"back": true}); back.Snapshot.Title != "Письмо" {
					t.Fatalf("back led to %s", back.View)
				}
				tab.Eval(t, fmt.Sprintf("%s.textContent = '', %[1]s.value &&= ''", field))
			}
		})
	}
}

// passwordManager draws its menu, in a closed shadow root, when an e-mail field gets the focus or a page asks for it.
func passwordManager(t *testing.T) string {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"manifest.json": `{"manifest_version": 3, "name": "Passwords", "version": "1",
			"content_scripts": [{"matches": ["<all_urls>"], "js": ["menu.js"]}],
			"web_accessible_resources": [{"matches": ["<all_urls>"], "resources": ["menu.html"]}]}`,
		"menu.html": `<script src="shown.js"></script>`,
		"shown.js":  `parent.postMessage("shown", "*")`,
		"menu.js": `const root = document.body.appendChild(document.createElement("div"))
			.attachShadow({mode: "closed"});
			const show = () => root.firstChild ??
				root.append(Object.assign(document.createElement("iframe"), {src: chrome.runtime.getURL("menu.html")}));
			addEventListener("message", () => (document.title = "menu"));
			addEventListener("focusin", (event) => event.target.type === "email" && show());
			if (document.querySelector(".always")) show();`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestInThePersonsOwnBrowser(t *testing.T) {
	t.Parallel()
	onRelay(t, rig.Relay{Beside: passwordManager(t)}, map[string]func(*testing.T, *rig.Browser){
		"strict-cookie": strictCookieIsSent,
		"menu-at-focus": menuAtFocus,
		"menu-always":   menuAlways,
		"policy":        policyForbids,
	})
}

func strictCookieIsSent(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, `<script>document.cookie = "in=1; SameSite=Strict; path=/"</script>Вход выполнен`)
	browser.Web.Handle("/account", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, len(r.Cookies()), " cookie")
	}))
	if page := d.host.Tool(t, "page_open", rig.Args{"url": rig.Site + "/account"}); page.Snapshot.Text != "1 cookie" {
		t.Errorf("the site got %q", page.Snapshot.Text)
	}
}

func menuAtFocus(t *testing.T, browser *rig.Browser) {
	d := sitDown(t, browser, `<input id=mail type=email aria-label=Почта>`)
	// The menu comes at each focus: at the pretended one, and at the real one that the next click gives. The field then
	// keeps it.
	for try, page := 1, d.page; ; try, page = try+1, d.host.Tool(t, "page_read", nil) {
		fields := []rig.Args{{"ref": page.Ref(t, "Почта"), "value": "anna@example.com"}}
		reply := d.host.Call(t, "page_fill", rig.Args{"fields": fields})
		if reply.Code() == "ok" {
			break
		}
		if try > 2 || !strings.Contains(string(reply.Raw), "менеджеры паролей") {
			t.Fatalf("try %d: want the cause named, and at most twice: %s", try, reply.Raw)
		}
	}
	if value := d.tab.Eval(t, "mail.value"); value != "anna@example.com" {
		t.Errorf("the field holds %q", value)
	}
}

func menuAlways(t *testing.T, browser *rig.Browser) {
	browser.Reset(t)
	browser.Open(t, browser.Web.Page(`<p class=always>Чайник`))
	browser.Await(t, `document.title === "menu"`)
	if page := rig.OpenPanel(t, browser).Connect(t).Tool(t, "page_read", nil); page.Snapshot.Text != "Чайник" {
		t.Errorf("read %s", page.View)
	}
}

func policyForbids(t *testing.T, browser *rig.Browser) {
	browser.Reset(t)
	browser.Open(t, browser.Web.Page(counterPage))
	panel := rig.OpenPanel(t, browser)
	host, worker := panel.Connect(t), panel.Worker(t)
	worker.Eval(t, `self.real = chrome.debugger.attach, `+
		`chrome.debugger.attach = () => Promise.reject(new Error("Host access is restricted by policy."))`)
	defer worker.Eval(t, `chrome.debugger.attach = self.real`)
	reply := host.Call(t, "page_open", rig.Args{"url": rig.OtherSite})
	if !strings.Contains(string(reply.Raw), "Администратор") || browser.Eval(t, "document.title") != "Счётчик" {
		t.Errorf("the cause must be named and the tab left alone: %s", reply.Raw)
	}
}

func TestAnErrandWaitsForThePerson(t *testing.T) {
	t.Parallel()
	web, away, seen := rig.NewWeb(t), make(chan struct{}), make(chan struct{})
	service := model.Start(t, model.Script(func(r model.Request) model.Reply {
		close(seen)
		<-away
		return modelClicks("Добавить")(r)
	}, model.Always(model.Say("Нажал один раз"))))
	settings := fmt.Sprintf("[model]\nname = 'mock-model'\nbase_url = %q\napi_key = %q", service.URL, model.Key)
	route := rig.Relay{Settings: settings}
	d := sitDown(t, route.Launch(t, web), counterPage)
	id := d.host.Send(t, "ask", rig.Args{"task": "нажми"})
	<-seen
	d.browser.NewTab(t, web.Page("Почта"))
	close(away)
	rig.Eventually(t, "the errand to wait", func() bool {
		return slices.ContainsFunc(d.host.Frames(), func(f rig.Frame) bool { return f.Method == "waiting" })
	})
	d.wantCount(t, "0")
	d.tab.Activate(t)
	d.ends(t, id, "ok")
	d.wantCount(t, "1")
}
