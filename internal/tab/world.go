package tab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"schai.ru/schai-host/internal/cdp"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/internal/trace"
)

// world is our script in the isolated world of one document.
type world struct {
	tab       *tab
	session   cdp.Session
	frame     string
	crossSite bool
	life      context.Context // ends with the document
	end       context.CancelCauseFunc

	installing    chan struct{} // holds a token while the script is being installed, and guards the next three
	context       runtime.ExecutionContextID
	object        runtime.RemoteObjectID // the script's `world`
	document      runtime.RemoteObjectID // in the page's own world; see pageDocument
	listeners     map[listener]bool      // the nodes of whose click listeners the script has been told
	listensToKeys bool                   // at the last look something listened to keys, input or the focus
}

// scriptCall is a call of a script on its way.
type scriptCall = cdp.Reply[runtime.CallFunctionOnResult]

// value makes an argument of what is our own, and so always has a JSON form.
func value(v any) *runtime.CallArgument {
	encoded, _ := json.Marshal(v)
	return &runtime.CallArgument{Value: encoded}
}

// start calls a function of the script.
func (w *world) start(function script.Name, argument any) scriptCall {
	trace.Printf("script %s", function)
	return cdp.Send(w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID:            w.object,
		AwaitPromise:        new(true),
		Arguments:           []*runtime.CallArgument{value(function.String()), value(argument)},
		FunctionDeclaration: "function (name, argument) { return this.run(name, argument) }",
	})
}

// evaluate runs a constant expression in a context, or in the page's own world if that is 0.
func (w *world) evaluate(
	ctx context.Context, in runtime.ExecutionContextID, expression string,
) (*runtime.RemoteObject, error) {
	return w.result(ctx, scriptCall(cdp.Send(w.session, runtime.Evaluate,
		runtime.EvaluateParams{ContextID: in, Expression: expression})))
}

// wait waits for a command about a document. The browser refuses those only when the document has gone.
func wait[R any](ctx context.Context, w *world, reply cdp.Reply[R]) (R, error) {
	bounded, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(w.life, func() { cancel(route.ErrGone) })()
	result, err := reply.Wait(bounded)
	if ctx.Err() != nil {
		return result, context.Cause(ctx)
	}
	_, refused := errors.AsType[*cdp.Error](err)
	if refused || errors.Is(err, route.ErrDetached) || errors.Is(err, route.ErrClosed) {
		err = route.ErrGone
	}
	return result, err
}

func (w *world) result(ctx context.Context, call scriptCall) (*runtime.RemoteObject, error) {
	reply, err := wait(ctx, w, call)
	if err == nil && reply.ExceptionDetails != nil {
		err = scriptFault(reply.ExceptionDetails)
	}
	return cmp.Or(reply.Result, &runtime.RemoteObject{}), err
}

// scriptFault keeps an exception's class and our own frames of its stack. Its message may quote the page.
func scriptFault(details *runtime.ExceptionDetails) error {
	thrown := cmp.Or(details.Exception, &runtime.RemoteObject{})
	var stack []string
	stackFrame := regexp.MustCompile(`(?m)^ +at (?:async |new )?(?:\w+\.)?(\w+) \(<anonymous>:(\d+:\d+)\)$`)
	for _, frame := range stackFrame.FindAllStringSubmatch(thrown.Description, -1) {
		if strings.Contains(script.Installer, frame[1]) {
			stack = append(stack, frame[1]+":"+frame[2])
		}
	}
	trace.Printf("script threw %s at %s", thrown.ClassName, stack)
	return fmt.Errorf("%w (%s)", errScript, thrown.ClassName)
}

func (w *world) finish(ctx context.Context, call scriptCall, result any) error {
	reply, err := w.result(ctx, call)
	if err != nil || result == nil {
		return err
	}
	var text string
	return errors.Join(jsonv2.Unmarshal(reply.Value, &text, jsonv2.AllowInvalidUTF8(true)),
		json.Unmarshal([]byte(text), result))
}

// begin calls a function of the script with an argument of its type.
func begin[P, R any](w *world, function script.Func[P, R], argument P) scriptCall {
	return w.start(function.Name(), argument)
}

