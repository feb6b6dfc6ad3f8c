package actions

import (
	"context"
	"slices"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// Consent is what the person's settings say of being asked.
type Consent struct {
	// BeforeSending also asks before a message is sent or something is published.
	BeforeSending bool
	// Sites are those on which every action is asked about, each with its subdomains.
	Sites []string
	// GoUnattended lets such steps go ahead where the client shows no questions, and opens no window for them.
	GoUnattended bool
}

// Question is the notification "question": a step waits for [Executor.Answer].
type Question struct {
	ID   int    `json:"id"`
	Kind string `json:"kind"`
	Site string `json:"site"`
	Text string `json:"text"`
}

// QuestionEnded is the notification "question_ended": the question was answered, or its call has ended.
type QuestionEnded struct {
	ID int `json:"id"`
}

// maxLinks is how many of the links that pages have offered are remembered.
const maxLinks = 4000

// asker is what a session knows for asking the person.
type asker struct {
	mu       sync.Mutex
	settings Consent
	attended bool
	lastID   int
	waiting  chan bool // for the answer to the last question, while that is open
	ledger   consent.Ledger
	links    map[string]snapshot.Element // by their addresses
	written  map[snapshot.Node]bool      // the fields that hold only what the agent wrote
}

// SetAttended says whether someone can answer a [Question].
func (e *Executor) SetAttended(attended bool) {
	a := &e.asker
	a.mu.Lock()
	defer a.mu.Unlock()
	a.attended = attended
	e.reader.MarkRisks(attended || !a.settings.GoUnattended)
}

// SetRules replaces [Config.Policy] and [Config.Consent], for a call in progress too.
func (e *Executor) SetRules(guard *policy.Policy, wishes Consent) {
	e.browser.SetPolicy(guard)
	a := &e.asker
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settings = wishes
	e.reader.MarkRisks(a.attended || !wishes.GoUnattended)
}

// Heard takes words of the person's, which may then be carried to any site.
func (e *Executor) Heard(text string) { e.asker.with(func(l *consent.Ledger) { l.Heard(text) }) }

// Recalled says that the model knows an earlier session's answers. They came from sites, so carrying them needs a yes.
func (e *Executor) Recalled() { e.asker.with(func(l *consent.Ledger) { l.Read("(earlier)", "") }) }

// Forget ends the person's yes to carrying words to a site.
func (e *Executor) Forget(site string) { e.asker.with(func(l *consent.Ledger) { l.Forget(site) }) }

// Answer answers a question, and reports whether that was still open.
func (e *Executor) Answer(id int, allow bool) bool {
	a := &e.asker
	a.mu.Lock()
	defer a.mu.Unlock()
	if id != a.lastID || a.waiting == nil {
		return false
	}
	a.waiting <- allow
	a.waiting = nil
	return true
}

func (a *asker) with(use func(*consent.Ledger)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	use(&a.ledger)
}

// judges reports whether steps are judged at all.
func (a *asker) judges() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.attended || !a.settings.GoUnattended
}

func (a *asker) wishes() Consent {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.settings
}

func (a *asker) asksOn(host string) bool {
	return slices.ContainsFunc(a.wishes().Sites, func(site string) bool { return host == site || strings.HasSuffix(host, "."+site) })
}

// learn notes where the words of a reply came from, and which links it offers.
func (a *asker) learn(v *snapshot.Inventory, page *snapshot.Page) {
	const leastFrame = 16 // bytes; a frame with fewer has nothing to tell
	judges := a.judges()
	a.mu.Lock()
	defer a.mu.Unlock()
	main := consent.SiteOf(page.Snapshot.URL)
	if !judges {
		if main != "" {
			a.ledger.Read(main, "")
		}
		return
	}
	for origin, texts := range v.Sources() {
		if site, text := consent.SiteOf(origin), strings.Join(texts, "\n"); site != "" && (site == main || len(strings.TrimSpace(text)) >= leastFrame) {
			a.ledger.Read(site, text)
		}
	}
	if len(a.links) > maxLinks || a.links == nil {
		a.links = map[string]snapshot.Element{}
	}
	if _, known := a.links[page.Snapshot.URL]; !known {
		a.links[page.Snapshot.URL] = snapshot.Element{} // to come back carries nothing new
	}
	for _, e := range page.Snapshot.Elements {
		if e.Href != "" && (e.Asks != "" || a.links[e.Href].Asks == "") {
			a.links[e.Href] = e
		}
	}
}

// ask waits for the person's yes, while the call's clock stands.
func (c *call) ask(kind consent.Kind, site, text string) error {
	a := &c.asker
	answer := make(chan bool, 1)
	a.mu.Lock()
	a.lastID++
	id, attended := a.lastID, a.attended
	a.waiting = answer
	a.mu.Unlock()
	defer c.Answer(id, false) // it ends, if nobody has answered
	if !attended {
		return c.errorf(Declined, "Этот шаг требует согласия человека (%s), а спросить его здесь нельзя. Скажите ему, что осталось сделать самому.",
			"This step needs the person's consent (%s), and they cannot be asked here. Tell them what is left for them to do.", kind)
	}
	c.clock.Stop()
	defer c.clock.Reset(timeout.Call)
	c.notify("question", Question{id, string(kind), site, text})
	defer c.notify("question_ended", QuestionEnded{id})
	select {
	case <-c.ctx.Done():
		return context.Cause(c.ctx)
	case allowed := <-answer:
		if !allowed {
			return c.errorf(Declined, "Человек не разрешил этот шаг, и он не сделан. Не ищите обходного пути: спросите, что делать дальше.",
				"The person declined this step, and it was not taken. Do not look for another way: ask them what to do next.")
		}
	}
	c.dialog.Lock()
	c.dialog.covered = kind
	c.dialog.Unlock()
	if c.allowed = true; c.visit != nil {
		return c.visit.InSight()
	}
	return nil
}
