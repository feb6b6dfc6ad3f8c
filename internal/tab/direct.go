package tab

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"time"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/chrome"
)

// direct is the attach and the launch route: a connection to the whole browser.
type direct struct {
	browser *Browser
	conn    *cdp.Conn
	headed  bool

	mu        sync.Mutex
	sessions  map[string]address // by session id
	tabs      map[string]string  // a tab's own session id, or "" while it is being attached
	held      map[string]string  // the session that keeps a new tab waiting
	holdOrder *cdp.Call          // set while new tabs are held
}

func connectDirect(ctx context.Context, b *Browser) (*direct, error) {
	transport, err := openTransport(ctx, b.config)
	if err != nil {
		return nil, &ConnectError{Address: b.config.CDP, Cause: err}
	}
	d := &direct{
		browser: b, headed: b.config.Launch.Headed,
		sessions: map[string]address{}, tabs: map[string]string{}, held: map[string]string{},
	}
	d.mu.Lock()
	d.conn = cdp.NewConn(transport, d.handle)
	d.mu.Unlock()
	if b.config.CDP == "" && !d.headed {
		d.conn.Send("", "Browser.setDownloadBehavior", cdp.Params{"behavior": "deny"}) // nobody would see the file arrive
	}
	b.background.Go(func() {
		<-d.conn.Ended()
		b.onDisconnected(d)
		d.close()
	})
	return d, nil
}

func openTransport(ctx context.Context, config Config) (cdp.Transport, error) {
	if config.CDP != "" {
		return cdp.Dial(ctx, config.CDP)
	}
	process, err := chrome.Launch(ctx, config.Launch)
	if err != nil {
		return nil, err
	}
	return cdp.Pipe(process), nil
}

type targetInfo struct {
	ID      string `json:"targetId"`
	Type    string `json:"type"`
	Subtype string `json:"subtype"`
	URL     string `json:"url"`
	Title   string `json:"title"`
	Opener  string `json:"openerId"`
}

// attachment is the event Target.attachedToTarget, or Target.detachedFromTarget.
type attachment struct {
	Session string     `json:"sessionId"`
	Target  targetInfo `json:"targetInfo"`
	Waiting bool       `json:"waitingForDebugger"`
}

func (d *direct) handle(event cdp.Event) {
	var a attachment
	attached, detached := event.Method == "Target.attachedToTarget", event.Method == "Target.detachedFromTarget"
	if (attached || detached) && json.Unmarshal(event.Params, &a) != nil {
		return
	}
	d.mu.Lock()
	from, ours := d.sessions[event.Session]
	ended, wasOurs := d.sessions[a.Session]
	if attached && ours {
		d.sessions[a.Session] = address{from.tab, a.Session}
	} else if detached {
		delete(d.sessions, a.Session)
		maps.DeleteFunc(d.held, func(_, session string) bool { return session == a.Session })
	}
	d.mu.Unlock()

	switch {
	case ours:
		d.browser.onEvent(from, event.Method, event.Params)
	case event.Session == "" && event.Method == "Fetch.requestPaused":
		d.paused(event.Params)
	case attached:
		d.sortOut(a)
	case detached:
		d.conn.Abandon(a.Session, ErrGone)
		if wasOurs {
			d.forget(ended.tab)
			d.browser.onClosed(ended.tab)
		}
	}
}

// sortOut deals with a tab that the hold has caught. All but those that the agent's tab opened go free at once.
func (d *direct) sortOut(a attachment) {
	d.mu.Lock()
	session, known := d.tabs[a.Target.ID]
	if a.Waiting {
		d.held[a.Target.ID] = a.Session
	}
	d.mu.Unlock()
	switch {
	case a.Waiting:
		opener := a.Target.Opener
		if opener == "" { // the browser names none for a link that was pressed with Ctrl or Shift
			opener = d.browser.windowAsker()
		}
		if !d.browser.onOpened(a.Target.ID, opener) {
			d.letGo(a.Target.ID)
		}
	case known && session == "": // the session that attach is asking for
	default:
		d.conn.Send("", "Target.detachFromTarget", cdp.Params{"sessionId": a.Session})
	}
}

