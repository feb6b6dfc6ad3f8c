package harness

import (
	"cmp"
	"encoding/json"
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
	if _, err := doIn(p, page.Navigate, page.NavigateParams{URL: address}); err != nil {
		t.Fatal(err)
	}
	p.Await(t, `document.readyState === "complete"`)
}

// Eval runs the script in the page's own world, awaits a promise, and returns the value as JSON decodes it.
func (p Target) Eval(t T, script string) any {
	t.Helper()
	value, err := p.TryEval(script)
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
		value, err = p.TryEval("(async () => Boolean(await (" + condition + ")))()")
		return value == true
	})
	if !holds {
		t.Fatalf("waited %v for %s (last error: %v)", Timeout, condition, err)
	}
}

// Provoke runs a script that opens a dialog, and returns once the browser shows it.
func (p Target) Provoke(t T, script string) {
	t.Helper()
	session, detach, err := p.Attach()
	if err != nil {
		t.Fatal(err)
	}
	defer detach()
	before := p.Person.dialogs.Load()
	if err := cmp.Or(
		p.Person.Call(session, "Page.enable", nil, nil),
		p.Person.Call(session, "Runtime.evaluate", Args{"expression": "setTimeout(() => {" + script + "})"}, nil),
	); err != nil {
		t.Fatal(err)
	}
	Eventually(t, "the dialog", func() bool { return p.Person.dialogs.Load() > before })
}

// TryEval is [Target.Eval] for a script that may fail.
func (p Target) TryEval(script string) (value any, err error) {
	answer, err := doIn(p, runtime.Evaluate, runtime.EvaluateParams{
		Expression: script, ReturnByValue: new(true), AwaitPromise: new(true),
	})
	switch {
	case err != nil:
	case answer.ExceptionDetails != nil:
		exception := cmp.Or(answer.ExceptionDetails.Exception, &runtime.RemoteObject{})
		err = errors.New(answer.ExceptionDetails.Text + " " + exception.Description)
	case len(answer.Result.Value) > 0:
		err = json.Unmarshal(answer.Result.Value, &value)
	}
	return value, err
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
	session, detach, err := p.Attach()
	if err != nil {
		return err
	}
	defer detach()
	return p.Person.Call(session, method, params, result)
}

func doIn[P, R any](p Target, command cdp.Command[P, R], params P) (answer R, err error) {
	session, detach, err := p.Attach()
	if err != nil {
		return answer, err
	}
	defer detach()
	return Do(p.Person, session, command, params)
}

// Attach opens a session, which lasts until detach is called.
func (p Target) Attach() (session string, detach func(), err error) {
	params := target.AttachToTargetParams{TargetID: target.ID(p.ID), Flatten: new(true)}
	attached, err := Do(p.Person, "", target.AttachToTarget, params)
	return string(attached.SessionID), func() {
		// The target may be gone.
		_, _ = Do(p.Person, "", target.DetachFromTarget, target.DetachFromTargetParams(attached))
	}, err
}
