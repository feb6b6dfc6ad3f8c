package tab

import (
	"context"
	"errors"
	"time"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/policy"
)

// The element of an action is outlined this soon at the latest, and for this long.
const outlineLag, outlineTime = 80 * time.Millisecond, 900 * time.Millisecond

// mayAct is the last check before a side effect: the visit still runs, and new tabs are held.
func (v *Visit) mayAct() (*page, error) {
	if v.holding == nil {
		return nil, errors.New("an action in a visit that only reads")
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, pagePatience, ErrUnresponsive)
	defer cancel()
	if err := v.holding.Wait(ctx, nil); err != nil {
		return nil, err
	}
	p, err := v.page()
	if err != nil {
		return nil, err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if !v.acted {
		p.traffic.act()
		v.actedAt = p.activity()
	}
	v.acted, p.traffic.acted, p.taken = true, time.Now(), false
	return p, nil
}

// Watch starts noting what changes in a frame and in those around it. Call it before the first input there.
// typing allows for the longer pause that pages make before they answer a keystroke.
func (v *Visit) Watch(frameID string, typing bool) error {
	p, err := v.mayAct()
	if err != nil {
		return err
	}
	v.b.mu.Lock()
	v.typingIn = frameID
	v.b.mu.Unlock()
	for {
		err := v.inWorld(frameID, func(_ context.Context, w *world) error {
			v.watch(w)
			w.start("watch", typing)
			return nil
		})
		if err != nil {
			return err
		}
		parent, inner := v.Parent(frameID)
		if !inner {
			break
		}
		frameID = parent
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.armed == nil {
		v.armed = p
		p.interceptFiles(true)
	}
	return nil
}

// Parent returns the frame around an embedded one.
func (v *Visit) Parent(frameID string) (parent string, embedded bool) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if p := v.b.current; p != nil && p.frames[frameID] != nil {
		parent = p.frames[frameID].parent
		return parent, parent != ""
	}
	return "", false
}

// Framed reports whether the page has embedded frames.
func (v *Visit) Framed() bool {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.b.current != nil && len(v.b.current.frames) > 1
}

// command is one input event.
type command struct {
	method string
	params cdp.Params
}

// input sends events together, so that whatever happens meanwhile no key or button stays pressed.
func (v *Visit) input(commands []command) error {
	p, err := v.mayAct()
	if err != nil {
		return err
	}
	if err := v.startInput(p); err != nil {
		return err
	}
	calls := make([]*cdp.Call, len(commands))
	for i, c := range commands {
		calls[i] = p.send(c.method, c.params)
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, pagePatience, ErrUnresponsive)
	defer cancel()
	for _, call := range calls {
		// An event that closes its tab or replaces its document is never acknowledged: what came of it is read afterwards.
		if _ = call.Wait(ctx, nil); ctx.Err() != nil {
			if v.ctx.Err() == nil && v.navigating() {
				return nil
			}
			return context.Cause(ctx)
		}
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	v.pressing = false
	return nil
}

// startInput fails if the tab has reached a closed place since the element was looked at, as from the back-forward cache.
func (v *Visit) startInput(p *page) error {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.b.showsClosed(p) {
		return &DeniedError{v.b.knownVerdict(p.main, true), true}
	}
	v.pressing = true
	return nil
}

// Click moves the pointer to a point of the tab's viewport, and presses there that many times: 0, 1 or 2.
func (v *Visit) Click(x, y float64, presses int) error {
	const method = "Input.dispatchMouseEvent"
	commands := []command{{method, cdp.Params{"type": "mouseMoved", "x": x, "y": y}}}
	for n := 1; n <= presses; n++ {
		commands = append(commands,
			command{method, cdp.Params{"type": "mousePressed", "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": n, "force": 0.5}},
			command{method, cdp.Params{"type": "mouseReleased", "x": x, "y": y, "button": "left", "clickCount": n}})
	}
	return v.input(commands)
}

// Press presses and releases each key in turn.
func (v *Visit) Press(keys ...Key) error {
	p, err := v.page()
	if err != nil {
		return err
	}
	v.b.mu.Lock()
	verdict, near := v.b.closedPart(p)
	frameID := v.typingIn
	v.b.mu.Unlock()
	if near {
		return v.pressBeside(verdict, frameID, keys)
	}
	var commands []command
	for _, key := range keys {
		commands = append(commands, key.commands()...)
	}
	return v.input(commands)
}

// pressBeside types on a page that has a closed frame. The page may hand the focus to that frame after any key.
func (v *Visit) pressBeside(closed policy.Verdict, frameID string, keys []Key) error {
	for _, key := range keys {
		var ours bool
		if err := v.Run(frameID, "hasKeys", nil, &ours); err != nil {
			return err
		}
		if !ours {
			return &DeniedError{closed, true}
		}
		if err := v.input(key.commands()); err != nil {
			return err
		}
	}
	return nil
}

// Outline shows the person which element is meant, with the browser's own overlay. element is the script's id for it.
func (v *Visit) Outline(frameID string, element int) {
	p, err := v.page()
	if err != nil || !p.route.watched() {
		return
	}
	_ = v.inWorld(frameID, func(_ context.Context, w *world) error {
		v.b.background.Go(func() {
			// Drawing it would slow a quick action, so it waits for the end of one.
			select {
			case <-v.ctx.Done():
			case <-time.After(outlineLag):
			}
			w.outline(v.b.life, element)
		})
		return nil
	})
}

func (w *world) outline(ctx context.Context, id int) {
	ctx, cancel := context.WithTimeout(ctx, outlineTime)
	defer cancel()
	element, err := w.reply(ctx, w.callWith("element", cdp.Params{"value": id}))
	if err != nil || element.Result.ObjectID == "" {
		return
	}
	turn := w.page.outlines.Add(1)
	fill := cdp.Params{"r": 255, "g": 160, "b": 0, "a": 0.25}
	w.send("DOM.enable", nil)
	w.send("Overlay.enable", nil)
	w.send("Overlay.highlightNode", cdp.Params{
		"objectId":        element.Result.ObjectID,
		"highlightConfig": cdp.Params{"contentColor": fill, "paddingColor": fill, "borderColor": cdp.Params{"r": 255, "g": 120, "b": 0}},
	})
	<-ctx.Done()
	if w.page.outlines.Load() == turn || w.session.child != "" {
		w.send("Overlay.disable", nil)
		w.send("DOM.disable", nil)
	}
}

// AfterInput is [Visit.Run] for a question about an input, which may have sent the tab elsewhere. Then it fails with ErrGone.
func (v *Visit) AfterInput(frameID, function string, argument, result any) error {
	v.b.mu.Lock()
	moved := v.b.current != v.actedAt.page
	v.b.mu.Unlock()
	if moved || v.navigating() {
		return ErrGone
	}
	err := v.Run(frameID, function, argument, result)
	_, failed := errors.AsType[*LoadError](err)
	if failed || errors.Is(err, ErrUnresponsive) && v.navigating() {
		return ErrGone
	}
	return err
}