// run is begin, and waits for the result.
func run[P, R any](ctx context.Context, w *world, function script.Func[P, R], argument P) (result R, err error) {
	err = w.finish(ctx, begin(w, function, argument), &result)
	return result, err
}

// Run calls a function that the script exposes in a frame, and decodes what it returns into result.
func (v *Visit) Run(frameID string, function script.Name, argument, result any) error {
	return v.inWorld(frameID, func(ctx context.Context, w *world) error {
		return w.finish(ctx, w.start(function, argument), result)
	})
}

// Post is [Visit.Run] without the wait. The frame runs the function before any that is called there later.
func (v *Visit) Post(frameID string, function script.Name, argument any) error {
	return v.inWorld(frameID, func(_ context.Context, w *world) error {
		w.start(function, argument)
		return nil
	})
}

// inWorld runs work in a frame's document, once the guard has judged it.
func (v *Visit) inWorld(frameID string, work func(context.Context, *world) error) error {
	t, err := v.current()
	if err != nil {
		return err
	}
	ctx, cancel := v.b.Within(v.ctx, timeout.Page, route.ErrUnresponsive)
	defer cancel()
	f, err := v.open(ctx, t, frameID)
	if err != nil {
		return err
	}
	w, err := v.worldOf(ctx, t, f)
	if err != nil {
		return err
	}
	return work(ctx, w)
}

// worldOf returns the script in the document that was judged, installing it on first use.
func (v *Visit) worldOf(ctx context.Context, t *tab, judged frame) (*world, error) {
	b := v.b
	b.mu.Lock()
	f := t.frames[judged.id]
	if f == nil || f.loader != judged.loader {
		b.mu.Unlock()
		return nil, route.ErrGone
	}
	if f.world == nil {
		f.world = &world{
			tab: t, frame: f.id, session: t.route.Session(f.session),
			crossSite: f.session.Child != "", installing: make(chan struct{}, 1),
		}
		f.world.life, f.world.end = context.WithCancelCause(context.Background())
	}
	w := f.world
	t.unread = t.unread && t.openedIn == v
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
func (b *Browser) prepare(t *tab) {
	v := &Visit{b: b}
	v.ctx, v.cancel = context.WithCancelCause(b.life)
	defer v.cancel(nil)
	ctx, cancel := context.WithTimeout(v.ctx, timeout.Frame)
	defer cancel()
	if f, err := v.open(ctx, t, ""); err == nil {
		_, _ = v.worldOf(ctx, t, f)
	}
}

func (v *Visit) installIn(ctx context.Context, w *world, f frame) error {
	making := cdp.Send(w.session, page.CreateIsolatedWorld,
		page.CreateIsolatedWorldParams{
			FrameID: cdp.FrameID(f.id), WorldName: route.WorldName,
			ContentSecurityPolicy: "connect-src 'self' blob: data:", // the page's own may forbid reading its files
		})
	made, err := wait(ctx, w, making)
	if err != nil || w.life.Err() != nil { // or the world was made in a document that has not been judged
		return cmp.Or(err, route.ErrGone)
	}
	w.context = made.ExecutionContextID
	if !strings.HasPrefix(f.url, "http") {
		// An empty document belongs to whoever opened it, and that may be a bank.
		answer, err := w.evaluate(ctx, w.context, "origin")
		var origin string
		if err != nil || json.Unmarshal(answer.Value, &origin) != nil {
			return cmp.Or(err, errScript)
		}
		if verdict := v.b.verdicts.check(origin); origin != "null" && !verdict.Allowed() {
			return v.deny(w.tab, verdict, f.parent == "")
		}
	}
	installing := cdp.Send(w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ExecutionContextID: w.context, FunctionDeclaration: script.Installer,
		Arguments: []*runtime.CallArgument{value(v.b.token)},
	})
	if w.document, err = w.pageDocument(ctx, f); err != nil {
		return err
	}
	installed, err := w.result(ctx, installing)
	if err == nil {
		w.object = installed.ObjectID
		v.listenForTyping(w)
	}
	return err
}
