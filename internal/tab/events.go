package tab

import (
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/timeout"
)

// source is where an event comes from. Its methods handle the events, under b.mu.
type source struct {
	b    *Browser
	t    *tab
	from route.Address
}

func handlers() cdp.Handlers[source] {
	h := cdp.Handlers[source]{}
	cdp.On(h, fetch.RequestPaused, source.requestPaused)
	cdp.On(h, network.RequestWillBeSent, source.requestStarted)
	cdp.On(h, network.ResponseReceived, source.responseReceived)
	cdp.On(h, network.ResponseReceivedExtraInfo, source.addressSpaceTold)
	cdp.On(h, network.DataReceived, func(s source, e *network.EventDataReceived) {
		s.t.traffic.received(string(e.RequestID), int(e.DataLength))
	})
	cdp.On(h, network.LoadingFinished, func(s source, e *network.EventLoadingFinished) {
		s.requestEnded(string(e.RequestID), "")
	})
	cdp.On(h, network.LoadingFailed, func(s source, e *network.EventLoadingFailed) {
		s.requestEnded(string(e.RequestID), e.ErrorText)
	})
	cdp.On(h, network.WebSocketFrameSent, source.messageSent)
	cdp.On(h, network.WebSocketFrameReceived, source.messageReceived)
	cdp.On(h, page.FrameRequestedNavigation, source.navigationAsked)
	cdp.On(h, page.FrameStartedNavigating, source.navigationStarted)
	cdp.On(h, page.FrameNavigated, source.navigated)
	cdp.On(h, page.NavigatedWithinDocument, source.navigatedWithin)
	cdp.On(h, page.FrameStoppedLoading, source.stoppedLoading)
	cdp.On(h, page.FrameAttached, func(s source, e *page.EventFrameAttached) {
		s.t.frame(string(e.FrameID)).parent = string(e.ParentFrameID)
	})
	cdp.On(h, page.FrameDetached, source.frameDetached)
	cdp.On(h, page.WindowOpen, func(s source, e *page.EventWindowOpen) { s.t.expectWindow(e.URL, false) })
	cdp.On(h, cdp.DownloadWillBegin, source.downloadBegan)
	cdp.On(h, page.FileChooserOpened, func(s source, _ *page.EventFileChooserOpened) { s.b.interrupt(ErrFileChooser) })
	cdp.On(h, page.JavascriptDialogOpening, source.dialogOpened)
	cdp.On(h, page.JavascriptDialogClosed, source.dialogClosed)
	cdp.On(h, target.AttachedToTarget, source.childAttached)
	cdp.On(h, target.DetachedFromTarget, source.childDetached)
	cdp.On(h, inspector.TargetCrashed, source.crashed)
	return h
}

// OnEvent implements [route.Listener].
func (b *Browser) OnEvent(from route.Address, event cdp.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tabs[from.Tab]
	if t == nil || !t.isAttached() {
		return
	}
	if note := b.diagnosing[event.Method]; note != nil {
		note(source{b, t, from}, event)
	}
	if handle := b.handlers[event.Method]; handle != nil {
		handle(source{b, t, from}, event)
		b.notify()
	}
}

func (s source) requestStarted(e *network.EventRequestWillBeSent) {
	if e.RedirectResponse != nil {
		s.requestAnswered(string(e.RequestID), e.RedirectResponse.Status)
	}
	if frameID := string(e.FrameID); e.Type == network.ResourceTypeDocument {
		s.t.traffic.navigationStarted(frameID, string(e.RequestID), s.t.loadsMain(s.from, frameID))
	} else {
		s.t.traffic.started(string(e.RequestID), e.Type, e.Request)
		s.b.awaitAddress(s.t)
	}
}

func (s source) responseReceived(e *network.EventResponseReceived) {
	r := e.Response
	s.requestAnswered(string(e.RequestID), r.Status)
	if string(e.RequestID) == s.t.traffic.navigation {
		s.t.loadStatus = int(r.Status)
	}
	if e.Type == network.ResourceTypeDocument && document.MediaType(header(r.Headers, "Content-Type")) == pdfType {
		s.t.viewerAt = time.Now()
	}
	if e.Type != network.ResourceTypeDocument {
		length, err := strconv.Atoi(header(r.Headers, "Content-Length"))
		if err != nil || header(r.Headers, "Content-Encoding") != "" {
			length = -1
		}
		s.t.traffic.answered(string(e.RequestID), r.MimeType, length)
		s.b.awaitAddress(s.t)
	} else if ip, err := netip.ParseAddr(strings.Trim(r.RemoteIPAddress, "[]")); err == nil && e.FrameID != "" {
		s.b.answered(s.t.frame(string(e.FrameID)), string(e.LoaderID),
			r.URL, netip.AddrPortFrom(ip, uint16(r.RemotePort)))
	}
}

