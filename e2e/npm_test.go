package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// npmCI fetches a folder's pinned packages, unless they were installed after the lock file last changed.
func npmCI(t testing.TB, dir string) {
	t.Helper()
	defer lock(dir)()
	pinned, err := os.Stat(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		t.Fatal(err)
	}
	if installed, err := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json")); err == nil && !installed.ModTime().Before(pinned.ModTime()) {
		return
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = dir
	if out, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci in %s: %v\n%s", dir, err, out)
	}
}

var folders sync.Map

// lock keeps parallel tests from working in one folder at once.
func lock(dir string) (unlock func()) {
	held, _ := folders.LoadOrStore(dir, new(sync.Mutex))
	held.(*sync.Mutex).Lock()
	return held.(*sync.Mutex).Unlock
}
