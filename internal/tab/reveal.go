package tab

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"schai.ru/schai-host/internal/cdp"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
)

// Only a debugger sees click listeners, closed shadow roots and which frame an element holds.
// This file tells the script of them.

const (
	revealGroup = "schai-reveal"
	// maxNewListeners bounds the nodes that one look hands over; the next look goes on from there.
	maxNewListeners = 1000
	// maxNesting bounds the closed roots within closed roots that one look opens.
	maxNesting = 8
)

// Look is [Visit.Run] for a function that must know all that the document holds.
// An embedded frame that is closed, silent or trips our script fails, and leaves a note.
func (v *Visit) Look(frameID string, function script.Name, argument, result any) error {
	err := v.inWorld(frameID, func(ctx context.Context, w *world) error {
		if frameID != "" {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, timeout.Frame, route.ErrUnresponsive)
			defer cancel()
		}
		if err := w.reveal(ctx); err != nil {
			return err
		}
		if frameID == "" { // the page has just answered, so from here on the time is our own walk's
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(v.ctx, timeout.Walk, route.ErrUnresponsive)
			defer cancel()
		}
		call := w.start(function, argument)
		cdp.Send(w.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: revealGroup})
		return w.finish(ctx, call, result)
	})
	if err == nil || frameID == "" || v.ctx.Err() != nil {
		return err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if denied, ok := errors.AsType[*DeniedError](err); ok && denied.Rule != policy.System {
		v.note(Note{Kind: ClosedFrame, Text: denied.Site, Rule: denied.Rule})
	} else if errors.Is(err, route.ErrUnresponsive) {
		v.note(Note{Kind: SilentFrame})
	} else if errors.Is(err, errScript) {
		v.note(Note{Kind: FaultyFrame})
	}
	return err
}

// ListensToKeys reports whether anything in a frame's document listened to typing when it was last read, or may have.
func (v *Visit) ListensToKeys(frameID string) bool {
	listensToKeys := true
	_ = v.inWorld(frameID, func(_ context.Context, w *world) error {
		listensToKeys = w.listensToKeys || w.listeners == nil
		return nil
	})
	return listensToKeys
}

// callWith calls a method of the script's `world` that takes or returns nodes.
func (w *world) callWith(method script.NodeFunc, arguments ...*runtime.CallArgument) scriptCall {
	return cdp.Send(w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: w.object, ObjectGroup: revealGroup, Arguments: slices.Insert(arguments, 0, value(method)),
		FunctionDeclaration: "function (name, ...rest) { return this[name](...rest) }",
	})
}

func (w *world) describe(node runtime.RemoteObjectID) cdp.Reply[dom.DescribeNodeResult] {
	return cdp.Send(w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: node, Depth: new(int64(0))})
}

// pageDocument returns a handle to the document in the page's own world, where nothing of ours is put. Asking for
// listeners through a handle of the isolated world crashes the tab at a later garbage collection (Chromium 156).
func (w *world) pageDocument(ctx context.Context, f frame) (runtime.RemoteObjectID, error) {
	if f.parent == "" {
		document, err := w.evaluate(ctx, 0, "document")
		return document.ObjectID, err
	}
	ours, err := w.evaluate(ctx, w.context, "document")
	if err != nil {
		return "", err
	}
	described, err := wait(ctx, w, w.describe(ours.ObjectID))
	if err != nil {
		return "", err
	}
	theirs, err := wait(ctx, w,
		cdp.Send(w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.BackendNodeID}))
	return cmp.Or(theirs.Object, &runtime.RemoteObject{}).ObjectID, err
}

