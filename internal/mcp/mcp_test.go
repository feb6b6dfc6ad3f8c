package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fakeSession fails a click, and hangs in page_wait until the call is cancelled.
type fakeSession struct{ hanging, cancelled chan struct{} }

func (f fakeSession) Call(ctx context.Context, method string, params json.RawMessage) (any, error) {
	switch method {
	case "page_click":
		return nil, &actions.Error{
			Code: actions.StaleRef, Message: "gone", Data: &actions.ErrorData{Page: &snapshot.Page{View: "now"}},
		}
	case "page_wait":
		close(f.hanging)
		<-ctx.Done()
		close(f.cancelled)
		return nil, &actions.Error{Code: actions.Stopped}
	}
	return &snapshot.Page{View: method + string(params)}, nil
}

type connection struct {
	fakeSession
	client *sdk.ClientSession
	stdin  io.Closer
	served chan error
}

func connect(ctx context.Context, t *testing.T) connection {
	in, stdin := io.Pipe()
	stdout, out := io.Pipe()
	c := connection{
		fakeSession: fakeSession{make(chan struct{}), make(chan struct{})}, stdin: stdin, served: make(chan error, 1),
	}
	go func() {
		c.served <- Server{Session: c.fakeSession, Lang: "en"}.Serve(ctx, in, out)
		_ = out.Close()
	}()
	var err error
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	c.client, err = client.Connect(t.Context(), &sdk.IOTransport{Reader: stdout, Writer: stdin}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.client.Close() })
	return c
}

func TestResultsAndFailuresAreText(t *testing.T) {
	c := connect(t.Context(), t)
	for tool, want := range map[string]string{"page_read": `page_read{"a":1}`, "page_click": "stale_ref: gone\n\nnow"} {
		result, err := c.client.CallTool(t.Context(),
			&sdk.CallToolParams{Name: tool, Arguments: map[string]int{"a": 1}})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Content[0].(*sdk.TextContent).Text; text != want || result.IsError != (tool == "page_click") {
			t.Errorf("%s gave %q, isError %t", tool, text, result.IsError)
		}
	}
	if _, err := c.client.CallTool(t.Context(), &sdk.CallToolParams{Name: "control"}); err == nil {
		t.Error("a session method was served as a tool")
	}
}

func TestARunningCallIsCancelled(t *testing.T) {
	for _, by := range []string{"the client", "the end of input", "a signal"} {
		t.Run("by "+by, func(t *testing.T) {
			serving, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			calling, cancel := context.WithCancel(t.Context())
			defer cancel()
			c := connect(serving, t)
			go func() { _, _ = c.client.CallTool(calling, &sdk.CallToolParams{Name: "page_wait"}) }()
			<-c.hanging
			map[string]func(){
				"the client": cancel, "the end of input": func() { _ = c.stdin.Close() }, "a signal": interrupt,
			}[by]()
			select {
			case <-c.cancelled:
			case <-time.After(30 * time.Second):
				t.Fatal("the call goes on")
			}
			_ = c.stdin.Close()
			if err := <-c.served; err != nil && (by != "a signal" || !errors.Is(err, context.Canceled)) {
				t.Errorf("Serve returned %v", err)
			}
		})
	}
}

func TestACallEndsBeforeItsClientGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, start := connect(t.Context(), t), time.Now()
		result, err := c.client.CallTool(t.Context(), &sdk.CallToolParams{Name: "page_wait"})
		if err != nil {
			t.Fatal(err)
		}
		<-c.cancelled
		text := result.Content[0].(*sdk.TextContent).Text
		if !result.IsError || !strings.HasPrefix(text, "timeout: ") || time.Since(start) >= time.Minute {
			t.Errorf("after %v it gave %q", time.Since(start), text)
		}
	})
}

// askingSession asks in every tool, and returns the answer as the view.
type askingSession struct {
	questions chan actions.Question
	answers   chan string
}

func (s askingSession) Call(_ context.Context, method string, params json.RawMessage) (any, error) {
	if method == "answer" {
		s.answers <- string(params)
	} else if method != "hello" {
		s.questions <- actions.Question{ID: 4, Site: "example.com", Text: "Pay?"}
		return &snapshot.Page{View: <-s.answers}, nil
	}
	return struct{}{}, nil
}

// connectTo serves an asking session to a client that gives every form the same reply.
func connectTo(t *testing.T, session askingSession, version string, reply *sdk.ElicitResult) *sdk.ClientSession {
	in, stdin := io.Pipe()
	stdout, out := io.Pipe()
	go func() {
		_ = Server{Session: session, Questions: session.questions}.Serve(t.Context(), in, out)
		_ = out.Close()
	}()
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		ElicitationHandler: func(_ context.Context, r *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			if r.Params.Message != "example.com: Pay?" {
				t.Errorf("the user was asked %q", r.Params.Message)
			}
			return &sdk.ElicitResult{Action: reply.Action, Content: maps.Clone(reply.Content)}, nil
		},
	}).Connect(t.Context(), &sdk.IOTransport{Reader: stdout, Writer: stdin}, &sdk.ClientSessionOptions{
		ProtocolVersion: version,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestOnlyAnExplicitYesAllows(t *testing.T) {
	type fields = map[string]any
	for _, version := range []string{asksByRetry, "2025-06-18"} {
		for _, c := range []struct {
			action  string
			content fields
			allows  bool
		}{
			{"accept", fields{"allow": true}, true},
			{"accept", fields{"allow": false}, false},
			{"accept", nil, false},
			{"decline", fields{"allow": true}, false},
			{"cancel", nil, false},
		} {
			session := askingSession{make(chan actions.Question), make(chan string)}
			client := connectTo(t, session, version, &sdk.ElicitResult{Action: c.action, Content: c.content})
			result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: "page_click"})
			want := fmt.Sprintf(`{"id": 4, "allow": %t,`, c.allows)
			if err != nil || !strings.HasPrefix(result.Content[0].(*sdk.TextContent).Text, want) {
				t.Errorf("in %s, %s %v gave %+v, %v", version, c.action, c.content, result, err)
			}
		}
	}
}

func TestANoThatNoPersonGaveIsToldApart(t *testing.T) {
	no := &sdk.ElicitResult{Action: "decline"}
	yes := &sdk.ElicitResult{Action: "accept", Content: map[string]any{"allow": true}}
	if !wentUnseen(no, time.Millisecond) || !wentUnseen(nil, time.Minute) {
		t.Error("the client's own no is taken for the person's")
	}
	if wentUnseen(no, 2*time.Second) || wentUnseen(yes, time.Millisecond) {
		t.Error("an answer is taken for none")
	}
}

func TestOnlyAClientWithFormsShowsQuestions(t *testing.T) {
	for capabilities, want := range map[string]bool{
		`{}`:                           false,
		`{"elicitation": {}}`:          true,
		`{"elicitation": {"url": {}}}`: false,
		`{"elicitation": {"url": {}, "form": {}}}`: true,
	} {
		var client sdk.InitializeParams
		err := json.Unmarshal([]byte(capabilities), &client.Capabilities)
		if err != nil || showsForms(&client) != want {
			t.Errorf("%s: want %t (%v)", capabilities, want, err)
		}
	}
}
