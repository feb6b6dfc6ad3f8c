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
	pageOpen = "page_open"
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

func onlyReads(name string) bool { return name == pageRead || name == pageWait }

// tool makes a request for a tool into work for the queue.
func (s *Session) tool(r request) (kind, func(context.Context) Exchange) {
	s.mu.Lock()
	l, oldBrowser := s.lang, s.oldBrowser
	s.mu.Unlock()

	call := actions.Call{Tool: r.method, Params: r.params, Lang: string(l)}
	k := reading
	if call.Acts() {
		k = acting
	}
	return k, func(ctx context.Context) Exchange {
		if r.readOnly && !onlyReads(call.Tool) {
			return Exchange{Err: errReadOnly(l)}
		}
		if oldBrowser && call.Tool == pageOpen {
			return Exchange{Err: failure(actions.Unsupported, l.F(
				"Эта версия Schai не даёт агенту открывать страницы. Обновите браузер до %s или новее.",
				"This version of Schai cannot open pages for the agent. Update the browser to %s or later.", firstSchaiThatOpens))}
		}
		if err := s.followRules(); err != nil {
			return Exchange{Err: err}
		}
		outcome := s.executor.Run(ctx, call)
		e := Exchange{Params: outcome.Trace.Params, Trace: outcome.Trace, Err: outcome.Err}
		if outcome.Err == nil {
			e.Result = outcome.Page
		}
		return e
	}
}

// workingTools lists the tools that work now in tab, which is nil when there is none.
func (s *Session) workingTools(tab *actions.Tab, readOnly bool) []actions.Tool {
	s.mu.Lock()
	l, oldBrowser := s.lang, s.oldBrowser
	s.mu.Unlock()
	control := s.calls.control()

	working := []actions.Tool{}
	for _, tool := range actions.Tools(string(l)) {
		opens := tool.Name == pageOpen
		switch {
		case tab == nil:
		case tab.Denied != "" && !opens:
		case oldBrowser && opens:
		case (readOnly || !control) && !tool.ReadOnly:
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
