package agent

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/rig/model"
)

func TestFailuresThatPassAreRetried(t *testing.T) {
	agent, service := start(t,
		model.Always(model.Status(429, `{"error":{"message":"slow down"}}`, "Retry-After", "0.01")),
		model.Always(model.Status(200, `{"error":{"code":502,"message":"upstream"}}`, "Retry-After", "0.01")),
		model.Always(model.Status(503, `<html>`, "Retry-After", "0.01")),
		says("готово"))
	if answer := ask(t, agent, &fakeErrand{}, "x"); answer.Steps != 1 || len(service.Requests()) != 4 {
		t.Errorf("%+v after %d requests", answer, len(service.Requests()))
	}
}

func TestFailuresSayWhatToDo(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for want, c := range map[string]struct {
		reply    model.Reply
		requests int
	}{
		"OPENAI_API_KEY":       {model.Status(401, `{"error":{"message":"Incorrect key `+model.Key+`"}}`), 1},
		"Пополните":            {model.Status(200, `{"error":{"code":402,"message":"no credit"}}`), 1},
		"quota. Пополните":     {model.Status(429, `{"error":{"code":"insufficient_quota","message":"quota"}}`), 1},
		"Повторите через":      {model.Status(429, `{}`, "Retry-After", inAnHour), 1},
		"Повторите позже":      {model.Status(500, ``, "Retry-After", "soon"), 4},
		"not found. Проверьте": {model.Status(404, `{"error":"model not found"}`), 1},
		"moderated":            {model.Status(200, `{"choices":[{"error":{"message":"moderated"}}]}`), 1},
		"это не ответ":         {model.Status(200, `<html>`), 1},
		"пустым":               {model.Say(""), 2},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			agent, service := start(t, model.Always(c.reply))
			_, err := agent.Ask(t.Context(), "x", &fakeErrand{})
			contains(t, fmt.Sprint(err), want)
			if strings.Contains(fmt.Sprint(err), model.Key) || len(service.Requests()) != c.requests {
				t.Errorf("%v, after %d requests", err, len(service.Requests()))
			}
		})
	}
}

func TestAServiceThatHangs(t *testing.T) {
	agent, _ := start(t, model.Always(model.Hang))
	config, _ := agent.config("en")
	agent.config = func(lang.Lang) (Config, error) { return config, nil }
	config.Model.Timeout = "50ms"
	_, err := agent.Ask(t.Context(), "x", &fakeErrand{})
	contains(t, fmt.Sprint(err), "не ответил за 50ms")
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
