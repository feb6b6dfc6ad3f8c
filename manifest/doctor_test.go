//go:build unix

package manifest

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"schai.ru/schai-host/panel"
)

// hostSaying is a shell script that, started as a browser would start it, sends these frames and waits for stdin to
// close.
func hostSaying(frames ...string) string {
	script := "#!/bin/sh\n[ \"$1\" = " + origin + " ] || exit 9\n"
	for _, frame := range frames {
		script += "printf '"
		for _, b := range binary.NativeEndian.AppendUint32(nil, uint32(len(frame))) {
			script += fmt.Sprintf(`\%03o`, b)
		}
		script += "%s' '" + frame + "'\n"
	}
	return script + "cat >/dev/null\n"
}

// installWell leaves nothing for the doctor to find.
func (c *computer) installWell() Report {
	c.write(c.options.Binary, hostSaying(`{"method":"toast"}`, `{"id":1,"result":{"protocol":1,"version":"1.2.3"}}`))
	c.write(c.chromeDir()+"/Profile 2/Secure Preferences",
		`{"extensions":{"settings":{"`+panel.ExtensionID+`":{"path":"/x"}}}}`)
	return c.mustInstall()
}

func (c *computer) editManifest(old, changed string) {
	c.write(c.chromeManifest(), strings.Replace(c.read(c.chromeManifest()), old, changed, 1))
}

func (c *computer) complaints() []Finding {
	return slices.DeleteFunc(c.diagnose(c.t.Context(), c.options), func(f Finding) bool { return f.Level == OK })
}

func TestDoctorPassesASoundInstallation(t *testing.T) {
	onEverySystem(t, func(t *testing.T, c *computer) {
		c.installWell()
		c.editManifest("{", "\uFEFF{")
		before := c.state()
		findings := fmt.Sprint(c.diagnose(t.Context(), c.options))
		if len(c.complaints()) > 0 || !strings.Contains(findings, "answers hello, version 1.2.3") {
			t.Errorf("findings: %s", findings)
		}
		c.expectState(before)
	})
}

func TestDoctorNamesEachFaultAndInstallMendsIt(t *testing.T) {
	for _, test := range []struct {
		level     Level
		text, fix string
		spoil     func(c *computer, r Report)
	}{
		{Fault, "there is no manifest", reinstall, func(c *computer, _ Report) {
			c.must(os.Remove(c.chromeManifest()))
		}},
		{Fault, "cannot be read", reinstall, func(c *computer, _ Report) { c.editManifest("}", "") }},
		{Fault, "wrong name", reinstall, func(c *computer, _ Report) {
			c.editManifest("ru.schai.host", "ru.schai-host")
		}},
		{Fault, "wrong type", reinstall, func(c *computer, _ Report) { c.editManifest("stdio", "pipe") }},
		{Fault, "wrong path", reinstall, func(c *computer, r Report) { c.editManifest(r.Binary, "") }},
		{Fault, "wrong allowed_origins", reinstall, func(c *computer, _ Report) {
			c.editManifest(panel.ExtensionID, "*")
		}},
		{Fault, "is missing", reinstall, func(c *computer, r Report) { c.must(os.Remove(r.Binary)) }},
		{Fault, "not executable", "chmod +x", func(c *computer, r Report) { c.must(os.Chmod(r.Binary, 0o644)) }},
		{Fault, "exec format error", reinstall, func(c *computer, r Report) {
			c.write(r.Binary, "built for another processor")
		}},
		{Fault, "(exit status 3): no luck", reinstall, func(c *computer, r Report) {
			c.write(r.Binary, "#!/bin/sh\necho no luck >&2; exit 3")
		}},
		{Fault, "other than a frame", reinstall, func(c *computer, r Report) {
			c.write(r.Binary, "#!/bin/sh\necho Welcome")
		}},
		{Fault, "bad settings", reinstall, func(c *computer, r Report) {
			c.write(r.Binary, hostSaying(`{"id":1,"error":{"message":"bad settings"}}`))
		}},
		{Fault, "unknown protocol, 2", reinstall, func(c *computer, r Report) {
			c.write(r.Binary, hostSaying(`{"id":1,"result":{"protocol":2}}`))
		}},
		{Fault, "not unpacked", reinstall, func(c *computer, r Report) { c.must(os.RemoveAll(r.Extension)) }},
		{Warning, "another version", reinstall, func(c *computer, r Report) {
			c.write(r.Extension+"/manifest.json", "[]")
		}},
		{Warning, "different build", reinstall, func(c *computer, _ Report) {
			c.write(c.options.Binary, c.read(c.options.Binary)+"# later")
		}},
	} {
		t.Run(test.text, func(t *testing.T) {
			onEverySystem(t, func(t *testing.T, c *computer) {
				test.spoil(c, c.installWell())
				c.expectComplaint(test.level, test.text, test.fix)
				c.mustInstall()
				if left := c.complaints(); len(left) > 0 {
					t.Errorf("after install: %v", left)
				}
			})
		})
	}
}

