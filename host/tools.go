package host

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

const (
	pageOpen  = "page_open"
	pageRead  = "page_read"
	pageWait  = "page_wait"
	pageTable = "page_table"
	// firstSchaiThatOpens is the oldest Schai browser on which page_open works.
	firstSchaiThatOpens = "0.45.174"
)

var toolNames = sync.OnceValue(func() (names []string) {
	for _, tool := range actions.Tools(string(lang.EN)) {
		names = append(names, tool.Name)
	}
	return names
})

func isTool(name string) bool { return slices.Contains(toolNames(), name) }

func onlyReads(name string) bool { return name == pageRead || name == pageWait || name == pageTable }

func (s *Session) runTool(ctx context.Context, r request) Exchange {
	l := s.language()
	if r.readOnly && !onlyReads(r.method) {
		return Exchange{Err: errReadOnly(l)}
	}
	if r.method == pageOpen && s.oldBrowser.Load() {
		return Exchange{Err: failure(actions.Unsupported, l.F(
			"Эта версия Schai не даёт агенту открывать страницы. Обновите браузер до %s или новее.",
			"This version of Schai cannot open pages for the agent. Update the browser to %s or later.",
			firstSchaiThatOpens))}
	}
	if err := s.followRules(); err != nil {
		return Exchange{Err: err}
	}
	r.call.MayOnlyRead = r.readOnly
	outcome := s.executor.Run(ctx, r.call)
	e := Exchange{Params: outcome.Trace.Params, Trace: outcome.Trace, Err: outcome.Err}
	if outcome.Err == nil {
		e.Result = outcome.Page
	}
	return e
}

// supportedTools lists the tools that the browser has.
func (s *Session) supportedTools() []actions.Tool {
	return slices.DeleteFunc(actions.Tools(string(s.language())), func(tool actions.Tool) bool {
		return tool.Name == pageOpen && s.oldBrowser.Load()
	})
}

// workingTools lists the tools that work now in tab, which is nil when there is none.
func (s *Session) workingTools(tab *actions.Tab, readOnly bool, w where) []actions.Tool {
	isOn := s.calls.control()
	working := []actions.Tool{}
	for _, tool := range s.supportedTools() {
		switch {
		case tool.Name == pageRead && len(w.Tabs) > 0:
			working = append(working, tool)
		case tab == nil:
		case tab.Denied != "" && tool.Name != pageOpen:
		case !isOn && !tool.ReadOnly:
		case readOnly && !onlyReads(tool.Name):
		default:
			working = append(working, tool)
		}
	}
	return working
}

// tooOld reports whether a browser is known not to support page_open.
func tooOld(name, version string) bool {
	numbers := versionNumbers(version)
	return strings.EqualFold(strings.TrimSpace(name), "Schai") && len(numbers) > 0 &&
		slices.Compare(numbers, versionNumbers(firstSchaiThatOpens)) < 0
}

// versionNumbers reads "v0.45.174-beta" as 0, 45, 174.
func versionNumbers(version string) []int {
	var numbers []int
	for part := range strings.FieldsFuncSeq(version, func(r rune) bool { return strings.ContainsRune("v.-+ ", r) }) {
		n, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		numbers = append(numbers, n)
	}
	return numbers
}
