//go:build unix

package chrome

import (
	"os"
	"os/exec"
	"syscall"
)

// longestTempDir leaves room for the path of the browser's socket: past about 100 bytes it cannot start.
const longestTempDir = 55

// family is a browser and its child processes: a process group.
type family struct{ leader int }

// startFamily starts the browser with the pipe as its descriptors 3 and 4. In a group of its own it
// does not get the terminal's Ctrl-C, so the host can close it in good order.
func startFamily(command *exec.Cmd, in, out *os.File) (family, error) {
	command.ExtraFiles = []*os.File{in, out}
	if len(os.TempDir()) > longestTempDir {
		command.Env = append(command.Environ(), "TMPDIR=/tmp")
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return family{}, err
	}
	return family{command.Process.Pid}, nil
}

func (f family) kill() {
	_ = syscall.Kill(-f.leader, syscall.SIGKILL) // Fails only if all have gone.
}

func (family) release() {}
