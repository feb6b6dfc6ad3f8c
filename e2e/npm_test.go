package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// npmCI fetches a folder's pinned packages, unless they were installed after the lock file last changed.
// The flags may leave some out.
func npmCI(t testing.TB, dir string, flags ...string) {
	t.Helper()
	defer lock(dir)()
	pinned, err := os.Stat(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		t.Fatal(err)
	}
	stamp := filepath.Join(dir, "node_modules", ".installed"+strings.Join(flags, ""))
	for _, enough := range []string{stamp, filepath.Join(dir, "node_modules", ".installed")} {
		if installed, err := os.Stat(enough); err == nil && !installed.ModTime().Before(pinned.ModTime()) {
			return
		}
	}
	npm := exec.Command("npm", append([]string{"ci", "--ignore-scripts", "--no-audit", "--no-fund"}, flags...)...)
	npm.Dir = dir
	if out, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci in %s: %v\n%s", dir, err, out)
	}
	if err := os.WriteFile(stamp, nil, 0o600); err != nil {
		t.Fatal(err)
	}
}

var folders sync.Map

// lock keeps parallel tests from working in one folder at once.
func lock(dir string) (unlock func()) {
	held, _ := folders.LoadOrStore(dir, new(sync.Mutex))
	held.(*sync.Mutex).Lock()
	return held.(*sync.Mutex).Unlock
}
