package tab

import (
	"sync/atomic"
	"time"

	"schai.ru/schai-host/internal/cdp"
)

// page is what is known of one tab. Browser.mu guards it.
type page struct {
	route    route
	id       string
	opener   *page
	openedIn *Visit // the visit during which it opened

	attaching, attached bool
	guarded, focused    bool
	closed, crashed     bool
	fresh               bool // it was opened by a page, and has not been read yet
	byLink              bool // the browser, and not the page, opens the window that it last asked for
	discarded           bool // it may not load, and is being closed
	blank               bool // it was opened with no address
	inErrand            bool // the errand is or has been there, so its pages may hold a handle to it
	taken               bool // since the last action in it, the person has taken it to the local network

	children map[string]bool // the sessions of cross-site frames
	frames   map[string]*frame
	main     *frame    // nil until the page has answered
	guardSet *cdp.Call // the order that set the guard
	dialog   *dialog   // one that opened between visits
	traffic  traffic

	announced      string    // the address of the window that it last asked for
	windowsDue     int       // the windows that it has asked for, and that have not shown up
	windowsUntil   time.Time // when they are given up
	openerActivity int       // of a blank tab: its opener's, as last seen
	lastCommit     time.Time
	ownMoves       int       // how often pages have asked to replace its document, less the times that were refused
	watchedUntil   time.Time // until when such a move to the local network is stopped between visits
	loadFault      string    // why the last document failed to load

	outlines atomic.Int64 // counts outlines, so that the end of one does not erase the next
}

// frame is a frame and the document now in it.
type frame struct {
	id      string
	parent  string
	session address
	loader  string
	url     string
	failed  bool // it shows the browser's error page in place of url
	world   *world

	answeredFor string // the last loader whose document came from the site itself, and not through a proxy
}

func newPage(r route, id string, opener *page) *page {
	p := &page{route: r, id: id, opener: opener}
	p.reset()
	return p
}

func (p *page) descendsFrom(ancestor *page) bool {
	for ; p != nil; p = p.opener {
		if p == ancestor {
			return true
		}
	}
	return false
}

func (p *page) own() address { return address{tab: p.id} }

func (p *page) send(method string, params cdp.Params) *cdp.Call {
	return p.route.send(p.own(), method, params)
}

func (p *page) sessions() []address {
	all := []address{p.own()}
	for child := range p.children {
		all = append(all, address{p.id, child})
	}
	return all
}

// reset forgets all that was learnt through the debugger.
func (p *page) reset() {
	if p.attached {
		for _, session := range p.sessions() {
			p.route.abandon(session)
		}
	}
	for _, f := range p.frames {
		f.forgetWorld()
	}
	p.attached, p.guarded, p.focused, p.crashed = false, false, false, false
	p.children, p.frames, p.main, p.dialog = map[string]bool{}, map[string]*frame{}, nil, nil
	p.traffic = traffic{}
}

func (p *page) detach() {
	if p.attached {
		p.reset()
		p.route.detach(p.id)
	}
}

// enter starts listening to a tab that was just attached to.
func (p *page) enter() {
	p.attached = true
	p.send("Inspector.enable", nil)
	p.listen(p.own())
}

func (p *page) listen(session address) {
	p.route.send(session, "Page.enable", nil)
	p.route.send(session, "Target.setAutoAttach", cdp.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
}

// front readies the tab for the agent's own work.
func (p *page) front() {
	p.pretendFocus(true)
	p.raiseGuard()
}

func (p *page) raiseGuard() {
	if !p.attached {
		return
	}
	if p.guarded {
		return
	}
	p.guarded = true
	for _, session := range p.sessions() {
		if order := p.guard(session); session.child == "" {
			p.guardSet = order
		}
	}
}

// guard has each document's request paused for a verdict, service workers notwithstanding.
func (p *page) guard(session address) *cdp.Call {
	order := p.route.send(session, "Fetch.enable", documents())
	p.route.send(session, "Network.enable", cdp.Params{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 2048})
	p.route.send(session, "Network.setBypassServiceWorker", cdp.Params{"bypass": true})
	return order
}

func documents() cdp.Params {
	return cdp.Params{"patterns": []cdp.Params{{"resourceType": "Document"}}}
}

// lowerGuard gives the tab back to the person: nothing of theirs is paused or reported any more.
func (p *page) lowerGuard() {
	p.pretendFocus(false)
	if !p.guarded {
		return
	}
	p.guarded, p.traffic = false, traffic{}
	for _, session := range p.sessions() {
		p.route.send(session, "Fetch.disable", nil)
		p.route.send(session, "Network.setBypassServiceWorker", cdp.Params{"bypass": false})
		p.route.send(session, "Network.disable", nil)
	}
}

// pretendFocus keeps input and animation frames prompt while the focus is in the panel or another window.
func (p *page) pretendFocus(on bool) {
	if p.attached && p.focused != on {
		p.focused = on
		p.send("Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": on})
	}
}

// interceptFiles keeps the system's file dialog from opening.
func (p *page) interceptFiles(on bool) {
	for _, session := range p.sessions() {
		p.route.send(session, "Page.setInterceptFileChooserDialog", cdp.Params{"enabled": on})
	}
}

// isMain errs towards the main frame, for which the guard is strictest.
func (p *page) isMain(frameID string) bool { return p.main == nil || p.main.id == frameID }

// loadsMain is isMain for a load that a session reports. A cross-site frame's session never reports the main frame's.
func (p *page) loadsMain(from address, frameID string) bool {
	return (from.child == "" || from.child == wholeBrowser) && p.isMain(frameID)
}

func (p *page) frame(id string) *frame {
	f := p.frames[id]
	if f == nil {
		f = &frame{id: id}
		p.frames[id] = f
	}
	return f
}

// frameInfo is CDP's Page.Frame.
type frameInfo struct {
	ID          string `json:"id"`
	Parent      string `json:"parentId"`
	Loader      string `json:"loaderId"`
	URL         string `json:"url"`
	Unreachable string `json:"unreachableUrl"`
}

type frameTree struct {
	Frame    frameInfo   `json:"frame"`
	Children []frameTree `json:"childFrames"`
}

// commit records the document that a frame now holds.
func (p *page) commit(session address, info frameInfo) {
	f := p.frame(info.ID)
	f.forgetWorld()
	f.session, f.loader, f.url, f.failed = session, info.Loader, info.URL, info.Unreachable != ""
	if f.failed {
		f.url = info.Unreachable
	}
	if info.Parent != "" {
		f.parent = info.Parent
	} else if session.child == "" {
		p.main, p.crashed = f, false
		p.traffic.mainIs(f.id)
	}
}

// learn fills in the frames that were there before we listened. What an event has said since is newer, and stays.
func (p *page) learn(session address, tree frameTree) {
	if f := p.frames[tree.Frame.ID]; f == nil || f.loader == "" {
		p.commit(session, tree.Frame)
	}
	for _, child := range tree.Children {
		p.learn(session, child)
	}
}

func (p *page) removeFrame(id string) {
	if f := p.frames[id]; f != nil {
		f.forgetWorld()
		delete(p.frames, id)
		p.traffic.arrived(id)
		p.removeChildren(id)
	}
}

func (p *page) removeChildren(id string) {
	for _, f := range p.frames {
		if f.parent == id {
			p.removeFrame(f.id)
		}
	}
}

func (f *frame) forgetWorld() {
	if f.world != nil {
		f.world.end(ErrGone)
		f.world = nil
	}
}
