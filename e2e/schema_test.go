package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"schai.ru/schai-host/internal/rig"
)

func TestRealFramesFitTheSchema(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(filepath.Join(rig.Root(t), "panel", "electron", "protocol.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	fits := func(part string, value []byte) {
		t.Helper()
		var schema jsonschema.Schema
		var instance any
		_, _ = json.Unmarshal(text, &schema), json.Unmarshal(value, &instance)
		schema.AnyOf, schema.Ref = nil, "#/$defs/"+part
		resolved, err := schema.Resolve(nil)
		if err == nil {
			err = resolved.Validate(instance)
		}
		if err != nil {
			t.Errorf("%s is no %s: %v", value, part, err)
		}
	}

	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page(`<input aria-label="Город"> <a href="https://online.sberbank.ru/">Банк</a>`))
	host := startErrands(t, browser, modelClicks("Банк"), modelReports(`(Город)`))
	read := []rig.Args{{"id": "a", "function": rig.Args{"name": "page_read", "arguments": `{"find": "нет"}`}}}
	var last struct{ Ticket string }
	for _, r := range []struct {
		table, method string
		params        rig.Args
	}{
		{"SessionMethods", "hello", rig.Args{"lang": "ru"}},
		{"SessionMethods", "begin", rig.Args{"task": "x"}},
		{"SessionMethods", "say", rig.Args{"text": "y"}},
		{"Tools", "page_read", rig.Args{}},
		{"Tools", "page_type", rig.Args{"ref": "e1", "text": "Казань"}},
		{"SessionMethods", "ask", rig.Args{"task": "x"}},
		{"SessionMethods", "loop.begin", rig.Args{"task": "x"}},
		{"SessionMethods", "loop.step", rig.Args{"reply": rig.Args{"content": nil, "tool_calls": read}}},
		{"SessionMethods", "loop.step", rig.Args{"reply": rig.Args{"content": "z"}}},
		{"Tools", "page_open", rig.Args{"url": "about:blank"}},
	} {
		if r.method == "loop.step" {
			r.params["ticket"] = last.Ticket
		}
		result := host.Call(t, r.method, r.params).Result
		_ = json.Unmarshal(result, &last)
		exchange, _ := json.Marshal(rig.Args{"params": r.params, "result": result})
		fits(r.table+"/properties/"+r.method, exchange)
	}
	fits("ReplyFrame", host.Call(t, "page_click", rig.Args{"text": "нет"}).Raw)
	for _, frame := range host.Frames() {
		if frame.Method != "" {
			fits("NotificationFrame", frame.Raw)
		}
	}
}
