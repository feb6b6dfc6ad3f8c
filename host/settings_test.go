package host

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/policy"
)

// slowSettings never finishes a test.
type slowSettings struct{}

func (slowSettings) Call(ctx context.Context, method string, _ json.RawMessage, _ string) (any, error) {
	if method == "settings.test" {
		<-ctx.Done()
	}
	return struct{}{}, ctx.Err()
}

func TestSettingsAreThePersonsAndWaitForNothing(t *testing.T) {
	tried := make(chan actions.Code, 1)
	p := newPanel(t, Options{
		Settings: slowSettings{},
		Agent: agentFunc(func(ctx context.Context, e Errand) (Answer, error) {
			tried <- e.Run(ctx, "settings.change", nil).Err.Code
			<-ctx.Done()
			return Answer{}, ctx.Err()
		}),
		Record: func(e Exchange) {
			if e.Method != "ask" && e.Params != nil {
				t.Errorf("%s was recorded with %s", e.Method, e.Params)
			}
		},
	})
	p.send(1, "settings.test", `{"api_key":"k"}`)
	p.send(2, "ask", `{"task":"x"}`)
	if code := <-tried; code != actions.BadRequest {
		t.Errorf("the model got %s", code)
	}
	p.send(3, "settings.save", `{"api_key":"k"}`)
	p.expect("3:")
	p.send(4, "stop", "{}")
	p.expect("1:stopped", "2:stopped", "4:")
}

func TestBrokenRulesStopToolsAndReplaceNothing(t *testing.T) {
	var broken atomic.Bool
	p := newPanel(t, Options{Rules: func(string) (*policy.Policy, actions.Consent, error) {
		if broken.Load() {
			return nil, actions.Consent{}, errors.New("line 2")
		}
		return nil, actions.Consent{Sites: []string{"a.com"}}, nil
	}})
	p.send(1, "page_read", "{}")
	p.expect("1:")
	broken.Store(true)
	p.send(2, "page_read", "{}")
	p.send(3, "begin", "{}")
	p.expect("2:internal", "3:internal")
	p.expectNoted("ask on [a.com]; page_read")
}
