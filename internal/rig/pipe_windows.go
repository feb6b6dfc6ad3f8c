package rig

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// passPipe gives the browser its ends of the debugging pipe, as inherited handles that a flag names.
func passPipe(cmd *exec.Cmd, commands, replies *os.File) error {
	handles := []syscall.Handle{syscall.Handle(commands.Fd()), syscall.Handle(replies.Fd())}
	for _, handle := range handles {
		err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT)
		if err != nil {
			return err
		}
	}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	return nil
}
