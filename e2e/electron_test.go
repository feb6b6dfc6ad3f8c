package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// electronRoute reaches the tab through panel/electron, in a Node process whose webContents are stand-ins backed by
// the browser's pages.
type electronRoute struct {
	rig.Attach
	// sharedDebugger has the browser attach each tab's debugger before the host comes.
	sharedDebugger bool
}

func (r electronRoute) With(settings string) rig.Route {
	r.Settings = settings
	return r
}

func (r electronRoute) Connect(t testing.TB, browser *rig.Browser) *rig.Client {
	t.Helper()
	args := []string{"test/standin/serve.js"}
	if r.sharedDebugger {
		args = append(args, "--shared-debugger")
	}
	node := electronNode(t, browser, args...)
	node.Env = append(node.Env, rig.Env(t, r.Settings)...)
	return rig.Start(t, node)
}

// TestElectronSelfTest runs the package's command as its user would, with the stand-in for the program.
func TestElectronSelfTest(t *testing.T) {
	if !everything {
		t.Skip("it takes minutes: set RIG_ALL=1")
	}
	t.Parallel()
	node := electronNode(t, &rig.Browser{}, "self-test/command.js", rig.Binary(t),
		"--lang", "en", "--browser", "test/standin/electron.js")
	node.Env = append(node.Env, "CHROMIUM="+rig.Chromium(t))
	out, err := node.CombinedOutput()
	if err != nil || !regexp.MustCompile(`ok +acting/confirm-dialog\n(?s:.*)cases passed`).Match(out) {
		t.Errorf("%v:\n%s", err, out)
	}
}

// electronNode prepares a run of Node in the package's folder.
func electronNode(t testing.TB, browser *rig.Browser, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("node", args...)
	if cmd.Err != nil {
		t.Fatalf("these tests need Node.js 20.11 or newer: %v", cmd.Err)
	}
	cmd.Dir = filepath.Join(rig.Root(t), "panel", "electron")
	npmCI(t, filepath.Join(cmd.Dir, "test"))
	cmd.Env = slices.Concat(os.Environ(), rig.Env(t),
		[]string{"SCHAI_HOST=" + rig.Binary(t), "STANDIN_CDP=" + browser.Address})
	return cmd
}

// TestElectronPackage runs the package's own node:test files, which serve their pages on loopback themselves.
func TestElectronPackage(t *testing.T) {
	t.Parallel()
	files, err := fs.Glob(os.DirFS(filepath.Join(rig.Root(t), "panel", "electron", "test")), "*.test.js")
	if err != nil || len(files) == 0 {
		t.Fatalf("no test files (%v)", err)
	}
	browser := rig.NewBrowser(t, rig.NewWeb(t), rig.BrowserOptions{Flags: []string{"--proxy-bypass-list=127.0.0.1"}})
	for _, file := range files {
		if !everything && file == "relay.test.js" { // the cases cover most of it
			continue
		}
		t.Run(file, func(t *testing.T) {
			node := electronNode(t, browser, "--test", "--test-timeout=300000", "--test-reporter=spec",
				filepath.Join("test", file))
			out, err := node.CombinedOutput()
			t.Logf("%s", out)
			if err != nil {
				t.Error(err)
			}
		})
	}
}
