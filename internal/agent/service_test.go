package agent

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"schai.ru/schai-host/internal/rig/model"
)

func TestTwoEmptyRepliesEndTheErrand(t *testing.T) {
	agent, service := start(t, says(""))
	_, err := agent.Ask(t.Context(), "x", &fakeErrand{})
	if contains(t, fmt.Sprint(err), "пустым"); len(service.Requests()) != 2 {
		t.Errorf("%d requests", len(service.Requests()))
	}
}

func TestAFollowUpKnowsTheServicesHabits(t *testing.T) {
	agent, service := start(t,
		model.Always(model.Status(400, `{"error":{"message":"no","param":"reasoning_effort"}}`)), says("готово"))
	ask(t, agent, &fakeErrand{}, "x")
	answer := ask(t, agent, &fakeErrand{}, "y")
	if service.Requests()[2].ReasoningEffort != "none" || answer.Tokens != model.Tokens {
		t.Errorf("%+v after %s", answer, service.Requests()[2].Body)
	}
}

func TestStopCutsARequestShortAndTheFollowUpKnows(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	agent, service := start(t,
		calls("page_click", model.Args{"ref": "e1"}),
		func(model.Request) model.Reply { stop(); return model.Hang },
		says("готово"))
	if _, err := agent.Ask(ctx, "купи", &fakeErrand{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	ask(t, agent, &fakeErrand{}, "продолжай")
	contains(t, service.Requests()[2].Body, "купи", "прервано", "page_click")
}
