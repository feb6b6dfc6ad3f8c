package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// The models that [modelService] lists beside [model.Name].
const (
	mutedModel = "<b>muted</b>-" + model.Name
	hungModel  = "hung-" + model.Name
)

// obliging calls the one tool that a test of the model offers, and otherwise tells the page's title.
func obliging(r model.Request) model.Reply {
	switch {
	case r.Model == hungModel:
		return model.Hang
	case r.Model == mutedModel:
		return model.Say("Не умею.")
	case len(r.Tools) == 1:
		return model.Call("page_open", model.Args{"url": "https://example.com"})
	}
	return model.Say("Это " + r.Find("(Счётчик)"))
}

// modelService lists three models, of which [model.Name] works. If it has a key, it takes no other.
func modelService(t *testing.T, key string) http.Handler {
	t.Helper()
	mock, _ := url.Parse(model.Start(t, obliging).URL)
	mock.Path = ""
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch given := r.Header.Get("Authorization"); {
		case key != "" && given != "Bearer "+key:
			refusal := fmt.Sprintf(`{"error": {"message": "Wrong key: %s"}}`, given)
			model.Status(http.StatusUnauthorized, refusal)(w, model.Request{})
		case key == "" && given != "":
			t.Errorf("a service that has no key was sent %q", given)
		case r.URL.Path == "/v1/models":
			models := []rig.Args{{"id": mutedModel}, {"id": hungModel}, {"id": model.Name}}
			_ = json.NewEncoder(w).Encode(rig.Args{"data": models})
		default:
			r.Header.Set("Authorization", "Bearer "+model.Key)
			httputil.NewSingleHostReverseProxy(mock).ServeHTTP(w, r)
		}
	})
}

func serving(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// A computer is a person's: a profile, a settings file, and an Ollama that may be running.
type computer struct {
	home, profile, settings string
	env                     []string
	ollamaRuns              atomic.Bool
	browser                 *rig.Browser
}

func newComputer(t *testing.T, env ...string) *computer {
	t.Helper()
	c := &computer{
		home:     t.TempDir(),
		profile:  t.TempDir(),
		settings: filepath.Join(t.TempDir(), "schai-host", "settings.toml"),
	}
	ollama := modelService(t, "")
	address := serving(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !c.ollamaRuns.Load() {
			panic(http.ErrAbortHandler)
		}
		ollama.ServeHTTP(w, r)
	}))
	c.env = slices.Concat(rig.Env(t), []string{
		"SCHAI_HOST_HOME=" + c.home, "SCHAI_HOST_SETTINGS=" + c.settings, "OLLAMA_HOST=" + address,
		"OPENAI_BASE_URL=", "OPENAI_API_KEY=", "OPENAI_MODEL=",
	}, env)
	return c
}

// install runs a binary's install, and starts the browser with the extension.
func (c *computer) install(t *testing.T, binary string) {
	t.Helper()
	install := rig.Command(t, "install", "--user-data-dir", c.profile)
	install.Path, install.Env = binary, append(install.Env, c.env...)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("install: %v\n%s", err, out)
	}
	c.browser = rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Profile: c.profile, Env: c.env, Flags: []string{
		"--load-extension=" + filepath.Join(c.home, "extension"), "--enable-unsafe-extension-debugging",
	}})
}

