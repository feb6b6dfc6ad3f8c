// Package rig tests the host against a real Chromium that can reach only a mock web on loopback.
//
// A package that uses it hands its TestMain to [Main]. A test then borrows a [Shared] browser, puts a page on its
// [Web], and talks to the real binary through a [Client]:
//
//	browser := rig.Shared(t)
//	host := rig.Attach{}.Connect(t, browser)
//	page := host.Tool(t, "page_open", rig.Args{"url": browser.Web.Page(`<button onclick="sold = true">Buy</button>`)})
//	host.Tool(t, "page_click", rig.Args{"ref": page.Ref(t, "Buy")})
//	browser.Await(t, "window.sold")
//
// Wait for a condition, with Await or [Eventually], and never for a time. Before saying that a request never came, call
// Drain. Speed belongs in a benchmark.
//
// The mock and the client are those of package harness, which the self-test uses too. Package hosttest makes a session
// inside the test's process instead.
package rig

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// Tests change these two, so they are noted before the first one runs.
var (
	startEnv    = os.Environ()
	startDir, _ = os.Getwd()
)

// leftovers holds the clean-up of what outlives a single test.
var leftovers struct {
	sync.Mutex
	undo []func()
}

// Main runs a package's tests, then removes the browsers and the built binary. It is all that TestMain needs.
func Main(m *testing.M) {
	m.Run()
	leftovers.Lock()
	defer leftovers.Unlock()
	for _, undo := range slices.Backward(leftovers.undo) {
		undo()
	}
}

func afterAll(undo func()) {
	leftovers.Lock()
	defer leftovers.Unlock()
	leftovers.undo = append(leftovers.undo, undo)
}

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above %s", startDir)
	return ""
}
