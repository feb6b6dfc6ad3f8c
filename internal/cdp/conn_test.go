package cdp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/cdproto"
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"go.uber.org/goleak"

	"schai.ru/schai-host/internal/cdp"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// fakeBrowser is a transport. Its channels hold nothing, so a command is written only when the test takes it.
type fakeBrowser struct {
	commands, answers chan cdproto.Message
	closed            chan struct{}
	closing           sync.Once
	writeErr          error
}

func (b *fakeBrowser) Read(_ context.Context, message *cdproto.Message) error {
	select {
	case *message = <-b.answers:
		return nil
	case <-b.closed:
		return io.EOF
	}
}

func (b *fakeBrowser) Write(_ context.Context, message *cdproto.Message) error {
	if b.writeErr != nil {
		return b.writeErr
	}
	select {
	case b.commands <- *message:
		return nil
	case <-b.closed:
		return io.ErrClosedPipe
	}
}

func (b *fakeBrowser) Close() error {
	b.closing.Do(func() { close(b.closed) })
	return nil
}

func (b *fakeBrowser) answer(command cdproto.Message, result string) {
	b.answers <- cdproto.Message{ID: command.ID, Result: []byte(result)}
}

func connect(t *testing.T) (*cdp.Conn, *fakeBrowser) {
	browser := &fakeBrowser{
		commands: make(chan cdproto.Message), answers: make(chan cdproto.Message), closed: make(chan struct{}),
	}
	conn := cdp.NewConn(browser)
	t.Cleanup(func() { _ = conn.Close() })
	return conn, browser
}

type number struct {
	N int `json:"n"`
}

var echo = cdp.Command[number, number]{Method: "Test.echo"}

func TestCommandsLeaveInOrderAndAnswersMayComeInAny(t *testing.T) {
	conn, browser := connect(t)
	var replies []cdp.Reply[number]
	for n := range 200 { // none of them is read yet, so Send must not block
		replies = append(replies, cdp.Send(conn.Session("tab"), echo, number{n}))
	}
	var commands []cdproto.Message
	for n := range replies {
		command := <-browser.commands
		if command.SessionID != "tab" || command.Method != "Test.echo" ||
			string(command.Params) != fmt.Sprintf(`{"n":%d}`, n) {
			t.Fatalf("command %d is %s %s %s", n, command.SessionID, command.Method, command.Params)
		}
		commands = append(commands, command)
	}
	browser.answer(cdproto.Message{ID: 9999}, `{"n":-1}`) // to nothing that was asked
	for _, command := range slices.Backward(commands) {
		browser.answer(command, string(command.Params))
	}
	for n, reply := range replies {
		if got, err := reply.Wait(t.Context()); err != nil || got.N != n {
			t.Errorf("call %d got %v, %v", n, got, err)
		}
	}
}

func TestARefusalAndAnUnreadableAnswerAreErrors(t *testing.T) {
	conn, browser := connect(t)
	refused, garbled := cdp.Send(conn.Session(""), echo, number{}), cdp.Send(conn.Session(""), echo, number{})
	browser.answers <- cdproto.Message{ID: (<-browser.commands).ID, Error: &cdp.Error{Code: -32000, Message: "No node"}}
	browser.answer(<-browser.commands, `{"n":"one"}`)
	_, err := refused.Wait(t.Context())
	if refusal, ok := errors.AsType[*cdp.Error](err); !ok || refusal.Message != "No node" {
		t.Errorf("the refusal gave %v", err)
	}
	if _, err := garbled.Wait(t.Context()); err == nil {
		t.Error("a string was taken for a number")
	}
}

func TestParamsWithNoJSONFormFailTheCall(t *testing.T) {
	session := func(method string, _ jsonv2.Value) *cdp.Call {
		t.Fatalf("%s was sent", method)
		return nil
	}
	_, err := cdp.Send(session, cdp.Command[func(), cdp.Empty]{Method: "Test.bad"}, func() {}).Wait(t.Context())
	if err == nil {
		t.Error("the call succeeded")
	}
}

