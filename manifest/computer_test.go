package manifest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// A computer is a made-up system whose files are all under root.
type computer struct {
	system
	t       *testing.T
	root    string
	env     map[string]string
	keys    memoryRegistry
	options Options
}

func onEverySystem(t *testing.T, test func(*testing.T, *computer)) {
	t.Helper()
	for _, os := range []string{"linux", macOS, windows} {
		t.Run(os, func(t *testing.T) { test(t, newComputer(t, os).withChrome()) })
	}
}

func newComputer(t *testing.T, os string) *computer {
	t.Helper()
	c := &computer{t: t, root: filepath.Join(t.TempDir(), "Анна & Co"), keys: memoryRegistry{"Software": ""}}
	c.env = map[string]string{
		"HOME":         c.root,
		"LOCALAPPDATA": c.path("AppData/Local"),
		"ProgramFiles": c.path("Program Files"),
	}
	c.system = system{
		os:           os,
		getenv:       func(name string) string { return c.env[name] },
		onPath:       func(program string) bool { return exists(c.path("usr/bin/" + program)) },
		quarantined:  func(string) bool { return false },
		readFile:     thisSystem().readFile,
		applications: c.path("All Applications"),
	}
	if os == windows {
		c.registry = c.keys
	}
	c.options = Options{
		Binary:    c.write("Downloads/schai-host", "first build"),
		Extension: fstest.MapFS{"manifest.json": {Data: []byte("{}")}, "old/panel.js": {Data: []byte("first")}},
	}
	return c
}

// withChrome gives the computer a Chrome that has been run.
func (c *computer) withChrome() *computer {
	c.write(c.chromeDir()+"/Local State", "{}")
	return c
}

func (c *computer) chromeDir() string {
	return map[string]string{
		"linux": ".config/google-chrome",
		macOS:   "Library/Application Support/Google/Chrome",
		windows: "AppData/Local/Google/Chrome/User Data",
	}[c.os]
}

const chromeKey = `Software\Google\Chrome\NativeMessagingHosts\ru.schai.host`

// chromeManifest is the file that Chrome would read.
func (c *computer) chromeManifest() string {
	if c.os == windows {
		return c.keys[chromeKey]
	}
	return c.path(c.chromeDir() + "/NativeMessagingHosts/ru.schai.host.json")
}

// registerOther puts another program's registration in Chrome's place.
func (c *computer) registerOther() {
	if c.os == windows {
		c.must(c.keys.set(chromeKey, `C:\Other\host.json`))
	} else {
		c.write(c.chromeManifest(), `{"path": "/opt/other"}`)
	}
}

func (c *computer) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.root, filepath.FromSlash(name))
}

func (c *computer) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *computer) write(name, content string) string {
	c.t.Helper()
	c.must(os.MkdirAll(filepath.Dir(c.path(name)), 0o755))
	c.must(os.WriteFile(c.path(name), []byte(content), 0o644))
	return c.path(name)
}

func (c *computer) read(name string) string {
	c.t.Helper()
	content, err := os.ReadFile(c.path(name))
	c.must(err)
	return string(content)
}

func (c *computer) mustInstall() Report {
	c.t.Helper()
	report, err := c.install(c.options)
	c.must(err)
	return report
}

func (c *computer) mustUninstall() Report {
	c.t.Helper()
	report, err := c.uninstall(c.options)
	c.must(err)
	return report
}

// state is every folder, file and key, with its content.
func (c *computer) state() map[string]string {
	c.t.Helper()
	state := map[string]string(maps.Clone(c.keys))
	c.must(filepath.WalkDir(c.root, func(path string, entry fs.DirEntry, err error) error {
		if state[path] = "folder"; err == nil && !entry.IsDir() {
			state[path] = c.read(path)
		}
		return err
	}))
	return state
}

func (c *computer) expectState(want map[string]string) {
	c.t.Helper()
	got := c.state()
	for _, name := range union(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))...) {
		now, is := got[name]
		before, was := want[name]
		if is != was || now != before {
			c.t.Errorf("%s: %.40q (exists: %t), want %.40q (exists: %t)", name, now, is, before, was)
		}
	}
}

type memoryRegistry map[string]string

func (r memoryRegistry) get(key string) (string, error) {
	if value, ok := r[key]; ok {
		return value, nil
	}
	return "", fs.ErrNotExist
}

func (r memoryRegistry) set(key, value string) error {
	for i := range key {
		if _, ok := r[key[:i]]; key[i] == '\\' && !ok {
			r[key[:i]] = ""
		}
	}
	r[key] = value
	return nil
}

func (r memoryRegistry) remove(key string) error {
	if r.hasSubkeys(key) {
		return fs.ErrPermission
	}
	delete(r, key)
	return nil
}

func (r memoryRegistry) empty(key string) bool {
	value, ok := r[key]
	return ok && value == "" && !r.hasSubkeys(key)
}

func (r memoryRegistry) hasSubkeys(key string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(r)), func(other string) bool {
		return strings.HasPrefix(other, key+`\`)
	})
}
