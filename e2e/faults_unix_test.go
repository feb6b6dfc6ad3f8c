//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

func TestFaultLaunchedBrowserIsKilled(t *testing.T) {
	t.Parallel()
	browser := rig.Chromium(t)
	temp, err := os.MkdirTemp("", "t") //nolint:usetesting // t.TempDir is too long a path for the browser's socket.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	wrapper := filepath.Join(temp, "browser")
	script := fmt.Appendf(nil, "#!/bin/sh\necho $$ > \"$0.pid\"\nexec %q \"$@\"\n", browser)
	if err := os.WriteFile(wrapper, script, 0o700); err != nil {
		t.Fatal(err)
	}
	latest := func() int {
		text, _ := os.ReadFile(wrapper + ".pid")
		pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
		if err != nil {
			t.Fatal(err)
		}
		return pid
	}
	web := rig.NewWeb(t)
	cmd := rig.Command(t, append([]string{"serve", "--browser", wrapper}, launchedOn(web)...)...)
	cmd.Env = append(cmd.Env, "TMPDIR="+temp)
	client := rig.Start(t, cmd)

	loseTabMidCall(t, client, web, func() { _ = syscall.Kill(latest(), syscall.SIGKILL) })
	client.Call(t, "begin", nil)
	client.Tool(t, "page_open", rig.Args{"url": web.Page("<p>Снова")})

	client.Close(t)
	rig.Eventually(t, "the second browser to end", func() bool { return syscall.Kill(latest(), 0) != nil })
	if left, _ := filepath.Glob(filepath.Join(temp, "schai*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
