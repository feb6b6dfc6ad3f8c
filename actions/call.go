package actions

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/snapshot"
)

// maxNotes is how many characters of notes a reply carries, so that they leave the view its room.
const maxNotes = 1500

// A reply is how a tool answers with the page.
type reply struct {
	budget snapshot.Budget
	// changesFirst puts what the call has changed first, and repeats little of the rest.
	changesFirst bool
}

var (
	wholePage   = reply{budget: snapshot.Budget{Characters: 6000, Elements: 80}}
	shortPage   = reply{budget: snapshot.Budget{Characters: 2500, Elements: 60}}
	whatChanged = reply{budget: shortPage.budget, changesFirst: true}
)

// call is one tool on its way.
type call struct {
	*Executor
	ctx     context.Context
	cancel  context.CancelCauseFunc
	start   time.Time
	l       lang.Lang
	reply   reply
	visit   *tab.Visit
	locator locator

	// aside is the number of the attached tab that is read in place of the errand's own, or 0.
	aside       int
	mayOnlyRead bool
	// answer makes the reply, if that is not to be the page.
	answer func() *snapshot.Page

	// file is read in place of the page, if it is set.
	file *snapshot.File
	// closedFile tells that a file lay over the page until this call.
	closedFile bool
	// viewed has a note on each PDF that the page shows, by its document. viewing guards it while frames are read.
	viewed  map[string]string
	viewing sync.Mutex

	// What the reply and the trace are made of.
	notes        []string
	inventory    *snapshot.Inventory // the page as it was last read
	settled      bool
	refused      []tab.Judgement // an address that was refused by its text alone
	pendingToast *Toast
	// unconfirmed tells that the last question which the page asked in a dialog was declined.
	unconfirmed bool
	// accepted, notices and idle are as in a [Trace].
	accepted, notices []string
	idle              bool
	// cleared tells that no field of the call is a secret one, so that its text may be recorded.
	cleared bool

	// What consent keeps track of.
	// steps counts the clicks, keys, options and navigations that have been made.
	steps int
	// unwritten are the texts that may be entered, and have not reached their fields yet.
	unwritten []allowedWriting
	// hasYes tells that the person has said yes to something in this call.
	hasYes bool
	dialog riskyDialog
}

// enter opens the visit to the tab. While the person types there, an action waits outside, and the tab stays theirs.
func (c *call) enter(intent tab.Intent) (err error) {
	if intent.Acts {
		if err := c.browser.AwaitPause(c.ctx); err != nil {
			return err
		}
	}
	intent.Lang, intent.Accepts = c.l, c.acceptsDialog
	c.visit, err = c.browser.Visit(c.ctx, intent)
	c.locator = locator{visit: c.visit, reader: &c.reader, attached: &c.attached, l: c.l, labelled: c.locator.labelled}
	if err == nil && !intent.KeepsFile {
		c.closedFile = c.visit.CloseFile()
	}
	return err
}

func (c *call) run(r request) (outcome Outcome) {
	defer func() {
		if c.visit != nil {
			c.visit.End()
		}
	}()
	err := r.run(c)
	if err == nil && c.visit != nil {
		err = c.settleDialog()
	}
	if err == nil && c.aside == 0 && c.answer == nil {
		err = c.showNewFile()
	}
	c.refusals.setRunning(nil) // from here on a refusal could not fail the call, so it is kept for the next
	if c.visit != nil && c.visit.Err() != nil {
		err = c.visit.Err()
	}
	switch {
	case err != nil:
		outcome = c.fail(err)
	case c.answer != nil:
		outcome.Page = c.answer()
	default:
		if c.reply.changesFirst {
			c.inventory.AfterAction(c.locator.first)
		}
		outcome.Trace.Inventory = c.publish()
		outcome.Page = c.pageOf(outcome.Trace.Inventory)
	}
	outcome.Trace.Params = c.recorded(r)
	outcome.Trace.Targets, outcome.Trace.Verdicts = c.locator.labelled, c.verdicts()
	outcome.Trace.Unconfirmed = c.unconfirmed && r.traits().Acts
	outcome.Trace.Accepted, outcome.Trace.Notices = c.accepted, c.notices
	outcome.Trace.Made, outcome.Trace.Idle = c.steps > 0, c.idle
	return outcome
}

// fail words an error, and adds the page where the model needs it for its next step.
func (c *call) fail(err error) (outcome Outcome) {
	failure := *explain(c.browser.Blame(c.ctx, err), c.l)
	outcome.Err = &failure
	if slices.Contains([]Code{Stopped, ControlOff, TabChanged, NoTab, Timeout}, failure.Code) {
		failure.Message += c.wordDoubt()
	}
	silent := errors.Is(err, route.ErrUnresponsive) || errors.Is(err, tab.ErrStillLoading) ||
		errors.Is(err, context.DeadlineExceeded)
	needsPage := slices.Contains([]Code{StaleRef, NotActionable, Timeout, BadValue}, failure.Code)
	if needsPage && !silent && c.visit != nil {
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
func (c *call) look() error { return c.take(c.reader.Read(c.source(), c.reply.budget)) }

// lookFor reads all of the page that could hold the text.
func (c *call) lookFor(text string) error {
	return c.take(c.reader.Search(c.source(), c.reply.budget, text))
}

// locateWords finds the one place on the page where the words show, and selects them if asked.
func (c *call) locateWords(words string, selects bool) (*target.Element, error) {
	if err := c.lookFor(words); err != nil {
		return nil, err
	}
	return c.locator.byWords(c.inventory.FramesWith(words), words, selects)
}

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
	if c.file != nil {
		c.settled = true
		return look()
	}
	viewed, settle := len(c.viewed), c.visit.Settle
	if c.aside > 0 {
		settle = c.visit.SettleAside
	}
	c.settled, err = settle(func() (bool, error) {
		err := look()
		return err == nil && c.inventory.Busy(), err
	})
	for errors.Is(c.visit.Err(), tab.ErrViewer) {
		c.visit, err = c.visit.Again(c.ctx)
		if c.locator.visit = c.visit; err == nil {
			return c.settleWith(look)
		}
	}
	if err == nil && !c.settled && len(c.viewed) > viewed && time.Since(c.start) < timeout.File {
		return c.settleWith(look) // the time went on parsing a PDF
	}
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
	if c.aside > 0 {
		return c.attachedPage(v)
	}
	page := v.Page()
	c.consent.Read(v.Documents(page.Snapshot.Elements))
	return page
}

func (c *call) note(ru, en string, args ...any) {
	c.notes = append(c.notes, c.l.F(ru, en, args...))
}

func (c *call) wordNotes() (notes []string) {
	if c.visit != nil {
		for _, n := range c.visit.Notes() {
			if n.Kind == tab.Notice && c.answer != nil { // the rows that a gathering has passed are no notices
				continue
			}
			notes = append(notes, wordNote(n, c.reader.Quote(n.Text), c.l))
			c.trace(n)
		}
	}
	for _, refusal := range c.refusals.takeUntold() {
		notes = append(notes, c.wordRefusal(refusal))
	}
	for _, note := range slices.Concat(c.notes, slices.Sorted(maps.Values(c.viewed))) {
		notes = append(notes, c.reader.Scrub(note)) // again, now that every secret of the page is known
	}
	room := maxNotes
	for i, note := range notes {
		room -= utf8.RuneCountInString(note)
		if room < 0 {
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
