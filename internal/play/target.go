package play

import "errors"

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
	p.Send(t, "Page.navigate", Args{"url": address}, nil)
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
	if err := p.Call("Runtime.evaluate", Args{"expression": script, "returnByValue": true, "awaitPromise": true}, &answer); err != nil {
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
	session, detach, err := p.Attach()
	if err != nil {
		return err
	}
	defer detach()
	return p.Person.Call(session, method, params, result)
}

// Attach opens a session, which lasts until detach is called.
func (p Target) Attach() (session string, detach func(), err error) {
	var attached struct{ SessionID string }
	err = p.Person.Call("", "Target.attachToTarget", Args{"targetId": p.ID, "flatten": true}, &attached)
	return attached.SessionID, func() {
		_ = p.Person.Call("", "Target.detachFromTarget", Args{"sessionId": attached.SessionID}, nil) // the target may be gone
	}, err
}
