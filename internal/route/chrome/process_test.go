package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// offline leaves the browser no name to look up.
var offline = []string{"--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"}

func launch(t *testing.T, profile string) *Process {
	t.Helper()
	p, err := Launch(t.Context(), Options{Profile: profile, Flags: offline})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func call(t *testing.T, p *Process, method, params string) string {
	t.Helper()
	reply, err := p.Conn.Session("")(method, []byte(params)).Result(t.Context())
	if err != nil {
		t.Fatalf("%s: %v", method, err)
	}
	return string(reply)
}

func isolateTemp(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	return dir
}

// processesNaming lists the command lines that hold text. Only Linux has any to show.
func processesNaming(text string) (found []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), text) {
			found = append(found, string(line))
		}
	}
	return found
}

func assertNothingLeft(t *testing.T, dir string) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); len(processesNaming(dir)) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still running: %q", processesNaming(dir))
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left in the temporary directory: %v", left)
	}
}

func TestCloseLeavesNothingBehind(t *testing.T) {
	dir := isolateTemp(t)
	p := launch(t, "")
	if reply := call(t, p, "Target.getTargets", "{}"); !strings.Contains(reply, "about:blank") {
		t.Errorf("no blank tab: %s", reply)
	}
	if runtime.GOOS == "linux" && len(processesNaming(dir)) == 0 {
		t.Fatal("the running browser is not seen")
	}
	if err := errors.Join(p.Close(), p.Close()); err != nil {
		t.Error(err)
	}
	assertNothingLeft(t, dir)
}

func TestLongTemporaryPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("папка", 20))
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	call(t, launch(t, ""), "Target.getTargets", "{}")
}

func TestCancelledLaunchLeavesNothingBehind(t *testing.T) {
	dir := isolateTemp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Launch(ctx, Options{Flags: offline}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	assertNothingLeft(t, dir)
}

func TestLastingProfile(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "мой профиль")
	first := launch(t, profile)
	call(t, first, "Storage.setCookies", fmt.Sprintf(
		`{"cookies":[{"name":"login","value":"anna","domain":"shop.example.com","expires":%d}]}`,
		time.Now().Add(time.Hour).Unix()))

	_, err := Launch(t.Context(), Options{Profile: profile, Flags: offline})
	if err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("a second browser on the profile: %v", err)
	}
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	if reply := call(t, launch(t, profile), "Storage.getCookies", "{}"); !strings.Contains(reply, `"anna"`) {
		t.Errorf("the cookie was lost: %s", reply)
	}
}

func TestLaunchSaysWhatIsWrong(t *testing.T) {
	dir := isolateTemp(t)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		filepath.Join(dir, "absent"): "give --browser the path",
		self:                         "did not answer as a Chromium-based browser", // It refuses the flags.
	} {
		if _, err := Launch(t.Context(), Options{Path: path}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	assertNothingLeft(t, dir)
}

func TestLastingProfileKeepsItsProtection(t *testing.T) {
	args := arguments(Options{Profile: "p", Headed: true, Flags: []string{"--disable-features=Mine"}}, "p")
	unwanted := []string{"--password-store=basic", "--use-mock-keychain", "--disable-component-update", "--headless"}
	for _, flag := range unwanted {
		if slices.Contains(args, flag) {
			t.Errorf("%s is passed", flag)
		}
	}
	if !slices.Contains(args, "--disable-features=BackForwardCache,Translate,Mine") {
		t.Errorf("the features are not joined: %q", args)
	}
	if slices.Contains(args, "--no-sandbox") != (os.Geteuid() == 0) {
		t.Errorf("--no-sandbox is for root alone: %q", args)
	}
}

// TestHandlesAreInherited, which only Windows runs, shows that the flags reach the browser.
func TestOnlyWindowsForbidsARelaunch(t *testing.T) {
	for system, want := range map[string][]string{
		"windows": {"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"}, "linux": nil, "darwin": nil,
	} {
		if got := noRelaunch(system); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", system, got)
		}
	}
}

func TestPreferencesAreMerged(t *testing.T) {
	const merged = `{"id":13380000000000001,"net":{"network_prediction_options":2,"other":"да"}}`
	for before, want := range map[string]string{
		"":     `{"net":{"network_prediction_options":2}}`,
		"null": `{"net":{"network_prediction_options":2}}`,
		`{"id":13380000000000001,"net":{"other":"да","network_prediction_options":0}}`: merged,
		"\uFEFF{\"id\":13380000000000001,\r\n\"net\":{\"other\":\"да\"}}":              merged,
		`{"cut`: `{"cut`,
	} {
		path := filepath.Join(t.TempDir(), "Preferences")
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		err := disablePrediction(path)
		after, _ := os.ReadFile(path)
		if string(after) != want || (err == nil) != json.Valid(after) {
			t.Errorf("%q became %q, %v", before, after, err)
		}
	}
}

func TestUsualPlaces(t *testing.T) {
	env := map[string]string{
		"LocalAppData":      `C:\Users\Аня\AppData\Local`,
		"ProgramFiles(x86)": `C:\Program Files (x86)`,
		"HOME":              "/Users/anna",
	}
	for system, wanted := range map[string][]string{
		"windows": {
			`C:\Users\Аня\AppData\Local\Yandex\YandexBrowser\Application\browser.exe`,
			`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
		},
		"darwin": {"/Users/anna/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"},
	} {
		found := places(system, func(name string) string { return env[name] })
		for _, want := range wanted {
			if !slices.Contains(found, want) {
				t.Errorf("%s: %s is not among %q", system, want, found)
			}
		}
	}
	got := filepath.ToSlash(insideBundle("/Applications/Yandex.app/"))
	if got != "/Applications/Yandex.app/Contents/MacOS/Yandex" {
		t.Errorf("got %s", got)
	}
}
