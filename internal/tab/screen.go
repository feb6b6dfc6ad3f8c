package tab

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/cdp"
	script "schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// What an action makes the page send is held until [Config.Screen] has judged it, which may take the person's answer.

// Request is one that the browser holds.
type Request struct {
	ID, Method, Address string
	Header              http.Header
	Body                []byte
	// IsDocument tells that its answer would be shown, IsPage that it would replace the tab's page, and IsBeacon that
	// the page awaits no answer.
	IsDocument, IsPage, IsBeacon bool
	// AfterStep tells that it may be the effect of the agent's last input, and Promptly that it has followed that at
	// once. Without either it is screened only because its document has had a request refused.
	AfterStep, Promptly bool
}

// screening is what a tab knows of who has caused its requests.
type screening struct {
	heldRequests map[fetch.RequestID]*heldRequest
	// passed are the requests whose answers [Config.Answered] is still to be told of.
	passed map[string]bool
	// stepAt is the agent's last input in this document, or zero once the person has taken over.
	stepAt time.Time
	// personAt is when the person last pressed one of the document's controls.
	personAt time.Time
	// refusing tells that a request of this document was refused. It stays guarded, since the page may try again.
	refusing bool
}

type heldRequest struct {
	pausedRequest
	cancel context.CancelCauseFunc
	// abandoned tells that the page has stopped waiting for it.
	abandoned bool
}

func (s *screening) resetScreening() {
	s.stepAt, s.personAt, s.refusing = time.Time{}, time.Time{}, false
}

func (s *screening) followsPerson() bool { return time.Since(s.personAt) < timeout.Effect }

// followsStep reports whether a request may be the effect of the agent's last input.
func (r pausedRequest) followsStep() bool {
	if r.main && r.visit != nil && r.visit.acted || r.firstLoad {
		return true
	}
	return !r.tab.stepAt.IsZero() && (r.tab.isStepping() || time.Since(r.tab.stepAt) < timeout.AfterAction)
}

// isStepping holds while an earlier request of the step is held, however long the person takes to answer.
func (s *screening) isStepping() bool { return len(s.heldRequests) > 0 }

// screen lets a request go, at once if no input of the agent's can have caused it. The caller holds b.mu.
func (b *Browser) screen(r pausedRequest, seeAnswer bool) {
	t, afterStep := r.tab, r.followsStep()
	if b.config.Screen == nil || !afterStep && !t.refusing || t.followsPerson() || !t.isAttached() {
		r.resume(seeAnswer)
		return
	}
	ctx, cancel := context.WithCancelCause(b.life)
	held := &heldRequest{pausedRequest: r, cancel: cancel}
	if t.heldRequests == nil {
		t.heldRequests = map[fetch.RequestID]*heldRequest{}
	}
	t.heldRequests[r.RequestID] = held
	promptly := r.firstLoad || afterStep && time.Since(t.stepAt) < timeout.Debounce
	b.background.Go(func() {
		defer cancel(nil)
		request := r.request()
		request.AfterStep, request.Promptly = afterStep, promptly
		allowed := b.isPersons(ctx, r) || b.config.Screen(ctx, request)
		b.mu.Lock()
		defer b.mu.Unlock()
		if t.heldRequests[r.RequestID] == held { // or it was refused when the debugger left
			delete(t.heldRequests, r.RequestID)
			b.release(held, allowed, seeAnswer)
			b.notify()
		}
	})
}

// isPersons tells, between calls, a request that the person has caused: by a click, of which word may come a moment
// later, or by the address bar.
func (b *Browser) isPersons(ctx context.Context, r pausedRequest) bool {
	if r.inCall || r.firstLoad || r.Request.Method == http.MethodGet && !r.main {
		return false
	}
	if r.main && header(r.Request.Headers, "Referer") == "" && !b.isOwnNavigation(r.tab) {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, timeout.OwnMove)
	defer cancel()
	return b.await(ctx, func() (bool, time.Time) { return r.tab.followsPerson(), time.Time{} }) == nil
}

func (r pausedRequest) request() Request {
	request := Request{
		ID: string(r.NetworkID), Method: r.Request.Method, Address: r.Request.URL, Header: http.Header{},
		IsDocument: r.ResourceType == network.ResourceTypeDocument, IsPage: r.main,
		IsBeacon: r.ResourceType == network.ResourceTypePing,
	}
	for name := range r.Request.Headers {
		request.Header.Set(name, header(r.Request.Headers, name))
	}
	for _, entry := range r.Request.PostDataEntries {
		request.Body = append(request.Body, entry.Bytes...)
	}
	return request
}

