//go:build unix

package ipc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"
)

// maxPath is the longest path of a socket on macOS; Linux allows a little more.
const maxPath = 103

func socketPath(home string) string {
	if path := filepath.Join(home, "mcp", "socket"); len(path) <= maxPath {
		return path
	}
	return fmt.Sprintf("/tmp/schai-host-%d-%s/socket", os.Getuid(), digest(home))
}

// checkOwner refuses a folder that is another user's, or a link to anywhere.
func checkOwner(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || !info.IsDir() || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s: %w", dir, ErrForeign)
	}
	return nil
}

// Listen opens the channel of the installation in home. The socket's folder is what keeps other users out, and a lock
// on it tells a live host from the socket that a killed one has left.
func Listen(home string) (_ net.Listener, err error) {
	path := socketPath(home)
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := checkOwner(dir); err != nil {
		return nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = lock.Close()
		}
	}()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return nil, ErrTaken
	} else if err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	if err := lock.Chmod(0o700); err != nil {
		return nil, err
	}
	_ = os.Remove(path) // if it stays, Listen says so
	socket, err := new(net.ListenConfig).Listen(context.Background(), "unix", path)
	if err != nil {
		return nil, err
	}
	return listener{socket, lock}, nil
}

type listener struct {
	net.Listener
	lock *os.File
}

func (l listener) Close() error { return errors.Join(l.Listener.Close(), l.lock.Close()) }

// Dial connects to the channel of the installation in home.
func Dial(ctx context.Context, home string) (conn net.Conn, err error) {
	path := socketPath(home)
	if err = checkOwner(filepath.Dir(path)); err == nil {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return nil, ErrNobody
	}
	return conn, err
}

// Remove deletes what the channel has left on the disk.
func Remove(home string) {
	if path := socketPath(home); checkOwner(filepath.Dir(path)) == nil {
		_, _ = os.Remove(path), os.Remove(filepath.Dir(path))
	}
}
