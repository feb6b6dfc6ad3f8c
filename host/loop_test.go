package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/protocol"
)

// wantCode makes a request that must fail with a code or, if that is empty, succeed.
func wantCode(t *testing.T, s *Session, method, params string, code actions.Code) any {
	t.Helper()
	result, err := s.Call(t.Context(), method, json.RawMessage(params))
	failed, _ := errors.AsType[*actions.Error](err)
	if failed == nil && code != "" || failed != nil && failed.Code != code {
		t.Fatalf("%s %s gave %v, %v; want the code %q", method, params, result, err, code)
	}
	return result
}

func beginLoop(t *testing.T, s *Session, params string) protocol.LoopResult {
	t.Helper()
	return wantCode(t, s, "loop.begin", params, "").(protocol.LoopResult)
}

func step(t *testing.T, s *Session, reply string) protocol.LoopResult {
	t.Helper()
	return wantCode(t, s, "loop.step", ticketed(s, reply), "").(protocol.LoopResult)
}

// ticketed makes the params of the step that is due.
func ticketed(s *Session, reply string) string {
	return fmt.Sprintf(`{"ticket": %q, "reply": %s}`, s.clientLoop.ticket, reply)
}

func calling(tool, arguments string) string {
	return fmt.Sprintf(`{"content": null, "tool_calls": [{"id": "c", "function": {"name": %q, "arguments": %q}}]}`,
		tool, arguments)
}

func wantMessages(t *testing.T, result protocol.LoopResult, starts ...string) {
	t.Helper()
	fits := len(result.Messages) == len(starts)
	for i, m := range result.Messages {
		fits = fits && strings.HasPrefix(m.Role+": "+m.Content, starts[i])
	}
	if !fits {
		t.Errorf("got %+v, want %q", result.Messages, starts)
	}
}

func TestStopHoldsUntilTheNextBegin(t *testing.T) {
	s, _ := fakeSession(t, Options{})
	wantCode(t, s, "stop", "", "")
	wantCode(t, s, "page_click", `{"ref": "e1"}`, "") // no errand was opened, so no begin will come
	for _, opener := range []string{"begin", "loop.begin"} {
		wantCode(t, s, opener, `{"task": "x"}`, "")
		wantCode(t, s, "page_click", `{"ref": "e1"}`, "")
		wantCode(t, s, "stop", "", "")
		wantCode(t, s, "page_click", `{"ref": "e1"}`, actions.Stopped)
		wantCode(t, s, "page_open", `{"url": "example.com"}`, actions.Stopped)
		wantCode(t, s, "page_read", "", "")
	}
	wantCode(t, s, "loop.step", ticketed(s, `{"content": "Done"}`), actions.Stopped)
}

func TestAReplyThatComesLateOrTwiceIsNotRun(t *testing.T) {
	s, fake := fakeSession(t, Options{})
	click := calling("page_click", `{"ref": "e1"}`)
	beginLoop(t, s, `{"task": "buy"}`)
	late := ticketed(s, click)
	wantCode(t, s, "stop", "", "")
	beginLoop(t, s, `{"task": "something else"}`)
	wantCode(t, s, "loop.step", late, actions.Stopped)
	twice := ticketed(s, click)
	wantCode(t, s, "loop.step", twice, "")
	wantCode(t, s, "loop.step", twice, actions.Stopped)
	if end := step(t, s, `{"content": "Done"}`).End; end == nil || strings.Count(fake.noted(), "page_click") != 1 {
		t.Errorf("it ended with %v after %s", end, fake.noted())
	}
}

func TestSayAfterBeginNeverPilesUp(t *testing.T) {
	s, _ := fakeSession(t, Options{})
	wantCode(t, s, "begin", "", "")
	for range 3 * maxSaid {
		said := wantCode(t, s, "say", `{"text": "only black"}`, "").(protocol.SayResult)
		if said.Message != "the user's instruction during the task: only black" {
			t.Fatal(said)
		}
	}
	if unread := s.takeSaid(); len(unread) > 0 {
		t.Errorf("a later ask would be told %q", unread)
	}
}