func (b *Browser) release(r *heldRequest, allowed, seeAnswer bool) {
	t, id := r.tab, string(r.NetworkID)
	switch {
	case !allowed:
		r.refuse()
		t.refusing = true
		if r.main {
			t.traffic.navigationEnded()
			b.discardEmpty(t)
		}
	case r.abandoned:
		if r.Request.Method != http.MethodGet && b.hasAskedSince(t.stepAt) {
			b.note(Note{Kind: Abandoned})
		}
		b.background.Go(func() { b.config.Answered(id, 0) })
	default:
		t.awaitAnswer(id)
		if !t.stepAt.IsZero() && b.hasAskedSince(t.stepAt) { // the step goes on from here
			t.stepAt = time.Now()
			t.traffic.resumed(id)
		}
		r.resume(seeAnswer)
	}
}

// refuse ends a request in the way that leaves its page in order. A failed page would send its form at a reload, and
// a script or a frame whose request is aborted may wait for ever.
func (r pausedRequest) refuse() {
	if r.main {
		r.abort()
		return
	}
	refusal := fetch.FulfillRequestParams{RequestID: r.RequestID, ResponseCode: http.StatusForbidden, Body: []byte(" ")}
	cdp.Send(r.session, fetch.FulfillRequest, refusal)
}

// errLetGo ends a question about a request when its tab is let go.
var errLetGo = errors.New("the tab was let go")

// refuseHeld is for when the debugger leaves, which would send every request that it holds.
func (s *screening) refuseHeld() {
	for _, r := range s.heldRequests {
		r.refuse()
		r.cancel(errLetGo)
	}
	s.heldRequests = nil
}

// holdsWrite reports whether a request that may change something is held.
func (s *screening) holdsWrite() bool {
	for _, r := range s.heldRequests {
		if r.Request.Method != http.MethodGet {
			return true
		}
	}
	return false
}

// loseHeld is for when the debugger has been taken away, and the browser has sent them all.
func (s *screening) loseHeld() {
	for _, r := range s.heldRequests {
		r.cancel(route.ErrDetached)
	}
	s.heldRequests = nil
}

// requestGone notes that the page has given a request up.
func (s *screening) requestGone(id string) {
	for _, r := range s.heldRequests {
		r.abandoned = r.abandoned || string(r.NetworkID) == id
	}
}

func (s *screening) awaitAnswer(id string) {
	if len(s.passed) == 0 || len(s.passed) > maxRemembered {
		s.passed = map[string]bool{}
	}
	s.passed[id] = true
}

// requestAnswered tells of the answer to a request that was screened.
func (s source) requestAnswered(id string, status int64) {
	if s.t.passed[id] {
		delete(s.t.passed, id)
		s.b.mu.afterUnlock(func() { s.b.config.Answered(id, int(status)) })
	}
}

// AwaitScreening returns once no request of the errand's tabs is held.
func (v *Visit) AwaitScreening() error {
	return v.b.await(v.ctx, func() (bool, time.Time) { return !v.b.holdsRequests(), time.Time{} })
}

// holdsRequests needs b.mu held.
func (b *Browser) holdsRequests() bool {
	for _, t := range b.tabs {
		if len(t.heldRequests) > 0 {
			return true
		}
	}
	return false
}

// listenAfter is listenForPerson, once an input of ours that is on its way can no longer be taken for theirs. The
// caller holds b.mu.
func (b *Browser) listenAfter(input *cdp.Call, w *world) {
	if input == nil {
		b.listenForPerson(w)
		return
	}
	since := w.tab.traffic.acted
	b.background.Go(func() {
		_, err := input.Result(b.life)
		b.mu.Lock()
		defer b.mu.Unlock()
		if err == nil && b.life.Err() == nil && w.tab.traffic.acted.Equal(since) {
			b.listenForPerson(w)
		}
	})
}

// listenForPerson notes when the person next presses a control of a document, unless the agent acts first. It goes
// on listening for as long as the document has its requests refused. The caller holds b.mu.
func (b *Browser) listenForPerson(w *world) {
	t := w.tab
	since, pressed := t.traffic.acted, begin(w, script.AwaitPersonsPress, script.None{})
	b.background.Go(func() {
		var byPerson bool
		if w.finish(b.life, pressed, &byPerson) != nil || !byPerson {
			return
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		if !t.traffic.acted.Equal(since) {
			return
		}
		t.personAt, t.stepAt = time.Now(), time.Time{}
		if t.refusing && b.life.Err() == nil {
			b.listenForPerson(w)
		}
		b.notify()
	})
}
