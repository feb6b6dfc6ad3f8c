package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/overlay"

	"schai.ru/schai-host/internal/cdp"
	script "schai.ru/schai-host/internal/page"
)

// The element of an action is outlined this soon at the latest, and for this long.
const outlineLag, outlineTime = 80 * time.Millisecond, 900 * time.Millisecond

// Outline shows the person which element is meant, with the browser's own overlay. element is the script's id for it.
func (v *Visit) Outline(frameID string, element int) {
	t, err := v.current()
	if err != nil || !t.route.Can().Watched {
		return
	}
	_ = v.inWorld(frameID, func(_ context.Context, w *world) error {
		ended := v.ctx.Done()
		v.b.background.Go(func() {
			// Drawing it would slow a quick action, so it waits for the end of one.
			select {
			case <-ended:
			case <-time.After(outlineLag):
			}
			w.outline(v.b.life, element)
		})
		return nil
	})
}

func (w *world) outline(ctx context.Context, id int) {
	ctx, cancel := context.WithTimeout(ctx, outlineTime)
	defer cancel()
	element, err := w.result(ctx, w.callWith(script.ElementByID, value(id)))
	if err != nil || element.ObjectID == "" {
		return
	}
	turn := w.tab.outlines.Add(1)
	fill := &cdp.RGBA{R: 255, G: 160, A: 0.25}
	cdp.Send(w.session, dom.Enable, dom.EnableParams{})
	cdp.Send(w.session, overlay.Enable, cdp.Empty{})
	cdp.Send(w.session, overlay.HighlightNode, overlay.HighlightNodeParams{
		ObjectID: element.ObjectID,
		HighlightConfig: &overlay.HighlightConfig{
			ContentColor: fill, PaddingColor: fill, BorderColor: &cdp.RGBA{R: 255, G: 120, A: 1},
		},
	})
	<-ctx.Done()
	if w.tab.outlines.Load() == turn || w.crossSite {
		cdp.Send(w.session, overlay.Disable, cdp.Empty{})
		cdp.Send(w.session, dom.Disable, cdp.Empty{})
	}
}
