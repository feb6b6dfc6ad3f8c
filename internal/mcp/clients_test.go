package mcp

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestEveryRecipeStartsTheBinary(t *testing.T) {
	const binary = `/home/Анна & O'Neil/"$HOME" \ <1>/schai-host`
	for _, recipe := range Recipes(binary, "en") {
		var got []string
		if _, command, ok := strings.Cut(recipe.Line, " -- "); !ok {
			var file map[string]map[string]struct {
				Command string
				Args    []string
			}
			if err := json.Unmarshal([]byte(recipe.Line), &file); err != nil {
				t.Errorf("%s: %v", recipe.Client, err)
			}
			for _, servers := range file {
				got = append([]string{servers["schai"].Command}, servers["schai"].Args...)
			}
		} else if runtime.GOOS == "windows" {
			continue
		} else {
			words, _ := exec.Command("sh", "-c", `printf '%s\n' `+command).Output()
			got = strings.Split(strings.TrimSpace(string(words)), "\n")
		}
		if !slices.Equal(got, []string{binary, "mcp", "--extension"}) {
			t.Errorf("%s would start %q", recipe.Client, got)
		}
	}
}

func TestClaudeDesktopsPackageHasItsOwnSettings(t *testing.T) {
	roaming, local := t.TempDir(), t.TempDir()
	if got := claudeDesktopFile(roaming, local); filepath.Dir(got) != filepath.Join(roaming, "Claude") {
		t.Errorf("with no package: %s", got)
	}
	packaged := filepath.Join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude")
	if err := os.MkdirAll(packaged, 0o700); err != nil {
		t.Fatal(err)
	}
	if got := claudeDesktopFile(roaming, local); filepath.Dir(got) != packaged {
		t.Errorf("with the package: %s", got)
	}
}

func TestOnWindowsTheLineIsForCommandPrompt(t *testing.T) {
	if !strings.Contains(terminalOf("windows", "ru"), "cmd.exe") || terminalOf("darwin", "en") != "in a terminal" {
		t.Error(terminalOf("windows", "ru"), terminalOf("darwin", "en"))
	}
}
