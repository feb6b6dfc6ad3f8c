package consent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
)

// The ways in which a question ends without a yes, besides the end of its context.
var (
	ErrDeclined = errors.New("the person said no")
	ErrNobody   = errors.New("there is nobody to ask")
)

// Settings are what the person's settings say of being asked.
type Settings struct {
	// BeforeSending also asks before a message is sent or something is published.
	BeforeSending bool
	// Sites are those on which every step is asked about, each with its subdomains.
	Sites []string
	// GoUnattended lets risky steps go ahead where the client shows no questions, and opens no window for them.
	GoUnattended bool
}

func (s Settings) asksOn(host string) bool {
	return slices.ContainsFunc(s.Sites, func(site string) bool { return strings.HasSuffix("."+host, "."+site) })
}

// Browser is what consent needs of the browser.
type Browser struct {
	// Scrub takes the secrets that its pages have shown out of a text.
	Scrub func(string) string
	// Show asks in a window of the host's own, and waits. It fails with [ErrNobody] if nobody would see that.
	Show func(ctx context.Context, q Question) (allowed bool, err error)
	// Waiting is called when a question opens, and what it returns when the question ends.
	Waiting func() (ended func())
}

// QuestionEnded is the notification "question_ended": the question was answered, or its call has ended.
type QuestionEnded struct {
	ID int `json:"id"`
}

// Asker puts questions to the person, one at a time.
type Asker struct {
	notify  func(method string, params any)
	browser Browser
	turn    chan struct{} // holds a token while a question is open

	mu         sync.Mutex
	settings   Settings
	clientAsks bool
	lastID     int
	open       *openQuestion
	always     map[string]bool // the sites that may be given any words
}

type openQuestion struct {
	Question
	// end takes nil for a yes, and otherwise why there is none.
	end chan error
}

// SetSettings replaces the settings, for a call in progress too.
func (a *Asker) SetSettings(settings Settings) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settings = settings
}

// SetClientAsks says whether the client shows the questions itself.
func (a *Asker) SetClientAsks(asks bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.clientAsks = asks
}

func (a *Asker) currentSettings() Settings {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.settings
}

// Answer takes the client's answer, and reports whether that question was still open. With always, a yes also
// covers later words for the question's site, if the question offered that.
func (a *Asker) Answer(id int, allow, always bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	q := a.open
	if q == nil || q.ID != id {
		return false
	}
	a.open = nil
	if !allow {
		q.end <- ErrDeclined
		return true
	}
	if always && q.Always {
		a.always[q.Site] = true
	}
	q.end <- nil
	return true
}

// HandBack takes a question that the client could not put to the person, and reports whether it was still open.
// The host then asks it by itself.
func (a *Asker) HandBack(id int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	q := a.open
	if q == nil || q.ID != id {
		return false
	}
	a.open = nil
	q.end <- ErrNobody
	return true
}

// Forget takes back an answer of "always".
func (a *Asker) Forget(site string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.always, site)
}

// needsAnswer is false for what the person has allowed beforehand, in the settings or with "always".
func (a *Asker) needsAnswer(q Question) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	goesUnattended := !a.clientAsks && a.settings.GoUnattended
	isAllowedAlways := q.Always && a.always[q.Site]
	return !goesUnattended && !isAllowedAlways
}

// takeTurn waits until no other question is open. Call what it returns to let the next one in.
func (a *Asker) takeTurn(ctx context.Context) (done func(), err error) {
	select {
	case a.turn <- struct{}{}:
		return func() { <-a.turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// ask returns nil for a yes. The caller has the turn.
func (a *Asker) ask(ctx context.Context, q Question) error {
	defer a.browser.Waiting()()
	a.mu.Lock()
	a.lastID++
	q.ID = a.lastID
	open, clientAsks := &openQuestion{q, make(chan error, 1)}, a.clientAsks
	if clientAsks {
		a.open = open
	}
	a.mu.Unlock()

	if !clientAsks {
		return a.askInWindow(ctx, q)
	}
	a.notify("question", q)
	defer a.notify("question_ended", QuestionEnded{q.ID})
	select {
	case err := <-open.end:
		if errors.Is(err, ErrNobody) && !a.currentSettings().GoUnattended { // "go" opens no window
			return a.askInWindow(ctx, q)
		}
		return err
	case <-ctx.Done():
		a.Answer(q.ID, false, false) // so that a late answer is refused
		return context.Cause(ctx)
	}
}

func (a *Asker) askInWindow(ctx context.Context, q Question) error {
	allowed, err := a.browser.Show(ctx, q)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return ErrNobody
	case !allowed:
		return ErrDeclined
	}
	return nil
}
