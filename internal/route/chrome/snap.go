package chrome

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"schai.ru/schai-host/internal/lang"
)

// snap is the name of the snap that a browser comes in, as Ubuntu's Chromium does, and empty for any other browser.
// A snap has a /tmp of its own, and may not use a hidden folder of the home directory, such as ~/.config.
type snap string

var snapCommand = regexp.MustCompile(`/snap/bin/([a-z0-9-]+)`)

// snapAt knows a snap by its own command, by a link to that, or by a script that runs it.
func snapAt(path string) snap {
	link, _ := os.Readlink(path)
	for _, text := range []string{path, link, scriptAt(path)} {
		if match := snapCommand.FindStringSubmatch(text); match != nil {
			return snap(match[1])
		}
	}
	return ""
}

func scriptAt(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if head, _ := io.ReadAll(io.LimitReader(file, 8<<10)); strings.HasPrefix(string(head), "#!") {
		return string(head)
	}
	return ""
}

// data is a folder that both the snap and the host can use.
func (s snap) data() string {
	home, err := os.UserHomeDir()
	if s == "" || err != nil {
		return ""
	}
	return filepath.Join(home, "snap", string(s), "common")
}

// admits refuses a lasting profile that the snap could not open, or would keep elsewhere.
func (s snap) admits(profile string, l lang.Lang) error {
	if s.data() == "" || profile == "" {
		return nil
	}
	home, _ := os.UserHomeDir()
	absolute, _ := filepath.Abs(profile)
	if inHome, err := filepath.Rel(home, absolute); err == nil && !strings.HasPrefix(inHome, ".") {
		return nil
	}
	return errors.New(l.F(
		"этот браузер установлен как snap, и папка %s ему недоступна: укажите в --profile папку внутри %s",
		"this browser is a snap, which cannot use %s: give --profile a directory in %s", profile, s.data()))
}
