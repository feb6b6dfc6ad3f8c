package tab

import (
	"context"
	"net/http"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
)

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
	addresses, unresolved := b.names.lookUp(ctx, verdict.Host)
	if unresolved {
		return b.Policy().CheckUnresolved(verdict)
	}
	return b.Policy().CheckResolved(verdict, addresses...)
}

// admit judges an address that the agent is about to go to.
func (v *Visit) admit(url string) (policy.Verdict, error) {
	byText := v.b.verdicts.check(url)
	verdict := v.b.resolve(v.ctx, byText)
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	v.judged(byText, verdict)
	if !verdict.Allowed() {
		v.b.handOff(verdict, http.MethodGet)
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

// circumstances are what the guard goes by, besides the address, when a document's request is paused.
type circumstances struct {
	main      bool // it is for the tab's own page, not a frame
	current   bool // it is in the errand's tab
	inCall    bool // a call is running in its tab, or in a tab that it opened
	firstLoad bool // it is the first load of a tab that opened during a call, which may be over by now
	watched   bool // its tab is the errand's, and the agent is or has just been at work
}

// ruling is what becomes of a request.
type ruling int

const (
	pass ruling = iota
	block
	blockUnlessTyped // the person may go there; the page may not
)

// rule decides on a request whose address that rule closes, or none does.
func (c circumstances) rule(closedBy policy.Rule) ruling {
	switch {
	case closedBy == "", !c.inCall && !c.firstLoad && !c.watched:
		return pass
	case !c.main && closedBy != policy.LAN: // the person needs a bank's frame to pay
		return pass
	case !c.main, c.firstLoad, c.inCall && c.current:
		return block
	case c.inCall, closedBy == policy.LAN:
		return blockUnlessTyped
	}
	return pass
}

// pausedRequest is a request that waits for a ruling.
type pausedRequest struct {
	*fetch.EventRequestPaused
	circumstances
	tab     *tab
	session cdp.Session
	visit   *Visit // set if inCall
}

func (s source) paused(e *fetch.EventRequestPaused) pausedRequest {
	b, t, v := s.b, s.t, s.b.working()
	r := pausedRequest{EventRequestPaused: e, tab: t, session: t.route.Session(s.from), circumstances: circumstances{
		main:      e.ResourceType == network.ResourceTypeDocument && t.loadsMain(s.from, string(e.FrameID)),
		current:   t == b.current,
		inCall:    v != nil && (b.current.descendsFrom(t) || t.openedIn == v),
		firstLoad: t.openedIn != nil && t.unread && !t.shows(),
		watched:   !t.takenToLAN && (t.inErrand && b.visit != nil || time.Now().Before(t.watchedUntil)),
	}}
	if r.inCall {
		r.visit = v
	}
	return r
}

// isErrandsPage reports whether it would replace the page in which a call is running.
func (c circumstances) isErrandsPage() bool { return c.main && c.current && c.inCall }

// resume lets the request go on. With seeAnswer it pauses again at its response.
func (r pausedRequest) resume(seeAnswer bool) {
	params := fetch.ContinueRequestParams{RequestID: r.RequestID}
	if seeAnswer {
		params.InterceptResponse = &seeAnswer
	}
	cdp.Send(r.session, fetch.ContinueRequest, params)
}

// abort cancels the request so that the old page stays alive.
func (r pausedRequest) abort() {
	cdp.Send(r.session, fetch.FailRequest,
		fetch.FailRequestParams{RequestID: r.RequestID, ErrorReason: network.ErrorReasonAborted})
}

func (s source) requestPaused(e *fetch.EventRequestPaused) {
	switch r := s.paused(e); {
	case e.ResponseStatusCode != 0 || e.ResponseErrorReason != "":
		s.b.responsePaused(r)
	case e.ResourceType != network.ResourceTypeDocument, r.rule(policy.LAN) == pass: // whatever its address
		s.b.screen(r, false)
	default:
		s.b.background.Go(func() { s.b.decide(r) })
	}
}

// OnEarlyRequest takes a request that the browser itself has paused, if it is the first load of a tab of ours.
func (b *Browser) OnEarlyRequest(e *fetch.EventRequestPaused) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tabs[string(e.FrameID)] // a tab's id is its main frame's
	if t == nil || !t.unread || t.shows() {
		return false
	}
	if !t.traffic.requested {
		t.traffic.expect(firstLoad, timeout.Load)
	}
	source{b, t, route.Address{Tab: t.id, Child: route.WholeBrowser}}.requestPaused(e)
	b.notify()
	return true
}

func (b *Browser) decide(r pausedRequest) {
	byText := b.verdicts.check(r.Request.URL + r.Request.URLFragment)
	verdict := b.resolve(b.life, byText)
	ruling := r.rule(verdict.Rule)
	blocked := ruling == block ||
		ruling == blockUnlessTyped && (header(r.Request.Headers, "Referer") != "" || b.isOwnNavigation(r.tab))

	b.mu.Lock()
	defer b.mu.Unlock()
	if r.visit != nil && r.main && (blocked || r.current) {
		r.visit.judged(byText, verdict)
	}
	if !blocked {
		r.tab.takenToLAN = r.tab.takenToLAN || r.main && verdict.Rule == policy.LAN
		if !r.main && !verdict.Allowed() {
			r.tab.frame(string(r.FrameID)).wasClosed = true
		}
		b.screen(r, r.isErrandsPage() || verdict.Allowed() && b.mayBringFile(r))
		return
	}
	r.abort()
	if r.main {
		r.tab.traffic.navigationEnded()
		r.tab.ownNavigations = max(r.tab.ownNavigations-1, 0)
		b.refuse(r.tab, verdict, r.Request.Method)
	} else if r.current {
		b.note(Note{Kind: ClosedFrame, Text: verdict.Site, Rule: verdict.Rule})
	}
	b.notify()
}

// isOwnNavigation tells a navigation that a page began from one that the person typed.
func (b *Browser) isOwnNavigation(t *tab) bool {
	ctx, cancel := context.WithTimeout(b.life, timeout.OwnMove)
	defer cancel()
	err := b.await(ctx, func() (bool, time.Time) { return t.unread && !t.shows() || t.ownNavigations > 0, time.Time{} })
	return err == nil || b.life.Err() != nil
}

// refuse reports a blocked navigation, and closes a tab that was opened for it. The caller holds b.mu.
func (b *Browser) refuse(t *tab, verdict policy.Verdict, method string) {
	b.handOff(verdict, method)
	justOpened := b.visit != nil && t.openedIn == b.visit
	if justOpened || b.visit != nil && b.current.descendsFrom(t) {
		b.visit.cancel(&DeniedError{Verdict: verdict})
	} else {
		b.note(Note{Kind: LateRefusal, Text: verdict.Site, Rule: verdict.Rule})
	}
	if t.unread && t.phase != closed && (justOpened || !t.shows()) {
		b.discard(t)
	}
}

// handOff tells [Config.Handoff] of a blocked navigation. The caller holds b.mu.
func (b *Browser) handOff(verdict policy.Verdict, method string) {
	v := b.visit
	if v != nil {
		v.handoffs.Add(1)
	}
	b.mu.afterUnlock(func() {
		if v != nil {
			defer v.handoffs.Done()
		}
		b.config.Handoff(verdict, method)
	})
}
