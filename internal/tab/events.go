package tab

import (
	"encoding/json"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/internal/cdp"
)

// event holds the fields of all the CDP events that matter here.
type event struct {
	attachment
	Frame          frameInfo                      `json:"frame"`
	FrameID        string                         `json:"frameId"`
	ParentID       string                         `json:"parentFrameId"`
	LoaderID       string                         `json:"loaderId"`
	RequestID      string                         `json:"requestId"`
	Type           string                         `json:"type"`
	URL            string                         `json:"url"`
	Reason         string                         `json:"reason"`
	Disposition    string                         `json:"disposition"`
	NavigationType string                         `json:"navigationType"`
	Message        string                         `json:"message"`
	DefaultPrompt  string                         `json:"defaultPrompt"`
	Filename       string                         `json:"suggestedFilename"`
	DataLength     int                            `json:"dataLength"`
	ErrorText      string                         `json:"errorText"`
	Request        request                        `json:"request"`
	Status         int                            `json:"responseStatusCode"`
	Failure        string                         `json:"responseErrorReason"`
	Headers        []struct{ Name, Value string } `json:"responseHeaders"`
	Response       struct {
		URL     string `json:"url"`
		IP      string `json:"remoteIPAddress"`
		Port    uint16 `json:"remotePort"`
		Kind    string `json:"mimeType"`
		Headers struct {
			Length   string `json:"content-length"`
			Encoding string `json:"content-encoding"`
		} `json:"headers"`
	} `json:"response"`
}

type request struct {
	URL      string `json:"url"`
	Fragment string `json:"urlFragment"`
	Method   string `json:"method"`
	Body     string `json:"postData"`
	Headers  struct {
		Referer string `json:"Referer"`
	} `json:"headers"`
}

// handler deals with one kind of event, under b.mu.
type handler func(b *Browser, p *page, from address, e *event)

func handlerOf(method string) handler {
	switch method {
	case "Fetch.requestPaused":
		return (*Browser).requestPaused
	case "Network.requestWillBeSent":
		return (*Browser).requestStarted
	case "Network.responseReceived":
		return (*Browser).responseReceived
	case "Network.dataReceived":
		return func(_ *Browser, p *page, _ address, e *event) { p.traffic.received(e.RequestID, e.DataLength) }
	case "Network.loadingFinished", "Network.loadingFailed":
		return (*Browser).requestEnded
	case "Page.frameRequestedNavigation":
		return (*Browser).navigationAsked
	case "Page.frameStartedNavigating":
		return (*Browser).navigationStarted
	case "Page.frameNavigated":
		return (*Browser).navigated
	case "Page.navigatedWithinDocument":
		return (*Browser).navigatedWithin
	case "Page.frameStoppedLoading":
		return (*Browser).stoppedLoading
	case "Page.frameAttached":
		return func(_ *Browser, p *page, _ address, e *event) { p.frame(e.FrameID).parent = e.ParentID }
	case "Page.frameDetached":
		return (*Browser).frameDetached
	case "Page.windowOpen":
		return (*Browser).windowAsked
	case "Page.downloadWillBegin":
		return (*Browser).downloadBegan
	case "Page.fileChooserOpened":
		return func(b *Browser, _ *page, _ address, _ *event) { b.interrupt(ErrFileChooser) }
	case "Page.javascriptDialogOpening":
		return (*Browser).dialogOpened
	case "Page.javascriptDialogClosed":
		return func(_ *Browser, p *page, _ address, _ *event) { p.dialog = nil }
	case "Target.attachedToTarget":
		return (*Browser).childAttached
	case "Target.detachedFromTarget":
		return (*Browser).childDetached
	case "Inspector.targetCrashed":
		return (*Browser).crashed
	}
	return nil
}

func (b *Browser) onEvent(from address, method string, params json.RawMessage) {
	handle := handlerOf(method)
	if handle == nil {
		return
	}
	var e event
	_ = json.Unmarshal(params, &e) // a field of another type is skipped, and the rest is still read
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.pages[from.tab]; p != nil && p.attached {
		handle(b, p, from, &e)
		b.notify()
	}
}

func (b *Browser) requestStarted(p *page, from address, e *event) {
	if e.Type == "Document" {
		p.traffic.navigationStarted(e.FrameID, e.RequestID, p.loadsMain(from, e.FrameID))
	} else {
		p.traffic.started(e.RequestID, e.Type, e.Request)
		b.awaitAddress(p)
	}
}

func (b *Browser) responseReceived(p *page, _ address, e *event) {
	if e.Type != "Document" {
		length, err := strconv.Atoi(e.Response.Headers.Length)
		if err != nil || e.Response.Headers.Encoding != "" {
			length = -1
		}
		p.traffic.answered(e.RequestID, e.Response.Kind, length)
		b.awaitAddress(p)
	} else if ip, err := netip.ParseAddr(strings.Trim(e.Response.IP, "[]")); err == nil && e.FrameID != "" {
		b.answered(p.frame(e.FrameID), e.LoaderID, e.Response.URL, netip.AddrPortFrom(ip, e.Response.Port))
	}
}

