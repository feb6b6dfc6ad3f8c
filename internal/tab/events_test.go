package tab

import "testing"

// A new tab may get its document before it hears Page.enable, and then its frames are heard of before its main frame is.
func TestOnlyTheMainFramesLoadHoldsTheTab(t *testing.T) {
	for name, c := range map[string]struct {
		from    address
		frame   string
		pending bool
	}{
		"the main frame":     {address{tab: "1"}, "main", true},
		"a frame in it":      {address{tab: "1"}, "inner", false},
		"a cross-site frame": {address{"1", "child"}, "inner", false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPage(nil, "1", nil)
			new(Browser).navigationStarted(p, c.from, &event{FrameID: c.frame, LoaderID: "next"})
			p.learn(p.own(), frameTree{Frame: frameInfo{ID: "main", Loader: "first"}})
			if pending := p.traffic.navigation != ""; pending != c.pending {
				t.Errorf("the tab has a navigation pending: %t, want %t", pending, c.pending)
			}
		})
	}
}
