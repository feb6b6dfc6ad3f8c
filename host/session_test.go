package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/protocol"
)

func TestToolsRunInOrder(t *testing.T) {
	p := newPanel(t, Options{})
	var want []string
	for id := range 100 {
		p.send(id, "page_read", fmt.Sprintf(`{"do":"%d"}`, id))
		want = append(want, fmt.Sprint("page_read ", id))
	}
	for id := range 100 {
		p.expect(fmt.Sprint(id, ":"))
	}
	p.expectNoted(strings.Join(want, "; "))
}

func TestBeginOvertakesAToolAndHoldsBackLaterOnes(t *testing.T) {
	p := newPanel(t, Options{})
	p.begun = make(chan struct{})
	p.send(1, "begin", "{}")
	p.send(2, "page_wait", `{"do":"hang"}`)
	p.send(3, "hello", "{}")
	p.expect("3:")
	p.expectNoted("")
	close(p.begun)
	<-p.hanging
	p.send(4, "begin", "{}")
	p.expect("1:", "4:")
	p.expectNoted("begin; page_wait hang; begin")
}

func TestStopEndsRunningAndQueuedCalls(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "page_wait", `{"do":"hang"}`)
	p.send(2, "page_click", "{}")
	<-p.hanging
	p.send(3, "stop", "{}")
	p.send(4, "page_read", "{}")
	p.expect("1:stopped", "2:stopped", "3:", "4:")
	p.expectNoted("page_wait hang; page_read")
}

func TestControlOffEndsActionsOnly(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "page_click", `{"do":"hang"}`)
	p.send(2, "page_wait", `{"do":"hang"}`)
	p.send(3, "page_type", "{}")
	p.send(4, "page_read", "{}")
	<-p.hanging
	p.send(5, "control", `{"enabled":false}`)
	p.send(6, "page_read", `{"scroll":"down"}`)
	p.send(7, "control", `{"enabled":true}`)
	p.expect("1:control_off", "3:control_off", "5:", "6:control_off", "7:")
	<-p.hanging
	p.expectNoted("page_click hang; page_wait hang")
}

func TestQueueHasALimit(t *testing.T) {
	p := newPanel(t, Options{})
	for id := range maxCalls + 1 {
		p.send(id, "page_wait", `{"do":"hang"}`)
	}
	p.expect(fmt.Sprint(maxCalls, ":too_large"))
}

func TestEveryRequestGetsOneReply(t *testing.T) {
	const requests = 3000
	random := rand.New(rand.NewPCG(1, 2))
	p := newPanel(t, Options{Agent: agentFunc(func(ctx context.Context, e Errand) (Answer, error) {
		e.Run(ctx, "page_click", nil)
		return Answer{}, nil
	})})
	kinds := [][2]string{
		{"page_read", "{}"}, {"page_click", "{}"}, {"page_click", `{"do":"hang"}`}, {"begin", "{}"}, {"stop", "{}"},
		{"control", `{"enabled":false}`}, {"control", `{"enabled":true}`}, {"ask", `{"task":"x"}`},
	}
	for id := range requests {
		kind := kinds[random.IntN(len(kinds))]
		p.send(id, kind[0], kind[1])
	}
	p.send(requests, "stop", "{}")
	answered := map[int]bool{}
	for len(answered) <= requests {
		id, _ := strconv.Atoi(string(p.next().ID))
		if answered[id] {
			t.Fatalf("request %d got two replies", id)
		}
		answered[id] = true
	}
	_ = p.stdin.Close()
	if extra, err := p.read(); err == nil {
		t.Errorf("one more frame came: %+v", extra)
	}
	if strings.Contains(p.noted(), "OVERLAP") {
		t.Error("two tools ran at once")
	}
}

func TestHello(t *testing.T) {
	p := newPanel(t, Options{Lang: "en", Version: "1.2"})
	p.send(1, "hello", `{"lang":"ru-RU","control":false,"first_ref":500}`)
	var hello protocol.HelloResult
	_ = json.Unmarshal(p.expect("1:").Result, &hello)
	if hello.Protocol != 1 || hello.Version != "1.2" || hello.Control || len(hello.Tools) != 8 {
		t.Errorf("hello gave %+v", hello)
	}
	p.send(2, "hello", "{}")
	p.send(3, "page_click", "{}")
	if refused := p.expect("2:", "3:control_off"); !strings.Contains(refused.Error.Message, "выключено") {
		t.Errorf("a second hello changed the language: %s", refused.Error.Message)
	}
	p.expectNoted("from 500")
}

func TestBeginListsTheToolsThatWork(t *testing.T) {
	open := &actions.Tab{URL: "https://shop.example.com/"}
	for _, c := range []struct {
		tab         *actions.Tab
		hello, want string
	}{
		{open, "{}", "open read click type fill wait drag table "},
		{open, `{"control":false}`, "read wait "},
		{open, `{"browser":{"name":"Schai","version":"0.45.99"}}`, "read click type fill wait drag table "},
		{&actions.Tab{Denied: "bank"}, "{}", "open "},
		{&actions.Tab{Denied: "bank"}, `{"control":false}`, ""},
		{nil, "{}", ""},
	} {
		s, fake := fakeSession(t, Options{})
		fake.tab = c.tab
		_, _ = s.Call(t.Context(), "hello", []byte(c.hello))
		result, _ := s.Call(t.Context(), "begin", nil)
		got := ""
		for _, tool := range result.(protocol.BeginResult).Tools {
			got += strings.TrimPrefix(tool.Name, "page_") + " "
		}
		if got != c.want {
			t.Errorf("%+v after %s: %q, want %q", c.tab, c.hello, got, c.want)
		}
	}
}

