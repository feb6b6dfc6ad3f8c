package tab

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/route"
)

// phase is where a tab is in its life.
type phase int

const (
	open    phase = iota
	held          // a page has opened it, and it may not load until it is guarded
	refused       // it is held, and is to be closed instead of let go
	closed
)

// link is how the debugger stands with a tab.
type link int

const (
	detached link = iota
	attached
	crashed // attached, but the renderer has died
)

// tab is what is known of one tab. Browser.mu guards it.
type tab struct {
	route    route.Route
	id       string
	opener   *tab
	openedIn *Visit // the visit during which it opened

	phase            phase
	link             link
	guarded, focused bool
	unread           bool // it was opened by a page, and has not been read yet
	byLink           bool // the browser, and not the page, opens the window that it last asked for
	blank            bool // it was opened with no address
	inErrand         bool // the errand is or has been there, so its pages may hold a handle to it
	takenToLAN       bool // since the last action in it, the person has taken it to the local network
	hadInput         bool // input has been sent since the debugger was attached
	readAside        bool // it is being read as an attached tab
	diagnosed        bool // its console is listened to
	intruded         bool // another extension has put its frame there

	children  map[string]bool // the sessions of cross-site frames
	frames    map[string]*frame
	fromLocal map[string]bool                    // the requests that the local network has answered
	main      *frame                             // nil until the page has answered
	guardSet  *cdp.Call                          // the order that set the guard
	dialog    *page.EventJavascriptDialogOpening // one that opened between visits
	answer    *Note                              // what the last dialog was told, until it has closed
	traffic   traffic
	screening

	announced        string    // the address of the window that it last asked for
	windowsDue       int       // the windows that it has asked for, and that have not shown up
	windowsUntil     time.Time // when they are given up
	openerActivity   int       // of a blank tab: its opener's, as last seen
	typedAt          time.Time // of the person's last key in any of its documents
	viewerAt         time.Time // when the browser last began to load its PDF viewer there
	lastCommit       time.Time
	navigationsAsked int       // how often pages have ever asked to replace its document
	ownNavigations   int       // the same for this document, less the times that were refused
	watchedUntil     time.Time // until when such a navigation to the local network is blocked between visits
	repeats          string    // the address of a copied file, which the browser now fetches for itself
	loadFault        string    // why the last document failed to load
	loadStatus       int       // the HTTP status of the last answer for one

	outlines atomic.Int64 // counts outlines, so that the end of one does not erase the next
}

func makeTab(r route.Route, id string, opener *tab) *tab {
	t := &tab{route: r, id: id, opener: opener}
	t.reset()
	return t
}

func (t *tab) isHeld() bool     { return t.phase == held || t.phase == refused }
func (t *tab) isAttached() bool { return t.link != detached }

func (t *tab) descendsFrom(ancestor *tab) bool {
	for ; t != nil; t = t.opener {
		if t == ancestor {
			return true
		}
	}
	return false
}

func (t *tab) own() route.Address { return route.Address{Tab: t.id} }

func (t *tab) session() cdp.Session { return t.route.Session(t.own()) }

// roundTrip returns once the page has dealt with all that it was sent before.
func (t *tab) roundTrip(ctx context.Context) {
	_, _ = cdp.Send(t.session(), page.GetFrameTree, cdp.Empty{}).Result(ctx)
}

func (t *tab) sessions() []route.Address {
	all := []route.Address{t.own()}
	for child := range t.children {
		all = append(all, route.Address{Tab: t.id, Child: child})
	}
	return all
}

// reset forgets all that was learnt through the debugger.
func (t *tab) reset() {
	t.refuseHeld()
	if t.isAttached() {
		for _, session := range t.sessions() {
			t.route.Abandon(session)
		}
	}
	for _, f := range t.frames {
		f.forgetWorld()
	}
	t.link, t.guarded, t.focused, t.hadInput = detached, false, false, false
	t.children, t.frames, t.main, t.dialog = map[string]bool{}, map[string]*frame{}, nil, nil
	t.traffic, t.screening = traffic{}, screening{}
}

func (t *tab) detach() {
	if t.isAttached() {
		t.reset()
		t.route.Detach(t.id)
	}
}

// enter starts listening to a tab that was just attached to.
func (t *tab) enter() {
	t.link = attached
	cdp.Send(t.session(), inspector.Enable, cdp.Empty{})
	t.listen(t.session())
}

func (t *tab) listen(session cdp.Session) {
	cdp.Send(session, page.Enable, page.EnableParams{})
	if t.diagnosed {
		cdp.Send(session, runtime.Enable, cdp.Empty{})
	}
	cdp.Send(session, target.SetAutoAttach,
		target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)})
}

// readyForAgent readies the tab for the agent's own work.
func (t *tab) readyForAgent() {
	t.pretendFocus(true)
	t.raiseGuard()
}

func (t *tab) raiseGuard() {
	if !t.isAttached() || t.guarded {
		return
	}
	t.guarded = true
	for _, session := range t.sessions() {
		if order := guard(t.route.Session(session)); session.Child == "" {
			t.guardSet = order
		}
	}
}

// guard has each request that a document or a script makes paused for a verdict, service workers notwithstanding.
func guard(session cdp.Session) *cdp.Call {
	order := cdp.Send(session, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{
		{ResourceType: network.ResourceTypeDocument}, {ResourceType: network.ResourceTypeXHR},
		{ResourceType: network.ResourceTypeFetch}, {ResourceType: network.ResourceTypePing},
	}}).Call
	cdp.Send(session, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(1)), MaxResourceBufferSize: new(int64(1)), MaxPostDataSize: new(int64(2048)),
	})
	cdp.Send(session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	return order
}

// lowerGuard gives the tab back to the person: nothing of theirs is paused or reported any more.
func (t *tab) lowerGuard() {
	t.pretendFocus(false)
	if !t.guarded {
		return
	}
	t.guarded, t.traffic = false, traffic{}
	for _, at := range t.sessions() {
		session := t.route.Session(at)
		cdp.Send(session, fetch.Disable, cdp.Empty{})
		cdp.Send(session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{})
		cdp.Send(session, network.Disable, cdp.Empty{})
	}
}

// pretendFocus keeps input and animation frames prompt while the focus is in the panel or another window. It would
// bring back another extension's menu, so a tab that has had one goes without.
func (t *tab) pretendFocus(on bool) {
	if on = on && !t.intruded; t.isAttached() && t.focused != on {
		t.focused = on
		cdp.Send(t.session(), emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: on})
	}
}

// interceptFiles keeps the system's file dialog from opening.
func (t *tab) interceptFiles(on bool) {
	for _, session := range t.sessions() {
		cdp.Send(t.route.Session(session), page.SetInterceptFileChooserDialog,
			page.SetInterceptFileChooserDialogParams{Enabled: on})
	}
}
