package host

import (
	"context"
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"
)

func waitingAgent(ctx context.Context, errand Errand) (Answer, error) {
	time.Sleep(time.Second) // the model thinks
	err := errand.AwaitPerson(ctx)
	errand.Run(ctx, "page_click", nil)
	return Answer{}, err
}

func TestAnErrandWaitsWhileThePersonTypes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		session, executor := fakeSession(t, Options{Agent: agentFunc(waitingAgent)})
		call := func(method, params string) {
			if _, err := session.Call(t.Context(), method, json.RawMessage(params)); err != nil {
				t.Error(err)
			}
		}
		go call("ask", `{"task": "press it"}`)
		for range 100 {
			time.Sleep(typingPause / 2)
			call("typing", "{}")
		}
		if done := executor.noted(); done != "" {
			t.Errorf("while the person typed, the agent did %q", done)
		}
		call("say", `{"text": "the black one"}`)
		time.Sleep(2 * typingPoll)
		if done := executor.noted(); done != "page_click" {
			t.Errorf("once the note was sent, the agent did %q", done)
		}
	})
}
