package tab

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"schai.ru/schai-host/internal/cdp"
)

const (
	worldName = "schai-host"
	// hotGlobals are used for every element. A window's own properties are slow to look up, so the script gets them as constants.
	hotGlobals = "document, getComputedStyle, Element, Text, ShadowRoot, SVGElement, HTMLFormElement, HTMLInputElement, " +
		"HTMLLabelElement, HTMLSelectElement, HTMLSlotElement, HTMLTextAreaElement, HTMLDetailsElement, Math, Number, String"
	// innerPatience is how long an embedded frame may take to answer before the page is read without it.
	innerPatience = 3 * time.Second
)

var (
	//go:embed js/world.js
	worldScript string
	//go:embed js/survey.js
	surveyScript string
	//go:embed js/watch.js
	watchScript string
	//go:embed js/focus.js
	focusScript string
)

// installer returns a function that gives the `world` of js/world.js, making it if this session has not yet.
// The browser keeps an isolated world while the debugger is away, and with it the labels.
func installer(script string) string {
	return `function (token) { "use strict"; const key = Symbol.for("` + worldName + `");
if (globalThis[key]?.token === token) return globalThis[key].world;
const {` + hotGlobals + `} = globalThis;
` + withoutComments(worldScript+surveyScript+watchScript+focusScript+script) + `
globalThis[key] = {token, world}; return world; }`
}

// withoutComments drops the indentation and the lines that are only a comment: a third of what each document is sent.
// It goes by how a line starts, so no string of the scripts may span lines.
func withoutComments(script string) string {
	var code strings.Builder
	code.Grow(len(script))
	for line := range strings.Lines(script) {
		line = strings.TrimLeft(line, " ")
		opens := strings.HasPrefix(line, "/**") && (line == "/**\n" || strings.Index(line, "*/") == len(line)-len("*/\n"))
		if !opens && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "*") && line != "\n" {
			code.WriteString(line)
		}
	}
	return code.String()
}

// world is our script in the isolated world of one document.
type world struct {
	page    *page
	session address
	life    context.Context // ends with the document
	end     context.CancelCauseFunc

	installing chan struct{} // holds a token while the script is being installed, and guards the next three
	context    int
	object     string       // the script's `world`
	document   string       // in the page's own world; see pageDocument
	heard      map[int]bool // the nodes of whose click listeners the script has been told
	attentive  bool         // at the last look something listened to keys, input or the focus
}

// remoteReply is CDP's answer to a call of a script.
type remoteReply struct {
	Result struct {
		ObjectID    string `json:"objectId"`
		Description string `json:"description"`
		Value       string `json:"value"`
	} `json:"result"`
	Exception *struct {
		Details struct{ ClassName string } `json:"exception"`
	} `json:"exceptionDetails"`
}

func (w *world) send(method string, params cdp.Params) *cdp.Call {
	return w.page.route.send(w.session, method, params)
}

// start calls a function of the script.
func (w *world) start(function string, argument any) *cdp.Call {
	return w.send("Runtime.callFunctionOn", cdp.Params{
		"objectId": w.object, "awaitPromise": true,
		"functionDeclaration": "function (name, argument) { return this.run(name, argument) }",
		"arguments":           []cdp.Params{{"value": function}, {"value": argument}},
	})
}

// wait waits for a command about this document. The browser refuses those only when the document has gone.
func (w *world) wait(ctx context.Context, call *cdp.Call, result any) error {
	bounded, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(w.life, func() { cancel(ErrGone) })()
	err := call.Wait(bounded, result)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if _, refused := errors.AsType[*cdp.Error](err); refused || errors.Is(err, ErrDetached) || errors.Is(err, ErrClosed) {
		return ErrGone
	}
	return err
}

func (w *world) reply(ctx context.Context, call *cdp.Call) (remoteReply, error) {
	var reply remoteReply
	if err := w.wait(ctx, call, &reply); err != nil {
		return reply, err
	}
	if reply.Exception != nil { // its message may quote the page
		return reply, fmt.Errorf("our script in the page failed (%s)", reply.Exception.Details.ClassName)
	}
	return reply, nil
}

func (w *world) finish(ctx context.Context, call *cdp.Call, result any) error {
	reply, err := w.reply(ctx, call)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(reply.Result.Value), result)
}

// Run calls a function that the script exposes in a frame, and decodes what it returns into result.
func (v *Visit) Run(frameID, function string, argument, result any) error {
	return v.inWorld(frameID, func(ctx context.Context, w *world) error {
		return w.finish(ctx, w.start(function, argument), result)
	})
}

// Post is [Visit.Run] without the wait. The frame runs the function before any that is called there later.
func (v *Visit) Post(frameID, function string, argument any) error {
	return v.inWorld(frameID, func(_ context.Context, w *world) error {
		w.start(function, argument)
		return nil
	})
}

