package consent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/trace"
)

// Session is consent for one session of the host. For each step, a Review method makes a [Deed], [Session.Ask] puts
// its question if it has one, and [Session.Take] says that it is being done. [Session.Screen] then judges what it
// sends. It is safe for concurrent use.
type Session struct {
	Asker
	Ledger
	receipts receipts

	mu   sync.Mutex // also guards what changes in each deed
	deed *Deed      // the last that was taken
	// opener is the last deed that may have opened a dialog. If it had a yes, that may cover the dialog too.
	opener *Deed
	// deletion is the last deed that may have deleted something on the screen alone.
	deletion *Deed
	// overSocket are the origins whose pages send the agent's steps over a WebSocket.
	overSocket map[string]bool
	// refused are the deeds whose requests the person has not allowed, by the signatures of those.
	refused map[string]*Deed
}

// NewSession makes a session that sends its notifications through notify.
func NewSession(notify func(method string, params any)) *Session {
	return &Session{
		Asker:    Asker{notify: notify, turn: make(chan struct{}, 1), always: map[string]bool{}},
		receipts: receipts{notify: notify}, refused: map[string]*Deed{}, overSocket: map[string]bool{},
	}
}

// Attach joins the session to the browser whose steps it judges. Call it before the first.
func (s *Session) Attach(browser Browser) { s.browser, s.receipts.scrub = browser, browser.Scrub }

// Deed is a step that has been judged.
type Deed struct {
	// Question is nil if it needs no yes.
	Question *Question

	step    Step
	origin  string
	wording wording
	said    string // its name in the receipt
	// composed is the address that a model wrote, if the deed opens one.
	composed string

	// life ends with Stop, after which no question about its requests is left open.
	life context.Context
	stop context.CancelCauseFunc

	// allowed is what the person has said yes to, total the sum that they were shown, and dialogs the page's own
	// questions among that.
	allowed Kind
	total   string
	dialogs []string
	// inherits tells that the yes was to the deed before it.
	inherits bool
	// waits tells that its request is being asked about, declined that it was not allowed, and wrote that one has gone.
	waits, declined, wrote bool
}

// Inherits reports whether the deed only confirms one that has had a yes.
func (d *Deed) Inherits() bool { return d.inherits }

// SameAs reports whether a deed that was reviewed anew is still the one that the person was asked about. Words around
// the control may change by themselves, but no sum may.
func (d *Deed) SameAs(now *Deed) bool {
	return d.asShown() == now.asShown()
}

func (d *Deed) asShown() string {
	question := ""
	if d.Question != nil {
		question = d.Question.Text
	}
	return fmt.Sprint(question, d.step.Name, text.Sums(d.step.Text), d.step.Changes)
}

func (s *Session) newDeed(l lang.Lang, origin string, step Step) *Deed {
	w := wording{l, s.browser.Scrub}
	d := &Deed{step: step, origin: origin, wording: w, said: w.named(step)}
	d.life, d.stop = context.WithCancelCause(context.Background())
	return d
}

// Review judges a click or a key. It may work any of several controls, and is taken for the first that is risky.
func (s *Session) Review(l lang.Lang, origin string, steps []Step) *Deed {
	for i := range steps {
		s.recall(&steps[i], origin)
	}
	for _, step := range steps {
		d := s.newDeed(l, origin, step)
		s.inherit(d)
		if d.Question = s.questionFor(d, step); d.Question != nil {
			return d
		}
	}
	d := s.newDeed(l, origin, steps[0])
	s.inherit(d)
	return d
}

// recall gives a step what the deeds before it tell.
func (s *Session) recall(step *Step, origin string) {
	last := s.lastDeed()
	if last != nil && last.step.Role == "field" && (step.Role == "key" || runs.foundIn(spaced(step.Name))) {
		step.Typed = last.step.Changes
	}
	step.Deleted, step.OverSocket = s.unsentDeletion(*step), s.talksOverSocket(origin)
	step.Opener = s.openerOf(*step)
}

// openerOf names the control that has brought up the dialog in which a step is taken, or returns "".
func (s *Session) openerOf(step Step) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opener == nil || s.opener.step.Place == nil || step.Place == nil || !step.InDialog {
		return ""
	}
	if before := s.opener.step.Place; before.Key != step.Place.Key || before.Dialog == step.Place.Dialog {
		return ""
	}
	return s.opener.step.asOpener()
}