func (c *computer) expectComplaint(level Level, text, fix string) {
	c.t.Helper()
	got := c.complaints()
	if len(got) != 1 || got[0].Level != level || !strings.Contains(got[0].Text, text) ||
		!strings.Contains(got[0].Fix, fix) {
		c.t.Errorf("got %v, want only %s %q with %q", got, level, text, fix)
	}
}

func TestDoctorKnowsQuarantine(t *testing.T) {
	c := newComputer(t, macOS).withChrome()
	host := c.installWell().Binary
	c.quarantined = func(path string) bool { return path == host }
	c.expectComplaint(Fault, "quarantine", "xattr -d com.apple.quarantine '"+host+"'")
}

func TestDoctorMissesTheRegistryKey(t *testing.T) {
	c := newComputer(t, windows).withChrome()
	c.installWell()
	delete(c.keys, chromeKey)
	c.expectComplaint(Fault, `HKCU\`+chromeKey, reinstall)
}

func TestDoctorRemembersANamedDirectory(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	c.installWell()
	c.options.UserDataDirs = []string{c.path("Anna's")}
	c.mustInstall()
	c.options.UserDataDirs = nil
	c.must(os.RemoveAll(c.path("Anna's")))
	c.expectComplaint(Fault, "no manifest", `--user-data-dir '`+c.path(`Anna'\''s'`))
}

func TestDoctorSaysHowToLoadTheExtension(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	report := c.installWell()
	c.write(c.chromeDir()+"/Profile 2/Secure Preferences", `{"extensions":{"settings":{}}}`)
	c.expectComplaint(Warning, "extension", report.Extension)
}

func TestDoctorTellsADisabledExtension(t *testing.T) {
	for fields, off := range map[string]bool{
		`"disable_reasons":[1]`: true, `"disable_reasons":256`: true, `"state":0`: true,
		`"disable_reasons":[]`: false, `"state":1,"disable_reasons":0`: false,
	} {
		c := newComputer(t, "linux").withChrome()
		c.installWell()
		c.write(c.chromeDir()+"/Profile 2/Secure Preferences",
			`{"extensions":{"settings":{"`+panel.ExtensionID+`":{"path":"/x",`+fields+`}}}}`)
		findings := fmt.Sprint(c.diagnose(t.Context(), c.options))
		if strings.Contains(findings, "has been added") == off {
			t.Errorf("%s: %s", fields, findings)
		}
		if off {
			c.expectComplaint(Warning, "switched off", "chrome://extensions")
		}
	}
}

func TestDoctorDoesNotGuessAtAClosedProfile(t *testing.T) {
	c := newComputer(t, macOS).withChrome()
	c.installWell()
	c.readFile = func(path string) ([]byte, error) {
		return nil, &os.PathError{Op: "open", Path: path, Err: syscall.EPERM}
	}
	c.expectComplaint(Warning, "is not known", "if it is not there")
}

func TestASilentHostDoesNotHangTheDoctor(t *testing.T) {
	c := newComputer(t, "linux").withChrome()
	c.write(c.options.Binary, "#!/bin/sh\ntouch started; cat >/dev/null\n")
	host := c.mustInstall().Binary
	ctx, cancel := context.WithCancelCause(t.Context())
	go func() {
		for ctx.Err() == nil && !exists(filepath.Join(filepath.Dir(host), "started")) {
			time.Sleep(5 * time.Millisecond)
		}
		cancel(errors.New("out of patience"))
	}()
	findings := fmt.Sprint(c.diagnose(ctx, c.options))
	if !strings.Contains(findings, "does not answer hello: out of patience") {
		t.Errorf("findings: %s", findings)
	}
}
