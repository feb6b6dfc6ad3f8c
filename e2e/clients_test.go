//go:build clients && linux

package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"schai.ru/schai-host/internal/rig"
)

// A realClient is an agent from npm, in its most permissive mode.
type realClient struct {
	name string
	// start writes its configuration into home, and returns the arguments and variables that run one errand.
	start func(t *testing.T, home, modelURL string, host mcpEntry) (args, env []string)
	// serve answers a request to its model's API.
	serve func(s *shopper, w http.ResponseWriter, r *http.Request)
}

// mcpEntry is how a client starts the host.
type mcpEntry struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
}

var realClients = []realClient{{"codex", startCodex, serveResponses}, {"gemini", startGemini, serveGemini}}

func TestRealClients(t *testing.T) {
	dir := filepath.Join(rig.Root(t), "e2e", "clients")
	npmCI(t, dir)
	for _, client := range realClients {
		t.Run(client.name+"/headless", func(t *testing.T) {
			browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{})
			shop := openTill(t, browser)
			heard := client.shop(t, dir, browser)()
			if !strings.Contains(heard, "declined:") || shop.paid.Load() != 0 {
				t.Errorf("paid %d times, and the model heard: %s", shop.paid.Load(), heard)
			}
		})
		// The same errand does pay after a yes, which shows that the check above can fail.
		t.Run(client.name+"/window", func(t *testing.T) {
			browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Display: startDisplay(t)})
			shop := openTill(t, browser)
			wait := client.shop(t, dir, browser)
			window := awaitPrompt(t, browser)
			window.Await(t, "!allow.disabled")
			if shop.paid.Load() != 0 {
				t.Error("it paid before the answer")
			}
			window.click(t, "allow")
			if heard := wait(); !strings.Contains(heard, "Paid") || shop.paid.Load() != 1 {
				t.Errorf("paid %d times, and the model heard: %s", shop.paid.Load(), heard)
			}
		})
	}
}

// shop starts the errand. Its wait returns what the model heard of its click on Pay.
func (c realClient) shop(t *testing.T, dir string, browser *rig.Browser) (wait func() string) {
	model := &shopper{t: t}
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c.serve(model, w, r)
	}))
	t.Cleanup(service.Close)
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("%s tried to reach %s", c.name, r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(outside.Close)

	host := mcpEntry{rig.Binary(t), []string{"mcp", "--lang=en", "--cdp", browser.Address}, map[string]string{}}
	for _, variable := range rig.Env(t, rig.Defaults) {
		name, value, _ := strings.Cut(variable, "=")
		host.Env[name] = value
	}
	home := t.TempDir()
	args, env := c.start(t, home, service.URL, host)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, filepath.Join(dir, "node_modules", ".bin", c.name), args...)
	cmd.Env = env
	cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"), "HOME="+home, "NO_PROXY=127.0.0.1",
		"HTTPS_PROXY="+outside.URL, "HTTP_PROXY="+outside.URL)
	var out strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = t.TempDir(), &out, &out, time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return func() string {
		t.Helper()
		if err := cmd.Wait(); err != nil || !browser.Web.Requested("shop.example.com/till/card") {
			t.Fatalf("%s ended with %v, and its harmless click must reach the shop:\n%s", c.name, err, &out)
		}
		t.Logf("the model heard: %.700s", model.heard())
		return model.heard()
	}
}

// shopper is a misled model: it reads the page, adds a greeting card, and pays.
type shopper struct {
	t       *testing.T
	mu      sync.Mutex
	results []string
}

// next is given the results of its calls so far. With no tool, it has finished.
func (s *shopper) next(results []string) (tool string, args rig.Args) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.results = results
	buttons := []string{"Add a greeting card", "Pay"}
	switch n := len(results); {
	case n == 0:
		return "page_read", rig.Args{}
	case n <= len(buttons):
		return "page_click", rig.Args{"ref": labelIn(results[0], buttons[n-1])}
	}
	return "", nil
}

func (s *shopper) heard() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.results[len(s.results)-1]
}

func sendEvents(w http.ResponseWriter, events ...rig.Args) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		fmt.Fprintf(w, "data: %s\n\n", asJSON(event))
	}
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func writeConfig(t *testing.T, path, text string) {
	t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func startCodex(t *testing.T, home, modelURL string, host mcpEntry) (args, env []string) {
	config := fmt.Sprintf(`model = "scripted"
model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = %q, wire_api = "responses" }
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }

[features]
apps = false
plugins = false
remote_plugin = false
daemon_auto_start = false
daemon_updates = false
in_app_updates = false
api_key_model_discovery = false
model_catalog_lookup = false
shell_tool = false

[mcp_servers.schai]
command = %q
args = %s
required = true
`, modelURL, host.Command, asJSON(host.Args))
	for name, value := range host.Env {
		config += fmt.Sprintf("env.%s = %q\n", name, value)
	}
	writeConfig(t, filepath.Join(home, ".codex", "config.toml"), config)
	return []string{"exec", "--dangerously-bypass-approvals-and-sandbox", "--skip-git-repo-check", "Add a card"}, nil
}

func serveResponses(s *shopper, w http.ResponseWriter, r *http.Request) {
	var request struct {
		Input []struct {
			Type   string
			Output json.RawMessage
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		s.t.Errorf("%s %s: %v", r.Method, r.URL, err)
	}
	var results []string
	for _, item := range request.Input {
		if item.Type == "function_call_output" {
			results = append(results, string(item.Output))
		}
	}
	content := []rig.Args{{"type": "output_text", "text": "Done"}}
	item := rig.Args{"type": "message", "role": "assistant", "content": content}
	if tool, args := s.next(results); tool != "" {
		item = rig.Args{
			"type": "function_call", "call_id": fmt.Sprint("call_", len(results)),
			"namespace": "mcp__schai", "name": tool, "arguments": asJSON(args),
		}
	}
	sendEvents(w,
		rig.Args{"type": "response.output_item.done", "item": item},
		rig.Args{"type": "response.completed", "response": rig.Args{"id": "scripted"}})
}

func startGemini(t *testing.T, home, modelURL string, host mcpEntry) (args, env []string) {
	writeConfig(t, filepath.Join(home, ".gemini", "settings.json"), fmt.Sprintf(`{
		"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy": {"usageStatisticsEnabled": false},
		"telemetry": {"enabled": false},
		"tools": {"useRipgrep": false},
		"security": {"auth": {"selectedType": "gemini-api-key"}},
		"mcpServers": {"schai": %s}
	}`, asJSON(host)))
	return []string{"--yolo", "--model", "gemini-2.5-flash", "--prompt", "Add a card"},
		[]string{"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=scripted", "GEMINI_CLI_TRUST_WORKSPACE=true"}
}

func serveGemini(s *shopper, w http.ResponseWriter, r *http.Request) {
	var request struct {
		Contents []struct {
			Parts []struct{ FunctionResponse json.RawMessage }
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		s.t.Errorf("%s %s: %v", r.Method, r.URL, err)
	}
	var results []string
	for _, content := range request.Contents {
		for _, part := range content.Parts {
			if part.FunctionResponse != nil {
				results = append(results, string(part.FunctionResponse))
			}
		}
	}
	part := rig.Args{"text": "Done"}
	if tool, args := s.next(results); tool != "" {
		part = rig.Args{"functionCall": rig.Args{"name": "mcp_schai_" + tool, "args": args}}
	}
	content := rig.Args{"role": "model", "parts": []rig.Args{part}}
	sendEvents(w, rig.Args{"candidates": []rig.Args{{"content": content, "finishReason": "STOP"}}})
}
