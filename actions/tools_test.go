package actions_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/jsonschema-go/jsonschema"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
)

func TestSchemasTakeTheContractsCalls(t *testing.T) {
	calls := map[string]string{
		"page_open":  `{"url": "example.com", "confirm": true}`,
		"page_read":  `{"scroll": "down", "ref": "e1"}`,
		"page_click": `{"ref": "e1", "double": true}`,
		"page_type":  `{"ref": "e1", "text": "a", "key": "Tab", "submit": true}`,
		"page_fill":  `{"fields": [{"ref": "e1", "value": ["a"]}, {"ref": "e2", "value": true}], "submit": "e3"}`,
		"page_drag":  `{"ref": "e1", "by": [10, -2.5]}`,
		"page_table": `{"table": "t1", "where": "a > 1", "offset": 40, "save": "csv"}`,
		"page_wait":  `{"gone": "a", "timeout_ms": 100}`,
	}
	for _, language := range []string{"ru", "en"} {
		tools := actions.Tools(language)
		if len(tools) != len(calls) {
			t.Fatalf("%d tools in %s", len(tools), language)
		}
		for _, tool := range tools {
			var schema jsonschema.Schema
			var call any
			if err := json.Unmarshal(tool.Parameters, &schema); err != nil {
				t.Fatalf("%s: %v", tool.Name, err)
			}
			resolved, err := schema.Resolve(nil)
			if err == nil {
				err = json.Unmarshal([]byte(calls[tool.Name]), &call)
			}
			if err == nil {
				err = resolved.Validate(call)
			}
			if err != nil {
				t.Errorf("%s: %v", tool.Name, err)
			}
		}
	}
}

// No browser is at the address, so a call that got past its params would fail with no_tab.
func TestWrongParamsNeverReachTheBrowser(t *testing.T) {
	executor := actions.New(actions.Config{Route: actions.Route{CDP: "nowhere"}}, consent.NewSession(nil))
	defer executor.Close()
	for _, c := range []struct{ tool, params, says string }{
		{"page_dance", `{}`, "no such tool"},
		{"page_open", `[]`, "JSON object"},
		{"page_open", `{"url": "example.com", "back": true}`, "one of"},
		{"page_read", `{"scroll": "around"}`, "down"},
		{"page_click", `{"ref": "e1", "at": [5, 120]}`, "percent"},
		{"page_drag", `{"ref": "e1", "to": "", "by": [0, 0]}`, "one of"},
		{"page_type", `{"key": "Tab", "times": 201}`, "200"},
		{"page_read", `{"offset": "1"}`, "offset"},
		{"page_click", `{"ref": null}`, "ref"},
		{"page_type", `{"ref": "e1"}`, "text, key or submit"},
		{"page_type", `{"ref": "e1", "key": "Control+v"}`, "clipboard"},
		{"page_fill", `{"fields": [{"ref": "e1"}]}`, "value"},
		{"page_fill", `{"fields": [{"ref": "e1", "value": {"a": 1}}]}`, "type"},
		{"page_wait", `{"text": " "}`, "one of"},
		{"page_table", `{"save": "../a.csv"}`, "cannot be chosen"},
		{"page_table", `{"table": "t9"}`, "no table"},
	} {
		call := actions.Call{Tool: c.tool, Params: json.RawMessage(c.params), Lang: "en"}
		got := executor.Run(t.Context(), call.Decode()).Err
		if got == nil || got.Code != actions.BadRequest || !strings.Contains(got.Message, c.says) {
			t.Errorf("%s %s gave %+v, want bad_request with %q", c.tool, c.params, got, c.says)
		}
	}
}

func TestActs(t *testing.T) {
	for call, want := range map[[2]string]bool{
		{"page_read", `{}`}: false, {"page_read", `{"scroll": "up"}`}: true, {"page_read", `{"Scroll": "up"}`}: false,
		{"page_read", `{"scroll": "down", "Scroll": "none"}`}: true, {"page_read", `{"scroll": "up", "find": 1}`}: true,
		{"page_wait", `{"text": "a", "scroll": "up"}`}: false, {"page_click", `{}`}: true,
	} {
		if got := (actions.Call{Tool: call[0], Params: json.RawMessage(call[1])}).Traits().Acts; got != want {
			t.Errorf("%s acts: %v", call, got)
		}
	}
}

func TestTheToolsAreDescribedBriefly(t *testing.T) {
	for _, language := range []string{"ru", "en"} {
		described, _ := json.Marshal(actions.Tools(language))
		if n := utf8.RuneCount(described); n >= 6000 {
			t.Errorf("%d characters in %s", n, language)
		}
	}
}
