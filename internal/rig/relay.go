package rig

import (
	"path/filepath"
	"testing"
)

// Relay is the route that people use: `schai-host install` has set up the browser, the browser starts the host, and
// the test's requests go through the open side panel.
type Relay struct {
	// Settings is TOML for the host's settings file, in which {{port}} is the mock's.
	Settings string
	// Beside is the folder of another extension that the person has.
	Beside string
	// Display is as in [BrowserOptions].
	Display string
}

// With implements [Route].
func (r Relay) With(settings string) Route {
	r.Settings = settings
	return r
}

// Launch installs the host and the extension into a new profile, and starts a browser on it.
func (r Relay) Launch(t testing.TB, web *Web) *Browser {
	t.Helper()
	home, profile := t.TempDir(), t.TempDir()
	settings := filepath.Join(t.TempDir(), "settings.toml")
	writeSettings(t, settings, web.WithPort(r.Settings))
	env := append(Env(t), "SCHAI_HOST_SETTINGS="+settings, "SCHAI_HOST_HOME="+home)
	install := Command(t, "install", "--user-data-dir", profile)
	install.Env = append(install.Env, env...)
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("install: %v\n%s", err, out)
	}
	browser := NewBrowser(t, web, BrowserOptions{Profile: profile, Env: env, Display: r.Display, Flags: []string{
		ExtensionDebugging,
		// The page keeps about the size that it has on other routes.
		"--window-size=1660,950",
	}})
	browser.settingsFile = settings
	browser.LoadExtension(t, filepath.Join(home, "extension"))
	if r.Beside != "" {
		browser.LoadExtension(t, r.Beside)
	}
	workerOf(t, browser)
	return browser
}

// ExtensionDebugging is the browser's flag that allows [Browser.LoadExtension], and pressing a toolbar button.
const ExtensionDebugging = "--enable-unsafe-extension-debugging"

// LoadExtension is "Load unpacked". Branded Chrome ignores --load-extension, but not this.
func (b *Browser) LoadExtension(t testing.TB, folder string) {
	t.Helper()
	b.Send(t, "Extensions.loadUnpacked", Args{"path": folder}, nil)
	b.extensions = append(b.extensions, folder)
}

// Connect opens the panel, which starts a new host. Closing the client closes the panel.
func (Relay) Connect(t testing.TB, browser *Browser) *Client {
	t.Helper()
	client := OpenPanel(t, browser).Connect(t)
	client.Call(t, "hello", Args{"consent": false}) // as on every route, until a test says otherwise
	return client
}
