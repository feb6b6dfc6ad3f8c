// Package private writes files that only their owner can open. Call [Replace] or [Update] for a whole file, or [Create]
// for one that grows.
package private

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const (
	// lockName is an empty file that stays in the folder: removing it would let two writers lock two files.
	lockName    = "schai-host.lock"
	lockPoll    = 2 * time.Millisecond
	lockTimeout = 10 * time.Second
)

// Replace puts data at path at one stroke: a reader finds the old content or the new, even after a crash.
// A symbolic link is followed, and a file that is read-only is left alone.
func Replace(path string, data []byte) error {
	return Update(path, func() ([]byte, error) { return data, nil })
}

// Update is [Replace] for content that is made from the old. No other process writes the file between the call of
// content and the writing. An error from content is returned as it is, and nothing is written.
func Update(path string, content func() ([]byte, error)) error {
	path, err := prepare(path)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(filepath.Dir(path), lockName))
	if _, err := lock.TryLockContext(ctx, lockPoll); errors.Is(err, context.DeadlineExceeded) {
		return errors.New("another schai-host holds " + lockName)
	} else if err != nil {
		return err
	}
	defer lock.Close()
	removeLeftovers(path)
	data, err := content()
	if err != nil {
		return err
	}
	return write(path, data)
}

// Export is [Replace] for a folder of the person's own, where no lock file may stay.
func Export(path string, data []byte) error {
	path, err := prepare(path)
	if err != nil {
		return err
	}
	return write(path, data)
}

// prepare makes the folder, and returns the file that path stands for.
func prepare(path string) (string, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Mode()&0o200 == 0) {
		return "", &os.PathError{Op: "write", Path: path, Err: os.ErrPermission}
	}
	return path, os.MkdirAll(filepath.Dir(path), 0o700)
}

func write(path string, data []byte) error {
	temporary, err := Create(path + "." + rand.Text())
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(data)
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return robustio.Rename(temporary.Name(), path) // on Windows it fails while another host is reading
}

// removeLeftovers removes the temporary files of writers that were killed. It needs the lock held.
func removeLeftovers(path string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	temporary := regexp.MustCompile(`^` + regexp.QuoteMeta(name) + `\.[A-Z2-7]{26}$`)
	entries, _ := os.ReadDir(dir) // what stays now is tried again at the next save
	for _, entry := range entries {
		if temporary.MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
