//go:build !windows

package document

import "os/exec"

func hideWindow(*exec.Cmd) {}
