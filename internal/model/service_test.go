package model

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	mock "schai.ru/schai-host/internal/rig/model"
)

func configFor(service *mock.Service, preset string) Config {
	c := Config{Preset: preset, Endpoint: Endpoint{service.URL, mock.Key}, Model: mock.Name}
	if preset == "gigachat" {
		c.BaseURL = service.GigaChatURL()
	}
	return c
}

func open(t *testing.T, c Config) *Service {
	t.Helper()
	s, err := Open(c, "en")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// errand is what an agent sends first: its own look at the page, and then the task.
func errand() Request {
	return Request{Tools: actions.Tools("ru"), Messages: []Message{
		{Role: System, Text: "rules"},
		{Role: User, Text: "look"},
		{Role: Assistant, Calls: []Call{{ID: "call00001", Name: "page_read", Arguments: "{}"}}},
		{Role: Result, CallID: "call00001", Text: "Чайник"},
		{Role: User, Text: "купи"},
	}}
}

// play runs a call, an answer and a follow-up, and returns the drafts of the answer.
func play(t *testing.T, s *Service) (drafts []string) {
	t.Helper()
	request := errand()
	call, err := s.Complete(t.Context(), request, nil)
	if err != nil || len(call.Calls) != 1 || call.Calls[0].Name != "page_click" ||
		call.Calls[0].Arguments != `{"ref":"e1"}` {
		t.Fatalf("%+v, %v", call, err)
	}
	call.Calls[0].ID = "call00002"
	request.Messages = append(request.Messages, call, Message{Role: Result, CallID: "call00002", Text: "В корзине"})
	answer, err := s.Complete(t.Context(), request, func(text string) { drafts = append(drafts, text) })
	if err != nil || answer.Text != "Готово" {
		t.Fatalf("%+v, %v", answer, err)
	}
	request.Messages, request.AnswerNow = append(request.Messages, answer, Message{Role: User, Text: "итог"}), true
	if _, err := s.Complete(t.Context(), request, nil); err != nil {
		t.Fatal(err)
	}
	return drafts
}

func buyer(r mock.Request) mock.Reply {
	if r.View() == "Чайник" {
		return mock.Call("page_click", mock.Args{"ref": "e1"})
	}
	return mock.Say("Готово")
}

func TestEveryPresetPlaysAnErrand(t *testing.T) {
	for _, preset := range Presets() {
		t.Run(preset.ID, func(t *testing.T) {
			service := mock.Start(t, buyer)
			config := configFor(service, preset.ID)
			s := open(t, config)
			if drafts := play(t, s); !slices.Equal(drafts, []string{"Гот", "Готово"}) || s.Tokens != 3*mock.Tokens {
				t.Errorf("drafts %q, %d tokens", drafts, s.Tokens)
			}
			last := service.Requests()[2]
			if preset.api != "" && last.Messages[5].ReasoningDetails != "signed" {
				t.Errorf("the reasoning did not go back: %s", last.Body)
			}
			if last.ToolChoice != "none" && last.Tools != nil {
				t.Errorf("the last request lets tools be called: %s", last.Body)
			}
			if names, err := List(t.Context(), config, "en"); !slices.Equal(names, []string{mock.Name}) {
				t.Errorf("listed %q, %v", names, err)
			}
		})
	}
}

func TestAReplyThatIsCutOffSaysSo(t *testing.T) {
	for _, preset := range []string{"llama.cpp", "openai", "anthropic", "gigachat", "ollama"} {
		for want, fields := range map[string]mock.Args{
			"Чайник стоит\n\n(The reply is cut off": {"content": "Чайник стоит"},
			"before it had answered":                {"content": "<think>Hm, the kettle"},
			"before it had":                         {"tool_calls": []mock.Args{mock.ToolCall("a", "page_back", "{}")}},
		} {
			fields["finish_reason"] = "length"
			s := open(t, configFor(mock.Start(t, mock.Always(mock.Message(fields))), preset))
			got := ""
			reply, err := s.Complete(t.Context(), errand(), func(text string) { got += text })
			got += fmt.Sprint(reply.Text, err)
			if !strings.Contains(got, want) || strings.Contains(got, "kettle") || reply.Calls != nil {
				t.Errorf("%s: got %q, want %q", preset, got, want)
			}
		}
	}
}

func TestHabitsAreLearntFromOneRefusal(t *testing.T) {
	assistants := func(r mock.Request, is func(mock.Turn) bool) bool {
		return slices.ContainsFunc(r.Messages, func(m mock.Turn) bool { return m.Role == "assistant" && is(m) })
	}
	signed := func(r mock.Request) bool {
		return assistants(r, func(m mock.Turn) bool { return m.ReasoningDetails != nil })
	}
	for name, c := range map[string]struct {
		preset  string
		refuses func(mock.Request) bool
		words   string
	}{
		"tools with reasoning": {"llama.cpp", func(r mock.Request) bool { return r.ReasoningEffort != "none" },
			`{"error":{"message":"Function tools are not supported for this model.","param":"reasoning_effort"}}`},
		"streams only when verified": {"openai", func(r mock.Request) bool { return r.Stream },
			`{"error":{"message":"Your organization must be verified to stream this model.","param":"stream"}}`},
		"no stream_options": {"llama.cpp", func(r mock.Request) bool { return r.StreamOptions != nil },
			`{"object":"error","message":{"detail":[{"type":"extra_forbidden","loc":["body","stream_options"]}]}}`},
		"reasoning_content everywhere": {"llama.cpp", func(r mock.Request) bool {
			return assistants(r, func(m mock.Turn) bool { return m.ReasoningContent == nil })
		}, `{"error":{"message":"The reasoning_content in the thinking mode must be passed back to the API."}}`},
		"thinking bound to the history": {"anthropic", signed,
			`{"type":"error","error":{"type":"invalid_request_error",` +
				`"message":"messages.3.content.0: Invalid signature in thinking block"}}`},
		"encrypted for another account": {
			"openai", signed, `{"error":{"code":"invalid_encrypted_content","message":"It could not be verified."}}`,
		},
		"no cache key": {"openai", func(r mock.Request) bool { return strings.Contains(r.Body, "prompt_cache_key") },
			`{"error":{"message":"Unknown parameter.","param":"prompt_cache_key"}}`},
		"no user after tool": {"llama.cpp", func(r mock.Request) bool { return r.Messages[4].Role == "user" },
			`{"object":"error","message":"Unexpected role 'user' after role 'tool'",` +
				`"type":"invalid_request_message_order"}`},
	} {
		t.Run(name, func(t *testing.T) {
			service := mock.Start(t, func(r mock.Request) mock.Reply {
				if c.refuses(r) {
					return mock.Status(400, c.words)
				}
				return buyer(r)
			})
			if play(t, open(t, configFor(service, c.preset))); len(service.Requests()) != 4 {
				t.Errorf("%d requests", len(service.Requests()))
			}
		})
	}
}

func streamOf(lines ...string) mock.Reply {
	return mock.Status(200, "data: "+strings.Join(lines, "\r\n\r\ndata: ")+"\r\n\r\n",
		"Content-Type", "text/event-stream; charset=utf-8")
}

func TestChatStreamsOfManyShapes(t *testing.T) {
	delta := func(fields string) string { return `{"choices":[{"delta":{` + fields + `}}]}` }
	call := func(fields string) string { return delta(`"tool_calls":[{` + fields + `}]`) }
	for want, stream := range map[string][]string{
		`"tool_calls":[{"id":"a","type":"function","function":{"name":"x",` +
			`"arguments":"{}"},"extra_content":{"s":1}},{"id":"b"`: {
			call(`"id":"a","function":{"name":"x","arguments":{}},"extra_content":{"s":1}`),
			call(`"id":"b","function":{"name":"y","arguments":"{}"}`),
		},
		`[{"id":"a","type":"function","function":{"name":"x","arguments":"{}"}}]`: {
			call(`"id":"a","function":{"name":"x","arguments":"{"}`),
			call(`"id":"a","function":{"name":"x","arguments":"}"}`),
		},
		`"reasoning_details":[{"index":0,"signature":"s","text":"ab","type":"t"},{"data":"d","index":0,"type":"t"}]`: {
			delta(`"reasoning_details":[{"type":"t","index":0,"text":"a","signature":""}]`),
			delta(`"reasoning_details":[{"type":"t","index":0,"text":"b"}]`),
			delta(`"reasoning_details":[{"type":"t","index":0,"signature":"s"},{"type":"t","index":0,"data":"d"}]`),
		},
		`"content":"x","reasoning":"ab"`:         {delta(`"reasoning":"a"`), delta(`"reasoning":"b","content":"x"`)},
		`"content":"x","reasoning_content":"ab"`: {delta(`"reasoning_content":"ab"`), delta(`"content":"x"`)},
		`"content":"an \"error\""`:               {delta(`"content":"<think>a</think> an \"error\""`)},
	} {
		s := open(t, configFor(mock.Start(t, mock.Always(streamOf(append(stream, "[DONE]")...))), "openrouter"))
		reply, err := s.Complete(t.Context(), errand(), nil)
		if back := string(s.body(Request{Messages: []Message{reply}})); !strings.Contains(back, want) {
			t.Errorf("%s, %v\nwant %s", back, err, want)
		}
	}
}

func TestFailuresThatPassAreRetried(t *testing.T) {
	soon := func(reply mock.Reply) mock.Mind {
		return mock.Always(func(w http.ResponseWriter, r mock.Request) {
			w.Header().Set("Retry-After", "0.001")
			reply(w, r)
		})
	}
	limited := mock.Always(mock.Status(429,
		`[{"error":{"code":429,"message":"quota","details":[{"retryDelay":"0.001s"}]}}]`))
	for _, minds := range [][]mock.Mind{
		{limited, limited, limited, limited, limited},
		{soon(mock.Status(200, `{"error":{"code":502,"message":"upstream"}}`)), soon(mock.Status(503, `<html>`))},
		{
			soon(streamOf(`{"type":"error","error":{"type":"overloaded_error"}}`)),
			soon(streamOf(`{"type":"error","code":"rate_limit_exceeded"}`)),
		},
		{mock.Always(mock.Begin("a stream that breaks", func(http.ResponseWriter, mock.Request) {}))},
	} {
		service := mock.Start(t, mock.Script(append(minds, mock.Always(mock.Say("whole")))...))
		if reply, err := open(t, configFor(service, "")).Complete(t.Context(), errand(), nil); reply.Text != "whole" {
			t.Errorf("%+v, %v", reply, err)
		}
	}
}

func TestHeadersAndExtraFields(t *testing.T) {
	service := mock.Start(t, buyer)
	config := configFor(service, "")
	config.Model, config.Headers = "gpt://b1gfolder/"+mock.Name, map[string]string{"x-team": "a"}
	config.Extra = map[string]any{"temperature": 0.2, "stream_options": map[string]any{"more": true}}
	play(t, open(t, config))
	r := service.Requests()[0]
	got := fmt.Sprint(r.Header["X-Data-Logging-Enabled"], r.Header["Openai-Project"],
		r.Header["X-Team"], r.Temperature, r.StreamOptions)
	if got != "[false] [b1gfolder] [a] 0.2 map[include_usage:true more:true]" {
		t.Error(got)
	}
}

func TestGigaChatsToken(t *testing.T) {
	service := mock.Start(t, func(r mock.Request) mock.Reply {
		if r.Number == 2 {
			return mock.Status(401, `{"status":401,"message":"Token has expired"}`)
		}
		return buyer(r)
	})
	config := configFor(service, "gigachat")
	play(t, open(t, config))
	var used string
	for _, r := range service.Requests() {
		used += strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer mock-token-")
	}
	if used != "1122" {
		t.Errorf("the tokens were %s", used)
	}

	config.Scope = "GIGACHAT_API_CORP"
	if _, err := List(t.Context(), config, "en"); told(t, err).Remedy != actions.RemedyScope {
		t.Error(err)
	}
	config.APIKey = "wrong"
	if _, err := List(t.Context(), config, "en"); told(t, err).Remedy != actions.RemedyKey {
		t.Error(err)
	}
}
