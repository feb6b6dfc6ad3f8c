package loop

import (
	"cmp"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// How many characters the person is shown of a tool's name, and of what the model says beside a call.
const (
	maxName     = 64
	maxStepText = 1000
)

// pageOf is the page that a call ended on, which some failures carry too. It may be nil.
func pageOf(outcome actions.Outcome) *snapshot.Page {
	if outcome.Err != nil && outcome.Err.Data != nil {
		return outcome.Err.Data.Page
	}
	return outcome.Page
}

// describe makes a step of a call. It takes the params from the trace, where no secret is.
func describe(l lang.Lang, tool string, outcome actions.Outcome) protocol.Step {
	trace := outcome.Trace
	step := protocol.Step{
		Tool: text.Shorten(tool, maxName), Params: trace.Params, Targets: trace.Targets, Unconfirmed: trace.Unconfirmed,
	}
	summary := actions.Call{Tool: step.Tool, Params: step.Params, Lang: string(l)}.Summary(step.Targets)
	step.Summary = text.Shorten(cmp.Or(strings.Join(strings.Fields(summary), " "), "?"), 200)
	if page := pageOf(outcome); page != nil {
		step.URL, step.Title, step.View = page.Snapshot.URL, page.Snapshot.Title, page.View
	}
	if outcome.Err != nil {
		step.Err = &actions.Error{Code: outcome.Err.Code, Message: outcome.Err.Message}
	}
	return step
}
