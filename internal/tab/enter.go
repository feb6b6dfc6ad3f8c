package tab

import (
	"context"
	"errors"
	"time"
)

// How a visit gets into its tab: it is chosen, attached to, judged and guarded.

// choose finds the tab of the visit, and makes the visit the running one.
func (v *Visit) choose() (*page, error) {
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
		err = ErrClosed
	}
	if v.intent.Leaves && b.relay == nil && (errors.Is(err, ErrClosed) || errors.Is(err, ErrNoTab)) {
		err = v.openTab()
	}
	if err != nil {
		return nil, err
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current == nil {
		return nil, ErrClosed
	}
	if b.idle != nil {
		b.idle.Stop()
	}
	b.visit = v
	return b.current, nil
}

// openTab gives an errand whose tab has closed an empty one, and not one of the person's.
func (v *Visit) openTab() error {
	r, err := v.b.connect(v.ctx, v.intent.Lang)
	if err != nil {
		return err
	}
	id, err := r.create(v.ctx)
	if err != nil {
		return err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.b.route == r {
		v.b.current, v.b.begun = v.b.pageOf(id, nil), true
		v.b.current.inErrand, v.b.current.blank = true, true
	}
	return nil
}

func (v *Visit) enter(p *page) error {
	b := v.b
	if err := v.attach(p, v.intent.Leaves); err != nil {
		return err
	}
	b.mu.Lock()
	crashed, starting := p.crashed, p.blank && p.main == nil
	b.mu.Unlock()
	if crashed && !v.intent.Leaves {
		return ErrCrashed
	}

	patience := pagePatience
	if v.intent.Leaves && !starting { // a tab that is sent somewhere while it starts may crash
		patience = leavePatience
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, patience, ErrUnresponsive)
	defer cancel()
	_, err := v.open(ctx, p, "")
	if _, failed := errors.AsType[*LoadError](err); err != nil && !failed && (!v.intent.Leaves || v.ctx.Err() != nil) {
		return err
	}

	v.guardOthers(p)

	b.mu.Lock()
	v.entered = true
	for at := p; at != nil; at = at.opener {
		if b.holdsUp(at) {
			b.answerDialog(at, false)
		}
	}
	p.front()
	guardSet := p.guardSet
	if v.intent.Acts {
		v.holding = p.route.hold(p.id)
	} else if time.Since(b.lastAct) < afterAction {
		v.lateHold = time.AfterFunc(quickRead, func() { v.holdMeanwhile(p) })
	}
	b.mu.Unlock()
	if guardSet == nil {
		return ErrDetached
	}
	if err := guardSet.Wait(ctx, nil); err != nil && (!v.intent.Leaves || !errors.Is(err, ErrUnresponsive)) {
		return err
	}
	return nil
}

// guardOthers guards the errand's other tabs, which the page can send somewhere as easily as its own.
func (v *Visit) guardOthers(current *page) {
	b := v.b
	var others []*page
	b.mu.Lock()
	for _, p := range b.pages {
		if v.intent.Acts && p != current && p.inErrand && !p.guarded {
			others = append(others, p)
		}
	}
	b.mu.Unlock()
	for _, p := range others {
		if v.attach(p, false) == nil { // one that has closed, or shows a closed place, is left alone
			b.mu.Lock()
			p.raiseGuard()
			b.mu.Unlock()
		}
	}
}

// holdMeanwhile holds new tabs during a wait, in which the click before it may still open one.
func (v *Visit) holdMeanwhile(p *page) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.b.visit == v && v.ctx.Err() == nil {
		p.route.hold(p.id)
	}
}

// attach attaches the debugger, if it is not there yet.
func (v *Visit) attach(p *page, leaves bool) error {
	b := v.b
	var attached bool
	if err := b.await(v.ctx, func() (bool, time.Time) {
		attached = p.attached
		return !p.attaching, time.Time{}
	}); err != nil || attached {
		return err
	}
	if b.relay != nil {
		// The debugger is kept off closed pages, which may refuse it anyway.
		info, err := b.relay.describe(v.ctx, p.id)
		if err != nil {
			return err
		}
		if verdict := b.checkShown(info.URL); !verdict.Allowed() && !leaves {
			return &DeniedError{verdict, true}
		}
	}
	err := p.route.attach(v.ctx, p.id)
	if errors.Is(err, ErrRefused) && leaves {
		if err = p.route.blank(v.ctx, p.id); err == nil {
			err = p.route.attach(v.ctx, p.id)
		}
	}
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.closed {
		p.route.detach(p.id)
		return ErrClosed
	}
	p.enter()
	return nil
}
