package tab

import (
	"context"
	"errors"
	"time"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
)

const (
	// pagePatience is how long a page may take to answer: a script or a dialog may be holding it.
	pagePatience = 10 * time.Second
	// leavePatience is how long a page that is to be left anyway is waited for.
	leavePatience = time.Second
)

// Intent says what a visit is for.
type Intent struct {
	// Acts is set if there will be input or a navigation.
	Acts bool
	// Leaves is set if the page will be left, so that it may be closed, crashed or silent.
	Leaves bool
	// Confirm accepts the dialogs that open meanwhile.
	Confirm bool
	Lang    lang.Lang
}

// Visit is one tool's stay in the tab. Its methods fail as soon as the guard stops a navigation or the tab goes.
// A frame is named by its id, and the main frame also by "".
type Visit struct {
	b      *Browser
	ctx    context.Context
	cancel context.CancelCauseFunc
	intent Intent

	// b.mu guards the rest.
	entered    bool                 // the tab was found open to the agent, or is being left
	holding    *cdp.Call            // the order to hold new tabs
	armed      *page                // the page whose file dialog is intercepted
	watching   []*world             // the documents in which changes are being watched, innermost first
	loaded     map[string]time.Time // when each frame got a new document
	acted      bool                 // there was input or a navigation
	actedAt    activity             // as it stood at the last input
	stirred    bool                 // something visibly came of it
	stayed     bool                 // a request to stay was granted
	judgements []Judgement
}

// Visit enters the errand's tab, beginning an errand if there is none. Call [Visit.End] even if it fails.
func (b *Browser) Visit(ctx context.Context, intent Intent) (*Visit, error) {
	v := &Visit{b: b, intent: intent, loaded: map[string]time.Time{}}
	v.ctx, v.cancel = context.WithCancelCause(ctx)
	p, err := v.choose()
	if err != nil {
		return v, err
	}
	if err := p.route.inSight(v.ctx, p.id); err != nil {
		if errors.Is(err, ErrClosed) {
			b.onClosed(p.id)
		}
		return v, err
	}
	return v, v.enter(p)
}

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
	}
	return nil
}

func (v *Visit) enter(p *page) error {
	b := v.b
	if err := v.attach(p); err != nil {
		return err
	}
	b.mu.Lock()
	crashed := p.crashed
	b.mu.Unlock()
	if crashed && !v.intent.Leaves {
		return ErrCrashed
	}

	patience := pagePatience
	if v.intent.Leaves {
		patience = leavePatience
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, patience, ErrUnresponsive)
	defer cancel()
	_, err := v.open(ctx, p, "")
	if _, failed := errors.AsType[*LoadError](err); err != nil && !failed && (!v.intent.Leaves || v.ctx.Err() != nil) {
		return err
	}

	b.mu.Lock()
	v.entered = true
	for at := p; at != nil; at = at.opener {
		b.answerDialog(at, false) // an opener's dialog holds up the tabs that share its process
	}
	p.raiseGuard()
	guardSet := p.guardSet
	if v.intent.Acts {
		v.holding = p.route.hold(p.id)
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

// attach attaches the debugger, if it is not there yet.
func (v *Visit) attach(p *page) error {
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
		p.shownURL = info.URL
		if verdict := b.checkShown(info.URL); !verdict.Allowed() && !v.intent.Leaves {
			return &DeniedError{verdict, true}
		}
	}
	err := p.route.attach(v.ctx, p.id)
	if errors.Is(err, ErrRefused) && v.intent.Leaves {
		if err = p.route.blank(v.ctx, p.id); err == nil {
			err = p.route.attach(v.ctx, p.id)
		}
	}
	if errors.Is(err, ErrClosed) {
		b.onClosed(p.id)
	}
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	p.enter()
	return nil
}

// InSight fails if the person has turned to another tab.
func (v *Visit) InSight() error {
	p, err := v.page()
	if err != nil {
		return err
	}
	return p.route.inSight(v.ctx, p.id)
}

// page returns the tab that the errand is in now.
func (v *Visit) page() (*page, error) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if err := context.Cause(v.ctx); err != nil {
		return nil, err
	}
	if v.b.current == nil {
		return nil, ErrClosed
	}
	return v.b.current, nil
}

// Err returns what has cut the visit short, if anything.
func (v *Visit) Err() error { return context.Cause(v.ctx) }

// Judgements returns the guard's verdicts on the tab's addresses during the visit.
func (v *Visit) Judgements() []Judgement {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.judgements
}

// End gives the tab back to the person.
func (v *Visit) End() {
	b := v.b
	v.cancel(context.Canceled)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visit != v {
		return
	}
	b.visit, b.lastVisit = nil, time.Now()
	for _, w := range v.watching {
		w.start("unwatch", nil)
	}
	if v.armed != nil {
		v.armed.interceptFiles(false)
	}
	if p := b.current; p != nil {
		p.openedIn = nil
		if v.acted && p.traffic.navigation != "" {
			p.send("Page.stopLoading", nil) // its redirects would no longer be guarded
			p.traffic.navigationEnded()
		}
	}
	if v.acted {
		b.lastAct = b.lastVisit
	}
	if b.route != nil {
		b.route.release(false)
		b.idle = time.AfterFunc(max(time.Until(b.lastAct.Add(afterAction)), min(afterAction, b.config.ReleaseAfter)), b.standDown)
	}
}
