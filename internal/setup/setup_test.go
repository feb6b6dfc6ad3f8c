package setup

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/settings"
)

const key = "sk-Pine4821gate"

type args = map[string]any

// serviceOn returns a function that makes a request, and gives its result as JSON or its error as text.
func serviceOn(t *testing.T, content string, env map[string]string) func(string, args) string {
	t.Helper()
	t.Setenv("SCHAI_HOST_SETTINGS", filepath.Join(t.TempDir(), "settings.toml"))
	if err := os.WriteFile(settings.Path(), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	s := Service{File: new(settings.File), Getenv: func(name string) string { return env[name] }}
	return func(method string, params args) string {
		t.Helper()
		encoded, _ := json.Marshal(params)
		result, err := s.Call(t.Context(), "settings."+method, encoded, "en")
		reply, _ := json.Marshal(result)
		if strings.Contains(fmt.Sprint(string(reply), err), key) {
			t.Errorf("%s gave the key away: %s, %v", method, reply, err)
		}
		if err != nil {
			return err.Error()
		}
		return string(reply)
	}
}

func want(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %s in %s", part, got)
		}
	}
}

func saved(t *testing.T) settings.Settings {
	t.Helper()
	s, err := settings.Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// listener names as its one chat model whether the request had the key in it.
func listener(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, `{"data": [{"id": "key: %t"}, {"id": "text-embedding-3"}]}`,
			strings.Contains(fmt.Sprint(r.URL, r.Header, string(body)), key))
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func TestAStoredKeyStaysWithItsAddress(t *testing.T) {
	own, other := listener(t), listener(t)
	call := serviceOn(t,
		fmt.Sprintf("[model]\nbase_url = %q\napi_key = %q\nname = 'a'\n[model.headers]\nX-Key = %[2]q", own, key),
		map[string]string{"OLLAMA_HOST": strings.TrimSuffix(other, "/v1")})
	want(t, call("get", nil), `"has_key":true`, `"in_use":"a"`)
	want(t, call("models", args{"base_url": own + "/"}), `["key: true"]`)
	want(t, call("models", args{"base_url": other}), "key: false")
	want(t, call("models", args{"base_url": own + "/other"}), "key: false")
	want(t, call("ollama", nil), "key: false")

	want(t, call("save", args{"base_url": own, "name": "b"}), `"has_key":true`, `"in_use":"b"`)
	want(t, call("save", args{"base_url": own, "name": "b", "preset": "gigachat"}), `"has_key":false`)
	call("save", args{"base_url": own, "name": "b", "api_key": key})
	want(t, call("save", args{"base_url": other, "name": "c"}), `"has_key":false`)
	if m := saved(t).Model; m.APIKey != "" || m.Headers != nil {
		t.Errorf("the new address has %+v", m)
	}
}

func TestEachServiceKeepsItsKeyUntilItIsRemoved(t *testing.T) {
	first, second := listener(t)+"?user=anna", listener(t)
	shownFirst := masked(first)
	call := serviceOn(t, fmt.Sprintf("[model]\nbase_url = %q\napi_key = %q\nname = 'a'", first, key), nil)
	want(t, call("save", args{"base_url": second, "name": "b", "api_key": "second"}),
		`"keys":[{"preset":"","base_url":"`+shownFirst+`","name":"a","has_key":true`, `"in_use":"b"`)
	want(t, call("models", args{"base_url": second}), "key: false")
	want(t, call("models", args{"base_url": shownFirst}), "key: true")

	call("save", args{"base_url": shownFirst, "name": "a"})
	left, _ := settings.Accounts()
	if m := saved(t).Model; m.APIKey != key || m.BaseURL != first || len(left) != 1 || left[0].APIKey != "second" {
		t.Errorf("in use: %+v; left: %+v", m, left)
	}
	want(t, call("remove_key", args{"base_url": second}), `"in_use":"a"`)
	if got := call("remove_key", args{"base_url": shownFirst}); strings.Contains(got, `"keys"`) ||
		strings.Contains(got, "in_use") || new(settings.File).KeyFiles() != nil {
		t.Errorf("a key is left: %s", got)
	}
}

func TestADamagedFileOfKeysIsNotOverwritten(t *testing.T) {
	call := serviceOn(t, fmt.Sprintf("[model]\npreset = 'deepseek'\napi_key = %q\nname = 'a'", key), nil)
	path := filepath.Join(filepath.Dir(settings.Path()), "schai-host-keys.json")
	if err := os.WriteFile(path, []byte(`{"version": 2}`), 0o600); err != nil {
		t.Fatal(err)
	}
	want(t, call("save", args{"preset": "deepseek", "name": "b"}), `"in_use":"b"`)
	want(t, call("save", args{"preset": "openai", "name": "c", "api_key": "k"}), "later version")
	if data, _ := os.ReadFile(path); string(data) != `{"version": 2}` || saved(t).Model.APIKey != key {
		t.Errorf("the file has %s", data)
	}
}

func TestPasswordsInAddressesAreMaskedAndKept(t *testing.T) {
	address, proxy := "https://a.example/v1?key="+key, "me:"+key+"@localhost:3128"
	call := serviceOn(t, fmt.Sprintf("[model]\nbase_url = %q\nproxy = %q", address, proxy), nil)
	want(t, call("get", nil), `"https://a.example/v1?•••"`, `"•••@localhost:3128"`)
	want(t, call("save", args{"base_url": "https://b.example/v1?•••", "name": "a"}), "type all of it")
	call("save", args{"base_url": "https://a.example/v1?•••", "proxy": "•••@localhost:3128", "name": "a"})
	if m := saved(t).Model; m.BaseURL != address || m.Proxy != proxy || m.Model != "a" {
		t.Errorf("got %+v", m)
	}
}

func TestTheEnvironmentIsNamedWhereItOverrides(t *testing.T) {
	const file = "[model]\npreset = 'deepseek'\napi_key = 'k'\nname = 'a'"
	got := serviceOn(t, file, map[string]string{"OPENAI_API_KEY": key, "OPENAI_MODEL": "a"})("get", nil)
	if strings.Contains(got, "overridden") {
		t.Errorf("nothing is overridden in %s", got)
	}
	call := serviceOn(t, file, map[string]string{"OPENAI_BASE_URL": "https://a.example", "OPENAI_MODEL": "b"})
	want(t, call("get", nil), `"in_use":"b"`, `"overridden":["OPENAI_BASE_URL","OPENAI_MODEL"]`)
}

func TestGigaChatIsStoredWithItsScopeAndACopyOfItsCertificate(t *testing.T) {
	server := httptest.NewTLSServer(nil)
	server.Close()
	der := server.Certificate().Raw
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	for _, data := range [][]byte{
		der, append([]byte("\ufeff"), text...),
		append(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("k")}), text...),
	} {
		serviceOn(t, "", nil)("save", args{
			"preset": "gigachat", "api_key": key, "name": "a", "scope": "GIGACHAT_API_B2B", "certificate_data": data,
		})
		m := saved(t).Model
		kept, err := os.ReadFile(m.Certificate)
		if string(kept) != string(text) || m.Scope != "GIGACHAT_API_B2B" || m.BaseURL != "" {
			t.Errorf("got %+v, %s, %v", m, kept, err)
		}
	}
}

