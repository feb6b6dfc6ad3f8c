package host

import (
	"context"
	"fmt"
	"testing"

	"schai.ru/schai-host/actions"
)

func TestAnErrandThatMayOnlyRead(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "begin", `{"may":"read"}`)
	p.send(2, "page_read", `{"scroll":"down"}`)
	p.send(3, "page_open", "{}")
	p.expect("1:", "2:", "3:control_off")
	for _, slip := range []string{`"Read"`, `""`, `null`, `true`, `["read"]`} {
		p.send(4, "begin", `{"may":`+slip+`}`)
		p.send(5, "ask", `{"task":"x","may":`+slip+`}`)
		p.expect("4:bad_request", "5:bad_request")
	}
	p.send(6, "stop", "{}")
	p.send(7, "page_click", "{}")
	p.expect("6:", "7:stopped")
	p.send(8, "begin", `{"may":"change"}`)
	p.send(9, "page_click", "{}")
	p.expect("8:", "9:")
	p.expectNoted("begin; page_read; begin; page_click")
}

func TestALaterBeginFreesNoQueuedCall(t *testing.T) {
	s, fake := fakeSession(t, Options{})
	_, _ = s.Call(t.Context(), "begin", []byte(`{"may":"read"}`))
	ctx, endWait := context.WithCancel(t.Context())
	clicked := make(chan Exchange, 1)
	s.dispatch(ctx, request{method: "page_wait", params: []byte(`{"do":"hang"}`)}, func(Exchange) {})
	s.dispatch(t.Context(), request{method: "page_click"}, func(e Exchange) { clicked <- e })
	<-fake.hanging
	_, _ = s.Call(t.Context(), "begin", nil)
	endWait()
	if e := <-clicked; e.Err == nil || e.Err.Code != actions.ControlOff {
		t.Errorf("the click ended with %v", e.Err)
	}
}

func TestAnAskThatMayOnlyRead(t *testing.T) {
	s, _ := fakeSession(t, Options{Agent: agentFunc(func(ctx context.Context, e Errand) (Answer, error) {
		_, _ = e.Begin(ctx)
		refused := e.Run(ctx, "page_click", nil).Err != nil
		return Answer{Text: fmt.Sprint(e.ReadOnly(), len(e.Tools()), refused)}, nil
	})})
	for _, c := range [][2]string{{"change", "false 8 false"}, {"read", "true 3 true"}} {
		answer, err := s.Call(t.Context(), "ask", fmt.Appendf(nil, `{"task":"x","may":%q}`, c[0]))
		if err != nil || answer.(Answer).Text != c[1] {
			t.Errorf("may %s: %v, %v", c[0], answer, err)
		}
	}
	if _, err := s.Call(t.Context(), "page_click", nil); err != nil {
		t.Errorf("the limit outlived its errand: %v", err)
	}
}

func TestAClientNeitherSharesNorLiftsTheLimit(t *testing.T) {
	s := share(t, nil)
	client := s.client("test")
	s.ends(s.session, "begin", `{"may":"read"}`, "")
	s.ends(client, "page_open", `{}`, "")
	s.ends(s.session, "page_open", `{}`, actions.ControlOff)
}
