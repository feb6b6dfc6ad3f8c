//go:build realmodel

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/rig"
)

// realRun is a host whose model is on a real server.
type realRun struct {
	*rig.Client
	t       *testing.T
	browser *rig.Browser
}

func startReal(t *testing.T, page string, settings ...string) realRun {
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page(page))
	cmd := rig.Command(t, "serve", "--lang=en", "--cdp", browser.Address)
	defaults := []string{"reading_steps = 3", "acting_steps = 3", "[model]", `timeout = "10m"`}
	cmd.Env = append(cmd.Env, rig.Env(t, slices.Concat(defaults, settings)...)...)
	return realRun{rig.Start(t, cmd), t, browser}
}

// until waits as long as a model on a processor may take, and returns the first frame that fits or is the reply.
func (r realRun) until(id int, method string) rig.Frame {
	for range time.Tick(50 * time.Millisecond) {
		for _, f := range r.Frames() {
			if string(f.ID) == strconv.Itoa(id) || f.Method == method && method != "" {
				r.t.Logf("%.400s", f.Raw)
				return f
			}
		}
	}
	panic("unreachable")
}

func (r realRun) ask(task string) int {
	return r.Send(r.t, "ask", rig.Args{"task": task, "stream": true})
}

func TestRealModel(t *testing.T) {
	for _, c := range []struct{ server, api string }{
		{"OLLAMA", ""}, {"OLLAMA", "ollama"}, {"OLLAMA", "chat"}, {"OLLAMA", "responses"}, {"OLLAMA", "anthropic"},
		{"LLAMA", "chat"}, {"LLAMA", "responses"}, {"LLAMA", "anthropic"},
	} {
		service := []string{fmt.Sprintf("base_url = %q", os.Getenv("RIG_"+c.server))}
		if c.api != "" {
			service = append(service, fmt.Sprintf("api = %q", c.api))
		}
		small := append(slices.Clone(service), `name = "small"`, "context = 4096", "[model.extra]", "temperature = 0")
		t.Run(strings.ToLower(c.server)+"/"+cmp.Or(c.api, "recognised"), func(t *testing.T) {
			t.Run("answer", func(t *testing.T) { realAnswer(t, small) })
			t.Run("call", func(t *testing.T) { realCall(t, small) })
			t.Run("stop", func(t *testing.T) { realStop(t, small) })
			if c.server == "LLAMA" && c.api == "chat" {
				t.Run("any order", func(t *testing.T) { realAnyOrder(t, small) })
			}
			// Ollama's other APIs drop what does not fit, and say nothing.
			if c.server == "LLAMA" || c.api == "ollama" || c.api == "" {
				t.Run("overflow", func(t *testing.T) { realOverflow(t, service) })
			}
			if c.server == "OLLAMA" { // llama.cpp has one model, under any name
				t.Run("wrong name", func(t *testing.T) {
					r := startReal(t, "<p>Hello", append(service, `name = "absent"`)...)
					reply := r.until(r.ask("Hello"), "")
					if reply.Error == nil || !strings.Contains(reply.Error.Message, "Check its name") {
						t.Error("the error does not lead to the name")
					}
				})
			}
		})
	}
}

const kettlePage = `<h1>Kettle</h1><p>The price is 4817 dollars.</p>` +
	`<button onclick="this.textContent='In the basket'">Buy</button>`

func realAnswer(t *testing.T, settings []string) {
	r := startReal(t, kettlePage, settings...)
	id := r.ask("What is the price of the kettle?")
	draft, reply := r.until(id, "draft"), r.until(id, "")
	var result errandResult
	if json.Unmarshal(reply.Result, &result) != nil || !strings.Contains(result.Answer, "4817") || result.Tokens == 0 ||
		draft.Method != "draft" {
		t.Error("want the price from the page, a count of tokens, and a draft before the answer")
	}
}

// realCall wants one call to reach the page with its params. Which call a model this small gets right varies with the
// server's template.
func realCall(t *testing.T, settings []string) {
	for _, c := range []struct{ task, effect string }{
		{"Call page_open with the url https://news.example.com/", "# Mock of news.example.com"},
		{"Click the Buy button", "In the basket"},
		{`Call page_click with the text "Buy".`, "In the basket"},
		{"Call page_click with the ref e1.", "In the basket"},
	} {
		r := startReal(t, kettlePage, settings...)
		id := r.ask(c.task)
		step := r.until(id, "step")
		if reply := r.until(id, ""); reply.Error != nil {
			t.Fatal("the server refused a history with a call and its result")
		}
		if strings.Contains(string(step.Params), c.effect) {
			return
		}
	}
	t.Error("no first step did what was asked")
}

// realAnyOrder wants an address from a model that writes page_open's other params before it.
func realAnyOrder(t *testing.T, settings []string) {
	r := startReal(t, kettlePage, settings...)
	id := r.ask(`Call page_open with {"back": false, "url": "https://news.example.com/"}`)
	if step := r.until(id, "step"); !strings.Contains(string(step.Params), "# Mock of news.example.com") {
		t.Error("the address was lost")
	}
}

// realStop asks with no tab, and so with no tools: a model this small may call them whatever it is told.
func realStop(t *testing.T, settings []string) {
	r := startReal(t, kettlePage, settings...)
	for _, tab := range r.browser.Tabs(t) {
		tab.Close(t)
	}
	id := r.ask("Write a long story about a dragon, in ten paragraphs.")
	r.until(id, "draft")
	r.Call(t, "stop", nil)
	if reply := r.Reply(t, id); reply.Error == nil || reply.Error.Code != "stopped" {
		t.Errorf("after Stop: %s", reply.Raw)
	}
}

// realOverflow sends a page that takes more tokens than the host reckons with, and more than the context holds.
func realOverflow(t *testing.T, service []string) {
	settings := append(slices.Clone(service), `name = "small"`, "context = 50000",
		"[model.extra]", "options = { num_ctx = 4096 }")
	rare := strings.Repeat("<p>ѣ ѳ ѵ ѯ ѱ ѡ ѧ ѫ ѥ ѩ ѭ ѹ ѻ ѽ ѿ ҁ ѣѳѵѯѱѡѧѫѥѩѭѹѻѽѿҁ", 100)
	r := startReal(t, kettlePage+rare, settings...)
	if reply := r.until(r.ask("What is the price of the kettle?"), ""); reply.Error != nil {
		t.Error("the request was not shortened until it fitted")
	}
	// A task cannot be shortened.
	reply := r.until(r.ask(strings.Repeat("ѣѳѵѯѱѡѧѫѥѩ", 300)), "")
	if reply.Error == nil || !strings.Contains(reply.Error.Message, "context is too small") {
		t.Error("the error does not name the context")
	}
}
