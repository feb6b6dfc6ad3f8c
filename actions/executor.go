// Package actions is the tools. Call [Executor.Run]: it checks the params, asks the guard, acts with real input,
// waits until the page rests, and answers with the redacted page or with an [Error] that names the obstacle and the
// next step. Front ends reach it through package host, which adds the person's controls.
package actions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"time"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/route/chrome"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/internal/trace"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// Route says how the tab is reached. With neither Relay nor CDP, a browser is launched.
type Route struct {
	// Relay has CDP travel in relay.* notifications: out through [Config.Notify], and in through [Executor.Relayed].
	Relay bool
	// ReleaseAfter is how long the relay keeps an idle debugger attached; zero means 30 s.
	ReleaseAfter time.Duration
	// CDP is the debugging address of a running browser.
	CDP string
	// Browser is the executable to launch, and Profile a directory that keeps its logins. Both may be empty.
	Browser, Profile string
	Headed           bool
	// Flags are added to the launched browser's command line.
	Flags []string
}

// Config is what an [Executor] is made from.
type Config struct {
	Route Route
	// Lookup resolves a name, so that one which leads to a local address is closed too. Nil means the system's
	// resolver.
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	// Notify is given each [Toast], [Handoff] and relay message, from any goroutine. It must keep their order, and not
	// block.
	Notify func(method string, params any)
	// Alone, if it is set, reports at once whether the errand may go on while the person looks at another tab.
	Alone func() bool
	// Recorded has each [Trace] hold up to 30,000 characters of the page, and not only about what its view does.
	Recorded bool
	// Diagnoses keeps what [Executor.Troubles] lists.
	Diagnoses bool
	// SaveTo is the folder in which page_table may save files. Without one it saves none.
	SaveTo string
}

// Executor runs the tools of one session.
type Executor struct {
	browser  *tab.Browser
	reader   snapshot.Reader
	consent  *consent.Session
	refusals refusals
	readings readings
	attached attachments
	tables   tables
	// written is the text that the agent has put into each field, which is not the person's to lose.
	written map[snapshot.Node]string
	notify  func(method string, params any)
	relayed func(method string, params json.RawMessage)
}

// New returns an Executor that connects to the browser on first use. Only this module can make the consent that it
// needs, so no other program can use one to go round the person's controls.
func New(config Config, asking *consent.Session) *Executor {
	e := &Executor{consent: asking, notify: config.Notify, relayed: func(string, json.RawMessage) {}}
	e.reader.Recorded, e.tables.folder = config.Recorded, config.SaveTo
	way := config.Route
	launched := chrome.Options{Path: way.Browser, Profile: way.Profile, Headed: way.Headed, Flags: way.Flags}
	connect := route.Launch(launched)
	if way.Relay {
		connect, e.relayed = route.Relay(e.notify)
	} else if way.CDP != "" {
		connect = route.Attach(way.CDP, way.Headed)
	}
	e.browser = tab.New(tab.Config{
		Connect: connect, ReleaseAfter: way.ReleaseAfter, Lookup: config.Lookup, Diagnoses: config.Diagnoses,
		Handoff: e.handOff, Screen: e.screen, Messaged: e.messaged, Answered: asking.Answered, Alone: config.Alone,
	})
	asking.Attach(consent.Browser{Scrub: e.reader.Scrub, Show: e.showQuestion, Waiting: e.browser.Asking})
	return e
}

func (e *Executor) handOff(verdict policy.Verdict, method string) {
	e.notify("handoff", Handoff{URL: verdict.URL, Method: method, Rule: string(verdict.Rule)})
}

// Run runs one tool; calls must not overlap. It returns within 35 s unless it asks the person, and at once when ctx is
// cancelled: with the cause if that is an [*Error], and otherwise as stopped.
func (e *Executor) Run(ctx context.Context, asked Decoded) Outcome {
	l := lang.Lang(asked.Lang)
	r, ignored := asked.request, asked.ignored
	if asked.wrong != nil {
		return Outcome{Err: asked.wrong}
	}
	defer context.AfterFunc(ctx, e.consent.Stop)()
	ctx, stopClock := e.browser.Within(ctx, timeout.Call, context.DeadlineExceeded)
	defer stopClock()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c := &call{Executor: e, ctx: ctx, cancel: cancel, l: l, reply: asked.reply, start: time.Now()}
	c.mayOnlyRead = asked.MayOnlyRead
	e.refusals.setRunning(c)
	if len(ignored) > 0 {
		names := e.reader.Quote(strings.Join(ignored, ", "))
		c.note("Эти параметры неизвестны и пропущены: %s.", "These params are unknown and were ignored: %s.", names)
	}
	trace.Printf("%s begins", asked.Tool)
	outcome := c.run(r)
	trace.Printf("%s ends after %v: %s", asked.Tool, time.Since(c.start), cmp.Or(outcome.Err, &Error{Code: "ok"}).Code)
	return outcome
}

// Begin starts an errand in the tab that is visible now, and returns nil if there is none. Given an [Executor.TabID],
// it brings that tab forward instead, and fails if it has closed.
func (e *Executor) Begin(ctx context.Context, language, tabID string) (*Tab, *Error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout.Call, route.ErrUnresponsive)
	defer cancel()
	e.readings.forget()
	e.attached.set(nil)
	info, verdict, err := e.browser.Begin(ctx, lang.Lang(language), strings.Fields(tabID)...)
	switch {
	case errors.Is(err, route.ErrNoTab):
		return nil, nil
	case err != nil:
		return nil, explain(err, lang.Lang(language))
	}
	// A page with no title is given its address for one, tokens and all.
	host, _, _ := strings.Cut(info.Title, "/")
	if verdict.Host != "" && strings.Contains(host, ".") && strings.Contains(info.URL, host) {
		info.Title = ""
	}
	return &Tab{URL: e.reader.ScrubURL(info.URL), Title: e.reader.ScrubTitle(info.Title), Denied: verdict.Rule}, nil
}

// TabID names the errand's tab for a later [Executor.Begin], perhaps in another session. It is empty if there is none.
func (e *Executor) TabID() string { return strings.Join(e.browser.Trail(), " ") }

// OutOfSight reports whether the errand's tab is open, and it must wait for the person to return there.
func (e *Executor) OutOfSight(ctx context.Context) bool { return e.browser.OutOfSight(ctx) }

// PersonIsTyping reports whether the person has just pressed a key in the errand's tab.
func (e *Executor) PersonIsTyping() bool { return e.browser.PersonIsTyping() }

// NumberFrom has labels go on from en, unless they are past it already.
func (e *Executor) NumberFrom(n int) { e.reader.NumberFrom(n) }

// Scrub removes from text the secrets that this session has seen, and what is plainly one.
func (e *Executor) Scrub(text string) string { return e.reader.Scrub(text) }

// Relayed takes a relay.* notification from the panel. Call it in the order received; it does not block.
func (e *Executor) Relayed(method string, params json.RawMessage) { e.relayed(method, params) }

// Close lets go of the tab, and ends a browser that was launched.
func (e *Executor) Close() {
	e.browser.Close()
	e.readings.forget()
}
