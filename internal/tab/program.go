package tab

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"schai.ru/schai-host/policy"
)

// An address such as tg:… is handed to another program, with no request that could be paused.
// internal/page/js/base/watch.js blocks a script that goes to one; this file blocks a redirect, and closes a new tab.

// programOf returns the refusal of an address whose scheme is not the web's own.
func programOf(address string) (policy.Verdict, bool) {
	scheme, _, found := strings.Cut(strings.ReplaceAll(strings.TrimSpace(address), "\t", ""), ":")
	parsed, err := url.Parse(scheme + ":")
	if !found || err != nil ||
		slices.Contains([]string{"", "http", "https", "about", "blob", "javascript"}, parsed.Scheme) {
		return policy.Verdict{}, false
	}
	return policy.Verdict{Rule: policy.System, URL: address, Site: parsed.Scheme + ":"}, true
}

func (b *Browser) refuseProgram(t *tab, verdict policy.Verdict) {
	t.traffic.navigationEnded()
	if b.visit != nil {
		b.visit.judged(verdict, verdict)
	}
	b.refuse(t, verdict, http.MethodGet)
}
