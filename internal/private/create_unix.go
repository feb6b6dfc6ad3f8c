//go:build !windows

package private

import "os"

// Create makes a new file that only its owner can open.
func Create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