func header(headers network.Headers, name string) string {
	for key, value := range headers {
		if text, ok := value.(string); ok && strings.EqualFold(key, name) {
			return text
		}
	}
	return ""
}

func (s source) requestEnded(id, fault string) {
	s.t.traffic.ended(id)
	s.t.requestGone(id)
	s.b.awaitAddress(s.t)
	switch {
	case id != s.t.traffic.navigation:
	case fault == aborted:
		s.t.traffic.navigationEnded()
		s.t.traffic.expect(s.t.mainID(), timeout.NavigationStart) // a download is announced only after this
	case fault != "":
		s.t.loadFault = fault // an error page follows
	}
}

func (s source) navigationAsked(e *page.EventFrameRequestedNavigation) {
	switch t := s.t; e.Disposition {
	case "newTab", "newWindow": // a link that was pressed with Ctrl or Shift
		if e.URL != t.announced || t.windowsDue == 0 {
			t.expectWindow(e.URL, true)
		}
	case "currentTab":
		t.traffic.expect(string(e.FrameID), timeout.NavigationStart)
		for _, moved := range s.b.tabs { // a page may also move its opener, or a tab that it opened
			if moved.mainID() == string(e.FrameID) || moved == t && t.main == nil {
				moved.ownNavigations++
				moved.navigationsAsked++
			}
		}
	}
}

func (s source) navigationStarted(e *page.EventFrameStartedNavigating) {
	if frameID := string(e.FrameID); !strings.HasSuffix(string(e.NavigationType), "ameDocument") {
		s.t.traffic.navigationStarted(frameID, string(e.LoaderID), s.t.loadsMain(s.from, frameID))
	}
}

func (s source) navigated(e *page.EventFrameNavigated) {
	b, t, frameID := s.b, s.t, string(e.Frame.ID)
	t.removeChildren(frameID)
	t.commit(s.from, e.Frame)
	t.traffic.arrived(frameID)
	if t.frames[frameID] == t.main {
		if t.shows() {
			t.traffic.arrived(firstLoad) // its start may have come before anybody listened
		}
		t.traffic.newDocument()
		t.resetScreening()
		t.lastCommit, t.ownNavigations = time.Now(), 0
		if !t.main.failed {
			t.loadFault = ""
		}
		if b.visit == nil && t == b.current && t.guarded && !t.unread && t.shows() && b.life.Err() == nil {
			b.background.Go(func() { b.prepare(t) })
		}
	}
	if v := b.visit; v != nil && t == b.current {
		v.loaded[frameID], v.reacted = time.Now(), true
	}
}

func (s source) navigatedWithin(e *page.EventNavigatedWithinDocument) {
	if f := s.t.frames[string(e.FrameID)]; f != nil {
		f.url = e.URL
	}
	s.t.traffic.arrived(string(e.FrameID))
	if s.b.visit != nil {
		s.b.visit.reacted = true
	}
}

func (s source) stoppedLoading(e *page.EventFrameStoppedLoading) {
	if t, frameID := s.t, string(e.FrameID); !t.isMain(frameID) {
		t.traffic.arrived(frameID)
	} else if t.traffic.navigation != "" {
		t.traffic.navigationEnded()
		// A page from the back-forward cache is announced only after this.
		t.traffic.expect(frameID, timeout.NavigationStart)
	}
}

func (s source) frameDetached(e *page.EventFrameDetached) {
	if e.Reason != "swap" { // a swapped frame goes on in another session
		s.t.removeFrame(string(e.FrameID))
	}
}

func (s source) childAttached(e *target.EventAttachedToTarget) {
	t := s.t
	child := route.Address{Tab: t.id, Child: string(e.SessionID)}
	session, isFrame := t.route.Session(child), e.TargetInfo.Type == "iframe"
	if isFrame {
		t.children[child.Child] = true
		if t.guarded {
			guard(session)
		}
		t.listen(session)
		f := t.frame(string(e.TargetInfo.TargetID))
		f.forgetWorld()
		f.session, f.loader, f.url = child, "", e.TargetInfo.URL
	}
	cdp.Send(session, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	if !isFrame {
		cdp.Send(t.route.Session(s.from), target.DetachFromTarget,
			target.DetachFromTargetParams{SessionID: e.SessionID})
	}
}

func (s source) childDetached(e *target.EventDetachedFromTarget) {
	child := route.Address{Tab: s.t.id, Child: string(e.SessionID)}
	delete(s.t.children, child.Child)
	s.t.route.Abandon(child)
	for _, f := range s.t.frames {
		if f.session == child {
			s.t.removeFrame(f.id)
		}
	}
}

func (s source) crashed(*inspector.EventTargetCrashed) {
	if s.from.Child == "" {
		if s.t.link = crashed; s.t == s.b.current {
			s.b.interrupt(ErrCrashed)
		}
	}
	s.t.route.Abandon(s.from)
	for _, f := range s.t.frames {
		if f.session == s.from {
			f.forgetWorld()
		}
	}
}
