package welcome

import (
	"errors"
	"strings"
	"testing"

	"schai.ru/schai-host/manifest"
)

func TestThePageSaysWhatIsLeft(t *testing.T) {
	installed := manifest.Report{Browsers: []string{"Chrome", "Edge"}, Extension: `C:\<i>Анна & Co\extension`}
	upgraded, listed := installed, installed
	upgraded.Upgraded = true
	listed.Listings = []string{"https://store.example/schai"}
	failure := errors.New("cannot write <i>")
	for name, c := range map[string]struct {
		page       Page
		system     string
		has, lacks string
	}{
		"path":     {Page{Report: installed}, "windows", `C:\&lt;i&gt;Анна &amp; Co\extension`, "<i>"},
		"windows":  {Page{Report: installed}, "windows", "Select Folder", "Ctrl+L"},
		"macOS":    {Page{Report: installed}, "darwin", "Cmd+Shift+G", "Alt+Shift"},
		"russian":  {Page{Report: installed, Lang: "ru"}, "linux", `<html lang="ru">`, "store"},
		"upgraded": {Page{Report: upgraded}, "linux", "Schai is upgraded", "almost ready"},
		"listed":   {Page{Report: listed}, "linux", `href="https://store.example/schai"`, "upgraded"},
		"failed":   {Page{Err: failure}, "linux", "cannot write &lt;i&gt;", "Load unpacked"},
		"in part":  {Page{Report: installed, Err: failure}, "linux", "cannot write", "not installed"},
	} {
		var out strings.Builder
		if err := c.page.write(&out, c.system); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(out.String(), c.has) || strings.Contains(out.String(), c.lacks) {
			t.Errorf("%s: want %q and no %q", name, c.has, c.lacks)
		}
	}
}
