package model

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	mock "schai.ru/schai-host/internal/rig/model"
)

func TestGigaChatsSettingsOutliveItsMove(t *testing.T) {
	const former = "https://gigachat.devices.sberbank.ru/api/v1"
	for _, c := range []struct{ preset, address, name, want string }{
		{"gigachat", "", "GigaChat-3-Ultra", "https://api.giga.chat/v1 GigaChat-3-Ultra"},
		{"gigachat", "", "GigaChat-2-Max", "https://api.giga.chat/v1 GigaChat-2-Max"},
		{"gigachat", "", "GigaChat", "https://api.giga.chat/v1 GigaChat-2"},
		{"gigachat", "", "GigaChat-Pro-preview", "https://api.giga.chat/v1 GigaChat-2-Pro"},
		{"", "https://api.giga.chat/v1", "GigaChat-Max", "https://api.giga.chat/v1 GigaChat-2-Max"},
		{"gigachat", former, "GigaChat-Pro", former + " GigaChat-Pro"},
		{"", former, "GigaChat", former + " GigaChat"},
	} {
		s := open(t, Config{Preset: c.preset, Endpoint: Endpoint{c.address, "k"}, Model: c.name}) // which sends nothing
		var body struct {
			Model     string
			Functions []any
		}
		_ = json.Unmarshal(s.body(errand()), &body)
		if got := fmt.Sprint(s.base, " ", body.Model); got != c.want || body.Functions == nil ||
			tokenAddress(s.base) != "https://ngw.devices.sberbank.ru:9443/api/v2/oauth" {
			t.Errorf("%+v: %s, token from %s", c, got, tokenAddress(s.base))
		}
	}
}

func TestRequestsAskForTheCache(t *testing.T) {
	inBody := regexp.MustCompile(`"prompt_cache_key":"[^"]+"`)
	for preset, keyOf := range map[string]func(mock.Request) string{
		"gigachat": func(r mock.Request) string { return r.Header.Get("X-Session-ID") },
		"openai":   func(r mock.Request) string { return inBody.FindString(r.Body) },
	} {
		service := mock.Start(t, buyer)
		play(t, open(t, configFor(service, preset)))
		play(t, open(t, configFor(service, preset)))
		r := service.Requests()
		if key := keyOf(r[0]); key == "" || key != keyOf(r[2]) || key == keyOf(r[3]) {
			t.Errorf("%s: the keys are %q, %q and then %q", preset, key, keyOf(r[2]), keyOf(r[3]))
		}
	}
	for maker, want := range map[string]any{"anthropic/": "ephemeral", "~anthropic/": "ephemeral", "openai/": nil} {
		service := mock.Start(t, buyer)
		config := configFor(service, "openrouter")
		config.Model = maker + mock.Name
		if play(t, open(t, config)); service.Requests()[0].CacheControl["type"] != want {
			t.Errorf("%s: %v", maker, service.Requests()[0].CacheControl)
		}
	}
}

func TestDeepSeekAlwaysGetsReasoningContent(t *testing.T) {
	for _, words := range []string{
		"The reasoning_content in the thinking mode must be passed back to the API.",
		"Thinking mode does not support this tool_choice",
	} {
		service := mock.Start(t, mock.Script(mock.Always(mock.Status(400, `{"error":"`+words+`"}`)), buyer))
		s := open(t, configFor(service, "deepseek"))
		if _, err := s.Complete(t.Context(), errand(), nil); err == nil {
			t.Error("the request was sent again, though nothing could change in it")
		}
		play(t, s)
		for _, r := range service.Requests() {
			if sent := r.Messages[2].ReasoningContent; sent == nil || *sent != " " {
				t.Errorf("request %d after %q: %v", r.Number, words, sent)
			}
		}
	}
}

func TestThePhaseGoesBack(t *testing.T) {
	service := mock.Start(t, buyer)
	play(t, open(t, configFor(service, "openai")))
	if body := service.Requests()[2].Body; strings.Count(body, `"phase"`) != 1 ||
		!strings.Contains(body, `"content":"Готово","phase":"final_answer"`) {
		t.Error(body)
	}
}

func TestOnlyStaleThinkingIsWithheld(t *testing.T) {
	service := mock.Start(t, func(r mock.Request) mock.Reply {
		if strings.Contains(r.Body, "stale") {
			return mock.Status(400, `{"error":{"message":"Invalid signature in thinking block. The block is bound"}}`)
		}
		return mock.Say("Готово")
	})
	s, request := open(t, configFor(service, "anthropic")), errand()
	request.Messages[2].Reasoning = json.RawMessage(`[{"type":"thinking","thinking":"so, then","signature":"stale"}]`)
	for range 2 {
		reply, err := s.Complete(t.Context(), request, nil)
		if err != nil {
			t.Fatal(err)
		}
		request.Messages = append(request.Messages, reply, Message{Role: User, Text: "ещё"})
	}
	if r := service.Requests(); len(r) != 3 || !strings.Contains(r[2].Body, `"signature":"signed"`) {
		t.Errorf("%d requests, the last being %s", len(r), r[len(r)-1].Body)
	}
}

func TestListingModels(t *testing.T) {
	for _, c := range []struct {
		preset, name string
		status       int
		body, want   string
	}{
		{"anthropic", "", 200, `{"data":[{"id":"a"}]}`, "limit=1000 [] [a] false"},
		{"yandex", "gpt://b1g/x", 200, `{"data":[{"id":"a"}]}`, " [b1g] [a] false"},
		{"yandex", "", 400, `{"error":"no folder"}`, " [] [] false"},
		{"yandex", "", 403, `{"error":"Permission denied"}`, " [] [] false"},
		{"yandex", "", 401, `{"error":"Unknown api key"}`, " [] [] true"},
		{"openai", "", 403, `{"error":"Missing scopes: api.model.read"}`, " [] [] false"},
		{"openai", "", 403, `{"error":"Forbidden"}`, " [] [] true"},
	} {
		asked := make(chan string, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asked <- fmt.Sprint(r.URL.RawQuery, " ", r.Header["X-Project"])
			mock.Status(c.status, c.body)(w, mock.Request{})
		}))
		config := Config{Preset: c.preset, Endpoint: Endpoint{server.URL, "k"}, Model: c.name}
		names, err := List(t.Context(), config, "en")
		if got := fmt.Sprint(<-asked, " ", names, err != nil); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
		server.Close()
	}
}
