package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/internal/mcp"
)

// shared is a session whose switch for MCP clients is on.
type shared struct {
	*fakeExecutor
	t       *testing.T
	session *Session
	home    string
	states  chan string
}

func share(t *testing.T, agent Agent) shared {
	s := shared{t: t, home: t.TempDir(), states: make(chan string, 100)}
	t.Setenv("SCHAI_HOST_HOME", s.home)
	s.session, s.fakeExecutor = fakeSession(t, Options{Agent: agent, Notify: func(method string, params any) {
		if method == "mcp" {
			s.states <- fmt.Sprint(params)
		}
	}})
	s.ends(s.session, "mcp", `{"enabled": true}`, "")
	s.shows("{true []}")
	return s
}

func (s shared) client(name string) *mcp.Extension {
	client := mcp.NewExtension(s.home, "en")
	s.t.Cleanup(client.Close)
	client.Introduce(name)
	return client
}

func codeOf(_ any, err error) actions.Code {
	if failed, ok := errors.AsType[*actions.Error](err); ok {
		return failed.Code
	}
	return ""
}

func (s shared) ends(caller mcp.Session, method, params string, want actions.Code) {
	s.t.Helper()
	if result, err := caller.Call(s.t.Context(), method, json.RawMessage(params)); codeOf(result, err) != want {
		s.t.Fatalf("%s %s gave %q (%v), want %q", method, params, codeOf(result, err), err, want)
	}
}

// hang starts a call that hangs, and gives the code with which it ends.
func (s shared) hang(ctx context.Context, caller mcp.Session, method string) <-chan actions.Code {
	ended := make(chan actions.Code, 1)
	go func() { ended <- codeOf(caller.Call(ctx, method, []byte(`{"do": "hang", "task": "hang"}`))) }()
	<-s.hanging
	return ended
}

func (s shared) shows(want string) {
	s.t.Helper()
	if got := <-s.states; got != want {
		s.t.Fatalf("the panel was told %s, want %s", got, want)
	}
}

// hangingAgent makes one call, which hangs.
func hangingAgent(ctx context.Context, errand Errand) (Answer, error) {
	return Answer{}, errand.Run(ctx, "page_read", []byte(`{"do": "hang"}`)).Err
}

func TestThePanelIsToldOfClients(t *testing.T) {
	s := share(t, nil)
	first := s.client("Claude\u202e\n<b>Code</b>")
	s.shows("{true [Claude b Code b]}")
	s.client("\u3164")
	s.shows("{true [Claude b Code b MCP]}")
	first.Close()
	s.shows("{true [MCP]}")
	s.ends(s.session, "mcp", `{"enabled": false}`, "")
	s.shows("{false []}")
	s.ends(s.session, "mcp", `{"enabled": "yes"}`, actions.BadRequest)
	s.ends(s.session, "mcp", `{"enabled": true}`, "")
	s.shows("{true []}")
	s.shows("{true [MCP]}")
	s.client(strings.Repeat("я", 5000))
	s.shows("{true [MCP " + strings.Repeat("я", 31) + "…]}")
}

func TestAClientCallsOnlyTools(t *testing.T) {
	s := share(t, agentFunc(hangingAgent))
	client := s.client("test")
	for name := range methods {
		s.ends(client, name, `{"enabled": false, "control": false, "task": "x", "text": "x", "id": 1, "allow": true}`,
			actions.BadRequest)
	}
	s.ends(client, "relay.result", `{}`, actions.BadRequest)
	s.ends(client, "page_read", `{"find": "`+strings.Repeat("x", frames.MaxOut)+`"}`, actions.TooLarge)
	s.ends(client, "page_open", `{"url": "example.com"}`, "")
	if got := s.noted(); got != "begin; page_open" {
		t.Errorf("the executor saw %q", got)
	}
}

