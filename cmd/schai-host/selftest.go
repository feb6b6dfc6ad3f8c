package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/route/chrome"
	"schai.ru/schai-host/internal/selftest"
	"schai.ru/schai-host/manifest"
)

// selfTest is `doctor --self-test`.
type selfTest struct {
	*sessionFlags
	wanted      bool
	cases       []string
	electronApp string
}

func addSelfTestFlags(cmd *cobra.Command) *selfTest {
	s := &selfTest{sessionFlags: addBrowserFlags(cmd)}
	flags := cmd.Flags()
	flags.BoolVar(&s.wanted, "self-test", false, tr(
		"вместо установки проверить работу в вашем браузере, без сети",
		"try the host in your browser, with no network, in place of the checks"))
	flags.BoolVar(&s.route.Headed, "headed", false, tr("показать окно браузера", "show the browser's window"))
	flags.StringArrayVar(&s.cases, "case", nil, tr(
		"только этот `СЦЕНАРИЙ`: core, core/stop или папка с case.json; можно повторять",
		"play only this `CASE`: core, core/stop or a folder with a case.json; may be repeated"))
	flags.StringVar(&s.electronApp, "electron-app", "", "")
	// The npm package's command passes it. MarkHidden fails only for a flag that does not exist.
	_ = flags.MarkHidden("electron-app")
	return s
}

// checkFlags refuses those that would have no effect.
func (s *selfTest) checkFlags() error {
	given := s.command.Flags().Changed
	switch {
	case s.wanted && given("user-data-dir"):
		return usageError("%s", tr(
			"--self-test работает во временном профиле и не сочетается с --user-data-dir",
			"--self-test uses a throwaway profile, so it does not go with --user-data-dir"))
	case !s.wanted && slices.ContainsFunc([]string{"browser", "browser-flag", "headed", "case", "electron-app"}, given):
		return usageError("%s", tr(
			"--browser, --browser-flag, --headed и --case действуют только с --self-test",
			"--browser, --browser-flag, --headed and --case need --self-test"))
	}
	return s.checkRoute()
}

// run reports what it runs on, then each case as it ends, then the sum.
func (s *selfTest) run(report func(...manifest.Finding)) error {
	ctx := s.command.Context()
	cases, err := selftest.Choose(s.cases, language())
	if err != nil {
		return usageError("%w", err)
	}
	stage := selftest.Stage{
		Browser: chrome.Options{
			Path: s.route.Browser, Headed: s.route.Headed, Flags: s.route.Flags, Lang: language(),
		},
		ElectronApp: s.electronApp,
	}
	if stage.Host, err = os.Executable(); err != nil {
		return err
	}
	browser, err := stage.Describe(ctx)
	if err != nil {
		return err
	}
	report(manifest.Finding{
		Level: manifest.OK,
		Text:  fmt.Sprintf("schai-host %s, %s/%s, %s", currentVersion(), runtime.GOOS, runtime.GOARCH, browser),
	})

	failed := 0
	for _, c := range cases {
		outcome := stage.Play(ctx, c)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		finding := manifest.Finding{Level: manifest.OK, Text: c.Group + "/" + c.Name}
		if outcome.Failed() {
			failed++
			finding = manifest.Finding{
				Level: manifest.Fault,
				Text:  strings.Join(slices.Concat([]string{finding.Text}, outcome.Faults, outcome.Log), "\n"),
			}
		}
		report(finding)
	}
	sum := manifest.Finding{
		Level: manifest.OK,
		Text:  tr("пройдено сценариев: %d из %d", "%d of %d cases passed", len(cases)-failed, len(cases)),
	}
	if failed > 0 {
		sum.Level = manifest.Fault
		sum.Fix = tr("отправьте этот отчёт разработчикам", "send this report to the developers")
	}
	report(sum)
	return nil
}
