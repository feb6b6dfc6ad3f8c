// Package model is a mock model's service on loopback, which speaks every API that the host does. Give [Start] a
// [Mind], and the host its [Service.Env]. The mock fails the test on any request that the API's documents say is
// refused, and a mind knows of the page only what the requests show it.
package model

import (
	"crypto/x509"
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
	// Certificate is the one that it serves with, if any.
	Certificate *x509.Certificate

	mu       sync.Mutex
	requests []Request
	tokens   int // how many GigaChat has granted
}

// Start runs a service until the test ends.
func Start(t testing.TB, mind Mind) *Service { return start(t, mind, httptest.NewServer) }

// StartTLS runs one whose certificate no system trusts.
func StartTLS(t testing.TB, mind Mind) *Service { return start(t, mind, httptest.NewTLSServer) }

func start(t testing.TB, mind Mind, serve func(http.Handler) *httptest.Server) *Service {
	s := &Service{}
	server := serve(http.HandlerFunc(func(w http.ResponseWriter, raw *http.Request) {
		body, _ := io.ReadAll(raw.Body)
		r := Request{
			Body: string(body), Header: raw.Header, Size: utf8.RuneCount(body), Abandoned: raw.Context().Done(), t: t,
		}
		switch raw.URL.Path {
		case "/api/v2/oauth":
			s.exchange(r)(w, r)
			return
		case "/v1/models", "/api/v1/models":
			Status(http.StatusOK, `{"data":[{"id":"`+Name+`"}]}`)(w, r)
			return
		}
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
	s.URL, s.Certificate = server.URL+"/v1", server.Certificate()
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
		Message(Args{"tool_calls": []Args{ToolCall(fmt.Sprint("call_", r.Number), tool, encode(args))}})(w, r)
	}
}

// ToolCall is one entry of a message's tool_calls, with the arguments just as given.
func ToolCall(id, tool string, arguments any) Args {
	return Args{"id": id, "type": "function", "function": Args{"name": tool, "arguments": arguments}}
}

// Message replies with an assistant's message that has these fields, as chat completions name them. It is streamed if
// the request asks for that. The field finish_reason gives the reason.
func Message(fields Args) Reply {
	return func(w http.ResponseWriter, r Request) { r.api.write(w, r, fields) }
}

// Begin streams the start of a chat completion, and then hands over to another reply, such as [Hang] or [Say].
func Begin(text string, then Reply) Reply {
	return func(w http.ResponseWriter, r Request) {
		send(w, Args{"choices": []Args{{"delta": Args{"content": text}}}})
		then(w, r)
	}
}

// send writes server-sent events, each at once.
func send(w http.ResponseWriter, events ...any) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, ok := event.(string)
		if !ok {
			data = encode(event)
		}
		fmt.Fprintf(w, ": keep-alive\n\ndata: %s\n\n", data)
		_ = http.NewResponseController(w).Flush()
	}
}

// halves cuts a text in two, as a stream may.
func halves(text string) []string {
	letters := []rune(text)
	return []string{string(letters[:len(letters)/2]), string(letters[len(letters)/2:])}
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// turnOf reads the fields of a [Message] whose content and arguments are strings.
func turnOf(fields Args) (turn Turn, cut bool) {
	_ = json.Unmarshal([]byte(encode(fields)), &turn)
	return turn, fields["finish_reason"] == "length"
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
