package tab

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"schai.ru/schai-host/internal/cdp"
)

// probePatience is how long a tab may take to say whether it is in front. A sleeping tab never says.
const probePatience = 500 * time.Millisecond

// visible asks each tab whether it is in front, since the browser does not say.
func (d *direct) visible(ctx context.Context) (Info, error) {
	var all struct {
		Targets []targetInfo `json:"targetInfos"`
	}
	if err := d.conn.Send("", "Target.getTargets", nil).Wait(ctx, &all); err != nil {
		return Info{}, err
	}
	tabs := slices.DeleteFunc(all.Targets, func(t targetInfo) bool {
		return t.Type != "page" || t.Subtype != "" || strings.HasPrefix(t.URL, "devtools:")
	})
	if len(tabs) == 0 {
		return Info{}, ErrNoTab
	}
	scores := make([]int, len(tabs))
	if len(tabs) > 1 {
		probing, cancel := context.WithTimeout(ctx, probePatience)
		defer cancel()
		var probes sync.WaitGroup
		for i, t := range tabs {
			if !strings.HasPrefix(t.URL, "chrome-extension:") { // a side panel is visible too, and often has the focus
				probes.Go(func() { scores[i] = d.prominence(probing, t.ID) })
			}
		}
		probes.Wait()
	}
	best := tabs[slices.Index(scores, slices.Max(scores))]
	return Info{best.ID, best.URL, best.Title}, nil
}

// prominence is 0 for a hidden tab, 1 for one that does not answer, 2 for a visible one and 3 for the focused one.
// It is the only thing that the host ever asks of a tab outside the errand.
func (d *direct) prominence(ctx context.Context, tab string) int {
	const silent = 1
	to := address{tab: tab}
	if d.sessionOf(to) == "" {
		if d.attach(context.WithoutCancel(ctx), tab) != nil {
			return 0
		}
		defer d.detach(tab)
	}
	var world struct {
		ID int `json:"executionContextId"`
	}
	if d.send(to, "Page.createIsolatedWorld", cdp.Params{"frameId": tab, "worldName": worldName}).Wait(ctx, &world) != nil {
		return silent
	}
	var reply struct {
		Result struct{ Value int }
	}
	question := cdp.Params{"contextId": world.ID, "expression": "document.hidden ? 0 : document.hasFocus() ? 3 : 2"}
	if d.send(to, "Runtime.evaluate", question).Wait(ctx, &reply) != nil {
		return silent
	}
	return reply.Result.Value
}
