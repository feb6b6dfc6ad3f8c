package tab

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/internal/trace"
)

// recheck is how often a page is looked at again when no mutation says that it is worth it.
const recheck = 250 * time.Millisecond

// Settle waits until the page is at rest, and calls look to read it. If look finds it busy, it is called again after
// the next change. Settle reports false if the page has not come to rest within the limit; look has then read it as it
// is.
func (v *Visit) Settle(look func() (busy bool, err error)) (settled bool, err error) {
	start := time.Now()
	for {
		settled, err = v.settleOnce(start, look)
		switch {
		case v.AwaitScreening() != nil || v.ctx.Err() != nil:
			return false, context.Cause(v.ctx)
		case v.hasAskedSince(start): // only now does the page get its answer
			start = time.Now()
		case errors.Is(err, route.ErrGone), errors.Is(err, route.ErrUnresponsive) && v.navigating():
			if time.Since(start) > timeout.Load {
				return false, ErrStillLoading
			}
			v.awaitNews()
		case err != nil || settled || time.Now().After(v.deadline(start)):
			v.noteUnanswered()
			return settled, err
		}
	}
}

func (v *Visit) hasAskedSince(moment time.Time) bool {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.b.askedUntil.After(moment)
}

func (v *Visit) noteUnanswered() {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	isOfWaiting := func(n Note) bool { return n.Kind == Unanswered || n.Kind == Undownloaded }
	v.b.notes = slices.DeleteFunc(v.b.notes, isOfWaiting)
	t := v.b.current
	if t == nil {
		return
	}
	if t.traffic.isSending() {
		v.b.note(Note{Kind: Unanswered})
	}
	if time.Now().Before(t.traffic.awaited[download]) {
		v.b.note(Note{Kind: Undownloaded})
	}
}

func (v *Visit) settleOnce(start time.Time, look func() (bool, error)) (bool, error) {
	quiet, seen, err := v.awaitTraffic(start)
	if err != nil {
		return false, err
	}
	inTime := func() bool { return time.Now().Before(v.deadline(start)) }
	rested, err := v.awaitRest(v.deadline(start)) // with no time left, it only collects what the page has to tell
	if err != nil {
		return false, err
	}
	if quiet = quiet && rested; v.activity() != seen && inTime() {
		return false, nil
	}
	busy, err := look()
	if err != nil {
		return false, err
	}
	if busy && inTime() {
		trace.Printf("settle: the page shows a placeholder")
		return false, v.AwaitChange(min(recheck, time.Until(v.deadline(start))))
	}
	return quiet && !busy && v.activity() == seen, nil
}

// deadline is when settling gives up: each new document in the tab has the whole limit.
func (v *Visit) deadline(start time.Time) time.Time {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.b.current.deadline(start)
}

func (t *tab) deadline(start time.Time) time.Time {
	if t != nil && t.lastCommit.After(start) {
		start = start.Add(min(t.lastCommit.Sub(start), timeout.Redirects))
	}
	return start.Add(timeout.Settle)
}

// activity changes whenever something that is awaited starts or ends, or the errand moves to another tab.
type activity struct {
	tab   *tab
	count int
}

func (v *Visit) activity() activity {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.b.current.activity()
}

func (t *tab) activity() activity {
	if t == nil {
		return activity{}
	}
	return activity{t, t.traffic.activity}
}

func (v *Visit) navigating() bool {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.b.current != nil && v.b.current.traffic.navigation != ""
}

// awaitTraffic waits for a pending navigation, during which the page cannot be asked, and then for awaited requests.
func (v *Visit) awaitTraffic(start time.Time) (quiet bool, seen activity, err error) {
	limit := start.Add(timeout.Load)
	if !v.intent.Acts {
		limit = start.Add(timeout.Page)
	}
	var obstacle error
	err = v.b.await(v.ctx, func() (bool, time.Time) {
		t, now := v.b.current, time.Now()
		seen, obstacle = t.activity(), nil
		if t == nil {
			obstacle = route.ErrClosed
			return true, now
		}
		if t.isHeld() || t.traffic.navigation != "" {
			trace.Printf("settle: waiting for a navigation")
			obstacle = ErrStillLoading
			return now.After(limit), limit
		}
		until, deadline := t.traffic.busyUntil(), t.deadline(start)
		if quiet = until.IsZero(); quiet && !t.isAttached() {
			obstacle = route.ErrDetached
		}
		if !quiet {
			trace.Printf("settle: waiting for %d requests, frames or tabs", len(t.traffic.awaited))
		}
		if until.After(deadline) {
			until = deadline
		}
		return quiet || now.After(deadline), until
	})
	if err != nil {
		return false, seen, err
	}
	return quiet, seen, obstacle
}

