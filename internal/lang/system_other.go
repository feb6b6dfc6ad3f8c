//go:build !windows && !darwin

package lang

import "os"

func desktopLocale() string { return os.Getenv("LANGUAGE") }
