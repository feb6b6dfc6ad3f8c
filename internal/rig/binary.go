package rig

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"schai.ru/schai-host/internal/harness"
)

var built struct {
	once sync.Once
	path string
	err  error
}

// Binary returns the path of schai-host, built once per test run, and with the race detector if the tests have it.
// $SCHAI_HOST names a binary to test instead.
func Binary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("SCHAI_HOST"); path != "" {
		return path
	}
	root := Root(t)
	built.once.Do(func() { built.path, built.err = build(root) })
	if built.err != nil {
		t.Fatal(built.err)
	}
	return built.path
}

func build(root string) (string, error) {
	if err := dependOnSources(root); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "schai-rig-binary-")
	if err != nil {
		return "", err
	}
	afterAll(func() { _ = os.RemoveAll(dir) })
	path := filepath.Join(dir, "schai-host")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", "build", fmt.Sprintf("-race=%t", harness.RaceDetector()), "-buildvcs=false",
		"-ldflags=-w", "-o", path, "./cmd/schai-host")
	cmd.Dir, cmd.Env = root, startEnv
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("the host does not build: %w\n%s", err, out)
	}
	return path, nil
}

// dependOnSources lists the source folders. go test notes what a test opens, and so will not answer from its cache
// once the binary's code has changed.
func dependOnSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root &&
			(entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		return err
	})
}

// Defaults keeps [Env] from letting risky steps go ahead, if it is anywhere in a test's settings.
const Defaults = "# when_unattended is left to its default\n"

// Env returns the variables, to be added to the environment, under which the binary reads the given TOML as its
// settings in place of the developer's own, looks no name up, and finds no Ollama. Risky steps go ahead where
// nobody can be asked, unless the settings have when_unattended or [Defaults].
func Env(t testing.TB, settings ...string) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	writeSettings(t, path, settings...)
	noOllama := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(noOllama.Close)
	// Left alone, a binary with the race detector sleeps for a second before it exits.
	return []string{"SCHAI_HOST_SETTINGS=" + path, "OLLAMA_HOST=" + noOllama.URL, "GORACE=atexit_sleep_ms=0"}
}

func writeSettings(t testing.TB, path string, settings ...string) {
	t.Helper()
	text := "lookup = false\n" + strings.Join(settings, "\n")
	if !strings.Contains(text, "when_unattended") {
		text = harness.GoAhead + "\n" + text
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// Command prepares a run of the binary under [Env]. A later entry appended to its Env overrides an earlier one.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(Binary(t), args...)
	cmd.Env = append(os.Environ(), Env(t)...)
	return cmd
}
