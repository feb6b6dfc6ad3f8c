package tab

import (
	"cmp"
	"context"
	"errors"
	"time"

	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// How a visit gets into its tab: it is chosen, attached to, judged and guarded.

// choose finds the tab of the visit, and makes the visit the running one.
func (v *Visit) choose() (*tab, error) {
	b := v.b
	b.connecting.Lock()
	defer b.connecting.Unlock()
	b.mu.Lock()
	lost, begun := b.current == nil, b.begun
	b.mu.Unlock()

	var err error
	if lost && !begun {
		_, err = b.begin(v.ctx, v.intent.Lang)
	} else if lost {
		err = route.ErrClosed
	}
	if v.intent.Leaves && (errors.Is(err, route.ErrClosed) || errors.Is(err, route.ErrNoTab)) {
		err = v.openTab(err)
	}
	if err != nil {
		return nil, err
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current == nil {
		return nil, route.ErrClosed
	}
	if b.idle != nil {
		b.idle.Stop()
	}
	b.visit = v
	return b.current, nil
}

// openTab gives an errand whose tab has closed an empty one, and not one of the person's.
func (v *Visit) openTab(lost error) error {
	r, err := v.b.connect(v.ctx, v.intent.Lang)
	if err != nil || !r.Can().OpensTabs {
		return cmp.Or(err, lost)
	}
	id, err := r.Create(v.ctx, "")
	if err != nil {
		return err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.b.route == r {
		v.b.current, v.b.begun = v.b.tabOf(id, nil), true
		v.b.current.inErrand, v.b.current.blank = true, true
	}
	return nil
}

func (v *Visit) enter(t *tab) error {
	b := v.b
	if err := v.attach(t, v.intent.Leaves); err != nil {
		return err
	}
	b.mu.Lock()
	dead, starting := t.link == crashed, t.blank && t.main == nil
	b.mu.Unlock()
	if dead && !v.intent.Leaves {
		return ErrCrashed
	}

	limit := timeout.Page
	if v.intent.Leaves && !starting { // a tab that is sent somewhere while it starts may crash
		limit = timeout.Leave
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, limit, route.ErrUnresponsive)
	defer cancel()
	_, err := v.open(ctx, t, "")
	v.answered = err == nil && !dead
	if _, failed := errors.AsType[*LoadError](err); err != nil && !failed && (!v.intent.Leaves || v.ctx.Err() != nil) {
		return err
	}

	v.guardOthers(t)

	b.mu.Lock()
	v.entered = true
	for at := t; at != nil; at = at.opener {
		if b.holdsUp(at) {
			b.answerDialog(at, false)
		}
	}
	t.readyForAgent()
	guardSet := t.guardSet
	if v.intent.Acts {
		v.holding = t.route.Hold(t.id, v.intent.Confirm)
	} else if time.Since(b.lastAct) < timeout.AfterAction {
		v.lateHold = time.AfterFunc(timeout.QuickRead, func() { v.holdMeanwhile(t) })
	}
	b.mu.Unlock()
	if guardSet == nil {
		return route.ErrDetached
	}
	if _, err := guardSet.Result(ctx); err != nil && (!v.intent.Leaves || !errors.Is(err, route.ErrUnresponsive)) {
		return err
	}
	return nil
}

// guardOthers guards the errand's other tabs, which the page can send somewhere as easily as its own.
func (v *Visit) guardOthers(current *tab) {
	b := v.b
	var others []*tab
	b.mu.Lock()
	for _, t := range b.tabs {
		if v.intent.Acts && t != current && t.inErrand && !t.guarded {
			others = append(others, t)
		}
	}
	b.mu.Unlock()
	for _, t := range others {
		if v.attach(t, false) == nil { // one that has closed, or shows a closed place, is left alone
			b.mu.Lock()
			t.raiseGuard()
			b.mu.Unlock()
		}
	}
}

// holdMeanwhile holds new tabs during a wait, in which the click before it may still open one.
func (v *Visit) holdMeanwhile(t *tab) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.b.visit == v && v.ctx.Err() == nil {
		t.route.Hold(t.id, false)
	}
}

// attach attaches the debugger, if it is not there yet.
func (v *Visit) attach(t *tab, leaves bool) error {
	b := v.b
	var done bool
	if err := b.await(v.ctx, func() (bool, time.Time) {
		done = t.isAttached()
		return !t.isHeld(), time.Time{}
	}); err != nil || done {
		return err
	}
	// The relay's debugger is kept off closed pages, which may refuse it anyway.
	info, err := t.route.Describe(v.ctx, t.id)
	if err != nil {
		return err
	}
	verdict := b.checkShown(info.URL)
	if !verdict.Allowed() && !leaves {
		return &DeniedError{verdict, true}
	}
	err = t.route.Attach(v.ctx, t.id)
	if errors.Is(err, route.ErrRefused) && verdict.Allowed() && t.route.Evict(v.ctx, t.id) != "" {
		err = t.route.Attach(v.ctx, t.id)
	}
	if errors.Is(err, route.ErrRefused) && leaves {
		if err = t.route.Blank(v.ctx, t.id); err == nil {
			err = t.route.Attach(v.ctx, t.id)
		}
	}
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if t.phase == closed {
		t.route.Detach(t.id)
		return route.ErrClosed
	}
	t.enter()
	return nil
}
