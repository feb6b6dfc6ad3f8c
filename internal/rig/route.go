package rig

import "testing"

// A Route is one way for the host to reach the person's tab.
type Route interface {
	// Launch starts a browser that serves many hosts, one after another.
	Launch(t testing.TB, web *Web) *Browser
	// Connect starts a new host, speaking Russian, for the tab that the browser shows.
	Connect(t testing.TB, browser *Browser) *Client
	// With is the same route with this TOML for the host's settings file.
	With(settings string) Route
}

// Attach is the route through the browser's debugging port.
type Attach struct {
	// Settings is TOML for the host's settings file, in which {{port}} is the mock's.
	Settings string
}

// With implements [Route].
func (Attach) With(settings string) Route { return Attach{settings} }

// Launch starts a plain browser.
func (Attach) Launch(t testing.TB, web *Web) *Browser {
	t.Helper()
	return NewBrowser(t, web, BrowserOptions{})
}

// Connect runs `serve --cdp`.
func (a Attach) Connect(t testing.TB, browser *Browser) *Client {
	t.Helper()
	cmd := Command(t, "serve", "--cdp", browser.Address, "--lang", "ru")
	cmd.Env = append(cmd.Env, Env(t, browser.Web.WithPort(a.Settings))...)
	return Start(t, cmd)
}
