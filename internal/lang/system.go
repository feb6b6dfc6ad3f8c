package lang

import (
	"os"
	"strings"
)

// System returns the language in which the person's system speaks to them: Russian, or else English.
// The locale variables outrank the system's own setting on Windows and macOS too.
func System() Lang {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		locale := os.Getenv(variable)
		if locale == "" {
			continue
		}
		// As in gettext, LANGUAGE counts unless the locale asks for no translation at all.
		if preferred := os.Getenv("LANGUAGE"); preferred != "" && locale != "C" && locale != "POSIX" {
			return ofLocale(preferred)
		}
		return ofLocale(locale)
	}
	return ofLocale(desktopLocale())
}

// ofLocale reads a name such as ru, ru-RU, ru_RU.UTF-8 or ru:en.
func ofLocale(locale string) Lang {
	if end := strings.IndexAny(locale, "-_.@:"); end >= 0 {
		locale = locale[:end]
	}
	if strings.EqualFold(locale, "ru") {
		return RU
	}
	return EN
}
