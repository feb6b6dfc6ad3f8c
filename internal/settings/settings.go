// Package settings reads and changes the person's settings file. Call [Load]: it returns settings that are
// valid throughout, or an error that gives the line and the cause and repeats no value from the file.
// A [File] follows the file as it changes, and edits it.
package settings

import (
	"os"
	"path/filepath"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/policy"
)

// Settings is the content of the file. The zero value is the defaults.
type Settings struct {
	Policy  policy.Options
	Consent actions.Consent
	// RefuseInScripts is a written when_unattended = "refuse": even the person's own script does not go ahead unasked.
	RefuseInScripts bool
	Model           model.Config
	// ReadingSteps and ActingSteps are the agent's ceilings; zero means the default.
	ReadingSteps, ActingSteps int
	// Warnings are about values that are valid, but unlikely to do what was meant.
	Warnings []*Error
	// NoLookup forbids DNS look-ups of the host's own.
	NoLookup bool
	// ReleaseAfter is how long the relay keeps an idle debugger; zero means the default.
	ReleaseAfter time.Duration
}

// Path returns where the settings file is, or would be: $SCHAI_HOST_SETTINGS, or else
// schai-host/settings.toml in the user's configuration directory. With neither, it is empty.
func Path() string {
	if path := os.Getenv("SCHAI_HOST_SETTINGS"); path != "" {
		return path
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	path := filepath.Join(dir, "schai-host", "settings.toml")
	// Notepad adds .txt to a new file's name, and Explorer then hides it.
	if !exists(path) && exists(path+".txt") {
		return path + ".txt"
	}
	return path
}

// Load reads the file at [Path]. No file means the defaults. The error is an [*Error].
func Load() (Settings, error) { return new(File).Read() }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
