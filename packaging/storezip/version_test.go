//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestWithoutATagTheVersionIsTheChangelogs(t *testing.T) {
	sources := t.TempDir()
	if err := os.CopyFS(filepath.Join(sources, "scripts"), os.DirFS("../../scripts")); err != nil {
		t.Fatal(err)
	}
	versionOf := func(changelog []byte) string {
		if err := os.WriteFile(filepath.Join(sources, "CHANGELOG.md"), changelog, 0o600); err != nil {
			t.Fatal(err)
		}
		printed, _ := exec.CommandContext(t.Context(), "sh", filepath.Join(sources, "scripts", "version.sh")).Output()
		return strings.TrimSpace(string(printed))
	}
	for changelog, want := range map[string]string{
		"# Changelog\n\n## 1.10.0 (2027-01-15)\r\n\n## 1.9.0\n": "1.10.0", "# Changelog\n": "",
	} {
		if got := versionOf([]byte(changelog)); got != want {
			t.Errorf("%q gave %q, want %q", changelog, got, want)
		}
	}

	changelog, _ := os.ReadFile("../../CHANGELOG.md")
	described, _ := os.ReadFile("../../panel/electron/package.json")
	var npm struct{ Version string }
	if err := json.Unmarshal(described, &npm); err != nil || npm.Version != versionOf(changelog) {
		t.Errorf("the npm package is %q, and the changelog's top entry %q", npm.Version, versionOf(changelog))
	}
}
