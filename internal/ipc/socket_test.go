//go:build unix

package ipc

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
)

func newHome(t *testing.T) string { return t.TempDir() }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheSocketsFolderIsClosedToOthers(t *testing.T) {
	home := t.TempDir()
	dir := filepath.Dir(socketPath(home))
	must(t, os.Mkdir(dir, 0o700))
	must(t, os.Chmod(dir, 0o777))
	listen(t, home)
	info, err := os.Stat(dir)
	must(t, err)
	if mode := info.Mode().Perm(); mode != 0o700 {
		t.Errorf("its mode is %o", mode)
	}
}

func TestAFolderThatIsNotTheUsersOwnIsRefused(t *testing.T) {
	plants := map[string]func(dir string) error{
		"a link": func(dir string) error { return os.Symlink(t.TempDir(), dir) },
	}
	if os.Getuid() == 0 { // nobody else can give a folder away
		plants["another user's"] = func(dir string) error {
			return errors.Join(os.Mkdir(dir, 0o777), os.Chown(dir, 65534, 65534))
		}
	}
	for name, plant := range plants {
		home := t.TempDir()
		dir := filepath.Dir(socketPath(home))
		must(t, plant(dir))
		defer os.Remove(dir)
		if _, err := Listen(home); !errors.Is(err, ErrForeign) {
			t.Errorf("%s: Listen gave %v", name, err)
		}
		wantDialError(t, home, ErrForeign)
	}
}

func TestAKilledHostsSocketIsNoObstacle(t *testing.T) {
	home := t.TempDir()
	killed := listen(t, home)
	killed.(listener).Listener.(*net.UnixListener).SetUnlinkOnClose(false)
	must(t, killed.Close())
	wantDialError(t, home, ErrNobody)
	listen(t, home)
	wantEcho(t, home)
}
