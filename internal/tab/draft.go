package tab

import (
	"cmp"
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
func (v *Visit) spareDraft() error {
	t, err := v.mayAct()
	if err != nil || !v.holdsDraft(t) {
		return err
	}
	move := v.moveByPage
	if v.IsBehind() {
		move = v.moveBehind
	}
	opened, err := move(t)
	if err != nil {
		return err
	}
	v.b.mu.Lock()
	v.b.note(Note{Kind: DraftKept})
	v.b.mu.Unlock()
	return v.enter(opened)
}

// moveByPage has the page itself open the tab, since so it is held and guarded on every route.
func (v *Visit) moveByPage(t *tab) (opened *tab, err error) {
	err = v.inWorld("", func(ctx context.Context, w *world) error {
		_, err := wait(ctx, w, cdp.Send(w.session, runtime.Evaluate, runtime.EvaluateParams{
			ContextID: w.context, Expression: `void open("about:blank", "_blank", "noopener")`, UserGesture: new(true),
		}))
		return err
	})
	if err != nil {
		return nil, err
	}
	b, until := v.b, time.Now().Add(timeout.NewTab)
	err = b.await(v.ctx, func() (bool, time.Time) {
		if opened = b.current; opened != t {
			return true, time.Time{}
		}
		return time.Now().After(until), until
	})
	if err == nil && (opened == t || opened == nil) {
		err = ErrDraft
	}
	return opened, err
}

// moveBehind has the panel open the tab, since a page's own would come in front of the person's.
func (v *Visit) moveBehind(t *tab) (*tab, error) {
	id, err := t.route.Create(v.ctx, t.id)
	b := v.b
	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil || b.current != t {
		return nil, cmp.Or(context.Cause(v.ctx), ErrDraft)
	}
	b.current = b.tabOf(id, t)
	b.current.inErrand, b.current.blank, b.current.openedIn = true, true, v
	b.note(Note{Kind: TabOpened})
	return b.current, nil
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
