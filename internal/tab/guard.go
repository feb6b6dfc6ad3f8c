package tab

import (
	"context"
	"net/http"
	"net/netip"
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
	return b.config.Policy.Check(url)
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
	byText := v.b.config.Policy.Check(url)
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
	visit   *Visit // the one that was running
	current bool   // it is in the errand's tab
}

func (b *Browser) requestPaused(p *page, from address, e *event) {
	r := pausedRequest{
		request: e.Request, page: p, session: from, id: e.RequestID,
		main: from.child == "" && p.isMain(e.FrameID), visit: b.visit, current: p == b.current,
	}
	if r.visit == nil && time.Since(b.lastAct) > afterAction {
		p.route.send(from, "Fetch.continueRequest", cdp.Params{"requestId": r.id})
		return
	}
	b.background.Go(func() { b.decide(r) })
}

// decide lets a paused request go, or stops it so that the old page stays alive.
func (b *Browser) decide(r pausedRequest) {
	byText := b.config.Policy.Check(r.URL + r.Fragment)
	verdict := b.resolve(b.life, byText)
	stop := !verdict.Allowed() && b.mustStop(r, verdict.Rule)

	b.mu.Lock()
	defer b.mu.Unlock()
	if r.visit != nil && r.main {
		r.visit.judged(byText, verdict)
	}
	if !stop {
		r.page.route.send(r.session, "Fetch.continueRequest", cdp.Params{"requestId": r.id})
		return
	}
	r.page.route.send(r.session, "Fetch.failRequest", cdp.Params{"requestId": r.id, "errorReason": "Aborted"})
	if r.main {
		r.page.traffic.navigationEnded()
		b.refuse(r.page, verdict, r.Method)
	} else {
		b.note(Note{Kind: ClosedFrame, Text: verdict.Site, Rule: verdict.Rule})
	}
	b.notify()
}

func (b *Browser) mustStop(r pausedRequest, rule policy.Rule) bool {
	switch {
	case !r.main: // the person needs a bank's frame to pay
		return rule == policy.LAN
	case r.visit != nil && r.current:
		return true
	case r.visit == nil && rule != policy.LAN:
		return false
	}
	return r.Headers.Referer != "" || b.isOwnMove(r.page)
}

// isOwnMove tells a navigation that the page began from one that the person typed.
func (b *Browser) isOwnMove(p *page) bool {
	ctx, cancel := context.WithTimeout(b.life, ownMoveLag)
	defer cancel()
	return b.await(ctx, func() (bool, time.Time) {
		return p.fresh && !p.shows() || p.ownMove.After(p.lastCommit) && time.Since(p.ownMove) < afterAction, time.Time{}
	}) == nil
}

// shows reports whether the tab has a page of its own yet.
func (p *page) shows() bool {
	return p.main != nil && !p.main.failed && strings.HasPrefix(p.main.url, "http")
}

// refuse reports a stopped navigation, and closes a tab that was opened for it. The caller holds b.mu.
func (b *Browser) refuse(p *page, verdict policy.Verdict, method string) {
	b.config.Handoff(verdict, method)
	if p.fresh && !p.closed && (p.openedIn != nil && p.openedIn == b.visit || !p.shows()) {
		p.route.closeTab(p.id)
		b.leave(p)
	}
	if b.visit != nil {
		b.visit.cancel(&DeniedError{Verdict: verdict})
	} else {
		b.note(Note{Kind: LateRefusal, Text: verdict.Site, Rule: verdict.Rule})
	}
}

// frameVerdict judges a document that has loaded: by its address, and by the address that really answered.
func (v *Visit) frameVerdict(url string, answeredBy netip.AddrPort, main bool) policy.Verdict {
	if !main {
		// A frame that its parent wrote is judged by the origin that it got; see world.go.
		url = strings.TrimPrefix(url, "blob:")
		if strings.HasPrefix(url, "about:") || strings.HasPrefix(url, "data:") || strings.HasPrefix(url, "null/") {
			url = ""
		}
	}
	byText := v.b.checkShown(url)
	var verdict policy.Verdict
	if answeredBy.IsValid() && int(answeredBy.Port()) == byText.Port {
		verdict = v.b.config.Policy.CheckResolved(byText, answeredBy.Addr())
	} else { // on another port a proxy answered, and its own address says nothing
		verdict = v.b.resolve(v.ctx, byText)
	}
	if main {
		v.b.mu.Lock()
		defer v.b.mu.Unlock()
		v.judged(byText, verdict)
	}
	return verdict
}
