package tab

import (
	"context"
	"net/http"
	"strings"
	"time"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/policy"
)

// ownMoveLag is how far apart a page's word that it navigates and the request itself may arrive.
const ownMoveLag = 200 * time.Millisecond

// Judgement is a verdict that the guard gave during a visit.
type Judgement struct {
	policy.Verdict
	// Resolved tells that it rests on where the name led.
	Resolved bool
}

// checkShown judges the address of a tab. One that has none yet is blank.
func (b *Browser) checkShown(url string) policy.Verdict {
	if url == "" {
		url = "about:blank"
	}
	return b.verdicts.check(url)
}

// resolve judges an open name again by the addresses that it leads to.
func (b *Browser) resolve(ctx context.Context, verdict policy.Verdict) policy.Verdict {
	if !verdict.Allowed() || verdict.Host == "" {
		return verdict
	}
	return b.config.Policy.CheckResolved(verdict, b.names.lookUp(ctx, verdict.Host)...)
}

// admit judges an address that the agent is about to go to.
func (v *Visit) admit(url string) (policy.Verdict, error) {
	byText := v.b.verdicts.check(url)
	verdict := v.b.resolve(v.ctx, byText)
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	v.judged(byText, verdict)
	if !verdict.Allowed() {
		v.b.config.Handoff(verdict, http.MethodGet)
		return verdict, &DeniedError{Verdict: verdict}
	}
	return verdict, nil
}

func (v *Visit) judged(byText, verdict policy.Verdict) {
	const enough = 50
	for _, j := range v.judgements {
		if j.URL == verdict.URL {
			return
		}
	}
	if len(v.judgements) < enough {
		v.judgements = append(v.judgements, Judgement{verdict, byText.Rule != verdict.Rule})
	}
}

// pausedRequest is a document's request, and the circumstances in which it was made.
type pausedRequest struct {
	request
	page    *page
	session address
	id      string
	main    bool
	visit   *Visit // the one that was running in its tab, or in a tab that it opened
	current bool   // it is in the errand's tab
	sent    bool   // it is the first load of a tab that opened during a visit, which may be over by now
}

func (b *Browser) requestPaused(p *page, from address, e *event) {
	if e.Status != 0 || e.Failure != "" {
		b.responsePaused(p, from, e)
		return
	}
	r := pausedRequest{
		request: e.Request, page: p, session: from, id: e.RequestID,
		main: p.loadsMain(from, e.FrameID), current: p == b.current,
		sent: p.openedIn != nil && p.fresh && !p.shows(),
	}
	if b.visit != nil && (b.current.descendsFrom(p) || p.openedIn == b.visit) {
		r.visit = b.visit
	}
	watched := !p.taken && (p.inErrand && b.visit != nil || time.Now().Before(p.watchedUntil))
	if r.visit == nil && !r.sent && !watched {
		p.route.send(from, "Fetch.continueRequest", cdp.Params{"requestId": r.id})
		return
	}
	b.background.Go(func() { b.decide(r) })
}

// onEarlyRequest takes a request that the browser itself has paused, if it is the first load of a tab of ours.
func (b *Browser) onEarlyRequest(e *event) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.pages[e.FrameID] // a tab's id is its main frame's
	if p == nil || !p.fresh || p.shows() {
		return false
	}
	if !p.traffic.requested {
		p.traffic.expect(firstLoad, loadLimit)
	}
	b.requestPaused(p, address{p.id, wholeBrowser}, e)
	b.notify()
	return true
}

// decide lets a paused request go, or stops it so that the old page stays alive.
func (b *Browser) decide(r pausedRequest) {
	byText := b.verdicts.check(r.URL + r.Fragment)
	verdict := b.resolve(b.life, byText)
	stop := !verdict.Allowed() && b.mustStop(r, verdict.Rule)

	b.mu.Lock()
	defer b.mu.Unlock()
	if r.visit != nil && r.main && (stop || r.current) {
		r.visit.judged(byText, verdict)
	}
	if !stop {
		r.page.taken = r.page.taken || r.main && verdict.Rule == policy.LAN
		r.page.route.send(r.session, "Fetch.continueRequest", cdp.Params{"requestId": r.id, "interceptResponse": r.main && r.current && r.visit != nil})
		return
	}
	r.page.route.send(r.session, "Fetch.failRequest", cdp.Params{"requestId": r.id, "errorReason": "Aborted"})
	if r.main {
		r.page.traffic.navigationEnded()
		r.page.ownMoves = max(r.page.ownMoves-1, 0)
		b.refuse(r.page, verdict, r.Method)
	} else if r.current {
		b.note(Note{Kind: ClosedFrame, Text: verdict.Site, Rule: verdict.Rule})
	}
	b.notify()
}

func (b *Browser) mustStop(r pausedRequest, rule policy.Rule) bool {
	switch {
	case !r.main: // the person needs a bank's frame to pay
		return rule == policy.LAN
	case r.sent, r.visit != nil && r.current:
		return true
	case r.visit == nil && rule != policy.LAN:
		return false
	}
	return r.Headers.Referer != "" || b.isOwnMove(r.page)
}

// isOwnMove tells a navigation that a page began from one that the person typed.
func (b *Browser) isOwnMove(p *page) bool {
	ctx, cancel := context.WithTimeout(b.life, ownMoveLag)
	defer cancel()
	err := b.await(ctx, func() (bool, time.Time) { return p.fresh && !p.shows() || p.ownMoves > 0, time.Time{} })
	return err == nil || b.life.Err() != nil
}

// shows reports whether the tab has a page of its own yet.
func (p *page) shows() bool {
	return p.main != nil && !p.main.failed && strings.HasPrefix(p.main.url, "http")
}

// refuse reports a stopped navigation, and closes a tab that was opened for it. The caller holds b.mu.
func (b *Browser) refuse(p *page, verdict policy.Verdict, method string) {
	b.config.Handoff(verdict, method)
	justOpened := b.visit != nil && p.openedIn == b.visit
	if justOpened || b.visit != nil && b.current.descendsFrom(p) {
		b.visit.cancel(&DeniedError{Verdict: verdict})
	} else {
		b.note(Note{Kind: LateRefusal, Text: verdict.Site, Rule: verdict.Rule})
	}
	if p.fresh && !p.closed && (justOpened || !p.shows()) {
		b.discard(p)
	}
}