// questionFor returns the question that a deed raises now that so much is known of its step, or nil.
func (s *Session) questionFor(d *Deed, step Step) *Question {
	trace.Printf("consent: %v", explanation(step))
	if kind := Judge(step); kind != "" && !s.covers(d, kind) {
		return d.wording.aboutStep(kind, step, d.origin)
	}
	if !step.Sends() || s.covers(d, Send) {
		return nil
	}
	if leak := s.leakBySending(d.origin); leak != nil {
		return d.wording.aboutMessage(leak, step, d.origin)
	}
	if s.currentSettings().BeforeSending {
		return d.wording.aboutStep(Send, step, d.origin)
	}
	return nil
}

// covers reports whether the yes that a deed has had answers a question of that kind too. One click may delete a
// thing and its keys, but only a yes to paying spends money.
func (s *Session) covers(d *Deed, kind Kind) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch d.allowed {
	case "", Site:
		return false
	case Share, Send:
		return kind == Send
	}
	return kind != Pay || d.allowed == Pay
}

// inherit gives a deed the yes of the one before it, if it only confirms that: in the dialog that the other has opened
// without sending anything, or on the page that asks whether one is sure.
func (s *Session) inherit(d *Deed) {
	s.mu.Lock()
	defer s.mu.Unlock()
	opener := s.opener
	if opener == nil || !slices.Contains([]Kind{Pay, Erase, Access}, opener.allowed) {
		return
	}
	if site.Of(opener.origin).Name() != site.Of(d.origin).Name() || d.step.Place == nil {
		return
	}
	before, now := cmp.Or(opener.step.Place, &Place{}), d.step.Place
	inNewDialog := d.step.InDialog && now.Dialog != before.Dialog && !opener.wrote
	onNextPage := opener.allowed != Pay && !opener.step.confirms() && d.step.confirms() && !d.step.InDialog &&
		(now.Key != before.Key || d.step.Heading != opener.step.Heading)
	kind, total := Judge(d.step), totalOf(d.step)
	sameDeed := (kind == "" || kind == opener.allowed) &&
		(opener.allowed != Pay || total == "" || total == opener.total)
	if (inNewDialog || onNextPage) && sameDeed {
		d.allowed, d.total, d.inherits = opener.allowed, opener.total, true
	}
}

// ReviewLooking makes the deed of scrolling, or of only moving the pointer. It needs no yes, and has none.
func (s *Session) ReviewLooking(l lang.Lang, origin string) *Deed {
	return s.newDeed(l, origin, Step{Control: Control{Role: "look"}})
}

// ReviewDialog judges saying yes to a dialog that the last deed has brought up. It has no effect but its result.
func (s *Session) ReviewDialog(message string) *Question {
	d := s.lastDeed()
	if d == nil {
		return nil
	}
	step := ofDialog(message, d.step)
	kind := Judge(step)
	if kind == "" {
		return nil
	}
	step.Role, step.Heading = "dialog", message
	q := d.wording.aboutStep(kind, step, d.origin)
	q.dialog = message
	if !s.needsAnswer(*q) || s.coversDialog(d, q) {
		return nil
	}
	return q
}

// coversDialog reports whether the person has said yes to this very dialog, or to its control with the same total.
func (s *Session) coversDialog(d *Deed, q *Question) bool {
	isCovered := s.covers(d, q.Kind)
	s.mu.Lock()
	defer s.mu.Unlock()
	if d.dialogs != nil {
		return slices.Contains(d.dialogs, q.dialog)
	}
	return isCovered && (q.Total == "" || q.Total == d.total)
}

// ReviewEntries judges putting texts into fields of one origin.
func (s *Session) ReviewEntries(l lang.Lang, origin string, entries []Entry) *Deed {
	step := Step{Control: Control{Role: "field"}, Place: s.Place()}
	var all *Leak
	for _, e := range entries {
		step.Changes = append(step.Changes, Change{Label: e.Label, Value: e.Text})
		switch leak := s.LeakByEntering(e); {
		case leak == nil:
		case all == nil:
			all = leak
		default:
			all.Words += " / " + leak.Words
		}
	}
	d := s.newDeed(l, origin, step)
	if all != nil {
		d.Question = d.wording.aboutLeak(all, l.F(
			"Агент введёт на этом сайте слова, которых вы ему не давали.",
			"The agent will enter words on this site that you did not give it."), d.origin)
	}
	return d
}

