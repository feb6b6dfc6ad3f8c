package tab

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"schai.ru/schai-host/internal/cdp"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/timeout"
)

// spareDraft moves the errand to a new, empty tab if the page holds text that the person has not sent.
// The page itself opens that tab, since so it is held and guarded on every route.
func (v *Visit) spareDraft() error {
	t, err := v.mayAct()
	if err != nil || !v.holdsDraft(t) {
		return err
	}
	err = v.inWorld("", func(ctx context.Context, w *world) error {
		_, err := wait(ctx, w, cdp.Send(w.session, runtime.Evaluate, runtime.EvaluateParams{
			ContextID: w.context, Expression: `void open("about:blank", "_blank", "noopener")`, UserGesture: new(true),
		}))
		return err
	})
	if err != nil {
		return err
	}
	b, until := v.b, time.Now().Add(timeout.NewTab)
	var opened *tab
	err = b.await(v.ctx, func() (bool, time.Time) {
		if opened = b.current; opened != t {
			return true, time.Time{}
		}
		return time.Now().After(until), until
	})
	if err != nil {
		return err
	}
	if opened == t || opened == nil {
		return ErrDraft
	}
	b.mu.Lock()
	b.note(Note{Kind: DraftKept})
	b.mu.Unlock()
	return v.enter(opened)
}

// holdsDraft asks each document that answers and is open to the agent.
func (v *Visit) holdsDraft(t *tab) (holds bool) {
	v.b.mu.Lock()
	frames := slices.Collect(maps.Values(t.frames))
	frames = slices.DeleteFunc(frames, func(f *frame) bool {
		return !v.answered || t.blank || f != t.main && f.session.Child != ""
	})
	v.b.mu.Unlock()
	ctx, cancel := context.WithTimeout(v.ctx, timeout.Leave)
	defer cancel()
	for _, listed := range frames {
		f, err := v.find(ctx, t, listed.id)
		if err != nil || !v.frameVerdict(f, f.parent == "").Allowed() {
			continue
		}
		if f, err = v.open(ctx, t, f.id); err != nil {
			continue
		}
		w, err := v.worldOf(ctx, t, f)
		if err != nil {
			continue
		}
		if holds, err = run(ctx, w, script.HoldsDraft, script.None{}); err == nil && holds {
			break
		}
	}
	return holds
}
