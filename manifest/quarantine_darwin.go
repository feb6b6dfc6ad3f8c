package manifest

import "golang.org/x/sys/unix"

// quarantined reports whether the file carries the mark of a download, for which Gatekeeper refuses to start it.
func quarantined(path string) bool {
	_, err := unix.Getxattr(path, "com.apple.quarantine", nil)
	return err == nil
}
