package route

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/timeout"
)

// WorldName names our isolated world in every document.
const WorldName = "schai-host"

// openTabs lists the person's tabs.
func (d *direct) openTabs(ctx context.Context) ([]*target.Info, error) {
	all, err := cdp.Send(d.browser, target.GetTargets, target.GetTargetsParams{}).Wait(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all.TargetInfos, func(t *target.Info) bool {
		isPrompt := d.isOwnWindow(t) || t.URL == windowAddress
		return t.Type != "page" || t.Subtype != "" || strings.HasPrefix(t.URL, "devtools:") || isPrompt
	}), nil
}

func (d *direct) Find(ctx context.Context, tab string) (Info, error) {
	tabs, err := d.openTabs(ctx)
	if err != nil {
		return Info{}, err
	}
	i := slices.IndexFunc(tabs, func(t *target.Info) bool { return string(t.TargetID) == tab })
	if i < 0 {
		return Info{}, ErrNoTab
	}
	return Info{ID: tab, URL: tabs[i].URL, Title: tabs[i].Title}, nil
}

func (d *direct) Show(ctx context.Context, tab string) (Info, error) {
	info, err := d.Find(ctx, tab)
	if err == nil {
		d.Activate(tab)
	}
	return info, err
}

// Visible asks each tab whether it is in front, since the browser does not say.
func (d *direct) Visible(ctx context.Context) (Info, error) {
	tabs, err := d.openTabs(ctx)
	if err != nil {
		return Info{}, err
	}
	if len(tabs) == 0 {
		return Info{}, ErrNoTab
	}
	scores := make([]int, len(tabs))
	if len(tabs) > 1 {
		probing, cancel := context.WithTimeout(ctx, timeout.Probe)
		defer cancel()
		var probes sync.WaitGroup
		for i, t := range tabs {
			if !strings.HasPrefix(t.URL, "chrome-extension:") { // a side panel is visible too, and often has the focus
				probes.Go(func() { scores[i] = d.prominence(probing, string(t.TargetID)) })
			}
		}
		probes.Wait()
	}
	best := tabs[slices.Index(scores, slices.Max(scores))]
	return Info{ID: string(best.TargetID), URL: best.URL, Title: best.Title}, nil
}

// prominence is 0 for a hidden tab, 1 for one that does not answer, 2 for a visible one and 3 for the focused one.
// It is the only thing that the host ever asks of a tab that is neither in the errand nor attached to it.
func (d *direct) prominence(ctx context.Context, tab string) int {
	const silent = 1
	at := Address{Tab: tab}
	if d.sessionID(at) == "" {
		if d.Attach(context.WithoutCancel(ctx), tab) != nil {
			return 0
		}
		defer d.Detach(tab)
	}
	isolated := page.CreateIsolatedWorldParams{FrameID: cdp.FrameID(tab), WorldName: WorldName}
	world, err := cdp.Send(d.Session(at), page.CreateIsolatedWorld, isolated).Wait(ctx)
	if err != nil {
		return silent
	}
	answer, err := cdp.Send(d.Session(at), runtime.Evaluate, runtime.EvaluateParams{
		ContextID: world.ExecutionContextID, Expression: "document.hidden ? 0 : document.hasFocus() ? 3 : 2",
	}).Wait(ctx)
	if err != nil {
		return silent
	}
	score, _ := strconv.Atoi(string(answer.Result.Value))
	return score
}
