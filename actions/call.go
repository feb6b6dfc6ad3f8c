package actions

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/snapshot"
)

// maxNotes is how many characters of notes a reply carries, so that they leave the view its room.
const maxNotes = 1500

var (
	readBudget   = snapshot.Budget{Characters: 6000, Elements: 80}
	actionBudget = snapshot.Budget{Characters: 2500, Elements: 60}
)

// call is one tool on its way.
type call struct {
	*Executor
	ctx    context.Context
	cancel context.CancelCauseFunc
	l      lang.Lang
	budget snapshot.Budget
	visit  *tab.Visit

	notes     []string
	inventory *snapshot.Inventory // the page as it was last read
	settled   bool
	targets   []snapshot.Element
	refused   []tab.Judgement // an address that was refused by its text alone
	// filling is set once a call has begun to enter values: its own input may then change the words around its elements.
	filling bool
	// lastField is the one that was filled last, whose popup may still be open.
	lastField *target
	// actedOn is the first element that the call named.
	actedOn snapshot.Node
	// pendingToast waits until its action is sure to be made.
	pendingToast *Toast
	// steps counts the clicks, keys, options and navigations that have been made.
	steps int
	// unwritten are the texts that may be entered, and have not reached their fields yet.
	unwritten []allowedWriting
	// hasYes tells that the person has said yes to something in this call.
	hasYes bool
	dialog riskyDialog
	// unconfirmed tells that the last question which the page asked in a dialog was declined.
	unconfirmed bool
	// cleared tells that no field of the call is a secret one, so that its text may be recorded.
	cleared bool
}

// enter opens the visit to the tab.
func (c *call) enter(intent tab.Intent) (err error) {
	intent.Lang, intent.Accepts = c.l, c.acceptsDialog
	c.visit, err = c.browser.Visit(c.ctx, intent)
	return err
}

func (c *call) run(r request) (outcome Outcome) {
	defer func() {
		if c.visit != nil {
			c.visit.End()
		}
	}()
	err := then(r.run(c), c.settleDialog)
	c.refusals.setRunning(nil) // from here on a refusal could not fail the call, so it is kept for the next
	if c.visit != nil && c.visit.Err() != nil {
		err = c.visit.Err()
	}
	if err == nil {
		if c.budget == actionBudget && r.traits().Acts {
			c.inventory.AfterAction(c.actedOn)
		}
		outcome.Trace.Inventory = c.publish()
		outcome.Page = c.pageOf(outcome.Trace.Inventory)
	} else {
		outcome = c.fail(err)
	}
	outcome.Trace.Params = c.recorded(r)
	outcome.Trace.Targets, outcome.Trace.Verdicts = c.targets, c.verdicts()
	outcome.Trace.Unconfirmed = c.unconfirmed && r.traits().Acts
	return outcome
}

// fail words an error, and adds the page where the model needs it for its next step.
func (c *call) fail(err error) (outcome Outcome) {
	failure := *explain(c.browser.Blame(c.ctx, err), c.l)
	outcome.Err = &failure
	if slices.Contains([]Code{Stopped, ControlOff, TabChanged, NoTab, Timeout}, failure.Code) {
		failure.Message += c.wordDoubt()
	}
	silent := errors.Is(err, route.ErrUnresponsive) || errors.Is(err, tab.ErrStillLoading)
	if !silent && c.visit != nil && slices.Contains([]Code{StaleRef, NotActionable, Timeout, BadValue}, failure.Code) {
		var unread error
		if failure.Code != Timeout {
			c.inventory = nil
			unread = c.look()
		}
		if denied, ok := errors.AsType[*tab.DeniedError](errors.Join(c.visit.Err(), unread)); ok {
			return Outcome{Err: explain(denied, c.l)}
		}
		if c.inventory != nil {
			outcome.Trace.Inventory = c.publish()
			failure.Data = &ErrorData{Page: c.pageOf(outcome.Trace.Inventory)}
		} else if intruder, ok := errors.AsType[*tab.IntruderError](c.browser.Blame(c.ctx, route.ErrDetached)); ok {
			failure = *explain(intruder, c.l) // the element only seemed to have gone
		}
	}
	if failure.Data == nil || failure.Data.Page == nil {
		failure.Message = strings.Join(append([]string{failure.Message}, c.wordNotes()...), " ")
	}
	failure.Message = c.reader.Scrub(failure.Message)
	return outcome
}

