package tab

import (
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/timeout"
)

// Some answers must not become the tab's page. All here runs under b.mu.

// responsePaused lets a document's response through, unless it redirects to a program or would shake off the debugger.
func (b *Browser) responsePaused(r pausedRequest) {
	t, headers := r.tab, network.Headers{}
	for _, entry := range slices.Backward(r.ResponseHeaders) {
		headers[strings.ToLower(entry.Name)] = entry.Value
	}
	if verdict, ok := programOf(header(headers, "Location")); ok && r.ResponseStatusCode/100 == 3 && r.main {
		r.abort()
		b.refuseProgram(t, verdict)
		return
	}
	// The PDF viewer is an extension, and the browser lets no other extension's debugger stay while it loads.
	isPDF := document.MediaType(header(headers, "Content-Type")) == pdfType && !isSaved(r, headers)
	keptOut := isPDF && r.isErrandsPage() && !t.route.Can().ShowsPDF && r.visit.acted
	if isPDF && !keptOut {
		t.viewerAt = time.Now()
	}
	if !b.mayBringFile(r) || !b.takeFile(r, headers, keptOut) {
		r.resume(false)
	}
}

// keepOut ends a request whose answer was a file, and leaves the page as it was.
func (b *Browser) keepOut(r pausedRequest) {
	if r.abort(); !r.main {
		return
	}
	r.tab.traffic.navigationEnded()
	if b.visit != nil {
		b.visit.keptOut = true
	}
	b.discardEmpty(r.tab)
}

func (s source) downloadBegan(e *browser.EventDownloadWillBegin) {
	b, t, frameID := s.b, s.t, string(e.FrameID)
	// A tab that was opened for the file has no page of its own, and is judged by its opener.
	ours := b.visit != nil && t.openedIn == b.visit ||
		t == b.current && (b.visit != nil || time.Since(b.lastAct) < timeout.AfterAction)
	if ours && b.mayQuote(t, frameID) {
		b.note(Note{Kind: Download, Text: e.SuggestedFilename})
	}
	if isMade(e.URL) && document.MayRead(e.SuggestedFilename, "") && b.followsStep(t) && b.mayQuote(t, frameID) {
		b.arrive(&arrival{File: t.madeIn(frameID, e.SuggestedFilename), done: true, made: e.URL, holder: frameID})
	} else if a := b.file; a != nil && a.URL == e.URL && !a.shown() {
		a.Name, a.viewed = e.SuggestedFilename, false // a browser may be set to save PDFs
	}
	t.traffic.arrived(frameID)
	t.traffic.arrived(download)
	if t.isMain(frameID) {
		if ours && b.visit != nil {
			b.visit.downloaded = true
		}
		b.discardEmpty(t) // the browser would itself, but for the hold's error page
	}
}

// discardEmpty closes a tab that the action opened for a file.
func (b *Browser) discardEmpty(t *tab) {
	if b.visit != nil && t.openedIn == b.visit && !t.blank && !t.shows() {
		b.dropNotes(TabOpened)
		b.discard(t)
	}
}
