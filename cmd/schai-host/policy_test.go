package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

func TestPolicyCheck(t *testing.T) {
	const both = "allow\t-\ta.ru\ndeny\tlan\tnas\n"
	for name, c := range map[string]struct {
		args            []string
		stdin, settings string
		stdout, stderr  string
		status          int
	}{
		"all open":         {args: []string{"кремль.рф"}, stdout: "allow\t-\tкремль.рф\n"},
		"arguments":        {args: []string{"a.ru", "nas"}, stdin: "unread", stdout: both, status: exitFailed},
		"BOM and CRLF":     {stdin: "\ufeffa.ru\r\n\r\nnas\r\n", stdout: both, status: exitFailed},
		"CR":               {stdin: "a.ru\rnas", stdout: both, status: exitFailed},
		"UTF-16":           {stdin: "\xff\xfea\x00.\x00r\x00u\x00\r\x00\n\x00n\x00a\x00s\x00", stdout: both, status: exitFailed},
		"controls":         {args: []string{"a.ru/\x1b[2J\t\n"}, stdout: "allow\t-\t" + `a.ru/\u001b[2J\u0009\u000a` + "\n"},
		"an endless line":  {stdin: strings.Repeat("a", maxAddressLine+1), stderr: "line 1 is longer", status: exitUsage},
		"a closed site":    {args: []string{"a.ru"}, settings: `closed = ["a.ru"]`, stdout: "deny\tuser\ta.ru\n", status: exitFailed},
		"broken settings":  {args: []string{"a.ru"}, settings: `closd = []`, stderr: "line 2: closd", status: exitUsage},
		"an opened origin": {args: []string{"--allow-origin", "http://nas", "nas"}, stdout: "allow\t-\tnas\n"},
		"an opened bank":   {args: []string{"--allow-origin", "https://vtb.ru", "vtb.ru"}, stderr: "cannot be opened", status: exitUsage},
	} {
		t.Run(name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), rig.Binary(t), append([]string{"--lang=en", "policy", "check"}, c.args...)...)
			cmd.Env = append(os.Environ(), rig.Env(t, c.settings)...)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.stdin), &stdout, &stderr
			err := cmd.Run()
			if cmd.ProcessState.ExitCode() != c.status || stdout.String() != c.stdout || !strings.Contains(stderr.String(), c.stderr) {
				t.Errorf("%v\nstdout: %q\nstderr: %q", err, stdout.String(), stderr.String())
			}
		})
	}
}