// awaitNews gives the event that explains a vanished document a moment to arrive.
func (v *Visit) awaitNews() {
	v.b.mu.Lock()
	changed := v.b.changed
	v.b.mu.Unlock()
	select {
	case <-changed:
	case <-v.ctx.Done():
	case <-time.After(recheck / 10):
	}
}

// awaitRest waits in each document that the action may have touched, or that has loaded since.
func (v *Visit) awaitRest(deadline time.Time) (bool, error) {
	quiet := true
	frames := v.unrested()
	var lastChange time.Time
	defer func() { v.awaitUnused(lastChange) }()
	for _, id := range frames {
		limit, inner := deadline, id != ""
		if loaded := v.loadedAt(id); inner && !loaded.IsZero() && loaded.Add(timeout.Asset).Before(limit) {
			limit = loaded.Add(timeout.Asset) // an advertisement may never rest
		}
		var r script.Rest
		err := v.inWorld(id, func(ctx context.Context, w *world) (err error) {
			v.watch(w)
			request := script.RestParams{Limit: time.Until(limit).Milliseconds(), Framed: len(frames) > 1}
			r, err = run(ctx, w, script.AwaitRest, request)
			return err
		})
		if err != nil && !inner {
			return false, err
		}
		quiet = quiet && (r.Quiet || err != nil || limit.Before(deadline))
		trace.Printf("settle: the document waited for %s; quiet=%t", r.Awaited, r.Quiet)
		if !inner {
			r.Refused = v.openMade(r.Refused)
		}
		v.took(r)
		changed := time.Now().Add(-time.Duration(r.Still * float64(time.Millisecond)))
		if err == nil && changed.After(lastChange) {
			lastChange = changed
		}
	}
	return quiet, v.Err()
}

func (v *Visit) awaitUnused(lastChange time.Time) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if t := v.b.current; t != nil {
		t.traffic.awaitUnused(lastChange)
	}
}

func (v *Visit) took(r script.Rest) {
	b := v.b
	b.mu.Lock()
	defer b.mu.Unlock()
	v.reacted = v.reacted || r.Reacted || r.Downloading
	for _, text := range r.Passed {
		b.note(Note{Kind: Notice, Text: text})
	}
	isDownload := func(n Note) bool { return n.Kind == Download }
	if r.Downloading && b.current != nil && !slices.ContainsFunc(b.notes, isDownload) {
		b.current.traffic.expect(download, timeout.Request)
	}
	if verdict := b.verdicts.check(r.Refused); r.Refused != "" && !verdict.Allowed() && b.current != nil {
		v.judged(verdict, verdict)
		b.refuse(b.current, verdict, http.MethodGet)
	}
}

// unrested lists the frames to wait in, the main one last.
func (v *Visit) unrested() (frames []string) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	t := v.b.current
	if t == nil || !v.acted && len(v.loaded) == 0 && len(v.watching) == 0 {
		return nil
	}
	for id, f := range t.frames {
		if _, loaded := v.loaded[id]; f != t.main && (loaded || slices.Contains(v.watching, f.world)) {
			frames = append(frames, id)
		}
	}
	return append(frames, "")
}

func (v *Visit) loadedAt(frameID string) time.Time {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.loaded[frameID]
}

// watch has the end of the visit stop the script's watch in a document.
func (v *Visit) watch(w *world) {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if !slices.Contains(v.watching, w) {
		v.watching = append(v.watching, w)
	}
}

// AwaitChange returns when the main document changes, or after the limit.
func (v *Visit) AwaitChange(limit time.Duration) error {
	return v.inWorld("", func(ctx context.Context, w *world) error {
		v.watch(w)
		return w.finish(ctx, begin(w, script.AwaitChange, limit.Milliseconds()), nil)
	})
}

// Reacted reports whether anything was seen to come of the input: a change, a request, a dialog or a navigation.
func (v *Visit) Reacted() bool {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	return v.reacted || len(v.b.notes) > 0 || v.b.current.activity() != v.actedAt
}
