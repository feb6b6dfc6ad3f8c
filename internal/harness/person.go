package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
)

// Person does in the browser what a person would, over a connection beside any that the host has.
type Person struct {
	conn    *cdp.Conn
	dialogs atomic.Int64 // how many it has been told of
}

// NewPerson takes a connection to a whole browser, and listens to its events.
func NewPerson(conn *cdp.Conn) *Person {
	p := &Person{conn: conn}
	conn.Listen(func(event cdp.Event) {
		if event.Method == page.JavascriptDialogOpening.Method {
			p.dialogs.Add(1)
		}
		if ended := cdp.As(event, target.DetachedFromTarget); ended != nil { // its commands will never be answered
			conn.Abandon(ended.SessionID, errors.New("the target has closed"))
		}
	})
	return p
}

// Call is [Do] for tests, which give a command by its name. It decodes the answer into result unless that is nil.
func (p *Person) Call(session, method string, params Args, result any) error {
	answer, err := Do(p, session, cdp.Command[Args, jsonv2.Value]{Method: method}, params)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

// Do sends the person's command, and waits for the answer.
func Do[P, R any](p *Person, session string, command cdp.Command[P, R], params P) (R, error) {
	unanswered := errors.New("no answer: a dialog or a request may have been left hanging")
	ctx, cancel := context.WithTimeoutCause(context.Background(), Timeout, unanswered)
	defer cancel()
	answer, err := cdp.Send(p.conn.Session(target.SessionID(session)), command, params).Wait(ctx)
	if err != nil {
		err = fmt.Errorf("%s: %w", command.Method, err)
	}
	return answer, err
}

// Targets lists everything that the browser runs.
func (p *Person) Targets(t T) (targets []Target) {
	t.Helper()
	list, err := Do(p, "", target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		t.Fatal(err)
	}
	for _, info := range list.TargetInfos {
		targets = append(targets, Target{string(info.TargetID), info.Type, info.URL, info.Title, p})
	}
	return targets
}

// Tabs lists the person's tabs. An extension's page is not one.
func (p *Person) Tabs(t T) []Target {
	t.Helper()
	return slices.DeleteFunc(p.Targets(t), func(target Target) bool {
		return target.Type != "page" || strings.HasPrefix(target.URL, "chrome-extension://")
	})
}

// Tab returns the tab whose address is most like near, which the host may have shortened or redacted.
func (p *Person) Tab(t T, near string) Target {
	t.Helper()
	tabs := p.Tabs(t)
	if len(tabs) == 0 {
		t.Fatal("the person has no tab left")
	}
	likeness := func(address string) int {
		if address == near {
			return len(near) + 1
		}
		n := 0
		for n < min(len(address), len(near)) && address[n] == near[n] {
			n++
		}
		return n
	}
	return slices.MaxFunc(tabs, func(a, b Target) int { return likeness(a.URL) - likeness(b.URL) })
}

// Drain returns once every request that a tab has set out to send has reached the [Web]. A tab runs no script of ours
// while its navigation is pending, and the request that it then makes is queued behind its earlier ones.
func (p *Person) Drain(t T) {
	t.Helper()
	for _, tab := range p.Tabs(t) {
		Eventually(t, "a request from "+tab.URL, func() bool {
			_, err := tab.TryEval(`fetch("` + Site + `/_/delay/0", {mode: "no-cors"}).then(() => {}, () => {})`)
			return err == nil || !slices.ContainsFunc(p.Tabs(t), func(open Target) bool { return open.ID == tab.ID })
		})
	}
}