func TestOldSchaiCannotOpenPages(t *testing.T) {
	p := newPanel(t, Options{})
	for browser, want := range map[[2]string]string{
		{"Schai", "0.45.173"}: "unsupported", {"schai", "v0.45.99-beta"}: "unsupported",
		{"Schai", "0.45"}: "unsupported", {"Schai", "0.45.174"}: "", {"Schai", "0.100.2"}: "",
		{"Schai", "1"}: "", {"Schai", "dev"}: "", {"Chrome", "0.1"}: "",
	} {
		p.send(1, "hello", fmt.Sprintf(`{"browser":{"name":%q,"version":%q}}`, browser[0], browser[1]))
		if listed := strings.Contains(string(p.expect("1:").Result), `"name":"page_open"`); listed != (want == "") {
			t.Errorf("%v: page_open is listed: %v", browser, listed)
		}
		p.send(2, "page_open", "{}")
		p.expect("2:" + want)
	}
}

func TestCancellingACallStopsItAlone(t *testing.T) {
	s, fake := fakeSession(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-fake.hanging
		cancel()
	}()
	_, err := s.Call(ctx, "page_wait", []byte(`{"do":"hang"}`))
	if failed, ok := errors.AsType[*actions.Error](err); !ok || failed.Code != actions.Stopped {
		t.Errorf("got %v", err)
	}
	if _, err := s.Call(t.Context(), "page_read", nil); err != nil {
		t.Errorf("the next call: %v", err)
	}
}

type agentFunc func(context.Context, Errand) (Answer, error)

func (f agentFunc) Ask(ctx context.Context, _ string, e Errand) (Answer, error) { return f(ctx, e) }
func (agentFunc) Resume([]Turn)                                                 {}

func TestAStoppedAskTellsHowFarItsActionGot(t *testing.T) {
	for tool, told := range map[string]bool{"page_click": true, "page_wait": false} {
		p := newPanel(t, Options{Agent: agentFunc(func(ctx context.Context, e Errand) (Answer, error) {
			e.Run(ctx, tool, []byte(`{"do":"send"}`))
			return Answer{}, ctx.Err()
		})})
		p.send(1, "ask", `{"task":"book it"}`)
		<-p.hanging
		_, _ = p.session.Call(t.Context(), "stop", nil)
		message := p.expect("1:stopped").Error.Message
		if strings.Contains(message, "may have gone through") != told || strings.Count(message, "Stop") != 1 {
			t.Errorf("%s: %s", tool, message)
		}
	}
}

func TestAskKeepsOthersOutAndObeysThePerson(t *testing.T) {
	p := newPanel(t, Options{Agent: agentFunc(func(ctx context.Context, e Errand) (Answer, error) {
		own := e.Run(ctx, "control", []byte(`{"enabled":true}`))
		cut := e.Run(ctx, "page_click", []byte(`{"do":"hang"}`))
		e.Report(Step{Number: 1, Summary: fmt.Sprint(own.Err.Code, " ", cut.Err.Code, " ", e.Said())})
		<-ctx.Done()
		return Answer{}, ctx.Err()
	})})
	p.send(1, "ask", `{"task":"x"}`)
	<-p.hanging
	p.send(2, "page_read", "{}")
	p.send(3, "ask", `{"task":"y"}`)
	p.send(4, "begin", "{}")
	p.send(5, "say", `{"text":"cheaper"}`)
	p.expect("2:busy", "3:busy", "4:busy", "5:")
	if _, err := p.session.Call(t.Context(), "control", []byte(`{"enabled":false}`)); err != nil {
		t.Fatal(err)
	}
	step := p.next()
	if step.Method != "step" ||
		string(step.Params) != `{"id":1,"step":1,"summary":"bad_request control_off [cheaper]"}` {
		t.Errorf("got %s %s", step.Method, step.Params)
	}
	p.send(6, "stop", "{}")
	p.send(7, "page_read", "{}")
	p.expect("1:stopped", "6:", "7:")
}

func TestRecordsHoldNoSecret(t *testing.T) {
	var records []string
	s, _ := fakeSession(t, Options{
		Record: func(e Exchange) { records = append(records, fmt.Sprintf("%s %s", e.Method, e.Params)) },
		Agent: agentFunc(func(ctx context.Context, e Errand) (Answer, error) {
			e.Run(ctx, "page_type", []byte(`{"do":"secret","ref":"e1","text":"qwerty"}`))
			return Answer{Text: "I cannot type qwerty"}, nil
		}),
	})
	answer, _ := s.Call(t.Context(), "ask", []byte(`{"task":"log in with qwerty or hunter2"}`))
	_, _ = s.Call(t.Context(), "hello", []byte(`{"control":false,"token":"qwerty"}`))
	_, _ = s.Call(t.Context(), "page_type", []byte(`{"ref":"e1","text":"qwerty"}`))
	want := `page_type {"ref":"e1"}|ask {"task":"log in with ••• or •••"}|hello {"control":false}|page_type `
	if got := strings.Join(records, "|"); got != want || answer.(Answer).Text != "I cannot type •••" {
		t.Errorf("recorded %s\nanswered %+v", got, answer)
	}
}
