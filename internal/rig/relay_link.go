package rig

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"schai.ru/schai-host/internal/harness"
)

//go:embed relay_link.js
var linkScript string

// Connect turns the switch on, and returns a client whose requests go through the panel's own session. It gets
// their replies and all notifications. Closing it closes the panel, after which the host must be gone.
func (p Panel) Connect(t testing.TB) *Client {
	t.Helper()
	if p.Eval(t, `document.querySelector("#control").checked`) != true {
		p.Click(t, "#control")
		p.Await(t, `document.querySelector("#control").checked`)
	}
	session, _, err := p.Attach()
	if err != nil {
		t.Fatal(err)
	}
	link := &panelLink{panel: p, session: session, logStart: len(p.browser.log.String())}
	if err := link.eval(linkScript, nil); err != nil {
		t.Fatal(err)
	}
	client := NewClient(t, link)
	// The panel's own hello went before this one, so the host is up and has the panel's settings.
	if reply := client.Call(t, "hello", nil); reply.Error != nil {
		t.Fatalf("no host behind the panel: %s", reply.Message())
	}
	return client
}

// panelLink is the [Link] through a panel.
type panelLink struct {
	panel    Panel
	session  string
	logStart int
	received []string
}

func (l *panelLink) Send(message []byte) error {
	text, err := json.Marshal(string(message))
	if err != nil {
		return err
	}
	return l.eval(fmt.Sprintf("rigLink.send(%s)", text), nil)
}

func (l *panelLink) Receive() ([]byte, error) {
	for len(l.received) == 0 {
		if err := l.eval("rigLink.receive()", &l.received); err != nil {
			return nil, err
		}
	}
	message := l.received[0]
	l.received = l.received[1:]
	return []byte(message), nil
}

func (l *panelLink) Close() error {
	_ = l.eval("rigLink.close()", nil) // the test may have closed the panel already
	if !within(Scaled(harness.ExitGuard), func() bool { return len(hostsOf(l.panel.browser)) == 0 }) {
		return errors.New("it kept running after the panel closed")
	}
	return nil
}

// Log is the browser's stderr, into which the host's goes.
func (l *panelLink) Log() string { return l.panel.browser.log.String()[l.logStart:] }

func (l *panelLink) eval(script string, value any) error {
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	params := Args{"expression": script, "returnByValue": true, "awaitPromise": true}
	err := l.panel.browser.Person.Call(l.session, "Runtime.evaluate", params, &answer)
	switch {
	case err != nil:
		return err
	case answer.ExceptionDetails != nil:
		return errors.New(answer.ExceptionDetails.Exception.Description)
	case value == nil:
		return nil
	}
	return json.Unmarshal(answer.Result.Value, value)
}
