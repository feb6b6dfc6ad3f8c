package tab

import (
	"context"
	"errors"
	"strings"
	"time"

	"schai.ru/schai-host/internal/cdp"
)

// Open sends the tab to an address, unless it is closed. [Visit.Settle] waits for the page.
func (v *Visit) Open(url string) error {
	verdict, err := v.admit(url)
	if err != nil {
		return err
	}
	p, err := v.mayAct()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, loadLimit, ErrStillLoading)
	defer cancel()
	var reply struct {
		ErrorText  string `json:"errorText"`
		IsDownload bool   `json:"isDownload"`
	}
	err = v.move(ctx, p, "Page.navigate", cdp.Params{"url": verdict.URL}, &reply)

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
	case v.keptFromPDF:
	case reply.IsDownload:
		p.traffic.expect(p.mainID(), askedPatience) // until the file's name is told
	case reply.ErrorText != "":
		p.loadFault = reply.ErrorText
		if reply.ErrorText == aborted {
			return &LoadError{aborted}
		}
		if _, shown := v.loaded[p.mainID()]; !shown {
			p.traffic.expect(p.mainID(), time.Second) // the browser's error page
		}
	}
	return nil
}

// move gives the order to navigate. If it is not answered, the end of the visit stops the load.
func (v *Visit) move(ctx context.Context, p *page, method string, params cdp.Params, reply any) error {
	err := v.insist(ctx, p, method, params, reply)
	v.b.mu.Lock()
	v.moving = ctx.Err() != nil
	stayed := v.stayed
	v.b.mu.Unlock()
	if stayed { // the page's own word that it stays comes later, and would cancel the next navigation
		_ = p.send("Page.getFrameTree", nil).Wait(ctx, nil)
	}
	return err
}

// insist sends a command again while the browser says that the tab is between two documents.
func (v *Visit) insist(ctx context.Context, p *page, method string, params cdp.Params, reply any) error {
	for {
		err := p.send(method, params).Wait(ctx, reply)
		if refusal, ok := errors.AsType[*cdp.Error](err); !ok || !strings.Contains(refusal.Message, "Not attached to an active page") {
			return err
		}
		if v.awaitNews(); ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
}

func (p *page) mainID() string {
	if p.main == nil {
		return ""
	}
	return p.main.id
}

// Back goes one step back in the tab's history, or else to the tab that opened it.
func (v *Visit) Back() error {
	p, err := v.mayAct()
	if err != nil {
		return err
	}
	var history struct {
		Current int `json:"currentIndex"`
		Entries []struct {
			ID  int    `json:"id"`
			URL string `json:"url"`
		}
	}
	ctx, cancel := context.WithTimeoutCause(v.ctx, pagePatience, ErrUnresponsive)
	defer cancel()
	if err := v.insist(ctx, p, "Page.getNavigationHistory", nil, &history); err != nil {
		return err
	}
	if history.Current < 1 || history.Current > len(history.Entries) {
		return v.backToOpener(p)
	}
	entry := history.Entries[history.Current-1]
	if entry.URL == "about:blank" && history.Current == 1 && v.backToOpener(p) == nil {
		return nil
	}
	// The back-forward cache sends no request, so this is the only moment to refuse.
	if _, err := v.admit(entry.URL); err != nil {
		return err
	}
	v.b.mu.Lock()
	p.traffic.expect(p.mainID(), newTabPatience)
	v.b.mu.Unlock()
	if err := v.move(ctx, p, "Page.navigateToHistoryEntry", cdp.Params{"entryId": entry.ID}, nil); err != nil {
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

func (v *Visit) backToOpener(p *page) error {
	b := v.b
	b.mu.Lock()
	opener := p.opener
	if opener != nil {
		b.leave(p)
		b.note(Note{Kind: TabLeft})
	}
	b.mu.Unlock()
	if opener == nil {
		return ErrNoHistory
	}
	return v.enter(opener)
}
