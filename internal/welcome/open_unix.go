//go:build unix

package welcome

import (
	"os/exec"
	"runtime"
)

func open(path string) error {
	if runtime.GOOS == "darwin" {
		return exec.Command("open", path).Run()
	}
	return exec.Command("xdg-open", path).Start() // it may last as long as the browser does
}
