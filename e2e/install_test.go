package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/panel"
)

// TestInstallDoctorUninstall takes the real binary and a real browser through an installation's whole life.
func TestInstallDoctorUninstall(t *testing.T) {
	t.Parallel()
	home := filepath.Join(t.TempDir(), "Анна Петрова")
	own, profile := filepath.Join(home, "schai"), filepath.Join(home, "Данные браузера")
	expect := func(status int, text string, args ...string) {
		t.Helper()
		cmd := rig.Command(t, append(args, "--lang", "en", "--user-data-dir", profile)...)
		cmd.Env = append(cmd.Env, "HOME="+home, "SCHAI_HOST_HOME="+own)
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(out), text) {
			t.Fatalf("%v: want status %d and %q, got %v:\n%s", args, status, text, err, out)
		}
	}

	expect(0, "write", "install", "--dry-run")
	expect(1, "fix: schai-host install --user-data-dir", "doctor")
	expect(0, filepath.Join(own, "extension")+"\n", "install")
	expect(0, "Already installed", "install")
	expect(0, "answers hello", "doctor")
	expect(0, `{"level":"warning","text":"no browser seems to have the extension yet"`, "doctor", "--json")

	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{
		Profile: profile,
		Flags:   []string{rig.ExtensionDebugging},
		Env:     rig.Env(t),
	})
	browser.LoadExtension(t, filepath.Join(own, "extension"))
	tab := browser.NewTab(t, "about:blank")
	rig.Eventually(t, "the extension to load", func() bool {
		tab.Open(t, "chrome-extension://"+panel.ExtensionID+"/manifest.json")
		return tab.Eval(t, "Boolean(globalThis.chrome?.runtime?.id)") == true
	})
	protocol := tab.Eval(t, `chrome.runtime.sendNativeMessage("`+panel.HostName+`", {id: 1, method: "hello"})`+
		`.then(r => r.result.protocol)`)
	if protocol != 1.0 {
		t.Errorf("the browser got protocol %v from the installed host", protocol)
	}
	browser.Close()
	expect(0, "the extension has been added", "doctor")

	expect(0, "One step is left", "uninstall")
	for _, path := range []string{own, filepath.Join(profile, "NativeMessagingHosts")} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is left", path)
		}
	}
	expect(0, "nothing to remove", "uninstall")
}

// TestSelfTest plays all that `doctor --self-test` carries, as a person would run it.
func TestSelfTest(t *testing.T) {
	if !everything {
		t.Skip("it takes minutes: set RIG_ALL=1")
	}
	t.Parallel()
	if out, err := rig.Command(t, "doctor", "--self-test", "--browser", rig.Chromium(t)).CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}
