package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/route"
)

func TestTraceTellsWhatHappenedAndQuotesNothing(t *testing.T) {
	t.Parallel()
	browser, path := rig.Shared(t), filepath.Join(t.TempDir(), "trace.txt")
	cmd := rig.Command(t, "serve", "--cdp", browser.Address)
	cmd.Env = append(cmd.Env, "SCHAI_HOST_TRACE="+path)
	host := rig.Start(t, cmd)
	page := host.Tool(t, "page_open", rig.Args{"url": browser.Web.File("/plum/", `<title>Plum</title>`+
		`<label>Plum <input></label>
		<button onclick="alert('Plum'); setTimeout(() => fetch('/_/delay/50?plum'), 20)">Plum pie</button>`)})
	host.Tool(t, "page_type", rig.Args{"ref": page.Ref(t, "Plum"), "text": "plum"})
	host.Tool(t, "page_click", rig.Args{"ref": page.Ref(t, "Plum pie")})
	host.Call(t, "page_wait", rig.Args{"text": "plum cake", "timeout_ms": 1})
	spoilScript(t, browser.Tab(t, "/plum/"))
	host.Call(t, "page_read", nil)
	host.Close(t)

	trace, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		`page_wait ends after .*: timeout`, `cdp Input.dispatchMouseEvent: ok=true in \d`,
		`commit actions.click`, `script aim`,
		`event Page.javascriptDialogOpening`, `waited for .*timers`, `script threw TypeError at \[\w+:\d+:\d+`,
	} {
		if !regexp.MustCompile(line).Match(trace) {
			t.Errorf("no line like %q in\n%s", line, trace)
		}
	}
	if quoted := regexp.MustCompile(`(?i).*(plum|example).*`).Find(trace); quoted != nil {
		t.Errorf("the trace quotes the page: %s", quoted)
	}
}

// spoilScript makes the host's script throw, with a message that quotes the page. No page can reach its world.
func spoilScript(t *testing.T, tab rig.Target) {
	t.Helper()
	tab.Session(t, func(send func(string, rig.Args, any)) {
		var world struct{ ExecutionContextID int }
		send("Page.createIsolatedWorld", rig.Args{"frameId": tab.ID, "worldName": route.WorldName}, &world)
		send("Runtime.evaluate", rig.Args{
			"contextId":  world.ExecutionContextID,
			"expression": "Element.prototype.getBoundingClientRect = () => { throw new TypeError(document.title) }",
		}, nil)
	})
}
