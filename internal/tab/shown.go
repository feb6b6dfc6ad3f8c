package tab

import (
	"net/http"
	"net/netip"
	"strings"

	"schai.ru/schai-host/policy"
)

// What has loaded is judged again, since not every document comes by a request that could be paused.

// maxLocalAnswers bounds the documents that are remembered to have come from a local address.
const maxLocalAnswers = 1000

// documentVerdict judges a document by its address alone.
func (b *Browser) documentVerdict(url string, main bool) policy.Verdict {
	if !main {
		// A frame that its parent wrote is judged by the origin that it got; see world.go.
		url = strings.TrimPrefix(url, "blob:")
		if strings.HasPrefix(url, "about:") || strings.HasPrefix(url, "data:") || strings.HasPrefix(url, "null/") {
			url = ""
		}
	}
	return b.checkShown(url)
}

// answered notes the far end of a document's connection. A local one is kept beyond the frame, which is forgotten when
// the debugger lets go or the page enters the back-forward cache. The caller holds b.mu.
func (b *Browser) answered(f *frame, loader, url string, by netip.AddrPort) {
	byText := b.verdicts.check(url)
	if int(by.Port()) != byText.Port {
		b.names.sawProxy()
		return // a proxy answered, and its own address says nothing
	}
	f.answeredFor = loader
	if b.Policy().CheckResolved(byText, by.Addr()).Rule == byText.Rule {
		return
	}
	for old := range b.localAnswers {
		if len(b.localAnswers) < maxLocalAnswers {
			break
		}
		delete(b.localAnswers, old)
	}
	b.localAnswers[loader] = true
}

// knownVerdict judges a frame's document by all that is known without a look-up. The caller holds b.mu.
func (b *Browser) knownVerdict(f *frame, main bool) policy.Verdict {
	verdict := b.documentVerdict(f.url, main)
	switch {
	case !verdict.Allowed():
	case b.localAnswers[f.loader]:
		verdict.Rule = policy.LAN
	case f.answeredFor != f.loader:
		verdict = b.Policy().CheckResolved(verdict, b.names.last(verdict.Host)...)
	}
	return verdict
}

// frameVerdict judges a document by the address that really answered, or else by where its name leads.
func (v *Visit) frameVerdict(f frame, main bool) policy.Verdict {
	byText := v.b.documentVerdict(f.url, main)
	verdict := byText
	if f.answeredFor != f.loader {
		verdict = v.b.resolve(v.ctx, byText)
	}
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if verdict.Allowed() && v.b.localAnswers[f.loader] {
		verdict.Rule = policy.LAN
	}
	if main {
		v.judged(byText, verdict)
	}
	return verdict
}

// deny words the refusal of a document that has loaded. A tab that the action opened for it is closed.
func (v *Visit) deny(t *tab, verdict policy.Verdict, main bool) error {
	v.b.mu.Lock()
	defer v.b.mu.Unlock()
	if main && t.openedIn == v && t.phase != closed {
		v.b.refuse(t, verdict, http.MethodGet)
		return &DeniedError{Verdict: verdict}
	}
	return &DeniedError{verdict, true}
}

// closedPart returns the verdict on some closed document of a tab, if it has one. The caller holds b.mu.
func (b *Browser) closedPart(t *tab) (policy.Verdict, bool) {
	for _, f := range t.frames {
		if verdict := b.knownVerdict(f, f == t.main); !verdict.Allowed() && !f.failed {
			return verdict, true
		}
	}
	return policy.Verdict{}, false
}

// showsClosed reports whether a tab is known to be in a closed place. The caller holds b.mu.
func (b *Browser) showsClosed(t *tab) bool {
	return t.main != nil && !b.knownVerdict(t.main, true).Allowed()
}

// mayQuote reports whether what a frame says, in a dialog or in a file's name, comes from no closed place and from
// nothing within one. The caller holds b.mu.
func (b *Browser) mayQuote(t *tab, frameID string) bool {
	for f := t.frames[frameID]; f != nil; f = t.frames[f.parent] {
		if !b.knownVerdict(f, f == t.main).Allowed() {
			return false
		}
		if f == t.main && t.shows() {
			return true
		}
	}
	// Its place is not known, or it is in a blank tab, which belongs to whichever frame opened it.
	for ; t != nil; t = t.opener {
		if _, closed := b.closedPart(t); closed {
			return false
		}
		if t.shows() {
			return true
		}
	}
	return false
}
