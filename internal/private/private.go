// Package private writes files that only their owner can open. Call [Replace] for a whole file, or [Create] for one
// that grows.
package private

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// Replace puts data at path at one stroke: a reader finds the old content or the new, even after a crash.
// A symbolic link is followed, and a file that is read-only is left alone.
func Replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Mode()&0o200 == 0) {
		return &os.PathError{Op: "write", Path: path, Err: os.ErrPermission}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	fresh, err := Create(path + "." + rand.Text())
	if err != nil {
		return err
	}
	defer os.Remove(fresh.Name())
	_, err = fresh.Write(data)
	if err = errors.Join(err, fresh.Sync(), fresh.Close()); err != nil {
		return err
	}
	return os.Rename(fresh.Name(), path)
}
