package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// TestNothingIsLeftBehind ends a session that has launched a browser in every way that it can see coming.
func TestNothingIsLeftBehind(t *testing.T) {
	type streams struct {
		cmd    *exec.Cmd
		stdin  io.WriteCloser
		stdout io.Closer
	}
	signal := func(s os.Signal) func(streams) error {
		return func(p streams) error { return p.cmd.Process.Signal(s) }
	}
	for name, c := range map[string]struct {
		end    func(streams) error
		status int
	}{
		"stdin closes": {func(p streams) error { return p.stdin.Close() }, exitOK},
		"SIGINT":       {signal(syscall.SIGINT), exitInterrupted},
		"SIGTERM":      {signal(syscall.SIGTERM), exitInterrupted},
		"stdout closes": {func(p streams) error {
			closed := p.stdout.Close()
			_, err := io.WriteString(p.stdin, "read\n")
			return errors.Join(closed, err)
		}, exitFault},
	} {
		t.Run(name, func(t *testing.T) {
			temp := t.TempDir()
			cmd := rig.Command(t, "run", "--demo", "--json")
			cmd.Env = append(cmd.Env, "TMPDIR="+temp)
			stdin, inErr := cmd.StdinPipe()
			stdout, outErr := cmd.StdoutPipe()
			if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = stdin.Close() })
			_, inErr = io.WriteString(stdin, "open shop.example.com\n")
			reply, err := bufio.NewReader(stdout).ReadString('\n')
			if !strings.Contains(reply, `"held":true`) || !runsIn(temp) {
				t.Fatalf("no browser is at work: %s, %v", reply, errors.Join(inErr, err))
			}

			if err := c.end(streams{cmd, stdin, stdout}); err != nil {
				t.Fatal(err)
			}
			if err := cmd.Wait(); exitStatus(err) != c.status {
				t.Errorf("got %v, want exit status %d", err, c.status)
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
			rig.Eventually(t, "the browser's processes to end", func() bool { return !runsIn(temp) })
		})
	}
}

// runsIn reports whether any process has dir on its command line.
func runsIn(dir string) bool {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), dir) {
			return true
		}
	}
	return false
}
