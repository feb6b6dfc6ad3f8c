// Package selftest plays cases in a browser that the tests have never met: a person's own, or Electron.
// Pick cases with [Choose], ask [Stage.Describe] what the browser is, and give each case to [Stage.Play].
//
// Every case gets a new browser on a throwaway profile, whose only way out is a mock web on loopback.
package selftest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/browser"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/harness"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route/chrome"
	"schai.ru/schai-host/internal/script/cases"
	builtin "schai.ru/schai-host/testdata/cases"
)

// Choose returns the built-in cases, or those that are named: as GROUP, as GROUP/NAME, or by a folder with a case.json.
func Choose(names []string, l lang.Lang) (chosen []cases.Case, err error) {
	builtIn := cases.In(builtin.SelfTest)
	if len(names) == 0 {
		return builtIn, nil
	}
	for _, name := range names {
		found := slices.DeleteFunc(slices.Clone(builtIn), func(c cases.Case) bool { return !c.Is(name) })
		if len(found) == 0 {
			dir, _ := filepath.Abs(name)
			if _, err := os.Stat(filepath.Join(dir, "case.json")); err != nil {
				return nil, errors.New(l.F(
					"нет сценария %s: укажите core, guard, consent, имя вроде core/stop или папку с case.json",
					"there is no case %s: give core, guard, consent, a name such as core/stop, "+
						"or a folder with a case.json", name))
			}
			found = []cases.Case{
				{Group: filepath.Base(filepath.Dir(dir)), Name: filepath.Base(dir), Files: os.DirFS(dir)},
			}
		}
		chosen = append(chosen, found...)
	}
	return chosen, nil
}

// Stage is where cases are played.
type Stage struct {
	// Host is the path of schai-host.
	Host string
	// Browser is the one to start. Its Profile is ignored.
	Browser chrome.Options
	// ElectronApp, if it is set, is the adapter's self-test folder, and the browser is then Electron.
	ElectronApp string
}

// Describe starts the browser, and returns what it calls itself.
func (s Stage) Describe(ctx context.Context) (string, error) {
	var version browser.GetVersionResult
	outcome := try(func(t harness.T) {
		person, _ := s.start(ctx, t, harness.NewWeb(t), "")
		var err error
		if version, err = harness.Do(person, "", browser.GetVersion, cdp.Empty{}); err != nil {
			t.Fatal(err)
		}
	})
	if outcome.Failed() {
		return "", errors.New(strings.Join(slices.Concat(outcome.Faults, outcome.Log), "\n"))
	}
	return version.Product + " (" + version.UserAgent + ")", nil
}

// Play plays one case. The end of ctx closes the browser, and so fails it.
func (s Stage) Play(ctx context.Context, c cases.Case) Outcome {
	return try(func(t harness.T) {
		web := harness.NewWeb(t)
		unattended := harness.GoAhead
		if c.DefaultSettings() {
			unattended = ""
		}
		person, connect := s.start(ctx, t, web, unattended)
		c.Play(t, web, person, connect)
	})
}

// start runs a browser with one blank tab until t ends. connect gives it a host.
func (s Stage) start(
	ctx context.Context, t harness.T, web *harness.Web, toml string,
) (_ *harness.Person, connect func() *harness.Client) {
	dir, err := os.MkdirTemp("", "schai-self-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	// The guard is tried as it ships, whatever the person's settings say, and looks no name up.
	settings := filepath.Join(dir, "settings.toml")
	if err := os.WriteFile(settings, []byte("lookup = false\n"+toml), 0o600); err != nil {
		t.Fatal(err)
	}
	env := append(os.Environ(), "SCHAI_HOST_SETTINGS="+settings)

	s.Browser.Profile, s.Browser.Flags = "", slices.Concat(s.Browser.Flags, web.Flags())
	if s.ElectronApp != "" {
		return s.startElectron(ctx, t, env, dir)
	}
	return s.startBrowser(ctx, t, env)
}

// keep has the process last until t or ctx ends.
func keep(ctx context.Context, t harness.T, process *chrome.Process) *harness.Person {
	end := func() { _ = process.Close() } // a profile that cannot be deleted fails no case
	stop := context.AfterFunc(ctx, end)
	t.Cleanup(func() {
		stop()
		end()
	})
	return harness.NewPerson(process.Conn)
}
