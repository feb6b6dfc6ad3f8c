package play

import (
	"errors"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
)

// Target is something in the browser that can run a script: a tab, an extension's page, a worker.
type Target struct {
	ID     string  `json:"targetId"`
	Type   string  `json:"type"`
	URL    string  `json:"url"`
	Title  string  `json:"title"`
	Person *Person `json:"-"`
}

// Open goes to the address and waits until the page has loaded.
func (p Target) Open(t T, address string) {
	t.Helper()
	if err := doIn(p, page.Navigate, page.NavigateParams{URL: address}, nil); err != nil {
		t.Fatal(err)
	}
	p.Await(t, `document.readyState === "complete"`)
}

// Eval runs the script in the page's own world, awaits a promise, and returns the value as JSON decodes it.
func (p Target) Eval(t T, script string) any {
	t.Helper()
	value, err := p.tryEval(script)
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return value
}

// Await waits until the JavaScript expression is truthy. One that throws is not, yet.
func (p Target) Await(t T, condition string) {
	t.Helper()
	var err error
	holds := Within(Timeout, func() bool {
		var value any
		value, err = p.tryEval("(async () => Boolean(await (" + condition + ")))()")
		return value == true
	})
	if !holds {
		t.Fatalf("waited %v for %s (last error: %v)", Timeout, condition, err)
	}
}

func (p Target) tryEval(script string) (any, error) {
	var answer struct {
		Result           struct{ Value any }
		ExceptionDetails *struct {
			Text      string
			Exception struct{ Description string }
		}
	}
	params := runtime.EvaluateParams{Expression: script, ReturnByValue: new(true), AwaitPromise: new(true)}
	if err := doIn(p, runtime.Evaluate, params, &answer); err != nil {
		return nil, err
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		return nil, errors.New(thrown.Text + " " + thrown.Exception.Description)
	}
	return answer.Result.Value, nil
}

// Send gives the target one CDP command in a session of its own, and decodes the answer into result unless that is nil.
func (p Target) Send(t T, method string, params Args, result any) {
	t.Helper()
	if err := p.Call(method, params, result); err != nil {
		t.Fatal(err)
	}
}

// Call is [Target.Send] for a command that may be refused.
func (p Target) Call(method string, params Args, result any) error {
	return doIn(p, cdp.Command[Args, cdp.Empty]{Method: method}, params, result)
}

func doIn[P, R any](p Target, command cdp.Command[P, R], params P, result any) error {
	session, detach, err := p.Attach()
	if err != nil {
		return err
	}
	defer detach()
	return Do(p.Person, session, command, params, result)
}

// Attach opens a session, which lasts until detach is called.
func (p Target) Attach() (session string, detach func(), err error) {
	var attached target.AttachToTargetResult
	err = Do(p.Person, "", target.AttachToTarget, target.AttachToTargetParams{TargetID: target.ID(p.ID), Flatten: new(true)}, &attached)
	return string(attached.SessionID), func() {
		_ = Do(p.Person, "", target.DetachFromTarget, target.DetachFromTargetParams(attached), nil) // the target may be gone
	}, err
}
