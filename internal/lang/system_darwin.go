package lang

import (
	"os/exec"
	"strings"
)

// desktopLocale is needed when a browser starts the host: only terminals set LANG on macOS.
func desktopLocale() string {
	list, err := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output()
	if err != nil {
		return ""
	}
	// The list reads: ( "ru-RU", en )
	first, _, _ := strings.Cut(string(list), ",")
	return strings.Trim(first, "()\" \t\n")
}
