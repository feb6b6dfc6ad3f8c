package tab

import (
	"testing"

	"github.com/chromedp/cdproto/page"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/route"
)

// A new tab may get its document before it hears Page.enable, and then its frames are heard of before its main frame
// is.
func TestOnlyTheMainFramesLoadHoldsTheTab(t *testing.T) {
	for name, c := range map[string]struct {
		from    route.Address
		frame   cdp.FrameID
		pending bool
	}{
		"the main frame":     {route.Address{Tab: "1"}, "main", true},
		"a frame in it":      {route.Address{Tab: "1"}, "inner", false},
		"a cross-site frame": {route.Address{Tab: "1", Child: "child"}, "inner", false},
	} {
		t.Run(name, func(t *testing.T) {
			p := makeTab(nil, "1", nil)
			source{t: p, from: c.from}.navigationStarted(
				&page.EventFrameStartedNavigating{FrameID: c.frame, LoaderID: "next"})
			p.learn(p.own(), &page.FrameTree{Frame: &cdp.Frame{ID: "main", LoaderID: "first"}})
			if pending := p.traffic.navigation != ""; pending != c.pending {
				t.Errorf("the tab has a navigation pending: %t, want %t", pending, c.pending)
			}
		})
	}
}
