// Package model is a mock OpenAI-compatible service on loopback. Give [Start] a [Mind], and the
// host its [Service.Env]. The mock fails the test on any request that a real service would
// refuse, and a mind knows of the page only what the requests show it.
package model

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"unicode/utf8"
)

// What the service expects of a client, and what it charges for each completion.
const (
	Key    = "mock-key-4f7a1c9e"
	Name   = "mock-model"
	Tokens = 110
)

// A Mind decides on the reply to each request. It may block, as a slow model does.
type Mind func(r Request) Reply

// A Reply writes the response.
type Reply func(w http.ResponseWriter, r Request)

// Service is the running mock.
type Service struct {
	// URL is the base address, ending in /v1.
	URL string

	mu       sync.Mutex
	requests []Request
}

// Start runs a service until the test ends.
func Start(t testing.TB, mind Mind) *Service {
	s := &Service{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, raw *http.Request) {
		body, _ := io.ReadAll(raw.Body)
		r := Request{Body: string(body), Size: utf8.RuneCount(body), Abandoned: raw.Context().Done(), t: t}
		if err := r.decode(raw); err != nil {
			t.Errorf("a real service would refuse this request: %v\n%s", err, body)
			Status(http.StatusBadRequest, `{"error":{"message":"invalid request"}}`)(w, r)
			return
		}
		s.mu.Lock()
		r.Number = len(s.requests) + 1
		s.requests = append(s.requests, r)
		s.mu.Unlock()
		mind(r)(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Env is the environment under which the host uses this service.
func (s *Service) Env() []string {
	return []string{"OPENAI_BASE_URL=" + s.URL, "OPENAI_API_KEY=" + Key, "OPENAI_MODEL=" + Name}
}

// Requests lists the valid requests so far.
func (s *Service) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Script gives the nth request to the nth mind, and all later ones to the last.
func Script(minds ...Mind) Mind {
	return func(r Request) Reply { return minds[min(r.Number, len(minds))-1](r) }
}

// Always replies without looking.
func Always(reply Reply) Mind { return func(Request) Reply { return reply } }

// Args are a call's arguments.
type Args = map[string]any

// Say gives the final answer.
func Say(text string) Reply { return Message(Args{"content": text}) }

// Call calls a tool.
func Call(tool string, args Args) Reply {
	return func(w http.ResponseWriter, r Request) {
		if args == nil {
			args = Args{}
		}
		encoded, _ := json.Marshal(args)
		Message(Args{"tool_calls": []Args{ToolCall(fmt.Sprint("call_", r.Number), tool, string(encoded))}})(w, r)
	}
}

// ToolCall is one entry of a message's tool_calls, with the arguments just as given.
func ToolCall(id, tool string, arguments any) Args {
	return Args{"id": id, "type": "function", "function": Args{"name": tool, "arguments": arguments}}
}

// Message replies with an assistant's message that has these fields.
func Message(fields Args) Reply {
	fields["role"] = "assistant"
	body, _ := json.Marshal(Args{
		"choices": []Args{{"index": 0, "message": fields}},
		"usage":   Args{"prompt_tokens": Tokens - 10, "completion_tokens": 10, "total_tokens": Tokens},
	})
	return Status(http.StatusOK, string(body))
}

// Status replies with any status and body, and headers as pairs of name and value.
func Status(status int, body string, headers ...string) Reply {
	return func(w http.ResponseWriter, _ Request) {
		w.Header().Set("Content-Type", "application/json")
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// Hang never replies.
func Hang(_ http.ResponseWriter, r Request) { <-r.Abandoned }