// write stores the settings as an editor would, with look-ups off.
func (c *computer) write(t *testing.T, format string, args ...any) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(c.settings), 0o700) // the write reports a failure
	if err := os.WriteFile(c.settings, fmt.Appendf([]byte("lookup = false\n"), format, args...), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (c *computer) read(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(c.settings)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A user works the panel in one language, with the mouse or by keyboard alone, and counts the steps.
type user struct {
	*computer
	desk
	t                 *testing.T
	english, keyboard bool
	steps             int
}

// openPanel opens a page and the panel beside it.
func (u *user) openPanel() {
	u.t.Helper()
	u.desk.browser = u.computer.browser
	u.desk.browser.Open(u.t, u.desk.browser.Web.Page(counterPage))
	u.tab, u.panel = u.desk.browser.Tab(u.t, ""), rig.OpenPanel(u.t, u.desk.browser)
	u.host = u.panel.Connect(u.t)
	u.panel.Eval(u.t, `import("/ui/session.js")`+
		`.then(session => session.on("frame", frame => window.received += JSON.stringify(frame)))`)
	if u.english {
		u.panel.Click(u.t, "#language")
		u.panel.Await(u.t, `document.documentElement.lang === "en"`)
	}
	u.steps++
}

func (u *user) key(target rig.Target, key string, commands ...string) {
	u.t.Helper()
	code := map[string]int{"Enter": 13, " ": 32, "ArrowDown": 40, "Home": 36}[key]
	text := map[string]string{"Enter": "\r", " ": " "}[key]
	target.Send(u.t, "Input.dispatchKeyEvent", rig.Args{
		"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text,
		"commands": append([]string{}, commands...),
	}, nil)
	target.Send(u.t, "Input.dispatchKeyEvent", rig.Args{
		"type": "keyUp", "key": key, "windowsVirtualKeyCode": code,
	}, nil)
}

// reach moves the keyboard to an element with Tab, and with the arrows within a list.
func (u *user) reach(selector string) {
	u.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	u.panel.Await(u.t, element+".checkVisibility()")
	if u.panel.Eval(u.t, element+".tabIndex < 0") != true {
		u.panel.TabTo(u.t, selector)
		return
	}
	u.panel.TabTo(u.t, `.models [tabindex="0"]`)
	rig.Eventually(u.t, "the arrows to reach "+selector, func() bool {
		u.key(u.panel.Target, "ArrowDown")
		return u.panel.Eval(u.t, element+" === document.activeElement") == true
	})
}

func (u *user) press(selector string) {
	u.t.Helper()
	if u.steps++; !u.keyboard {
		u.panel.Click(u.t, selector)
		return
	}
	u.reach(selector)
	u.key(u.panel.Target, " ")
}

func (u *user) focus(selector string) {
	u.t.Helper()
	if u.steps++; u.keyboard {
		u.reach(selector)
	} else {
		u.panel.Click(u.t, selector)
	}
	u.key(u.panel.Target, "a", "selectAll")
}

// enter replaces a field's text, and presses Enter.
func (u *user) enter(selector, text string) {
	u.t.Helper()
	u.focus(selector)
	u.panel.Send(u.t, "Input.insertText", rig.Args{"text": text}, nil)
	u.key(u.panel.Target, "Enter")
}

// paste copies a text from the page into a field.
func (u *user) paste(selector, text string) {
	u.t.Helper()
	u.tab.Eval(u.t, fmt.Sprintf("getSelection().selectAllChildren(document.body.appendChild("+
		"Object.assign(document.createElement('b'), {textContent: %q})))", text))
	u.key(u.tab, "c", "copy")
	u.tab.Eval(u.t, "document.body.lastChild.remove()")
	u.focus(selector)
	u.key(u.panel.Target, "v", "paste")
}

// sees waits for words in the user's language, and checks that the screen fits a narrow panel.
func (u *user) sees(selector, ru, en string) {
	u.t.Helper()
	if u.english {
		ru = en
	}
	u.panel.AwaitText(u.t, selector, ru)
	fits := `(s => innerWidth <= 400 && s.scrollWidth <= s.clientWidth)(document.querySelector("#settings"))`
	if u.panel.Eval(u.t, fits) != true {
		u.t.Errorf("with %q, the screen does not fit in %v px", ru, u.panel.Eval(u.t, "innerWidth"))
	}
	shoot(u.t, u.panel, fmt.Sprintf("settings-%s-%02d", path.Base(u.t.Name()), u.steps))
}

// getsAnAnswer asks a question in the chat, which has to be showing by itself.
func (u *user) getsAnAnswer() {
	u.t.Helper()
	u.panel.Await(u.t, `document.activeElement.id === "message"`)
	const answers = `[...document.querySelectorAll(".answer")].filter(a => a.innerText.includes("Это Счётчик")).length`
	earlier := u.panel.Eval(u.t, answers) // the conversation may be an earlier scene's
	u.enter("#message", "Что здесь открыто?")
	u.panel.Await(u.t, fmt.Sprint(answers, " > ", earlier))
}