func TestAClientsLoopAnswersEveryCallOfItsModel(t *testing.T) {
	var recorded strings.Builder
	s, fake := fakeSession(t, Options{Record: func(e Exchange) { recorded.Write(marshal(e)) }})
	wantCode(t, s, "loop.step", ticketed(s, `{"content": "early"}`), actions.BadRequest)
	begun := beginLoop(t, s, `{"task": "log in with owl-4821"}`)
	wantMessages(t, begun, "user: See what", "assistant: ", "tool: [Data from the page", "user: log in")
	if !strings.Contains(begun.Prompt, "hand_over") || begun.Tools[len(begun.Tools)-1].Name != "hand_over" {
		t.Errorf("got %+v", begun)
	}

	wantCode(t, s, "loop.step", ticketed(s, `{"tool_calls": 5}`), actions.BadRequest)
	wantMessages(t, step(t, s, calling("answer", `{"id": 1, "allow": true}`)), "tool: Error bad_request")
	wantMessages(t, step(t, s, calling("page_click", `{"ref`)), "tool: Error bad_request")
	wantMessages(t, step(t, s, `{}`), "user: Your reply was empty")
	wantMessages(t, step(t, s, `{"tool_calls": [
		{"id": "a", "function": {"name": "page_click", "arguments": {"ref": "e1"}}},
		{"id": "b", "function": {"name": "page_drag"}}]}`), "tool: [Data", "tool: Not run")
	wantCode(t, s, "say", `{"text": "wait"}`, "")
	wantMessages(t, step(t, s, calling("page_open", `{"url": "example.com"}`)),
		"tool: Not run", "user: the user's instruction during the task: wait")

	last := step(t, s, calling("hand_over", `{"step": "login", "text": "Please log in"}`))
	wantMessages(t, last, "tool: The user has been told")
	want := Answer{Text: "Please log in", Steps: 6, Ended: HandedOver, Handover: protocol.Login, TabID: "7"}
	if last.End == nil || *last.End != want {
		t.Errorf("it ended with %+v", last.End)
	}
	wantCode(t, s, "loop.step", ticketed(s, calling("page_click", `{"ref": "e2"}`)), actions.BadRequest)
	if got := fake.noted(); got != "begin; page_read; page_click" || strings.Contains(recorded.String(), "owl") {
		t.Errorf("the executor saw %q, and the recording is %s", got, &recorded)
	}
}

func TestAClientsLoopThatMayOnlyRead(t *testing.T) {
	s, _ := fakeSession(t, Options{})
	begun := beginLoop(t, s, `{"task": "sum up", "may": "read"}`)
	wantMessages(t, begun, "user", "assistant", "tool", "user: In this errand you may only read", "user: sum up")
	wantMessages(t, step(t, s, calling("page_click", `{"ref": "e1"}`)), "tool: Error control_off")
	wantCode(t, s, "page_click", `{"ref": "e1"}`, actions.ControlOff)
}

func TestAClientsModelHearsOfACallThatStopCutShort(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "loop.begin", `{"task": "book it"}`)
	p.expect("1:")
	p.send(2, "loop.step", ticketed(p.session, calling("page_click", `{"ref": "e1", "do": "send"}`)))
	<-p.hanging
	p.send(3, "stop", "{}")
	p.expect("2:stopped", "3:")
	first := beginLoop(t, p.session, `{"task": "go on"}`).Messages[0]
	if !strings.Contains(first.Content, "cut short") || !strings.Contains(first.Content, "may have gone through") {
		t.Errorf("the next errand starts with %+v", first)
	}
}

func TestAClientIsToldWhichViewsToMaskAndItsModelGetsThemBack(t *testing.T) {
	s, fake := fakeSession(t, Options{})
	opening := func(id, site string) protocol.LoopResult {
		reply := calling("page_open", `{"url": "`+site+`", "do": "long"}`)
		return step(t, s, strings.NewReplacer(`"c"`, id, "null", `"It costs 5"`).Replace(reply))
	}
	beginLoop(t, s, `{"task": "compare"}`)
	first := opening(`"one"`, "a.example.com").Messages[0].Content
	replace := opening(`"two"`, "b.example.com").Replace
	if len(replace) != 1 || replace[0].ToolCallID != "one" || !strings.Contains(replace[0].Content, "offset=-2") {
		t.Fatalf("it is to replace %+v", replace)
	}
	opening(`"two"`, "c.example.com")
	if replace := opening(`"three"`, "d.example.com").Replace; replace != nil {
		t.Errorf("it is to replace a message whose id is not its own: %+v", replace)
	}
	back := step(t, s, calling("page_read", `{"offset": -2}`)).Messages[0].Content
	view, isTold := strings.CutSuffix(first, "[Steps left: 19]")
	if !isTold || !strings.Contains(back, view) || strings.Count(fake.noted(), "page_read") != 1 {
		t.Errorf("after %s it got back %q of %q", fake.noted(), back, first)
	}
}
