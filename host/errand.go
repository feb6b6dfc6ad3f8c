package host

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/saved"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

const (
	draftEvery = 60 * time.Millisecond
	sightEvery = 300 * time.Millisecond
)

// errand is the [Errand] of one ask, or of a loop that the client runs.
type errand struct {
	session *Session
	id      json.RawMessage
	where   where
	tab     *actions.Tab
	// refused is what the model tried to type into secret fields. It can only have come from
	// the person's own words, which are recorded too.
	refused []string

	// unreported is the error of an action that no step has shown the person yet.
	unreported *actions.Error
	readOnly   bool
	readsWhole bool

	// trail notes the calls, so that the errand can be saved. task is what begins it, unless the errand mends another.
	trail *saved.Trail
	task  string
	mends bool

	streams bool
	mu      sync.Mutex
	unsent  *protocol.Draft
}

func (e *errand) Lang() string          { return string(e.session.language()) }
func (e *errand) Tools() []actions.Tool { return e.session.workingTools(e.tab, e.readOnly, e.where) }
func (e *errand) Attached() int         { return len(e.where.Tabs) }
func (e *errand) Alone() bool           { return e.session.calls.isAlone() }
func (e *errand) ReadOnly() bool        { return e.readOnly }
func (e *errand) ReadsWhole() bool      { return e.readsWhole }

func (e *errand) Said() []string {
	said := e.session.takeSaid()
	if e.trail != nil && said != nil {
		e.trail.Hear(strings.Join(said, "\n"))
	}
	return said
}

func (e *errand) Begin(ctx context.Context) (*actions.Tab, *actions.Error) {
	tab, err := e.session.startErrand(ctx, e.where)
	e.tab = tab
	if err == nil {
		e.session.follow(e, tab)
	}
	return tab, err
}

func (e *errand) Run(ctx context.Context, tool string, params json.RawMessage) actions.Outcome {
	if e.trail == nil {
		return e.run(ctx, tool, params)
	}
	return e.trail.Watch(tool, func() actions.Outcome { return e.run(ctx, tool, params) })
}

func (e *errand) run(ctx context.Context, tool string, params json.RawMessage) actions.Outcome {
	e.dropDraft()
	exchange := e.session.call(ctx, request{method: tool, params: params, errand: e})
	e.unreported = nil
	if (actions.Call{Tool: tool, Params: params}).Traits().Acts {
		e.unreported = exchange.Err
	}

	outcome := actions.Outcome{Err: exchange.Err, Trace: exchange.Trace}
	if exchange.Err == nil {
		outcome.Page = exchange.Result.(*snapshot.Page)
		if outcome.Page.Tab == 0 && outcome.Page.Table == nil {
			e.tab = &actions.Tab{URL: outcome.Page.Snapshot.URL, Title: outcome.Page.Snapshot.Title}
		}
	} else if exchange.Err.Code == actions.SecretField {
		e.noteRefused(tool, params, exchange.Params)
	}
	return outcome
}

func (e *errand) Report(step Step) {
	e.dropDraft()
	e.unreported = nil
	step.ID = e.id
	step.Summary, step.Text = e.scrub(step.Summary), e.scrub(step.Text)
	e.session.notify("step", step)
}

func (e *errand) Progress(step, ceiling, tokens int) {
	e.session.notify("progress", protocol.Progress{ID: e.id, Step: step, Ceiling: ceiling, Tokens: tokens})
}

// finish makes an answer fit to be given, and names the errand's tab in it.
func (e *errand) finish(answer *Answer) {
	answer.Text, answer.TabID = e.scrub(answer.Text), e.session.executor.TabID()
}

// whyEnded is the error of an ask whose context has ended. If that cut an action short, it has the action's own
// message, which tells how far the action got.
func (e *errand) whyEnded(ctx context.Context) *actions.Error {
	cause := whyEnded(ctx, e.session.language())
	switch {
	case e.unreported == nil:
		return cause
	case strings.Contains(e.unreported.Message, cause.Message):
		return failure(cause.Code, e.unreported.Message)
	}
	return failure(cause.Code, cause.Message+" "+e.unreported.Message)
}

// Draft sends the whole text each time, and never the word that is being written: a secret is known only whole.
func (e *errand) Draft(step int, text string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	end := strings.LastIndexFunc(text, unicode.IsSpace)
	if !e.streams || end <= 0 {
		return
	}
	if e.unsent == nil {
		time.AfterFunc(draftEvery, e.sendDraft)
	}
	e.unsent = &protocol.Draft{ID: e.id, Step: step, Text: text[:end]}
}

func (e *errand) sendDraft() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if d := e.unsent; d != nil {
		d.Text, e.unsent = e.scrub(d.Text), nil
		e.session.notify("draft", *d)
	}
}

// dropDraft keeps a draft from following what replaces it.
func (e *errand) dropDraft() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.unsent = nil
}

func (e *errand) AwaitPerson(ctx context.Context) error {
	e.session.awaitPause(ctx)
	if !e.session.executor.OutOfSight(ctx) {
		return context.Cause(ctx)
	}
	e.session.notify("waiting", protocol.Waiting{ID: e.id, Waiting: true})
	defer e.session.notify("waiting", protocol.Waiting{ID: e.id})
	for away := true; away; away = e.session.executor.OutOfSight(ctx) {
		select {
		case <-time.After(sightEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return context.Cause(ctx)
}

// noteRefused remembers the texts that were in params and are missing from their stored form.
func (e *errand) noteRefused(tool string, params, stored json.RawMessage) {
	kept := (actions.Call{Tool: tool, Params: stored}).Typed()
	for _, text := range (actions.Call{Tool: tool, Params: params}).Typed() {
		if utf8.RuneCountInString(text) >= 3 && !slices.Contains(kept, text) {
			e.refused = append(e.refused, text)
			e.session.noteRefused(text)
		}
	}
}

func (e *errand) scrub(text string) string {
	return e.session.executor.Scrub(without(text, e.refused))
}