func TestAClientMustJoinFirst(t *testing.T) {
	s := share(t, nil)
	conn, err := ipc.Dial(t.Context(), s.home)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, _ = conn.Write(framed(`{"id": 1, "method": "page_read", "params": {}}`))
	if frame, _ := frames.Read(conn); !strings.Contains(string(frame), "bad_request") || s.noted() != "" {
		t.Errorf("it got %s, and the executor saw %q", frame, s.noted())
	}
}

func TestThePersonEndsAClientsWork(t *testing.T) {
	for _, c := range []struct {
		method        string
		running, next actions.Code
	}{
		{"stop", actions.Stopped, actions.NoTab},
		{"mcp", actions.Stopped, actions.NoTab},
		{"control", actions.ControlOff, actions.ControlOff},
	} {
		t.Run(c.method, func(t *testing.T) {
			s := share(t, nil)
			client := s.client("test")
			ended := s.hang(t.Context(), client, "page_open")
			s.ends(s.session, c.method, `{"enabled": false}`, "")
			if got := <-ended; got != c.running {
				t.Errorf("the running call ended with %q", got)
			}
			s.ends(client, "page_open", `{}`, c.next)
			if got := s.noted(); got != "begin; page_open hang" {
				t.Errorf("the executor saw %q", got)
			}
		})
	}
}

func TestAClientEndsItsOwnCall(t *testing.T) {
	s := share(t, nil)
	client := s.client("test")
	ctx, cancel := context.WithCancel(t.Context())
	s.hang(ctx, client, "page_read")
	cancel()
	s.ends(client, "page_read", `{}`, "")
	s.hang(t.Context(), client, "page_read")
	client.Close()
	s.ends(s.session, "page_read", `{}`, "")
}

func TestStopDuringAnAskSparesOnlyAQuietClient(t *testing.T) {
	s := share(t, agentFunc(hangingAgent))
	client := s.client("test")
	s.ends(client, "page_read", `{}`, "")
	s.shows("{true [test]}")

	asked := s.hang(t.Context(), s.session, "ask")
	s.ends(s.session, "stop", `{}`, "")
	<-asked
	s.ends(client, "page_read", `{}`, "")

	s.hang(t.Context(), s.session, "ask")
	s.ends(client, "page_read", `{}`, actions.Busy)
	s.ends(s.session, "stop", `{}`, "")
	s.shows("{false []}")
}

func TestAClientSeesThePageBeforeItActs(t *testing.T) {
	s := share(t, nil)
	one, other := s.client("one"), s.client("other")
	s.ends(one, "page_click", `{"text": "OK"}`, actions.StaleRef)
	s.ends(one, "page_read", `{}`, "")
	s.ends(one, "page_click", `{"text": "OK"}`, "")
	for _, between := range []mcp.Session{other, s.session} {
		s.ends(between, "page_open", `{}`, "")
		s.ends(one, "page_type", `{"key": "Enter"}`, actions.StaleRef)
		s.ends(one, "page_type", `{"key": "Enter"}`, actions.StaleRef)
		s.ends(one, "page_read", `{}`, "")
	}
	if got := s.noted(); strings.Contains(got, "page_type") || strings.Count(got, "page_click") != 1 {
		t.Errorf("the executor saw %q", got)
	}
}

func TestOneBrowserAtATimeHasTheClients(t *testing.T) {
	s := share(t, nil)
	second, secondTab := fakeSession(t, Options{})
	client := s.client("test")
	s.ends(second, "mcp", `{"enabled": true}`, actions.Busy)
	ended := s.hang(t.Context(), client, "page_read")
	s.session.Close()
	if got := <-ended; got != actions.Stopped {
		t.Errorf("the running call ended with %q", got)
	}
	s.ends(s.session, "mcp", `{"enabled": true}`, actions.Internal)
	s.ends(second, "mcp", `{"enabled": true}`, "")
	s.ends(s.client("next"), "page_read", `{}`, "")
	if got := secondTab.noted(); got != "begin; page_read" {
		t.Errorf("the second browser saw %q", got)
	}
}
