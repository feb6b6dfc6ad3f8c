package chrome

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSnapGetsProfilesThatItCanUse(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	browser := filepath.Join(t.TempDir(), "chromium-browser")
	if err := os.WriteFile(browser, []byte("#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	data := filepath.Join(home, "snap", "chromium", "common")
	lasting, err := LastingProfile(browser)
	if err != nil {
		t.Fatal(err)
	}
	for named, want := range map[string]string{"": data, lasting: data, home + "/профиль": home + "/профиль"} {
		if _, p, err := prepare(Options{Path: browser, Profile: named}); err != nil || !strings.HasPrefix(p.dir, want) {
			t.Errorf("profile %q is in %q (%v), want it in %s", named, p.dir, err, want)
		}
	}
	for _, closed := range []string{home + "/.config/profile", t.TempDir()} {
		_, _, err := prepare(Options{Path: browser, Profile: closed})
		if err == nil || !strings.Contains(err.Error(), data) {
			t.Errorf("%s: got %v", closed, err)
		}
	}
	if lasting, _ := LastingProfile(""); strings.HasPrefix(lasting, data) {
		t.Errorf("an ordinary browser's profile is in %s", lasting)
	}
}
