//go:build unix

package rig

import (
	"os"
	"os/exec"
)

// passPipe gives the browser its ends of the debugging pipe, as descriptors 3 and 4.
func passPipe(cmd *exec.Cmd, commands, replies *os.File) error {
	cmd.ExtraFiles = []*os.File{commands, replies}
	return nil
}
