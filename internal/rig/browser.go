package rig

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/harness"
)

// Browser is the person's own Chromium: headless, with a new profile, and with [Web] as its only way out.
type Browser struct {
	Web *Web
	// Address is the debugging port, as `serve --cdp` takes it.
	Address string
	// Profile is the user data directory.
	Profile string
	// Person is the rig's own connection to the browser, beside any that the host has.
	Person *harness.Person

	log     harness.Log // its stderr, which a native-messaging host shares
	stop    func()
	options BrowserOptions
	// settingsFile is that of the hosts that it starts, if it has the extension.
	settingsFile string
	// extensions are the folders that it was told to load.
	extensions []string
}

// BrowserOptions are what a route adds to the browser's start.
type BrowserOptions struct {
	// Profile is a prepared user data directory. The default is a temporary one.
	Profile string
	Flags   []string
	// Env is added to the environment, which a native-messaging host inherits.
	Env []string
	// Display is an X display on which the browser gets a real window.
	Display string
}

// Chromium returns the path of the browser under test: $CHROMIUM, or one found on PATH. Without one the test fails.
func Chromium(t testing.TB) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "/Applications/Chromium.app/Contents/MacOS/Chromium"}
	if name := os.Getenv("CHROMIUM"); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("no Chromium (tried %s): run `make test`, which installs it, or set CHROMIUM to its path",
		strings.Join(names, ", "))
	return ""
}

// NewBrowser starts a browser on about:blank that lasts as long as the test.
func NewBrowser(t testing.TB, web *Web, options BrowserOptions) *Browser {
	t.Helper()
	path := Chromium(t)
	b := &Browser{Web: web, Profile: cmp.Or(options.Profile, t.TempDir()), stop: func() {}, options: options}
	t.Cleanup(b.Close)
	args := slices.Concat(browserFlags(b.Profile), web.Flags(), options.Flags, []string{"about:blank"})
	cmd := exec.Command(path, args...)
	cmd.Env = slices.Concat(os.Environ(), options.Env)
	if options.Display != "" {
		cmd.Args = slices.DeleteFunc(cmd.Args, func(arg string) bool { return arg == "--headless" })
		cmd.Args, cmd.Env = append(cmd.Args, "--ozone-platform=x11"), append(cmd.Env, "DISPLAY="+options.Display)
	}
	cmd.Stderr, cmd.WaitDelay = &b.log, time.Second
	err := b.start(cmd)
	if err == nil {
		err = b.Person.Call("", "Browser.getVersion", nil, nil)
	}
	if err != nil {
		t.Fatalf("%s does not start: %v\n%s", path, err, &b.log)
	}
	b.Address = harness.DebuggingAddress(t, b.Profile)
	return b
}

// browserFlags leave alone what the host has to cope with in a person's browser, such as the back-forward cache.
func browserFlags(profile string) []string {
	flags := []string{
		"--headless", "--window-size=1280,900", "--disable-gpu", "--disable-dev-shm-usage",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--password-store=basic", "--use-mock-keychain",
		"--animation-duration-scale=0", // the browser's own, which cost a sixth of a test's time
		// These would start renderers for an address bar that nobody sees.
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
		"--remote-debugging-pipe", "--remote-debugging-port=0", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return flags
}

// start runs the browser on a pipe. Chromium exits when the pipe closes, so it does not outlive even a killed test.
func (b *Browser) start(cmd *exec.Cmd) error {
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirCommands.Close()
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirReplies.Close()
	if err := passPipe(cmd, theirCommands, theirReplies); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(b.Profile, harness.PortFile)) // a profile that is used again names the old port
	if err := cmd.Start(); err != nil {
		return err
	}
	conn := cdp.NewConn(chromedp.NewPipeConn(replies, commands))
	b.Person = harness.NewPerson(conn)
	b.stop = sync.OnceFunc(func() {
		_ = commands.Close()
		kill := time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() })
		defer kill.Stop()
		_ = cmd.Wait()
		_ = conn.Close()
	})
	return nil
}

// Close ends the browser. Closing it again does nothing.
func (b *Browser) Close() { b.stop() }

// Restart ends the browser, and starts another on its profile.
func (b *Browser) Restart(t testing.TB) *Browser {
	t.Helper()
	b.Close()
	options := b.options
	options.Profile = b.Profile
	next := NewBrowser(t, b.Web, options)
	for _, folder := range b.extensions { // one that was loaded over CDP is not loaded at the next start
		next.LoadExtension(t, folder)
	}
	return next
}

// Command prepares a run of the binary with the settings and the installation that the browser's own host has.
func (b *Browser) Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := Command(t, args...)
	cmd.Env = append(cmd.Env, b.options.Env...)
	return cmd
}

// Send gives the browser itself a CDP command, and decodes the answer into result unless that is nil.
func (b *Browser) Send(t testing.TB, method string, params Args, result any) {
	t.Helper()
	if err := b.Person.Call("", method, params, result); err != nil {
		t.Fatal(err)
	}
}
