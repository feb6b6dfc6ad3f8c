package tab

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// Open sends the tab to an address, unless it is closed. [Visit.Settle] waits for the page.
func (v *Visit) Open(url string) error {
	verdict, err := v.admit(url)
	if err == nil {
		err = v.spareDraft()
	}
	if err != nil {
		return err
	}
	t, err := v.mayAct()
	if err != nil {
		return err
	}
	ctx, cancel := v.b.Within(v.ctx, timeout.Load, ErrStillLoading)
	defer cancel()
	reply, err := insist(ctx, v, t, page.Navigate, page.NavigateParams{URL: verdict.URL})
	v.moved(ctx, t)
	if err == nil && reply.ErrorText == aborted && !reply.IsDownload {
		v.awaitDownload()
	}

	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	switch {
	case v.ctx.Err() != nil:
		return context.Cause(v.ctx)
	case errors.Is(err, ErrStillLoading):
		return err
	case err != nil:
		return &LoadError{}
	case v.stayed:
		return ErrStayed
	case v.keptOut, v.downloaded:
	case reply.IsDownload:
		t.traffic.expect(t.mainID(), timeout.NavigationStart) // until the file's name is told
	case reply.ErrorText != "":
		t.loadFault = reply.ErrorText
		if reply.ErrorText == aborted {
			return &LoadError{Reason: aborted}
		}
		if _, shown := v.loaded[t.mainID()]; !shown {
			t.traffic.expect(t.mainID(), time.Second) // the browser's error page
		}
	}
	return nil
}

// awaitDownload gives a file a moment to be announced. Before Chrome 140 nothing else tells it from an aborted load.
func (v *Visit) awaitDownload() {
	until := time.Now().Add(timeout.NavigationStart)
	_ = v.b.await(v.ctx, func() (bool, time.Time) { // the caller sees that the visit has ended
		return v.downloaded || v.stayed || v.keptOut || !time.Now().Before(until), until
	})
}

// moved follows the order to navigate. If that was not answered, the end of the visit stops the load.
func (v *Visit) moved(ctx context.Context, t *tab) {
	v.b.mu.Lock()
	v.navigateSent = ctx.Err() != nil
	stayed := v.stayed
	v.b.mu.Unlock()
	if stayed { // the page's own word that it stays comes later, and would cancel the next navigation
		t.roundTrip(ctx)
	}
}

// insist sends a command again while the browser says that the tab is between two documents.
func insist[P, R any](ctx context.Context, v *Visit, t *tab, command cdp.Command[P, R], params P) (R, error) {
	for {
		result, err := cdp.Send(t.session(), command, params).Wait(ctx)
		refusal, ok := errors.AsType[*cdp.Error](err)
		if !ok || !strings.Contains(refusal.Message, "Not attached to an active page") {
			return result, err
		}
		if v.awaitNews(); ctx.Err() != nil {
			return result, context.Cause(ctx)
		}
	}
}

// Back goes one step back in the tab's history, or else to the tab that opened it.
func (v *Visit) Back() error {
	t, err := v.mayAct()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, timeout.Page, route.ErrUnresponsive)
	defer cancel()
	history, err := insist(ctx, v, t, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	if history.CurrentIndex < 1 || int(history.CurrentIndex) > len(history.Entries) {
		return v.backToOpener(t)
	}
	entry := history.Entries[history.CurrentIndex-1]
	if entry.URL == "about:blank" && history.CurrentIndex == 1 && v.backToOpener(t) == nil {
		return nil
	}
	// The back-forward cache sends no request, so this is the only moment to refuse.
	if _, err := v.admit(entry.URL); err != nil {
		return err
	}
	v.b.mu.Lock()
	t.traffic.expect(t.mainID(), timeout.NewTab)
	v.b.mu.Unlock()
	_, err = insist(ctx, v, t, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: entry.ID})
	if v.moved(ctx, t); err != nil {
		return err
	}
	if _, _, err := v.awaitTraffic(time.Now()); err != nil {
		return err
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if v.stayed {
		return ErrStayed
	}
	return nil
}

func (v *Visit) backToOpener(t *tab) error {
	b := v.b
	b.mu.Lock()
	opener := t.opener
	if opener != nil {
		b.leave(t)
		b.note(Note{Kind: TabLeft})
	}
	b.mu.Unlock()
	if opener == nil {
		return ErrNoHistory
	}
	return v.enter(opener)
}
