package tab

import (
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/cdp"
)

// Some answers must not become the tab's page. All here runs under b.mu.

// responsePaused lets a document's response through, unless it redirects to a program or would shake off the debugger.
func (b *Browser) responsePaused(p *page, from address, e *event) {
	abort := func() {
		p.route.send(from, "Fetch.failRequest", cdp.Params{"requestId": e.RequestID, "errorReason": "Aborted"})
	}
	if verdict, ok := programOf(e.header("Location")); ok && e.Status/100 == 3 {
		abort()
		b.refuseProgram(p, verdict)
		return
	}
	// The PDF viewer is an extension, and the browser lets no other extension's debugger stay beside it, nor come back.
	isPDF := strings.HasPrefix(e.header("Content-Type"), "application/pdf") && !strings.HasPrefix(e.header("Content-Disposition"), "attachment")
	if isPDF && e.Status == http.StatusOK && b.relay != nil && b.visit != nil && b.visit.acted {
		abort()
		p.traffic.navigationEnded()
		b.visit.keptFromPDF = true
		b.note(Note{Kind: PDF})
		b.discardEmpty(p)
		return
	}
	p.route.send(from, "Fetch.continueRequest", cdp.Params{"requestId": e.RequestID})
}

func (e *event) header(name string) string {
	for _, header := range e.Headers {
		if strings.EqualFold(header.Name, name) {
			return header.Value
		}
	}
	return ""
}

func (b *Browser) downloadBegan(p *page, _ address, e *event) {
	// A tab that was opened for the file has no page of its own, and is judged by its opener.
	if b.visit != nil && (p == b.current || p.openedIn == b.visit) && b.mayQuote(p, e.FrameID) {
		b.note(Note{Kind: Download, Text: e.Filename})
	}
	p.traffic.arrived(e.FrameID)
	if p.isMain(e.FrameID) {
		b.discardEmpty(p) // the browser would itself, but for the hold's error page
	}
}

// discardEmpty closes a tab that the action opened for a file.
func (b *Browser) discardEmpty(p *page) {
	if b.visit != nil && p.openedIn == b.visit && !p.blank && !p.shows() {
		b.untold = slices.DeleteFunc(b.untold, func(n Note) bool { return n.Kind == TabOpened })
		b.discard(p)
	}
}