func (w *world) reveal(ctx context.Context) error {
	listeners := cdp.Send(w.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{
		ObjectID: w.document, Depth: new(int64(-1)), Pierce: new(true),
	})
	survey := w.callWith(script.Survey)
	found, err := wait(ctx, w, listeners)
	if err == nil {
		err = w.revealListeners(ctx, found.Listeners)
	}
	if err != nil {
		return err
	}
	for range maxNesting {
		unknown, err := w.result(ctx, survey)
		if err != nil || unknown.ObjectID == "" {
			return err
		}
		if opened, err := w.revealInsides(ctx, unknown.ObjectID); err != nil || !opened {
			return err
		}
		survey = w.callWith(script.Survey)
	}
	return nil
}

// listener is a node that listens for a kind of thing: "click" or "drop".
type listener struct {
	node cdp.BackendNodeID
	kind string
}

var listenerKinds = map[string]string{
	"click": "click", "dblclick": "click", "mousedown": "click", "mouseup": "click",
	"pointerdown": "click", "pointerup": "click", "drop": "drop",
}

func (w *world) revealListeners(ctx context.Context, listeners []*domdebugger.EventListener) error {
	typing := []string{
		"keydown", "keypress", "keyup", "beforeinput", "input", "textInput", "focus", "focusin", "selectionchange",
	}
	known := map[listener]bool{}
	added := map[string][]cdp.BackendNodeID{}
	w.listensToKeys = false
	for _, l := range listeners {
		w.listensToKeys = w.listensToKeys || slices.Contains(typing, l.Type)
		switch at := (listener{l.BackendNodeID, listenerKinds[l.Type]}); {
		case known[at] || at.kind == "":
		case w.listeners[at]:
			known[at] = true
		case len(added[at.kind]) < maxNewListeners:
			known[at], added[at.kind] = true, append(added[at.kind], at.node)
		}
	}
	for kind, nodes := range added {
		w.callWith(script.AddListeners, slices.Insert(w.resolve(ctx, nodes), 0, value(kind))...)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	w.listeners = known
	return nil
}

// resolve returns nodes as arguments for the script, less those that have gone or are another frame's.
func (w *world) resolve(ctx context.Context, nodes []cdp.BackendNodeID) (arguments []*runtime.CallArgument) {
	replies := make([]cdp.Reply[dom.ResolveNodeResult], len(nodes))
	for i, node := range nodes {
		replies[i] = cdp.Send(w.session, dom.ResolveNode, dom.ResolveNodeParams{
			BackendNodeID: node, ExecutionContextID: w.context, ObjectGroup: revealGroup,
		})
	}
	for _, reply := range replies {
		if node, err := reply.Wait(ctx); err == nil && node.Object.ObjectID != "" {
			arguments = append(arguments, &runtime.CallArgument{ObjectID: node.Object.ObjectID})
		}
	}
	return arguments
}

// revealInsides looks into each element of a list, and reports whether any had a closed root.
func (w *world) revealInsides(ctx context.Context, list runtime.RemoteObjectID) (opened bool, err error) {
	items, err := wait(ctx, w, cdp.Send(w.session, runtime.GetProperties,
		runtime.GetPropertiesParams{ObjectID: list, OwnProperties: new(true)}))
	if err != nil {
		return false, err
	}
	describing := map[runtime.RemoteObjectID]cdp.Reply[dom.DescribeNodeResult]{}
	for _, item := range items.Result {
		if item.Value != nil && item.Value.Subtype == "node" {
			describing[item.Value.ObjectID] = w.describe(item.Value.ObjectID)
		}
	}
	var roots []cdp.BackendNodeID
	for object, reply := range describing {
		described, err := reply.Wait(ctx)
		if err != nil {
			continue
		}
		if id := described.Node.FrameID; id != "" {
			w.callWith(script.HoldsFrame, &runtime.CallArgument{ObjectID: object}, value(id))
		}
		for _, root := range described.Node.ShadowRoots {
			if root.ShadowRootType == "closed" {
				roots = append(roots, root.BackendNodeID)
			}
		}
	}
	for _, root := range w.resolve(ctx, roots) {
		w.callWith(script.OpenRoot, root)
	}
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	w.callWith(script.Surveyed)
	return roots != nil, nil
}
