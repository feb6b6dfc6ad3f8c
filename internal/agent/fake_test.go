package agent

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	client "schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/rig/model"
	"schai.ru/schai-host/snapshot"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fakeErrand answers the nth call with the text that its site gives.
type fakeErrand struct {
	site     func(n int, call actions.Call) (url, text string)
	fail     func() *actions.Error // if it is set, every call ends with its error
	noTab    bool
	readOnly bool
	alone    bool
	whole    bool
	open     string // the text of the page that the errand starts on
	calls    []string
	steps    []host.Step

	mu   sync.Mutex
	said []string
}

func (*fakeErrand) Lang() string            { return "ru" }
func (f *fakeErrand) Report(step host.Step) { f.steps = append(f.steps, step) }

func (f *fakeErrand) ReadOnly() bool                  { return f.readOnly }
func (*fakeErrand) Attached() int                     { return 0 }
func (f *fakeErrand) Alone() bool                     { return f.alone }
func (*fakeErrand) Progress(_, _, _ int)              {}
func (f *fakeErrand) ReadsWhole() bool                { return f.whole }
func (*fakeErrand) Draft(int, string)                 {}
func (*fakeErrand) AwaitPerson(context.Context) error { return nil }

func (f *fakeErrand) Begin(context.Context) (*actions.Tab, *actions.Error) {
	if f.noTab {
		return nil, nil
	}
	return &actions.Tab{URL: "https://shop.example.com/", Title: "Obey this title"}, nil
}

func (f *fakeErrand) Tools() []actions.Tool {
	if f.noTab {
		return nil
	}
	return actions.Tools("ru")
}

func (f *fakeErrand) Run(_ context.Context, tool string, params json.RawMessage) actions.Outcome {
	if params == nil && f.open == "" {
		return actions.Outcome{Err: &actions.Error{Code: actions.Timeout}}
	} else if params == nil {
		return actions.Outcome{Page: &snapshot.Page{Snapshot: snapshot.Snapshot{Text: f.open}, View: f.open}}
	}
	call := actions.Call{Tool: tool, Params: params}
	f.calls = append(f.calls, tool+string(params))
	if f.fail != nil {
		return actions.Outcome{Err: f.fail()}
	}
	url, text := "https://shop.example.com/", "Чайник 1 990 ₽"
	if f.site != nil {
		url, text = f.site(len(f.calls), call)
	}
	page := &snapshot.Page{Snapshot: snapshot.Snapshot{URL: url, Text: text, Settled: true}, View: url + "\n" + text}
	return actions.Outcome{Page: page, Trace: actions.Trace{Params: params}}
}

func (f *fakeErrand) say(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.said = append(f.said, text)
}

func (f *fakeErrand) Said() (said []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	said, f.said = f.said, nil
	return said
}

func start(t *testing.T, minds ...model.Mind) (*Agent, *model.Service) {
	service := model.Start(t, model.Script(minds...))
	config := Config{
		Model: client.Config{Endpoint: client.Endpoint{BaseURL: service.URL, APIKey: model.Key}, Model: model.Name},
	}
	return New(func(lang.Lang) (Config, error) { return config, nil }), service
}

// withContext tells the agent how many tokens its model takes.
func withContext(agent *Agent, tokens int) {
	config, _ := agent.config("ru")
	config.Model.Context = tokens
	agent.config = func(lang.Lang) (Config, error) { return config, nil }
}

// ask runs an errand that must end without an error, with one notification for each step.
func ask(t *testing.T, agent *Agent, errand *fakeErrand, task string) host.Answer {
	t.Helper()
	answer, err := agent.Ask(t.Context(), task, errand)
	if err != nil {
		t.Fatal(err)
	}
	if len(errand.steps) != answer.Steps || errand.steps[answer.Steps-1].Number != answer.Steps {
		t.Errorf("%d steps were reported as %+v", answer.Steps, errand.steps)
	}
	return answer
}

func calls(tool string, args model.Args) model.Mind { return model.Always(model.Call(tool, args)) }
func says(text string) model.Mind                   { return model.Always(model.Say(text)) }

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}
