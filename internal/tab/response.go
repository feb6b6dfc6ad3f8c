package tab

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/timeout"
)

// Some answers must not become the tab's page. All here runs under b.mu.

// responsePaused lets a document's response through, unless it redirects to a program or would shake off the debugger.
func (b *Browser) responsePaused(r pausedRequest) {
	t, headers := r.tab, network.Headers{}
	for _, entry := range slices.Backward(r.ResponseHeaders) {
		headers[strings.ToLower(entry.Name)] = entry.Value
	}
	if verdict, ok := programOf(header(headers, "Location")); ok && r.ResponseStatusCode/100 == 3 {
		r.abort()
		b.refuseProgram(t, verdict)
		return
	}
	// The PDF viewer is an extension, and the browser lets no other extension's debugger stay beside it, nor come back.
	isPDF := strings.HasPrefix(header(headers, "Content-Type"), "application/pdf") &&
		!strings.HasPrefix(header(headers, "Content-Disposition"), "attachment")
	if isPDF && r.ResponseStatusCode == http.StatusOK && !t.route.Can().ShowsPDF && b.visit != nil && b.visit.acted {
		r.abort()
		t.traffic.navigationEnded()
		b.visit.keptFromPDF = true
		b.note(Note{Kind: PDF})
		b.discardEmpty(t)
		return
	}
	r.resume(false)
}

func (s source) downloadBegan(e *browser.EventDownloadWillBegin) {
	b, t, frameID := s.b, s.t, string(e.FrameID)
	// A tab that was opened for the file has no page of its own, and is judged by its opener.
	ours := b.visit != nil && t.openedIn == b.visit ||
		t == b.current && (b.visit != nil || time.Since(b.lastAct) < timeout.AfterAction)
	if ours && b.mayQuote(t, frameID) {
		b.note(Note{Kind: Download, Text: e.SuggestedFilename})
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
		b.notes = slices.DeleteFunc(b.notes, func(n Note) bool { return n.Kind == TabOpened })
		b.discard(t)
	}
}
