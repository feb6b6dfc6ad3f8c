package consent

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"schai.ru/schai-host/internal/site"
)

// maxRefused is how many refused requests are known again.
const maxRefused = 64

// Outgoing is a request that the browser holds until it has been judged.
type Outgoing struct {
	ID, Method, Address string
	Header              http.Header
	Body                []byte
	// IsDocument tells that its answer would be shown, IsPage that it would replace the tab's page, and IsBeacon that
	// the page awaits no answer.
	IsDocument, IsPage, IsBeacon bool
	// AfterStep tells that it may be the effect of the last deed, and Promptly that it has followed that at once.
	// Without either it is screened only because its document has had a request refused.
	AfterStep, Promptly bool
}

var (
	// ErrRetried is why a request is refused that repeats one which the person did not allow.
	ErrRetried = errors.New("the page has tried a refused request again")
	// ErrEscaped is the cause with which to end a screening when the browser has let the request go by itself.
	ErrEscaped = errors.New("the browser has sent the request")
)

// Refusal is why a request must not be sent.
type Refusal struct {
	Kind Kind
	// Step names the deed that sent it.
	Step  string
	Cause error
}

// Screen returns nil if a request may go. If it tells of a risk, Screen waits for the person's answer.
func (s *Session) Screen(ctx context.Context, out Outgoing) *Refusal {
	d := s.lastDeed()
	if d == nil {
		return nil
	}
	r := NewRequest(out.Method, out.Address, out.Header, out.Body)
	r.Scripted = !out.IsDocument
	if !r.Writes() && !out.IsDocument && !out.Promptly {
		return nil
	}
	refusal := s.screen(ctx, d, r, out)
	switch to := site.Of(out.Address).Name(); {
	case refusal != nil && errors.Is(refusal.Cause, ErrEscaped):
		s.receipts.noteRequest(d, to, out.ID, Unknown)
	case refusal != nil && !errors.Is(refusal.Cause, ErrRetried):
		s.receipts.noteRequest(d, to, out.ID, Blocked)
	case refusal == nil && d.isSentBy(r, out):
		s.receipts.noteRequest(d, to, out.ID, Unknown)
		s.mu.Lock()
		defer s.mu.Unlock()
		d.wrote = true
	}
	return refusal
}

// isSentBy tells a deed's own write from the page's polling and from its counters, which other sites keep.
func (d *Deed) isSentBy(r *Request, out Outgoing) bool {
	if !out.AfterStep || !r.Changes() || d.step.Role == "look" {
		return false
	}
	staysOnSite := site.Of(out.Address).Domain() == site.Of(d.origin).Domain()
	mayMatter := out.Promptly && !out.IsBeacon && d.step.Role != "field" && (staysOnSite || d.Question != nil)
	return out.IsPage || mayMatter || slices.ContainsFunc(d.step.Changes, r.carries) || Judge(Step{Request: r}) != ""
}

func (s *Session) screen(ctx context.Context, d *Deed, r *Request, out Outgoing) *Refusal {
	if refusal := s.retryOf(d, r, out); refusal != nil || !out.AfterStep {
		return refusal
	}
	if q := s.questionAbout(d, r, out); q == nil || !s.needsAnswer(*q) {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.life, cancel)()
	done, err := s.takeTurn(ctx)
	if err != nil {
		return s.refuse(d, r, "", err)
	}
	defer done()
	// One click may send several requests, and the answer to the first is the answer to all.
	q := s.questionAbout(d, r, out)
	if refusal := s.retryOf(d, r, out); refusal != nil || q == nil {
		return refusal
	}
	if err := d.life.Err(); err != nil {
		return s.refuse(d, r, q.Kind, err)
	}
	s.setWaits(d, true)
	defer s.setWaits(d, false)
	if _, err := s.askInTurn(ctx, q, d); err != nil {
		return s.refuse(d, r, q.Kind, err)
	}
	if q.Kind == Share {
		s.sent()
	}
	return nil
}

func (s *Session) setWaits(d *Deed, waits bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d.waits = waits
}

// questionAbout returns the question that a deed's request raises, or nil.
func (s *Session) questionAbout(d *Deed, r *Request, out Outgoing) *Question {
	if out.IsPage && d.composed != "" && site.Of(out.Address).Name() != site.Of(d.composed).Name() {
		return s.questionAboutRedirect(d, out.Address)
	}
	if q := s.questionAboutForm(d, r, out); q != nil {
		return q
	}
	if mayErase := r.Scripted && erasingOperation.foundIn(spaced(r.text(lastOperation))); !r.Writes() && !mayErase {
		return nil
	}
	step := d.judged(r)
	q := s.questionFor(d, step)
	if q != nil && d.step.Role == "address" {
		return d.wording.aboutStep(q.Kind, d.step, d.origin)
	}
	return q
}

// judged is the deed's step with a request. An address is no control's name, and was judged before it was opened.
func (d *Deed) judged(r *Request) Step {
	step := d.step
	if step.Role == "address" {
		step = Step{}
	}
	step.Request = r
	return step
}

// questionAboutForm asks if a form takes what was free to enter on its own page to another origin, as one inside a
// letter would.
func (s *Session) questionAboutForm(d *Deed, r *Request, out Outgoing) *Question {
	if !out.IsDocument || site.Of(out.Address).Name() == site.Of(d.origin).Name() || s.hasYesTo(d, Share) {
		return nil
	}
	for _, c := range d.step.Changes {
		if c.Choice || !r.carries(c) {
			continue
		}
		if leak := s.LeakByEntering(Entry{Origin: out.Address, Text: c.Value}); leak != nil {
			return d.wording.aboutLeak(leak, d.wording.F("Эта форма отправит введённое на другой сайт.",
				"This form will send what was entered to another site."), out.Address)
		}
	}
	return nil
}

func (s *Session) hasYesTo(d *Deed, kind Kind) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return d.allowed == kind
}

// questionAboutRedirect asks if an address that was free, as it went to the origin that had shown its words, leads on
// with them to another.
func (s *Session) questionAboutRedirect(d *Deed, address string) *Question {
	if s.hasYesTo(d, Share) || !s.isOnlyForItsOrigin(d.composed) {
		return nil
	}
	if leak := s.LeakByOpening(address); leak != nil {
		return d.wording.aboutAddress(leak)
	}
	return nil
}

// retryOf refuses what the person has refused before, unless a new deed has just sent it: then they are asked anew. A
// page may also send a declined change by another request, as one that saves by itself does.
func (s *Session) retryOf(d *Deed, r *Request, out Outgoing) *Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	if out.Promptly && !d.declined {
		return nil
	}
	for signature, refused := range s.refused {
		isRisky := r.Writes() && (refused == d || !out.AfterStep) && Judge(refused.judged(r)) != ""
		if isAllowedAnew := d.allowed != "" && !d.declined && out.AfterStep; !isAllowedAnew &&
			(signature == r.Signature() || isRisky) {
			return &Refusal{Step: refused.said, Cause: ErrRetried}
		}
	}
	return nil
}

func (s *Session) refuse(d *Deed, r *Request, kind Kind, cause error) *Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.refused) >= maxRefused {
		clear(s.refused)
	}
	d.declined, s.refused[r.Signature()] = true, d
	return &Refusal{kind, d.said, cause}
}

// Answered notes the status with which a site has answered a request.
func (s *Session) Answered(id string, status int) { s.receipts.noteAnswer(id, status) }
