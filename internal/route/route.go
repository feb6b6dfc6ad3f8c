// Package route is all that differs between the ways of reaching a tab: through a panel ([Relay]), a debugging port
// ([Attach]) or a browser of the host's own ([Launch]). Outside it, only the CDP of a tab-scoped debugger is used.
package route

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/fetch"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
)

// The obstacles that a route may meet. They carry no wording for people: that is the caller's.
var (
	ErrNoTab        = errors.New("there is no tab")
	ErrClosed       = errors.New("the tab has closed")
	ErrOutOfSight   = errors.New("the person is looking at another tab")
	ErrDetached     = errors.New("the debugger was detached")
	ErrRefused      = errors.New("the page refuses a debugger")
	ErrForbidden    = errors.New("a policy forbids the debugger")
	ErrUnresponsive = errors.New("the page does not answer")
	// ErrGone means that the document was replaced or removed while it was being asked.
	ErrGone = errors.New("the document has gone")
)

// ConnectError means that no browser could be started or reached.
type ConnectError struct {
	// Address is the debugging address, or empty if a browser was to be launched.
	Address string
	Cause   error
}

func (e *ConnectError) Error() string { return e.Cause.Error() }

func (e *ConnectError) Unwrap() error { return e.Cause }

// Address names a CDP session: a tab's own, or that of a cross-site frame within it.
type Address struct{ Tab, Child string }

// WholeBrowser as a Child is the browser's own session, which the relay does not have.
const WholeBrowser = "browser"

// Info is what the browser says of a tab without entering it.
type Info struct {
	ID, URL, Title string
	// Asleep tells that the browser has discarded its page to save memory.
	Asleep bool
}

// Capabilities say how a route behaves.
type Capabilities struct {
	// Watched: a person can see the window.
	Watched bool
	// OpensTabs: [Route.Create] works with no tab to be beside.
	OpensTabs bool
	// FreezesHeldTabs: a held tab runs nothing, and if it is closed before it has woken, its opener stays frozen too.
	FreezesHeldTabs bool
	// ShowsPDF: the debugger can stay beside the browser's PDF viewer.
	ShowsPDF bool
	// TakesLongMessages: a command may be longer than the 1 MiB that a panel can be sent.
	TakesLongMessages bool
	// StaysAttached: the debugger shows the person no bar, so it need not let go when idle.
	StaysAttached bool
}

// A Connector makes a route on first use. The language is that of its errors.
type Connector func(ctx context.Context, l lang.Lang, listener Listener) (Route, error)

// Route reaches the tabs of one browser. The methods that take no context never block.
type Route interface {
	Can() Capabilities
	// Visible returns the tab that the person is looking at, or ErrNoTab.
	Visible(ctx context.Context) (Info, error)
	// Find describes any open tab, or fails with ErrNoTab.
	Find(ctx context.Context, tab string) (Info, error)
	// Show brings a tab forward, or fails with ErrNoTab.
	Show(ctx context.Context, tab string) (Info, error)
	// InSight fails with ErrOutOfSight if the agent may not work in the tab just now.
	InSight(ctx context.Context, tab string) error
	// Describe tells what a tab shows, where the debugger must be kept off closed pages. Elsewhere the Info is empty.
	Describe(ctx context.Context, tab string) (Info, error)
	// Create opens an empty tab. On the relay that is behind the person's, and beside one of an errand that is alone.
	Create(ctx context.Context, beside string) (string, error)

	Attach(ctx context.Context, tab string) error
	Detach(tab string)
	Session(at Address) cdp.Session
	// Abandon ends the calls that wait for a session which has gone.
	Abandon(at Address)
	// Evict takes other extensions' frames, which make a page refuse a debugger, out of it, and returns that
	// extension's ID.
	Evict(ctx context.Context, tab string) string
	// Blank leaves a page that refuses a debugger.
	Blank(ctx context.Context, tab string) error

	// Hold keeps new tabs from sending their first request until they are admitted. leave tells a browser that settles
	// beforeunload by itself to let the page go meanwhile.
	Hold(tab string, leave bool) *cdp.Call
	// Admit lets a held tab go, and reports whether it is now loading something.
	Admit(ctx context.Context, tab string) (loading bool, err error)
	// Release is called when an action is over, and again, with idle set, when the guard is lowered.
	Release(idle bool)

	// Ask shows a prompt where neither a page nor the agent can reach it, until it is answered or ctx ends. It fails
	// with ErrNobody if it cannot. Call it for one prompt at a time.
	Ask(ctx context.Context, prompt Prompt) (allowed bool, err error)

	Activate(tab string)
	CloseTab(tab string)
	Close()
}

// Listener is told what happens in the browser, in order. Its methods must not block.
type Listener interface {
	OnEvent(from Address, event cdp.Event)
	// OnOpened is told of a held tab, whose opener may be unknown. It reports whether it will admit the tab itself.
	OnOpened(tab, opener string) bool
	// OnEarlyRequest is offered a request that the browser itself has paused, and reports whether it will answer.
	OnEarlyRequest(paused *fetch.EventRequestPaused) bool
	OnClosed(tab string)
	OnDetached(tab string, byPerson bool)
	OnDisconnected(from Route)
}
