package tab

import (
	"context"

	"schai.ru/schai-host/internal/cdp"
)

// address names a CDP session: a tab's own, or that of a cross-site frame within it.
type address struct {
	tab   string
	child string
}

// wholeBrowser, as an address's child, is the browser's own session, which only the direct routes have.
const wholeBrowser = "browser"

// Info is what the browser says of a tab without entering it.
type Info struct {
	ID, URL, Title string
}

// route is all that differs between the ways of reaching a tab. The methods that take no context never block.
// A route reports to the [Browser] through its on… methods.
type route interface {
	// visible returns the tab that the person is looking at, or ErrNoTab.
	visible(ctx context.Context) (Info, error)
	// inSight fails with ErrOutOfSight if the agent may not work in the tab just now.
	inSight(ctx context.Context, tab string) error
	// create opens an empty tab, where the route may.
	create(ctx context.Context) (string, error)

	attach(ctx context.Context, tab string) error
	detach(tab string)
	send(to address, method string, params cdp.Params) *cdp.Call
	// abandon ends the calls that wait for a session which has gone.
	abandon(to address)
	// blank leaves a page that refuses a debugger.
	blank(ctx context.Context, tab string) error

	// hold keeps new tabs from sending their first request until they are admitted.
	hold(tab string) *cdp.Call
	// admit lets a held tab go, and reports whether it is now loading something.
	admit(ctx context.Context, tab string) (loading bool, err error)
	// release is called when an action is over, and again, with idle set, when the guard is lowered.
	release(idle bool)

	activate(tab string)
	closeTab(tab string)
	// watched reports whether a person can see the window.
	watched() bool
	close()
}