func TestBadInputIsRefusedAndStoresNothing(t *testing.T) {
	call := serviceOn(t, "", nil)
	for cause, params := range map[string]args{
		"Choose a model":   {"preset": "openai"},
		"service's":        {"name": "a"},
		"an address such":  {"name": "a", "base_url": key},
		"expected one of":  {"name": "a", "preset": "x", "base_url": "https://a.example"},
		"stray characters": {"name": "a", "preset": "openai", "api_key": key + "ё"},
		"no certificate":   {"name": "a", "preset": "openai", "certificate_data": []byte("PK")},
		"file again":       {"name": "a", "preset": "openai", "certificate": "other.pem"},
		"wrong type":       {"name": 1},
	} {
		want(t, call("save", params), cause)
	}
	want(t, call("change", args{"key": "allow_origins", "add": "localhost"}), "no setting")
	want(t, call("change", args{"key": "open", "add": "sberbank.ru"}), "cannot be opened")
	want(t, call("change", args{"key": "closed", "add": "two words"}), "Type a site")
	if data, _ := os.ReadFile(settings.Path()); len(data) > 0 {
		t.Errorf("the file has %q", data)
	}
}

func TestASiteIsOneEntryHoweverItIsSpelled(t *testing.T) {
	call := serviceOn(t, `ask_on = ["*.Пример.рф"]`, nil)
	want(t, call("change", args{"key": "ask_on", "add": "https://www.xn--e1afmkfd.xn--p1ai:8443/a?b"}),
		`"ask_on":["пример.рф"]`)
	call("change", args{"key": "ask_on", "remove": "пример.рф"})
	if sites := saved(t).Consent.Sites; sites != nil {
		t.Errorf("%v is left", sites)
	}
}

func TestThePanelCanOnlyRemoveGoingUnattended(t *testing.T) {
	off, on := args{"key": "when_unattended", "on": false}, args{"key": "when_unattended", "on": true}
	call := serviceOn(t, `when_unattended = "go"`, nil)
	want(t, call("get", nil), `"go_unattended":true`)
	want(t, call("change", off), `"go_unattended":false`)
	want(t, call("change", on), "no setting")
	if data, _ := os.ReadFile(settings.Path()); len(data) > 0 {
		t.Errorf("the file has %q", data)
	}

	serviceOn(t, `when_unattended = "refuse"`, nil)("change", off)
	if !saved(t).RefuseInScripts {
		t.Error(`a written "refuse" has gone`)
	}
}

func TestOllamaAddress(t *testing.T) {
	for variable, address := range map[string]string{
		"": "http://localhost:11434", "0.0.0.0": "http://localhost:11434",
		":8000": "http://localhost:8000", "::1": "http://[::1]:11434",
		"[::]:1": "http://localhost:1", "box": "http://box:11434", `"https://box/ai/"`: "https://box/ai",
	} {
		if got := ollamaAddress(variable); got != address+"/v1" {
			t.Errorf("%s: got %s", variable, got)
		}
	}
}
