package manifest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"schai.ru/schai-host/panel"
)

func TestLayouts(t *testing.T) {
	const support, local = "Library/Application Support/", "AppData/Local/"
	for _, test := range []struct {
		os, has, browser string
		// places are user data directories, or on Windows the keys under Software.
		places []string
	}{
		{"linux", ".config/google-chrome/x", "Chrome", []string{".config/google-chrome"}},
		{"linux", "usr/bin/chromium", "Chromium", []string{".config/chromium"}},
		{"linux", ".config/microsoft-edge/x", "Edge", []string{".config/microsoft-edge"}},
		{"linux", "usr/bin/brave-browser", "Brave", []string{".config/BraveSoftware/Brave-Browser"}},
		{"linux", ".config/yandex-browser/x", "Yandex", []string{".config/yandex-browser"}},
		{macOS, "All Applications/Google Chrome.app/x", "Chrome", []string{support + "Google/Chrome"}},
		{macOS, "Applications/Chromium.app/x", "Chromium", []string{support + "Chromium"}},
		{macOS, support + "Microsoft Edge/x", "Edge", []string{support + "Microsoft Edge"}},
		{macOS, support + "BraveSoftware/Brave-Browser/x", "Brave",
			[]string{support + "BraveSoftware/Brave-Browser", support + "Google/Chrome"}},
		{macOS, support + "Yandex/YandexBrowser/x", "Yandex", []string{support + "Yandex/YandexBrowser"}},
		{windows, "Program Files/Google/Chrome/Application/x", "Chrome", []string{`Google\Chrome`}},
		{windows, local + "Chromium/User Data/x", "Chromium", []string{`Chromium`}},
		{windows, local + "Microsoft/Edge/User Data/x", "Edge", []string{`Microsoft\Edge`}},
		{windows, local + "BraveSoftware/Brave-Browser/User Data/x", "Brave", []string{`Google\Chrome`}},
		{windows, local + "Yandex/YandexBrowser/Application/x", "Yandex",
			[]string{`Yandex\YandexBrowser`, `Chromium`, `Google\Chrome`}},
	} {
		t.Run(test.os+"/"+test.browser, func(t *testing.T) {
			c := newComputer(t, test.os)
			c.write(test.has, "")
			before := c.state()
			binary := c.path(map[string]string{
				"linux": ".local/share/schai-host/bin/schai-host",
				macOS:   support + "schai-host/bin/schai-host",
				windows: local + "schai-host/bin/schai-host.exe",
			}[test.os])

			c.mustInstall()
			for _, place := range test.places {
				path := place + "/NativeMessagingHosts/ru.schai.host.json"
				if test.os == windows {
					path = c.keys[`Software\`+place+`\NativeMessagingHosts\ru.schai.host`]
				}
				var m map[string]any
				c.must(parseJSON([]byte(c.read(path)), &m))
				origins, _ := m["allowed_origins"].([]any)
				if m["name"] != "ru.schai.host" || m["type"] != "stdio" || m["path"] != binary ||
					!slices.Equal(origins, []any{"chrome-extension://" + panel.ExtensionID + "/"}) {
					t.Errorf("%s: %v", place, m)
				}
			}
			if got := c.read(binary); got != "first build" {
				t.Errorf("the binary holds %q", got)
			}
			again := c.mustInstall()
			if len(again.Changes) > 0 || again.Upgraded || !slices.Equal(again.Browsers, []string{test.browser}) {
				t.Errorf("a second run: %+v", again)
			}
			c.mustUninstall()
			c.expectState(before)
		})
	}
}

func TestVariablesMoveTheFolders(t *testing.T) {
	c := newComputer(t, "linux")
	c.env["XDG_CONFIG_HOME"], c.env["XDG_DATA_HOME"] = c.path("config"), c.path("data")
	c.write("config/chromium/Local State", "{}")
	c.mustInstall()
	const manifest = "config/chromium/NativeMessagingHosts/ru.schai.host.json"
	if got := c.read(manifest); !strings.Contains(got, c.path("data/schai-host/bin")) {
		t.Errorf("under XDG_DATA_HOME: %s", got)
	}
	c.env["SCHAI_HOST_HOME"] = "~/elsewhere"
	c.mustInstall()
	if got := c.read(manifest); !strings.Contains(got, c.path("elsewhere/bin")) {
		t.Errorf("under SCHAI_HOST_HOME: %s", got)
	}
}

func TestDryRunForetellsAndChangesNothing(t *testing.T) {
	onEverySystem(t, func(t *testing.T, c *computer) {
		for _, run := range []func() Report{c.mustInstall, c.mustUninstall} {
			before := c.state()
			c.options.DryRun = true
			foretold := run().Changes
			c.expectState(before)
			c.options.DryRun = false
			if made := run().Changes; len(made) == 0 || !slices.Equal(made, foretold) {
				t.Errorf("made %v, foretold %v", made, foretold)
			}
		}
	})
}

func TestUpgrade(t *testing.T) {
	onEverySystem(t, func(t *testing.T, c *computer) {
		before := c.state()
		first := c.mustInstall()
		spare := c.write(first.Binary+spareMark+"1-old", "a host that was running")
		before[c.write(c.options.Binary, "later build")] = "later build"
		c.options.Extension = fstest.MapFS{
			"manifest.json": {Data: []byte("{}")},
			"new/panel.js":  {Data: []byte("later")},
		}

		if report := c.mustInstall(); first.Upgraded || !report.Upgraded {
			t.Errorf("upgraded: first %t, then %t", first.Upgraded, report.Upgraded)
		}
		if c.read(first.Binary) != "later build" || c.read(first.Extension+"/new/panel.js") != "later" {
			t.Error("the new files are not in place")
		}
		if exists(first.Extension+"/old/panel.js") || exists(spare) {
			t.Error("an old file is left")
		}
		c.mustUninstall()
		c.expectState(before)
	})
}

func TestTheInstalledCopyCanInstall(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	c.options.Binary = c.mustInstall().Binary
	if report := c.mustInstall(); len(report.Changes) > 0 || c.read(report.Binary) != "first build" {
		t.Errorf("changes: %v", report.Changes)
	}
}

func TestUninstallPutsBackWhatWasDisplaced(t *testing.T) {
	onEverySystem(t, func(t *testing.T, c *computer) {
		c.registerOther()
		before := c.state()
		notes := c.mustInstall().Notes
		if len(notes) != 1 || !strings.Contains(c.read(c.chromeManifest()), panel.ExtensionID) {
			t.Errorf("notes: %q", notes)
		}
		c.mustInstall()
		c.mustUninstall()
		c.expectState(before)
	})
}

func TestUninstallLeavesWhatOthersWroteSince(t *testing.T) {
	others := func(c *computer, home string) {
		c.registerOther()
		c.write(filepath.Join(home, "extension", "notes.txt"), "mine")
	}
	onEverySystem(t, func(t *testing.T, c *computer) {
		home := filepath.Dir(c.mustInstall().Extension)
		others(c, home)
		if notes := c.mustUninstall().Notes; len(notes) != 1 {
			t.Errorf("notes: %q", notes)
		}
		left := c.state()
		c.must(os.RemoveAll(home))
		others(c, home)
		c.expectState(left)
	})
}

func TestNamedDirectories(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	before := c.state()
	c.options.UserDataDirs = []string{"~/Рабочий профиль", c.path("second")}
	c.mustInstall()
	first := c.path("Рабочий профиль/NativeMessagingHosts/" + manifestName)
	second := c.path("second/NativeMessagingHosts/" + manifestName)
	if !exists(first) || !exists(second) || exists(c.chromeManifest()) {
		t.Fatal("exactly the named browsers should be registered")
	}

	c.options.UserDataDirs = []string{c.path("second")}
	if report := c.mustUninstall(); exists(second) || !exists(first) || !exists(report.Binary) {
		t.Errorf("exactly the named browser should be let go: %v", report.Changes)
	}
	c.options.UserDataDirs = nil
	c.mustUninstall()
	c.expectState(before)
	if again := c.mustUninstall(); len(again.Changes) > 0 {
		t.Errorf("a second run: %v", again.Changes)
	}
}

func TestOneBrokenBrowserDoesNotCostTheOthers(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	c.write(".config/chromium/NativeMessagingHosts", "a file in the folder's place")
	before := c.state()
	report, err := c.install(c.options)
	if err == nil || !strings.Contains(err.Error(), ".config/chromium") ||
		!slices.Equal(report.Browsers, []string{"Chrome"}) {
		t.Errorf("registered %q, error %v", report.Browsers, err)
	}
	c.mustUninstall()
	c.expectState(before)
}

func TestRefusalsChangeNothing(t *testing.T) {
	const receipt = ".local/share/schai-host/receipt.json"
	for _, test := range []struct {
		name, want string
		arrange    func(c *computer)
	}{
		{"no browser", "--user-data-dir", func(c *computer) { c.must(os.RemoveAll(c.path(".config"))) }},
		{"no home", "HOME does not name a folder", func(c *computer) { c.env["HOME"] = "" }},
		{"an empty directory name", "names no folder", func(c *computer) { c.options.UserDataDirs = []string{""} }},
		{"a name that is not UTF-8", "not UTF-8", func(c *computer) {
			c.env["SCHAI_HOST_HOME"] = c.path("\xc0\xed\xed\xe0")
		}},
		{"a profile", "the folder above it", func(c *computer) {
			c.options.UserDataDirs = []string{filepath.Dir(c.write(c.chromeDir()+"/Default/Preferences", "{}"))}
		}},
		{"a cut receipt", "is damaged", func(c *computer) { c.write(receipt, `{"files": [`) }},
		{"a receipt with a stranger's file", "is damaged", func(c *computer) {
			c.write(receipt, `{"files": ["../../../Downloads/schai-host"]}`)
		}},
		{"a receipt with a stranger's place", "is damaged", func(c *computer) {
			c.write(receipt, `{"browsers": [{"places": ["Local State"]}]}`)
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := newComputer(t, "linux").withChrome()
			test.arrange(c)
			before := c.state()
			if _, err := c.install(c.options); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %s", err, test.want)
			}
			_, _ = c.uninstall(c.options)
			c.expectState(before)
		})
	}
}

func TestInstallWarnsOfSnapAndSudo(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	c.write("snap/chromium/common/x", "")
	c.env["SUDO_USER"] = "anna"
	notes := strings.Join(c.mustInstall().Notes, "\n")
	if !strings.Contains(notes, "Snap") || !strings.Contains(notes, "without sudo") {
		t.Errorf("notes: %s", notes)
	}
}
