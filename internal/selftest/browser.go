package selftest

import (
	"context"
	"os/exec"

	"github.com/chromedp/cdproto/browser"

	"schai.ru/schai-host/internal/harness"
	"schai.ru/schai-host/internal/route/chrome"
)

// startBrowser leaves the pipe to the person, so the host comes in by a debugging port.
func (s Stage) startBrowser(ctx context.Context, t harness.T, env []string) (*harness.Person, func() *harness.Client) {
	s.Browser.Flags = append(s.Browser.Flags, "--remote-debugging-port=0")
	process, err := chrome.Launch(ctx, s.Browser)
	if err != nil {
		t.Fatal(err)
	}
	person := keep(ctx, t, process)
	// Otherwise a case's file would land among the person's downloads.
	deny := browser.SetDownloadBehaviorParams{Behavior: "deny"}
	if _, err := harness.Do(person, "", browser.SetDownloadBehavior, deny); err != nil {
		t.Fatal(err)
	}
	address := harness.DebuggingAddress(t, process.Profile())
	return person, func() *harness.Client {
		host := exec.CommandContext(ctx, s.Host, "serve", "--cdp", address, "--lang", "ru")
		host.Env = env
		return harness.Start(t, host)
	}
}
