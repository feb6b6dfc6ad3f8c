package tab

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/timeout"
)

// A new document is known from an event, which Electron before 42.4.1 may lose. So the page is asked for its frames
// when a load ends with no word of a document, when it refuses a call, and when the script is installed.

// settleDoubt asks the page which document it holds, if there is cause to and it is free to answer.
func (b *Browser) settleDoubt(ctx context.Context, t *tab) {
	b.mu.Lock()
	ask := t.doubted && t.main != nil && t.dialog == nil && t.traffic.navigation == ""
	var known string
	if ask {
		known, t.doubted = t.main.loader, false
	}
	b.mu.Unlock()
	if !ask {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, timeout.Frame)
	defer cancel()
	if reply, err := cdp.Send(t.session(), page.GetFrameTree, cdp.Empty{}).Wait(ctx); err == nil {
		b.catchUp(t, known, reply.FrameTree)
	}
}

// catchUp stands in for the missed event, if the tree shows another document than the known one.
func (b *Browser) catchUp(t *tab, known string, tree *page.FrameTree) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t.main == nil || t.main.loader != known || string(tree.Frame.LoaderID) == known { // a later event is newer than the tree
		return
	}
	source{b, t, t.own()}.navigated(&page.EventFrameNavigated{Frame: tree.Frame})
	t.learn(t.own(), tree)
	b.notify()
}
