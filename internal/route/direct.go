package route

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/timeout"
)

// direct is the attach and the launch route: a connection to the whole browser.
type direct struct {
	conn     *cdp.Conn
	browser  cdp.Session
	owner    io.Closer // the connection, or the process that it leads to
	listener Listener
	headed   bool

	mu        sync.Mutex
	sessions  map[target.SessionID]Address
	tabs      map[string]target.SessionID // a tab's own session, or "" while it is being attached
	held      map[string]target.SessionID // the session that keeps a new tab waiting
	holdOrder *cdp.Call                   // set while new tabs are held

	windowContext cdp.BrowserContextID // that of the latest prompt
}

func newDirect(conn *cdp.Conn, owner io.Closer, listener Listener, headed bool) *direct {
	d := &direct{
		conn: conn, browser: conn.Session(""), owner: owner, listener: listener, headed: headed,
		sessions: map[target.SessionID]Address{}, tabs: map[string]target.SessionID{},
		held: map[string]target.SessionID{},
	}
	conn.Listen(d.handle)
	go func() {
		<-conn.Ended()
		listener.OnDisconnected(d)
	}()
	return d
}

func (d *direct) Can() Capabilities {
	return Capabilities{
		Watched: d.headed, OpensTabs: true, FreezesHeldTabs: true, ShowsPDF: true, TakesLongMessages: true,
		StaysAttached: true,
	}
}

func (d *direct) handle(event cdp.Event) {
	attached, detached := cdp.As(event, target.AttachedToTarget), cdp.As(event, target.DetachedFromTarget)
	var ended Address
	d.mu.Lock()
	from, ours := d.sessions[target.SessionID(event.Session)]
	if attached != nil && ours {
		d.sessions[attached.SessionID] = Address{from.Tab, string(attached.SessionID)}
	} else if detached != nil {
		ended = d.sessions[detached.SessionID]
		delete(d.sessions, detached.SessionID)
		maps.DeleteFunc(d.held, func(_ string, session target.SessionID) bool { return session == detached.SessionID })
	}
	d.mu.Unlock()

	switch {
	case ours:
		d.listener.OnEvent(from, event)
	case attached != nil:
		d.sortOut(attached)
	case detached != nil:
		d.conn.Abandon(detached.SessionID, ErrGone)
		if ended.Tab != "" {
			d.forget(ended.Tab)
			d.listener.OnClosed(ended.Tab)
		}
	case event.Session == "":
		// This matters only in a tab that the browser opened for a link, whose first request does not wait to be
		// admitted.
		if paused := cdp.As(event, fetch.RequestPaused); paused != nil && !d.listener.OnEarlyRequest(paused) {
			cdp.Send(d.browser, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
		}
	}
}

// sortOut deals with a tab that the hold has caught. All but those that the agent's tab opened go free at once.
func (d *direct) sortOut(e *target.EventAttachedToTarget) {
	tab := string(e.TargetInfo.TargetID)
	d.mu.Lock()
	session, known := d.tabs[tab]
	if e.WaitingForDebugger {
		d.held[tab] = e.SessionID
	}
	d.mu.Unlock()
	switch {
	case e.WaitingForDebugger:
		if d.isOwnWindow(e.TargetInfo) || !d.listener.OnOpened(tab, string(e.TargetInfo.OpenerID)) {
			d.letGo(tab)
		}
	case !known || session != "": // else it is the session that Attach is asking for
		d.end(e.SessionID)
	}
}

func (d *direct) end(session target.SessionID) {
	cdp.Send(d.browser, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: session})
}

func (d *direct) letGo(tab string) {
	d.mu.Lock()
	session, held := d.held[tab]
	delete(d.held, tab)
	d.mu.Unlock()
	if held {
		cdp.Send(d.conn.Session(session), runtime.RunIfWaitingForDebugger, cdp.Empty{})
		d.end(session)
	}
}

