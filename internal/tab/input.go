package tab

import (
	"cmp"
	"context"
	"errors"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/input"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// mayAct is the last check before a side effect: the visit still runs, new tabs are held, and no request of an
// earlier input is.
func (v *Visit) mayAct() (*tab, error) {
	if v.holding == nil {
		return nil, errors.New("an action in a visit that only reads")
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, timeout.Page, route.ErrUnresponsive)
	defer cancel()
	if _, err := v.holding.Result(ctx); err != nil {
		return nil, err
	}
	if err := v.AwaitScreening(); err != nil {
		return nil, err
	}
	t, err := v.current()
	if err != nil {
		return nil, err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if !v.acted {
		t.traffic.act()
		v.actedAt = t.activity()
	}
	v.acted, t.traffic.acted, t.takenToLAN = true, time.Now(), false
	t.stepAt, t.personAt = t.traffic.acted, time.Time{}
	return t, nil
}

// Watch starts noting what changes in a frame and in those around it. Call it before the first input there.
// typing allows for the longer pause that pages make before they answer a keystroke.
func (v *Visit) Watch(frameID string, typing bool) error {
	t, err := v.mayAct()
	if err != nil {
		return err
	}
	v.aimedAt = nil
	for {
		err := v.inWorld(frameID, func(_ context.Context, w *world) error {
			v.aimedAt = cmp.Or(v.aimedAt, w)
			v.watch(w)
			begin(w, script.StartWatch, typing)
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
	if !t.hadInput { // an earlier host may have died in a drag, and until that ends the page takes no input
		t.hadInput = true
		cdp.Send(t.session(), cdpinput.DispatchDragEvent, cdpinput.DispatchDragEventParams{
			Type: "dragCancel", Data: &cdpinput.DragData{Items: []*cdpinput.DragDataItem{}},
		})
	}
	if v.intercepted == nil {
		v.intercepted = t
		t.interceptFiles(true)
	}
	return nil
}

// Parent returns the frame around an embedded one.
func (v *Visit) Parent(frameID string) (parent string, embedded bool) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if t := v.b.current; t != nil && t.frames[frameID] != nil {
		parent = t.frames[frameID].parent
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

// Input sends events together, so that whatever happens meanwhile no key or button stays pressed.
func (v *Visit) Input(events []input.Event) error {
	if err := v.announce(events); err != nil {
		return err
	}
	t, err := v.mayAct()
	if err != nil {
		return err
	}
	if err := v.startInput(t); err != nil {
		return err
	}
	before := v.activity()
	calls := make([]*cdp.Call, len(events))
	for i, event := range events {
		calls[i] = event.Send(t.session())
		v.b.mu.Lock()
		v.pressing = calls[i]
		v.b.mu.Unlock()
	}
	ctx, cancel := v.b.Within(v.ctx, timeout.Page, route.ErrUnresponsive)
	defer cancel()
	// Nor is anything acknowledged by a frame that has been removed.
	bounded, release := context.WithCancel(ctx)
	defer release()
	defer context.AfterFunc(v.aimedAt.life, release)()
	for i, call := range calls {
		_, err := call.Result(bounded)
		// An event that closes its tab or replaces its document is not acknowledged, and those behind it may be
		// refused. What came of it is read afterwards.
		switch _, refused := errors.AsType[*cdp.Error](err); {
		case ctx.Err() != nil && v.ctx.Err() == nil && v.navigating():
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case refused && (i == 0 || v.activity() == before):
			return ErrInputRefused
		}
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	v.pressing = nil
	return nil
}

// Whole runs input that must not be left half done, such as a letter and the Backspace that takes it back. It does not
// start after Stop, and once it has started it is given a moment to finish.
func (v *Visit) Whole(give func() error) error {
	outer := v.ctx
	if outer.Err() != nil {
		return context.Cause(outer)
	}
	lenient, cancel := context.WithCancelCause(context.WithoutCancel(outer))
	defer cancel(nil)
	defer context.AfterFunc(outer, func() {
		time.AfterFunc(timeout.Finish, func() { cancel(context.Cause(outer)) })
	})()
	use := func(ctx context.Context) {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		v.ctx = ctx
	}
	use(lenient)
	defer use(outer)
	err := give()
	return cmp.Or(context.Cause(outer), err)
}

// startInput fails if the document that was looked at has gone or is about to, or the tab has reached a closed place.
func (v *Visit) startInput(t *tab) error {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.b.showsClosed(t) {
		return &DeniedError{v.b.knownVerdict(t.main, true), true}
	}
	if v.aimedAt.tab != t || v.aimedAt.life.Err() != nil || t.traffic.navigation != "" {
		return route.ErrGone
	}
	return nil
}

// Receipt asks the document that input is meant for to confirm it at the moment that it arrives. Call it before the
// input. Its result reports whether the document did so, even if the input has since ended that document.
func (v *Visit) Receipt() func() bool {
	call := begin(v.aimedAt, script.AwaitReceipt, script.None{})
	moves := func() int {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		return v.aimedAt.tab.navigationsAsked
	}
	before := moves()
	return func() bool {
		ctx, cancel := context.WithTimeout(v.ctx, timeout.Receipt)
		defer cancel()
		reply, err := call.Wait(ctx)
		if err != nil { // a page that was loaded ahead may come before the answer; then its link is the witness
			return moves() > before
		}
		return reply.Result != nil && string(reply.Result.Value) == `"true"`
	}
}

// Press presses and releases each key in turn.
func (v *Visit) Press(keys ...input.Key) error {
	t, err := v.current()
	if err != nil {
		return err
	}
	v.b.mu.Lock()
	verdict, beside := v.b.closedPart(t)
	v.b.mu.Unlock()
	if !beside {
		return v.Input(input.Strokes(keys...))
	}
	for _, key := range keys { // the page may hand the focus to its closed frame after any of them
		ours, err := script.HasKeys.Call(v, v.aimedAt.frame, script.None{})
		if err != nil {
			return err
		}
		if !ours {
			return &DeniedError{verdict, true}
		}
		if err := v.Input(input.Strokes(key)); err != nil {
			return err
		}
	}
	return nil
}

// AfterInput is [Visit.Run] for a question about an input, which may have sent the tab elsewhere. Then it fails with
// route.ErrGone.
func (v *Visit) AfterInput(frameID string, function script.Name, argument, result any) error {
	v.b.mu.Lock()
	moved := v.b.current != v.actedAt.tab
	v.b.mu.Unlock()
	if moved || v.navigating() || v.aimedAt.life.Err() != nil {
		return route.ErrGone
	}
	err := v.Run(frameID, function, argument, result)
	_, failed := errors.AsType[*LoadError](err)
	if failed || errors.Is(err, route.ErrUnresponsive) && v.navigating() {
		return route.ErrGone
	}
	return err
}

// LetGo ends a drag that cannot go on, even if the visit has ended. It lets go outside the window, where nothing
// takes a drop or a click.
func (v *Visit) LetGo() {
	const outside = -10000
	session := v.aimedAt.tab.session()
	cdp.Send(session, cdpinput.CancelDragging, cdp.Empty{})
	input.Drop(outside, outside).Send(session)
}