// look reads the page as it is now.
func (c *call) look() error { return c.take(c.reader.Read(c.visit, c.budget)) }

// lookFor reads all of the page that could hold the text.
func (c *call) lookFor(text string) error { return c.take(c.reader.Search(c.visit, c.budget, text)) }

func (c *call) take(inventory *snapshot.Inventory, err error) error {
	if err == nil {
		c.inventory, c.settled = inventory, !inventory.Busy()
	}
	return err
}

// settle reads the page once it has come to rest.
func (c *call) settle() error {
	return c.settleWith(c.look)
}

func (c *call) settleWith(look func() error) (err error) {
	c.settled, err = c.visit.Settle(func() (bool, error) {
		err := look()
		return err == nil && c.inventory.Busy(), err
	})
	return err
}

// rest lets the page answer one step of an action before the next.
func (c *call) rest() error {
	_, err := c.visit.Settle(func() (bool, error) { return false, nil })
	return err
}

func (c *call) publish() *snapshot.Inventory {
	return c.reader.Publish(c.inventory, string(c.l), c.wordNotes(), c.settled)
}

// pageOf makes the reply of a published inventory.
func (c *call) pageOf(v *snapshot.Inventory) *snapshot.Page {
	page := v.Page()
	c.consent.Read(v.Documents(page.Snapshot.Elements))
	return page
}

func (c *call) toast(ru, en string, args ...any) {
	toast := Toast{Text: c.l.F("Агент: ", "Agent: ") + c.l.F(ru, en, args...)}
	for _, target := range c.targets {
		if slices.Contains(args, any(target.Ref)) {
			toast.Name = target.Name
		}
	}
	c.pendingToast = &toast
}

func (c *call) sendToast() {
	if c.pendingToast != nil {
		c.notify("toast", *c.pendingToast)
		c.pendingToast = nil
	}
}

func (c *call) note(ru, en string, args ...any) {
	c.notes = append(c.notes, c.l.F(ru, en, args...))
}

func (c *call) quote(text string) string { return c.reader.Quote(text) }

func (c *call) wordNotes() (notes []string) {
	if c.visit != nil {
		for _, n := range c.visit.Notes() {
			notes = append(notes, c.wordNote(n))
			if n.Kind == tab.Confirm || n.Kind == tab.Prompt || n.Kind == tab.BeforeUnload {
				c.unconfirmed = !n.Accepted
			}
		}
	}
	for _, refusal := range c.refusals.takeUntold() {
		notes = append(notes, c.wordRefusal(refusal))
	}
	for _, note := range c.notes {
		notes = append(notes, c.reader.Scrub(note)) // again, now that every secret of the page is known
	}
	room := maxNotes
	for i, note := range notes {
		if room -= utf8.RuneCountInString(note); room < 0 {
			return append(notes[:i], c.l.F("И ещё заметок: %d.", "And %d more notes.", len(notes)-i))
		}
	}
	return notes
}

func (c *call) verdicts() (verdicts []Verdict) {
	judgements := c.refused
	if c.visit != nil {
		judgements = append(judgements, c.visit.Judgements()...)
	}
	for _, j := range judgements {
		address := c.reader.ScrubURL(j.URL)
		if !j.Allowed() {
			address = site.Of(j.URL).Origin()
		}
		if v := (Verdict{address, j.Rule, j.Resolved}); !slices.Contains(verdicts, v) {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

// then takes the steps in turn until one fails, unless err says that the one before them has.
func then(err error, steps ...func() error) error {
	for i := 0; i < len(steps) && err == nil; i++ {
		err = steps[i]()
	}
	return err
}