func (b *Browser) requestEnded(p *page, _ address, e *event) {
	p.traffic.ended(e.RequestID)
	b.awaitAddress(p)
	if e.RequestID != p.traffic.navigation {
		return
	}
	if e.ErrorText == aborted {
		p.traffic.navigationEnded()
	} else if e.ErrorText != "" {
		p.loadFault = e.ErrorText // an error page follows
	}
}

func (b *Browser) navigationAsked(p *page, from address, e *event) {
	switch e.Disposition {
	case "newTab", "newWindow": // a link that was pressed with Ctrl or Shift
		if e.URL != p.announced || p.windowsDue == 0 {
			b.windowAsked(p, from, e)
			p.byLink = true
		}
	case "currentTab":
		p.traffic.expect(e.FrameID, askedPatience)
		for _, moved := range b.pages { // a page may also move its opener, or a tab that it opened
			if moved.mainID() == e.FrameID || moved == p && p.main == nil {
				moved.ownMoves++
			}
		}
	}
}

func (b *Browser) navigationStarted(p *page, from address, e *event) {
	if !strings.HasSuffix(e.NavigationType, "ameDocument") {
		p.traffic.navigationStarted(e.FrameID, e.LoaderID, p.loadsMain(from, e.FrameID))
	}
}

func (b *Browser) navigated(p *page, from address, e *event) {
	p.removeChildren(e.Frame.ID)
	p.commit(from, e.Frame)
	p.traffic.arrived(e.Frame.ID)
	if p.frames[e.Frame.ID] == p.main {
		if p.shows() {
			p.traffic.arrived(firstLoad) // its start may have come before anybody listened
		}
		p.traffic.newDocument()
		p.lastCommit, p.ownMoves = time.Now(), 0
		if !p.main.failed {
			p.loadFault = ""
		}
		if b.visit == nil && p == b.current && p.guarded && !p.fresh && p.shows() && b.life.Err() == nil {
			b.background.Go(func() { b.prepare(p) })
		}
	}
	if v := b.visit; v != nil && p == b.current {
		v.loaded[e.Frame.ID], v.stirred = time.Now(), true
	}
}

func (b *Browser) navigatedWithin(p *page, _ address, e *event) {
	if f := p.frames[e.FrameID]; f != nil {
		f.url = e.URL
	}
	p.traffic.arrived(e.FrameID)
	if b.visit != nil {
		b.visit.stirred = true
	}
}

func (b *Browser) stoppedLoading(p *page, _ address, e *event) {
	if !p.isMain(e.FrameID) {
		p.traffic.arrived(e.FrameID)
	} else if p.traffic.navigation != "" {
		p.traffic.navigationEnded()
		p.traffic.expect(e.FrameID, askedPatience) // a page from the back-forward cache is announced only after this
	}
}

func (b *Browser) frameDetached(p *page, _ address, e *event) {
	if e.Reason != "swap" { // a swapped frame goes on in another session
		p.removeFrame(e.FrameID)
	}
}

func (b *Browser) windowAsked(p *page, _ address, e *event) {
	if !p.awaitsWindow() {
		p.windowsDue = 0
	}
	p.announced, p.windowsDue, p.windowsUntil = e.URL, p.windowsDue+1, time.Now().Add(newTabPatience)
	p.byLink = false
	p.traffic.expect(newTab, newTabPatience)
}

func (b *Browser) childAttached(p *page, from address, e *event) {
	child := address{p.id, e.Session}
	isFrame := e.Target.Type == "iframe"
	if isFrame {
		p.children[e.Session] = true
		if p.guarded {
			p.guard(child)
		}
		p.listen(child)
		f := p.frame(e.Target.ID)
		f.forgetWorld()
		f.session, f.loader, f.url = child, "", e.Target.URL
	}
	p.route.send(child, "Runtime.runIfWaitingForDebugger", nil)
	if !isFrame {
		p.route.send(from, "Target.detachFromTarget", cdp.Params{"sessionId": e.Session})
	}
}

func (b *Browser) childDetached(p *page, _ address, e *event) {
	child := address{p.id, e.Session}
	delete(p.children, e.Session)
	p.route.abandon(child)
	for _, f := range p.frames {
		if f.session == child {
			p.removeFrame(f.id)
		}
	}
}

func (b *Browser) crashed(p *page, from address, _ *event) {
	if from.child == "" {
		p.crashed = true
		if p == b.current {
			b.interrupt(ErrCrashed)
		}
	}
	p.route.abandon(from)
	for _, f := range p.frames {
		if f.session == from {
			f.forgetWorld()
		}
	}
}