// ReviewAddress judges opening an address: as a click on its link if a page has offered it, and otherwise by its verbs
// and by what it carries.
func (s *Session) ReviewAddress(l lang.Lang, address string) *Deed {
	d := s.newDeed(l, address, Step{Control: Control{Role: "address", Name: address}})
	if address == "" { // it goes back
		d.step.Name, d.said = l.F("назад", "back"), l.F("назад", "back")
		return d
	}
	link, offered := s.Link(address)
	request := NewRequest(http.MethodGet, address, nil, nil)
	if !offered {
		request.Composed, d.composed = true, address
	}
	if kind := cmp.Or(link.Asks, Judge(Step{Request: request})); kind != "" {
		shown := d.step
		if link.Asks != "" {
			shown.Control = Control{Role: "link", Name: link.Name}
		}
		d.Question = d.wording.aboutStep(kind, shown, address)
	} else if leak := s.LeakByOpening(address); leak != nil {
		d.Question = d.wording.aboutAddress(leak)
	}
	return d
}

func (w wording) aboutAddress(leak *Leak) *Question {
	return w.aboutLeak(leak, w.F("Агент откроет адрес, в котором есть слова не от вас.",
		"The agent will open an address that holds words which did not come from you."), "https://"+leak.To)
}

// Overwriting is the question about losing so many characters of the person's text.
func (s *Session) Overwriting(l lang.Lang, origin, old string, characters int) *Question {
	return wording{l, s.browser.Scrub}.aboutOverwriting(old, characters, origin)
}

// OnNamedSite is the question about a deed on a site where the settings ask about every one, or nil elsewhere.
func (s *Session) OnNamedSite(d *Deed) *Question {
	if !s.currentSettings().asksOn(site.Of(d.origin).Host) {
		return nil
	}
	return d.wording.aboutStep(Site, d.step, d.origin)
}

// Ask waits for the person's yes, and reports whether they had to be asked for it. The yes is then the deed's, if one
// is given.
func (s *Session) Ask(ctx context.Context, q *Question, d *Deed) (asked bool, err error) {
	done, err := s.takeTurn(ctx)
	if err != nil {
		return false, err
	}
	defer done()
	return s.askInTurn(ctx, q, d)
}

func (s *Session) askInTurn(ctx context.Context, q *Question, d *Deed) (asked bool, err error) {
	if asked = s.needsAnswer(*q); asked {
		err = s.ask(ctx, *q)
		outcome := Unanswered
		if err == nil {
			outcome = Allowed
		} else if errors.Is(err, ErrDeclined) {
			outcome = Declined
		}
		s.receipts.add(ReceiptEntry{Kind: "asked", Site: q.Site, Text: q.Text, Outcome: outcome})
	}
	if err == nil && d != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		d.allowed, d.total = q.Kind, q.Total
		if q.dialog != "" {
			d.dialogs = append(d.dialogs, q.dialog)
		}
	}
	return asked, err
}

// Take says that a deed is about to be done, so that the requests which follow are its own.
func (s *Session) Take(d *Deed) {
	switch {
	case d.composed != "":
		s.Opened(d.composed)
	case d.step.Sends():
		s.sent()
	case d.step.Replies():
		s.answering()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteDeletion(d)
	s.deed = d
	// A dialog may want a name typed or a box ticked before it is confirmed.
	if slices.Contains([]string{"look", "field", "checkbox", "switch", "radio"}, d.step.Role) {
		return
	}
	s.opener = nil
	if !d.inherits {
		s.opener = d
	}
}

// Typing says that the first key of an entry is about to reach its field.
func (s *Session) Typing(e Entry) {
	s.Entered(e)
	w := wording{scrub: s.browser.Scrub}
	s.receipts.add(ReceiptEntry{
		Kind: "typed", Site: site.Of(e.Origin).Name(),
		Text: w.cut(e.Text, shownWarning), Field: w.cut(e.Label, shownName),
	})
}

func (s *Session) lastDeed() *Deed {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.deed
}

// BeginErrand starts an empty receipt.
func (s *Session) BeginErrand() {
	s.receipts.clear()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.opener = nil
}

// Stop refuses whatever the last deed is still waiting to send, or sends later, unless that is harmless or allowed.
func (s *Session) Stop() {
	if d := s.lastDeed(); d != nil {
		d.stop(context.Canceled)
	}
}

// LastMade names the last deed, unless its request has been held back.
func (s *Session) LastMade() (name string, made bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.deed; d != nil && !d.waits && !d.declined {
		return d.said, true
	}
	return "", false
}

// Unanswered returns the last step that has sent something and had no answer.
func (s *Session) Unanswered() (ReceiptEntry, bool) { return s.receipts.unknown() }