// paused deals with a document's request in any tab. It matters only in a tab that the browser opened for a link,
// whose first request does not wait for the tab to be admitted.
func (d *direct) paused(params json.RawMessage) {
	var e event
	_ = json.Unmarshal(params, &e) // a field of another type is skipped, and the rest is still read
	if !d.browser.onEarlyRequest(&e) {
		d.conn.Send("", "Fetch.continueRequest", cdp.Params{"requestId": e.RequestID})
	}
}

func (d *direct) letGo(tab string) {
	d.mu.Lock()
	session, held := d.held[tab]
	delete(d.held, tab)
	d.mu.Unlock()
	if held {
		d.conn.Send(session, "Runtime.runIfWaitingForDebugger", nil)
		d.conn.Send("", "Target.detachFromTarget", cdp.Params{"sessionId": session})
	}
}

func (d *direct) forget(tab string) (session string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	session = d.tabs[tab]
	delete(d.tabs, tab)
	for id, at := range d.sessions {
		if at.tab == tab {
			delete(d.sessions, id)
			d.conn.Abandon(id, ErrGone)
		}
	}
	return session
}

func (d *direct) inSight(context.Context, string) error { return nil }

func (d *direct) create(ctx context.Context) (string, error) {
	var created targetInfo
	err := d.conn.Send("", "Target.createTarget", cdp.Params{"url": "about:blank"}).Wait(ctx, &created)
	return created.ID, err
}

func (d *direct) attach(ctx context.Context, tab string) error {
	d.mu.Lock()
	d.tabs[tab] = ""
	d.mu.Unlock()
	var a attachment
	err := d.conn.Send("", "Target.attachToTarget", cdp.Params{"targetId": tab, "flatten": true}).Wait(ctx, &a)
	if err != nil {
		d.forget(tab)
		if _, refused := errors.AsType[*cdp.Error](err); refused {
			return ErrClosed
		}
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tabs[tab], d.sessions[a.Session] = a.Session, address{tab: tab}
	return nil
}

func (d *direct) detach(tab string) {
	if session := d.forget(tab); session != "" {
		d.conn.Send("", "Target.detachFromTarget", cdp.Params{"sessionId": session})
	}
}

func (d *direct) sessionOf(to address) string {
	if to.child != "" {
		return to.child
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.tabs[to.tab]
}

func (d *direct) send(to address, method string, params cdp.Params) *cdp.Call {
	if to.child == wholeBrowser {
		return d.conn.Send("", method, params)
	}
	session := d.sessionOf(to)
	if session == "" {
		return cdp.Failed(ErrGone)
	}
	return d.conn.Send(session, method, params)
}

func (d *direct) abandon(to address) {
	if session := d.sessionOf(to); session != "" {
		d.conn.Abandon(session, ErrGone)
	}
}

func (d *direct) blank(context.Context, string) error { return ErrRefused }

// hold stays in force until the guard is lowered: the browser itself frees held tabs if the host dies.
func (d *direct) hold(string) *cdp.Call {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.holdOrder == nil {
		d.conn.Send("", "Fetch.enable", documents())
		d.holdOrder = d.conn.Send("", "Target.setAutoAttach", cdp.Params{
			"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []cdp.Params{{"type": "page"}},
		})
	}
	return d.holdOrder
}

func (d *direct) admit(_ context.Context, tab string) (bool, error) {
	d.letGo(tab)
	return false, nil
}

func (d *direct) release(idle bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if idle && d.holdOrder != nil {
		d.holdOrder = nil
		d.conn.Send("", "Fetch.disable", nil)
		d.conn.Send("", "Target.setAutoAttach", cdp.Params{"autoAttach": false, "waitForDebuggerOnStart": false, "flatten": true})
	}
}

func (d *direct) activate(tab string) {
	d.conn.Send("", "Target.activateTarget", cdp.Params{"targetId": tab})
}

func (d *direct) closeTab(tab string) {
	d.letGo(tab)
	d.conn.Send("", "Target.closeTarget", cdp.Params{"targetId": tab})
}

func (d *direct) watched() bool { return d.headed }

func (d *direct) close() {
	// Commands that are still queued, such as the refusal of a request, must reach the browser first.
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	_ = d.conn.Send("", "Browser.getVersion", nil).Wait(ctx, nil)
	_ = d.conn.Close()
}
