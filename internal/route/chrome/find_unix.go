//go:build unix

package chrome

import "os"

func systemFolder(variable string) string { return os.Getenv(variable) }
