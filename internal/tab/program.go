package tab

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/policy"
)

// An address such as tg:… is handed to another program, with no request that could be paused. js/watch.js stops a
// script that goes to one; this file stops a redirect, and closes a new tab.

// programOf returns the refusal of an address whose scheme is not the web's own.
func programOf(address string) (policy.Verdict, bool) {
	scheme, _, found := strings.Cut(strings.ReplaceAll(strings.TrimSpace(address), "\t", ""), ":")
	parsed, err := url.Parse(scheme + ":")
	if !found || err != nil || slices.Contains([]string{"", "http", "https", "about", "blob", "javascript"}, parsed.Scheme) {
		return policy.Verdict{}, false
	}
	return policy.Verdict{Rule: policy.System, URL: address, Site: parsed.Scheme + ":"}, true
}

// responsePaused lets a document's response through, unless it redirects to a program. The caller holds b.mu.
func (b *Browser) responsePaused(p *page, from address, e *event) {
	for _, header := range e.Headers {
		if e.Status/100 != 3 || !strings.EqualFold(header.Name, "Location") {
			continue
		}
		if verdict, ok := programOf(header.Value); ok {
			p.route.send(from, "Fetch.failRequest", cdp.Params{"requestId": e.RequestID, "errorReason": "Aborted"})
			b.refuseProgram(p, verdict)
			return
		}
	}
	p.route.send(from, "Fetch.continueRequest", cdp.Params{"requestId": e.RequestID})
}

func (b *Browser) refuseProgram(p *page, verdict policy.Verdict) {
	p.traffic.navigationEnded()
	if b.visit != nil {
		b.visit.judged(verdict, verdict)
	}
	b.refuse(p, verdict, http.MethodGet)
}