func (d *direct) forget(tab string) target.SessionID {
	d.mu.Lock()
	defer d.mu.Unlock()
	session := d.tabs[tab]
	delete(d.tabs, tab)
	for id, at := range d.sessions {
		if at.Tab == tab {
			delete(d.sessions, id)
			d.conn.Abandon(id, ErrGone)
		}
	}
	return session
}

func (d *direct) InSight(context.Context, string) error          { return nil }
func (d *direct) Describe(context.Context, string) (Info, error) { return Info{}, nil }
func (d *direct) Evict(context.Context, string) string           { return "" }

func (d *direct) Blank(context.Context, string) error { return ErrRefused }

func (d *direct) Create(ctx context.Context, _ string) (string, error) {
	created, err := cdp.Send(d.browser, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"}).Wait(ctx)
	return string(created.TargetID), err
}

func (d *direct) Attach(ctx context.Context, tab string) error {
	d.mu.Lock()
	d.tabs[tab] = ""
	d.mu.Unlock()
	params := target.AttachToTargetParams{TargetID: target.ID(tab), Flatten: new(true)}
	attached, err := cdp.Send(d.browser, target.AttachToTarget, params).Wait(ctx)
	if err != nil {
		d.forget(tab)
		if _, refused := errors.AsType[*cdp.Error](err); refused {
			return ErrClosed
		}
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs[tab], d.sessions[attached.SessionID] = attached.SessionID, Address{Tab: tab}
	return nil
}

func (d *direct) Detach(tab string) {
	if session := d.forget(tab); session != "" {
		d.end(session)
	}
}

func (d *direct) sessionID(at Address) target.SessionID {
	d.mu.Lock()
	defer d.mu.Unlock()
	return cmp.Or(target.SessionID(at.Child), d.tabs[at.Tab])
}

func (d *direct) Session(at Address) cdp.Session {
	switch id := d.sessionID(at); id {
	case WholeBrowser:
		return d.browser
	case "":
		return func(string, jsonv2.Value) *cdp.Call { return cdp.Failed(ErrGone) }
	default:
		return d.conn.Session(id)
	}
}

func (d *direct) Abandon(at Address) {
	if session := d.sessionID(at); session != "" {
		d.conn.Abandon(session, ErrGone)
	}
}

// pauseDocuments has a session pause the request of each document.
func pauseDocuments(in cdp.Session) *cdp.Call {
	documents := []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}
	return cdp.Send(in, fetch.Enable, fetch.EnableParams{Patterns: documents}).Call
}

// Hold stays in force until the guard is lowered: the browser itself frees held tabs if the host dies.
func (d *direct) Hold(string, bool) *cdp.Call {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.holdOrder == nil {
		pauseDocuments(d.browser)
		d.holdOrder = cdp.Send(d.browser, target.SetAutoAttach, target.SetAutoAttachParams{
			AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: target.Filter{{Type: "page"}},
		}).Call
	}
	return d.holdOrder
}

func (d *direct) Admit(_ context.Context, tab string) (bool, error) {
	d.letGo(tab)
	return false, nil
}

func (d *direct) Release(idle bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if idle && d.holdOrder != nil {
		d.holdOrder = nil
		cdp.Send(d.browser, fetch.Disable, cdp.Empty{})
		cdp.Send(d.browser, target.SetAutoAttach, target.SetAutoAttachParams{Flatten: new(true)})
	}
}

func (d *direct) Activate(tab string) {
	cdp.Send(d.browser, target.ActivateTarget, target.ActivateTargetParams{TargetID: target.ID(tab)})
}

func (d *direct) CloseTab(tab string) {
	d.letGo(tab)
	cdp.Send(d.browser, target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(tab)})
}

func (d *direct) Close() {
	// Commands that are still queued, such as the refusal of a request, must reach the browser first.
	ctx, cancel := context.WithTimeout(context.Background(), timeout.Flush)
	defer cancel()
	_, _ = cdp.Send(d.browser, browser.GetVersion, cdp.Empty{}).Result(ctx)
	_ = d.owner.Close()
}
