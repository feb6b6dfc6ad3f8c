package tab

import (
	"context"
	"errors"
	"slices"
	"time"

	"schai.ru/schai-host/internal/cdp"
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
	// walkPatience is how long reading the whole of a very large page may take.
	walkPatience = 25 * time.Second
)

// Look is [Visit.Run] for a function that must know all that the document holds.
// An embedded frame that is closed or silent fails, and leaves a note.
func (v *Visit) Look(frameID, function string, argument, result any) error {
	err := v.inWorld(frameID, func(ctx context.Context, w *world) error {
		if frameID != "" {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, innerPatience, ErrUnresponsive)
			defer cancel()
		}
		if err := w.reveal(ctx); err != nil {
			return err
		}
		if frameID == "" { // the page has just answered, so from here on the time is our own walk's
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(v.ctx, walkPatience, ErrUnresponsive)
			defer cancel()
		}
		call := w.start(function, argument)
		w.send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": revealGroup})
		return w.finish(ctx, call, result)
	})
	if err == nil || frameID == "" || v.ctx.Err() != nil {
		return err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if denied, ok := errors.AsType[*DeniedError](err); ok && denied.Rule != policy.System {
		v.b.note(Note{Kind: ClosedFrame, Text: denied.Site, Rule: denied.Rule})
	} else if errors.Is(err, ErrUnresponsive) {
		v.b.note(Note{Kind: SilentFrame})
	}
	return err
}

// Attentive reports whether anything in a frame's document listened to typing when it was last read, or may have.
func (v *Visit) Attentive(frameID string) bool {
	attentive := true
	_ = v.inWorld(frameID, func(_ context.Context, w *world) error {
		attentive = w.attentive || w.heard == nil
		return nil
	})
	return attentive
}

// callWith calls a method of the script's `world` that takes or returns nodes.
func (w *world) callWith(method string, arguments ...cdp.Params) *cdp.Call {
	return w.send("Runtime.callFunctionOn", cdp.Params{
		"objectId": w.object, "objectGroup": revealGroup,
		"functionDeclaration": "function (name, ...rest) { return this[name](...rest) }",
		"arguments":           append([]cdp.Params{{"value": method}}, arguments...),
	})
}

// pageDocument returns a handle to the document in the page's own world, where nothing of ours is put. Asking for
// listeners through a handle of the isolated world crashes the tab at a later garbage collection (Chromium 156).
func (w *world) pageDocument(ctx context.Context, f frame) (string, error) {
	if f.parent == "" {
		document, err := w.reply(ctx, w.send("Runtime.evaluate", cdp.Params{"expression": "document"}))
		return document.Result.ObjectID, err
	}
	ours, err := w.reply(ctx, w.send("Runtime.evaluate", cdp.Params{"contextId": w.context, "expression": "document"}))
	if err != nil {
		return "", err
	}
	var reply struct {
		Node   struct{ BackendNodeID int }
		Object struct{ ObjectID string }
	}
	if err := w.wait(ctx, w.send("DOM.describeNode", cdp.Params{"objectId": ours.Result.ObjectID, "depth": 0}), &reply); err != nil {
		return "", err
	}
	err = w.wait(ctx, w.send("DOM.resolveNode", cdp.Params{"backendNodeId": reply.Node.BackendNodeID}), &reply)
	return reply.Object.ObjectID, err
}

func (w *world) reveal(ctx context.Context) error {
	listeners := w.send("DOMDebugger.getEventListeners", cdp.Params{"objectId": w.document, "depth": -1, "pierce": true})
	survey := w.callWith("survey")
	if err := w.revealListeners(ctx, listeners); err != nil {
		return err
	}
	for range maxNesting {
		strangers, err := w.reply(ctx, survey)
		if err != nil || strangers.Result.ObjectID == "" {
			return err
		}
		if opened, err := w.revealInsides(ctx, strangers.Result.ObjectID); err != nil || !opened {
			return err
		}
		survey = w.callWith("survey")
	}
	return nil
}

func (w *world) revealListeners(ctx context.Context, call *cdp.Call) error {
	var found struct {
		Listeners []struct {
			Type string `json:"type"`
			Node int    `json:"backendNodeId"`
		}
	}
	if err := w.wait(ctx, call, &found); err != nil {
		return err
	}
	clicks := []string{"click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"}
	typing := []string{"keydown", "keypress", "keyup", "beforeinput", "input", "textInput", "focus", "focusin", "selectionchange"}
	heard := map[int]bool{}
	var resolving []*cdp.Call
	w.attentive = false
	for _, l := range found.Listeners {
		w.attentive = w.attentive || slices.Contains(typing, l.Type)
		switch {
		case heard[l.Node] || !slices.Contains(clicks, l.Type):
		case w.heard[l.Node]:
			heard[l.Node] = true
		case len(resolving) < maxNewListeners:
			heard[l.Node] = true
			resolving = append(resolving, w.resolve(l.Node))
		}
	}
	var nodes []cdp.Params
	for _, call := range resolving {
		if node := w.resolved(ctx, call); node != nil {
			nodes = append(nodes, node)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if w.heard = heard; nodes != nil {
		w.callWith("hear", nodes...)
	}
	return nil
}

func (w *world) resolve(node int) *cdp.Call {
	return w.send("DOM.resolveNode", cdp.Params{"backendNodeId": node, "executionContextId": w.context, "objectGroup": revealGroup})
}

// resolved returns the node as an argument for the script, or nil if it has gone or is another frame's.
func (w *world) resolved(ctx context.Context, call *cdp.Call) cdp.Params {
	var reply struct {
		Object struct{ ObjectID string }
	}
	if call.Wait(ctx, &reply) != nil || reply.Object.ObjectID == "" {
		return nil
	}
	return cdp.Params{"objectId": reply.Object.ObjectID}
}

// revealInsides looks into each element of a list, and reports whether any had a closed root.
func (w *world) revealInsides(ctx context.Context, list string) (opened bool, err error) {
	var items struct {
		Result []struct {
			Value struct{ Subtype, ObjectID string }
		}
	}
	if err := w.wait(ctx, w.send("Runtime.getProperties", cdp.Params{"objectId": list, "ownProperties": true}), &items); err != nil {
		return false, err
	}
	describing := map[string]*cdp.Call{}
	for _, item := range items.Result {
		if item.Value.Subtype == "node" {
			describing[item.Value.ObjectID] = w.send("DOM.describeNode", cdp.Params{"objectId": item.Value.ObjectID, "depth": 0})
		}
	}
	var roots []*cdp.Call
	for object, call := range describing {
		var described struct {
			Node struct {
				FrameID     string
				ShadowRoots []struct {
					BackendNodeID  int
					ShadowRootType string
				}
			}
		}
		if call.Wait(ctx, &described) != nil {
			continue
		}
		if id := described.Node.FrameID; id != "" {
			w.callWith("holdsFrame", cdp.Params{"objectId": object}, cdp.Params{"value": id})
		}
		for _, root := range described.Node.ShadowRoots {
			if root.ShadowRootType == "closed" {
				roots = append(roots, w.resolve(root.BackendNodeID))
			}
		}
	}
	for _, call := range roots {
		if root := w.resolved(ctx, call); root != nil {
			w.callWith("openRoot", root)
		}
	}
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	w.callWith("surveyed")
	return roots != nil, nil
}
