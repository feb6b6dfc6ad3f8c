package rig

import (
	"os"
	"sync"
	"testing"
)

// pool holds the browsers that no test is using, by the route that launched them.
var pool = struct {
	sync.Mutex
	idle map[Route][]*Browser
}{idle: map[Route][]*Browser{}}

// Borrow lends the test a browser of the route, with one blank tab, no cookies and an empty [Web].
// Each parallel test gets its own.
func Borrow(t testing.TB, route Route) *Browser {
	t.Helper()
	relay, extended := route.(Relay)
	route = Attach{} // every other route starts the same plain browser
	if extended {
		route = relay.With("") // and a host reads its settings when it starts, so they need no browser of their own
	}
	var browser *Browser
	pool.Lock()
	if idle := pool.idle[route]; len(idle) > 0 {
		browser, pool.idle[route] = idle[0], idle[1:]
	}
	pool.Unlock()
	if browser == nil {
		browser = route.Launch(lasting{t}, NewWeb(lasting{t}))
	}
	if extended {
		writeSettings(t, browser.settingsFile, browser.Web.WithPort(relay.Settings))
	}
	t.Cleanup(func() {
		if t.Failed() { // whatever went wrong must not fail the next test too
			browser.Close()
			return
		}
		browser.Reset(t) // an idle page may keep a core busy
		pool.Lock()
		defer pool.Unlock()
		pool.idle[route] = append(pool.idle[route], browser)
	})
	return browser
}

// Shared is [Borrow] for a plain browser.
func Shared(t testing.TB) *Browser {
	t.Helper()
	return Borrow(t, Attach{})
}

// lasting is a test whose clean-up waits until all the package's tests have run.
type lasting struct{ testing.TB }

func (lasting) Cleanup(undo func()) { afterAll(undo) }

func (l lasting) TempDir() string {
	dir, err := os.MkdirTemp("", "schai-rig-")
	if err != nil {
		l.Fatal(err)
	}
	afterAll(func() { _ = os.RemoveAll(dir) })
	return dir
}