// inWorld is the only way into a document, so that none is touched before the guard has judged it.
func (v *Visit) inWorld(frameID string, work func(context.Context, *world) error) error {
	p, err := v.page()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, pagePatience, ErrUnresponsive)
	defer cancel()
	f, err := v.open(ctx, p, frameID)
	if err != nil {
		return err
	}
	w, err := v.worldOf(ctx, p, f)
	if err != nil {
		return err
	}
	return work(ctx, w)
}

// open returns a copy of a frame's state, if the frame and all around it are open to the agent.
func (v *Visit) open(ctx context.Context, p *page, frameID string) (frame, error) {
	f, err := v.find(ctx, p, frameID)
	if err != nil {
		return f, err
	}
	main := f.parent == ""
	if !main {
		if _, err := v.open(ctx, p, f.parent); err != nil {
			return f, err
		}
	}
	if verdict := v.frameVerdict(f, main); !verdict.Allowed() {
		return f, v.deny(p, verdict, main)
	}
	if f.failed {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		return f, &LoadError{p.loadFault}
	}
	return f, nil
}

// find returns a copy of a frame's state, asking the page for its frames if that one is not known.
func (v *Visit) find(ctx context.Context, p *page, frameID string) (frame, error) {
	known := func() (f frame, ask []address) {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		found := p.frames[frameID]
		if frameID == "" {
			found = p.main
		}
		switch {
		case found != nil && found.loader != "":
			return *found, nil
		case frameID == "":
			return f, []address{p.own()}
		case found != nil && found.session.child != "":
			return f, []address{found.session}
		}
		return f, p.sessions()
	}
	f, ask := known()
	for _, session := range ask {
		var reply struct {
			Tree frameTree `json:"frameTree"`
		}
		err := p.route.send(session, "Page.getFrameTree", nil).Wait(ctx, &reply)
		if ctx.Err() != nil {
			return f, context.Cause(ctx)
		}
		if err == nil {
			v.b.mu.Lock()
			if p.attached {
				p.learn(session, reply.Tree)
			}
			v.b.mu.Unlock()
		}
		if f, still := known(); still == nil {
			return f, nil
		}
	}
	if ask != nil {
		return f, ErrGone
	}
	return f, nil
}

// worldOf returns the script in the document that was judged, installing it on first use.
func (v *Visit) worldOf(ctx context.Context, p *page, judged frame) (*world, error) {
	b := v.b
	b.mu.Lock()
	f := p.frames[judged.id]
	if f == nil || f.loader != judged.loader {
		b.mu.Unlock()
		return nil, ErrGone
	}
	if f.world == nil {
		f.world = &world{page: p, session: f.session, installing: make(chan struct{}, 1)}
		f.world.life, f.world.end = context.WithCancelCause(context.Background())
	}
	w := f.world
	p.fresh = p.fresh && p.openedIn == v
	b.mu.Unlock()
	select {
	case w.installing <- struct{}{}:
		defer func() { <-w.installing }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if w.object != "" {
		return w, nil
	}
	return w, v.installIn(ctx, w, judged)
}

// prepare installs the script in a document that has loaded between two calls, so that the next finds it there.
// It is judged as in a visit, and nothing of it is read.
func (b *Browser) prepare(p *page) {
	v := &Visit{b: b}
	v.ctx, v.cancel = context.WithCancelCause(b.life)
	defer v.cancel(nil)
	ctx, cancel := context.WithTimeout(v.ctx, innerPatience)
	defer cancel()
	if f, err := v.open(ctx, p, ""); err == nil {
		_, _ = v.worldOf(ctx, p, f)
	}
}

func (v *Visit) installIn(ctx context.Context, w *world, f frame) error {
	var made struct {
		ID int `json:"executionContextId"`
	}
	if err := w.wait(ctx, w.send("Page.createIsolatedWorld", cdp.Params{"frameId": f.id, "worldName": worldName}), &made); err != nil {
		return err
	}
	if w.life.Err() != nil {
		return ErrGone // the world was made in a document that has not been judged
	}
	if !strings.HasPrefix(f.url, "http") {
		// An empty document belongs to whoever opened it, and that may be a bank.
		origin, err := w.reply(ctx, w.send("Runtime.evaluate", cdp.Params{"contextId": made.ID, "expression": "origin"}))
		if err != nil {
			return err
		}
		if verdict := v.b.verdicts.check(origin.Result.Value); origin.Result.Value != "null" && !verdict.Allowed() {
			return v.deny(w.page, verdict, f.parent == "")
		}
	}
	installing := w.send("Runtime.callFunctionOn", cdp.Params{
		"executionContextId": made.ID, "functionDeclaration": v.b.install, "arguments": []cdp.Params{{"value": v.b.token}},
	})
	w.context = made.ID
	document, err := w.pageDocument(ctx, f)
	if err != nil {
		return err
	}
	installed, err := w.reply(ctx, installing)
	if err != nil {
		return err
	}
	w.object, w.document = installed.Result.ObjectID, document
	return nil
}
