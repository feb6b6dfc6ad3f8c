package tab

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto/page"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// Intent says what a visit is for.
type Intent struct {
	// Acts is set if there will be input or a navigation.
	Acts bool
	// Leaves is set if the page will be left, so that it may be closed, crashed or silent.
	Leaves bool
	// KeepsFile is set if a file that lies over the page stays there.
	KeepsFile bool
	// Confirm accepts the dialogs that open meanwhile.
	Confirm bool
	// Accepts, if it is set, has the last word on each of those that asks something. It must not block.
	Accepts func(message string) bool
	Lang    lang.Lang
}

// Visit is one tool's stay in the tab. Its methods fail as soon as the guard blocks a navigation or the tab goes.
// A frame is named by its id, and the main frame also by "".
type Visit struct {
	b      *Browser
	ctx    context.Context
	cancel context.CancelCauseFunc
	intent Intent
	// aside is set if the visit is to an attached tab, and not to the errand's own.
	aside *aside
	// aimedAt is the document that input is meant for.
	aimedAt *world
	// answered tells that the page was there to be read when the visit entered it.
	answered bool
	// handoffs are the calls of [Config.Handoff] that are due. The panel must hear of them before the tool's reply.
	handoffs sync.WaitGroup

	// b.mu guards the rest.
	entered      bool                 // the tab was found open to the agent, or is being left
	holding      *cdp.Call            // the order to hold new tabs
	lateHold     *time.Timer          // gives that order in a visit that only reads
	navigateSent bool                 // the browser has been told to navigate, and has not answered
	pressing     *cdp.Call            // the last input that was sent, until the page has acknowledged it
	dialogs      int                  // how many have opened
	intercepted  *tab                 // the page whose file dialog is intercepted
	watching     []*world             // the documents in which changes are being watched, innermost first
	loaded       map[string]time.Time // when each frame got a new document
	acted        bool                 // there was input or a navigation
	actedAt      activity             // as it stood at the last input
	reacted      bool                 // something visibly came of it
	stayed       bool                 // a request to stay was granted
	downloaded   bool                 // a file has begun to arrive in place of a page
	keptOut      bool                 // a file was not let into the tab
	offered      string               // the address of a script's making that a new tab was opened for
	judgements   []Judgement
}

// Visit enters the errand's tab, beginning an errand if there is none. Call [Visit.End] even if it fails.
func (b *Browser) Visit(ctx context.Context, intent Intent) (*Visit, error) {
	v := &Visit{b: b, intent: intent, loaded: map[string]time.Time{}}
	v.ctx, v.cancel = context.WithCancelCause(ctx)
	for again := false; ; again = true {
		t, err := v.choose()
		if err != nil {
			return v, err
		}
		if err = b.inSight(v.ctx, t); err == nil {
			err = v.enter(t)
		}
		if !errors.Is(err, route.ErrClosed) || v.ctx.Err() != nil || again {
			return v, err
		}
		// The tab closed while nobody listened. The errand goes on in its opener, or in a new tab.
		b.mu.Lock()
		b.visit, b.idle = nil, time.AfterFunc(timeout.AfterAction, b.standDown)
		b.mu.Unlock()
		b.OnClosed(t.id)
	}
}

// Again ends a visit that has lost the debugger, and enters the tab anew. Call [Visit.End] on the new one.
func (v *Visit) Again(ctx context.Context) (*Visit, error) {
	v.End()
	intent := v.intent
	intent.Leaves = false
	return v.b.Visit(ctx, intent)
}

// InSight fails if the person has turned to another tab.
func (v *Visit) InSight() error {
	t, err := v.current()
	if err != nil {
		return err
	}
	if err = v.b.inSight(v.ctx, t); !errors.Is(err, route.ErrOutOfSight) {
		return err
	}
	// A tab that the page has just opened comes to the front before the errand follows it.
	if err := v.b.await(v.ctx, func() (bool, time.Time) { return !t.awaitsWindow(), t.windowsUntil }); err != nil {
		return err
	}
	if now, gone := v.current(); now != t {
		return gone
	}
	return err
}

// IsBehind reports whether the errand goes on alone, behind the tab that the person is looking at.
func (v *Visit) IsBehind() bool {
	t, err := v.current()
	return err == nil && v.b.isAlone() && errors.Is(t.route.InSight(v.ctx, t.id), route.ErrOutOfSight)
}

// current returns the tab that the errand is in now, or the one that is read aside.
func (v *Visit) current() (*tab, error) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if err := context.Cause(v.ctx); err != nil {
		return nil, err
	}
	if v.aside != nil {
		return v.aside.tab, nil
	}
	if v.b.current == nil {
		return nil, route.ErrClosed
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
	cut := v.ctx.Err() != nil
	v.cancel(context.Canceled)
	defer v.handoffs.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	if v.aside != nil {
		v.endAside()
	}
	if b.visit != v {
		return
	}
	b.visit, b.lastVisit = nil, time.Now()
	if v.lateHold != nil {
		v.lateHold.Stop()
	}
	for _, w := range v.watching {
		begin(w, script.EndWatch, script.None{})
		if v.acted && b.life.Err() == nil {
			b.listenAfter(v.pressing, w)
		}
	}
	if v.intercepted != nil {
		v.intercepted.interceptFiles(false)
	}
	if t := b.current; t != nil && v.leavesNavigating(t, cut) {
		cdp.Send(t.session(), page.StopLoading, cdp.Empty{}) // its redirects would no longer be guarded
		t.traffic.navigationEnded()
	}
	var inputDone time.Time
	if b.cutShort = nil; v.acted {
		b.lastAct = b.lastVisit
		for _, t := range b.tabs {
			if t.inErrand {
				t.watchedUntil = b.lastAct.Add(timeout.AfterAction)
			}
		}
		if cut && v.pressing != nil {
			b.cutShort, inputDone = v, b.lastAct.Add(timeout.LateInput)
		}
	}
	b.sweep()
	if b.route != nil {
		b.releaseTabs(inputDone)
		delay := max(time.Until(b.lastAct.Add(timeout.AfterAction)), min(timeout.AfterAction, b.config.ReleaseAfter))
		b.idle = time.AfterFunc(delay, b.standDown)
	}
}

// leavesNavigating reports whether a navigation that the visit may have caused is still pending. One that neither the
// page nor the agent has asked for is the person's, and stopping it as it commits would leave them half a page.
func (v *Visit) leavesNavigating(t *tab, cut bool) bool {
	mayBeOurs := cut || v.intent.Leaves || t.ownNavigations > 0
	return v.acted && (v.navigateSent || t.traffic.navigation != "" && mayBeOurs)
}
