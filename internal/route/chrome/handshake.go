package chrome

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
)

// awaitAnswer waits for the handshake, so that a browser which cannot work fails at the launch.
func (p *Process) awaitAnswer(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	err := p.handshake(bounded)
	if _, refused := errors.AsType[*cdp.Error](err); err == nil || refused {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	p.awaitExit(time.Second)
	return p.startFailure()
}

// handshake returns once the first tab runs scripts. On a busy machine that takes seconds, and a tab
// that is sent elsewhere before then, with commands unanswered, can crash.
func (p *Process) handshake(ctx context.Context) error {
	browser := p.Conn.Session("")
	pages := target.GetTargetsParams{Filter: target.Filter{{Type: "page"}}}
	tabs, err := cdp.Send(browser, target.GetTargets, pages).Wait(ctx)
	if err != nil || len(tabs.TargetInfos) == 0 {
		return err
	}
	first := target.AttachToTargetParams{TargetID: tabs.TargetInfos[0].TargetID, Flatten: new(true)}
	tab, err := cdp.Send(browser, target.AttachToTarget, first).Wait(ctx)
	if err != nil {
		return err
	}
	session := p.Conn.Session(tab.SessionID)
	_, err = cdp.Send(session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}).Wait(ctx)
	_, detachErr := cdp.Send(browser, target.DetachFromTarget, target.DetachFromTargetParams(tab)).Wait(ctx)
	return errors.Join(err, detachErr)
}
