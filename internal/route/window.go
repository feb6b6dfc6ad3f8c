package route

import (
	"context"
	_ "embed"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/target"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/timeout"
)

// On attach and launch a [Prompt] gets a window in a browser context of its own. No page has a handle to it, no
// extension runs there, and the browser closes it if the host dies.

// windowAddress is closed to every agent, as all data: addresses are, so that not even another host enters it.
const windowAddress = "data:text/html,Schai"

var (
	//go:embed window.html
	windowMarkup string
	//go:embed window.js
	windowScript string
)

var headlessFlag = regexp.MustCompile(`\s--?(headless|ozone-platform=headless)([\s=]|$)`)

// Ask shows the prompt in a window.
func (d *direct) Ask(ctx context.Context, prompt Prompt) (bool, error) {
	opening, cancel := context.WithTimeout(ctx, timeout.Panel)
	defer cancel()
	if !d.hasScreen(opening) {
		return false, nobody(ctx)
	}
	defer d.closeWindow()
	window, err := d.openWindow(opening)
	if err != nil {
		return false, nobody(ctx)
	}
	answer, err := showPrompt(opening, window, prompt)
	if err != nil {
		return false, nobody(ctx)
	}
	reply, err := answer.Wait(ctx)
	if err != nil { // a window that the person closes has been declined
		return false, context.Cause(ctx)
	}
	if reply.ExceptionDetails != nil {
		return false, ErrNobody
	}
	return string(reply.Result.Value) == "true", nil
}

// hasScreen goes by the command line too, since a headless browser may have been given any user agent.
func (d *direct) hasScreen(ctx context.Context) bool {
	version, err := cdp.Send(d.browser, browser.GetVersion, cdp.Empty{}).Wait(ctx)
	if err != nil || strings.Contains(version.Product+version.UserAgent, "Headless") {
		return false
	}
	answer, err := cdp.Send(d.browser, systeminfo.GetInfo, cdp.Empty{}).Result(ctx)
	var system struct{ CommandLine string }
	return err == nil && json.Unmarshal(answer, &system) == nil && !headlessFlag.MatchString(system.CommandLine)
}

func (d *direct) openWindow(ctx context.Context) (cdp.Session, error) {
	own, err := cdp.Send(d.browser, target.CreateBrowserContext, target.CreateBrowserContextParams{
		DisposeOnDetach: new(true),
	}).Wait(ctx)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	d.windowContext = own.BrowserContextID
	d.mu.Unlock()
	created, err := cdp.Send(d.browser, target.CreateTarget, target.CreateTargetParams{
		URL: "about:blank", BrowserContextID: own.BrowserContextID, NewWindow: new(true),
		Left: new(int64(200)), Top: new(int64(120)), Width: 560, Height: 500,
	}).Wait(ctx)
	if err != nil {
		return nil, err
	}
	id := string(created.TargetID)
	if err := d.Attach(ctx, id); err != nil {
		return nil, err
	}
	window := d.Session(Address{Tab: id})
	if _, err := cdp.Send(window, page.Navigate, page.NavigateParams{URL: windowAddress}).Wait(ctx); err != nil {
		return nil, err
	}
	_, err = cdp.Send(window, page.SetDocumentContent, page.SetDocumentContentParams{
		FrameID: cdp.FrameID(id), HTML: windowMarkup,
	}).Wait(ctx)
	return window, err
}

// pendingAnswer is a call that ends with the person's answer.
type pendingAnswer = cdp.Reply[runtime.CallFunctionOnResult]

func showPrompt(ctx context.Context, window cdp.Session, prompt Prompt) (pendingAnswer, error) {
	texts, _ := json.Marshal(prompt) // strings always encode
	global, err := cdp.Send(window, runtime.Evaluate, runtime.EvaluateParams{Expression: "window"}).Wait(ctx)
	if err != nil {
		return pendingAnswer{}, err
	}
	return cdp.Send(window, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: global.Result.ObjectID, FunctionDeclaration: windowScript,
		Arguments: []*runtime.CallArgument{{Value: texts}}, AwaitPromise: new(true),
	}), nil
}

// closeWindow waits, so that the browser is as it was when the step goes on.
func (d *direct) closeWindow() {
	d.mu.Lock()
	own := d.windowContext
	d.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), timeout.Leave)
	defer cancel()
	params := target.DisposeBrowserContextParams{BrowserContextID: own}
	_, _ = cdp.Send(d.browser, target.DisposeBrowserContext, params).Result(ctx) // there may be none
}

// isOwnWindow does not go by the address, which a page could name as it opens a tab, to keep that from the guard.
func (d *direct) isOwnWindow(info *target.Info) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.windowContext != "" && info.BrowserContextID == d.windowContext
}
