package chrome

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/windows"
)

// family is a browser and its child processes: a job object.
type family struct {
	leader *os.Process
	job    windows.Handle
}

// startFamily starts the browser with the pipe as two inherited handles, which keep their numbers.
func startFamily(command *exec.Cmd, in, out *os.File) (family, error) {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT)
		if err != nil {
			return family{}, err
		}
	}
	pipes := fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1])
	command.Args = slices.Insert(command.Args, 1, pipes)
	command.SysProcAttr = &syscall.SysProcAttr{
		AdditionalInheritedHandles: handles,
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return family{}, err
	}
	f := family{job: job}
	if err := command.Start(); err != nil {
		f.release()
		return family{}, err
	}
	f.leader = command.Process
	// Where this is refused, the children still end when they lose the browser, only later.
	_ = f.leader.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return f, nil
}

func (f family) kill() {
	// Both fail only if there is nothing left to end.
	_ = windows.TerminateJobObject(f.job, 1)
	_ = f.leader.Kill()
}

func (f family) release() { _ = windows.CloseHandle(f.job) }
