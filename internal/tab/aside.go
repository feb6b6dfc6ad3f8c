package tab

import (
	"context"
	"errors"
	"time"

	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// A tab that the person has attached to their message is read aside. The errand stays where it is, the tab is not
// brought forward, and it gets no input. So it needs no guard on its requests, only the verdict on each document.

// The reasons why an attached tab is not read, besides those of any visit.
var (
	ErrAsleep = errors.New("the browser has discarded the tab's page")
	ErrMoved  = errors.New("the tab shows another address than the one that was attached")
)

// aside is what a visit to an attached tab keeps apart from the errand's own tab. b.mu guards its notes.
type aside struct {
	id, url string
	tab     *tab
	notes   []Note
}

// Pin returns the address at which a tab may be read: the one given, or else the one that it shows now.
func (b *Browser) Pin(ctx context.Context, id, url string) string {
	b.mu.Lock()
	r := b.route
	b.mu.Unlock()
	if url != "" || r == nil {
		return url
	}
	info, _ := r.Find(ctx, id) // reading it will tell what is wrong
	return info.URL
}

// VisitAside enters an attached tab, where [Visit.Look] and [Visit.Run] then work. Call [Visit.End] even if it fails.
func (b *Browser) VisitAside(ctx context.Context, id, url string) (*Visit, error) {
	v := &Visit{b: b, aside: &aside{id: id, url: url}}
	v.ctx, v.cancel = context.WithCancelCause(ctx)
	if err := v.CheckAside(); err != nil {
		return v, err
	}
	b.mu.Lock()
	if b.route == nil {
		b.mu.Unlock()
		return v, route.ErrClosed
	}
	t := b.tabOf(id, nil)
	v.aside.tab, t.readAside = t, true
	b.mu.Unlock()
	if err := v.attach(t, false); err != nil {
		return v, err
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, timeout.Page, route.ErrUnresponsive)
	defer cancel()
	b.mu.Lock()
	t.pretendFocus(true) // a hidden page may be frozen, and one that was never shown may not have drawn itself yet
	b.mu.Unlock()
	_, err := v.open(ctx, t, "")
	return v, err
}

// CheckAside fails unless the attached tab still shows what was attached, and that is open to the agent.
func (v *Visit) CheckAside() error {
	v.b.mu.Lock()
	r := v.b.route
	v.b.mu.Unlock()
	if r == nil {
		return route.ErrClosed
	}
	info, err := r.Find(v.ctx, v.aside.id)
	switch {
	case errors.Is(err, route.ErrNoTab):
		return route.ErrClosed
	case err != nil:
		return err
	case info.URL != v.aside.url: // first, since not even the site that it has gone to is the agent's to know
		return ErrMoved
	}
	if verdict := v.b.resolve(v.ctx, v.b.checkShown(info.URL)); !verdict.Allowed() {
		return &DeniedError{verdict, true}
	}
	if info.Asleep {
		return ErrAsleep
	}
	return nil
}

// SettleAside is [Visit.Settle] for an attached tab, whose requests are not followed.
func (v *Visit) SettleAside(look func() (busy bool, err error)) (settled bool, err error) {
	deadline := time.Now().Add(timeout.Settle)
	err = v.inWorld("", func(ctx context.Context, w *world) error {
		v.watch(w)
		if _, err := run(ctx, w, script.NextFrame, script.None{}); err != nil {
			return err
		}
		_, err := run(ctx, w, script.AwaitRest, script.RestParams{Limit: timeout.Asset.Milliseconds()})
		return err
	})
	for err == nil {
		var busy bool
		if busy, err = look(); err != nil || !busy || time.Now().After(deadline) {
			return !busy, err
		}
		err = v.AwaitChange(recheck)
	}
	return false, err
}

// endAside lets go of the attached tab at once, unless the errand has a part in it. The caller holds b.mu.
func (v *Visit) endAside() {
	t := v.aside.tab
	if t == nil {
		return
	}
	for _, w := range v.watching {
		begin(w, script.EndWatch, script.None{})
	}
	t.readAside = false
	t.pretendFocus(t.guarded && t == v.b.current)
	v.b.sweep()
}

// note keeps a note on the page that the visit reads. The caller holds b.mu.
func (v *Visit) note(n Note) {
	if v.aside == nil {
		v.b.note(n)
	} else {
		v.aside.notes = withNote(v.aside.notes, n)
	}
}

// readsAside needs b.mu held.
func (b *Browser) readsAside() bool {
	for _, t := range b.tabs {
		if t.readAside {
			return true
		}
	}
	return false
}