func TestEventsOfAllSessionsComeInOrderAndBeforeALaterAnswer(t *testing.T) {
	conn, browser := connect(t)
	var seen []string
	conn.Listen(func(e cdp.Event) { seen = append(seen, e.Session+" "+e.Method) })
	reply := cdp.Send(conn.Session("tab"), echo, number{})
	browser.answers <- cdproto.Message{SessionID: "tab", Method: "A.first"}
	browser.answers <- cdproto.Message{SessionID: "frame", Method: "A.second"}
	browser.answers <- cdproto.Message{Method: "A.third"}
	browser.answer(<-browser.commands, "{}")
	if _, err := reply.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	if want := []string{"tab A.first", "frame A.second", " A.third"}; !slices.Equal(seen, want) {
		t.Errorf("got %q, want %q", seen, want)
	}
}

func TestAbandonEndsOnlyThatSessionsCalls(t *testing.T) {
	conn, browser := connect(t)
	errGone := errors.New("gone")
	lost, kept := cdp.Send(conn.Session("frame"), echo, number{1}), cdp.Send(conn.Session("tab"), echo, number{2})
	conn.Abandon("frame", errGone)
	for range 2 {
		command := <-browser.commands
		browser.answer(command, string(command.Params))
	}
	if got, err := kept.Wait(t.Context()); err != nil || got.N != 2 {
		t.Errorf("the other session's call got %v, %v", got, err)
	}
	if _, err := lost.Wait(t.Context()); !errors.Is(err, errGone) {
		t.Errorf("the abandoned call got %v, though its answer came late", err)
	}
}

func TestWaitGivesTheCauseOfItsContext(t *testing.T) {
	conn, _ := connect(t)
	errStopped := errors.New("stopped")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errStopped)
	if _, err := cdp.Send(conn.Session(""), echo, number{}).Wait(ctx); !errors.Is(err, errStopped) {
		t.Errorf("got %v", err)
	}
}

func TestALostConnectionEndsEveryCall(t *testing.T) {
	for name, lose := range map[string]func(*cdp.Conn, *fakeBrowser) cdp.Reply[number]{
		"the browser goes": func(conn *cdp.Conn, browser *fakeBrowser) cdp.Reply[number] {
			reply := cdp.Send(conn.Session(""), echo, number{})
			_ = browser.Close()
			<-conn.Ended()
			return reply
		},
		"a write fails": func(conn *cdp.Conn, browser *fakeBrowser) cdp.Reply[number] {
			browser.writeErr = io.ErrShortWrite
			return cdp.Send(conn.Session(""), echo, number{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			conn, browser := connect(t)
			if _, err := lose(conn, browser).Wait(t.Context()); !errors.Is(err, cdp.ErrClosed) {
				t.Errorf("the waiting call got %v", err)
			}
			if _, err := cdp.Send(conn.Session(""), echo, number{}).Wait(t.Context()); !errors.Is(err, cdp.ErrClosed) {
				t.Errorf("a later call got %v", err)
			}
		})
	}
}

func TestAnEventIsDecodedPastAFieldOfAnotherType(t *testing.T) {
	event := cdp.Event{
		Method: cdp.DownloadWillBegin.Method, Params: []byte(`{"guid":5,"url":"https://example.com/a.zip"}`),
	}
	var urls []string
	handlers := cdp.Handlers[*[]string]{}
	cdp.On(handlers, cdp.DownloadWillBegin, func(urls *[]string, e *cdpbrowser.EventDownloadWillBegin) {
		*urls = append(*urls, e.URL)
	})
	handlers[event.Method](&urls, event)
	if !slices.Equal(urls, []string{"https://example.com/a.zip"}) {
		t.Errorf("the handler got %q", urls)
	}
	if other := cdp.As(event, page.FrameNavigated); other != nil {
		t.Errorf("it was also taken for %+v", other)
	}
}
