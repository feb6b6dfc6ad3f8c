package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/policy"
)

func TestALineOfAListIsJudgedByItsAddresses(t *testing.T) {
	forms := []string{
		`"%s"`, "%s,", "%s;3", "%s\t3", "1\t%s", "1;%s;12:30;01.02.2026", "Name,https://%s/,3.5", "«%s»", "- %s",
		"1. %s (mine)", "%s # note", "https://a.ru/,%s", "https://a.ru/?q=1 %s", "| %s | 3 |", "[mine](https://%s/)",
		"Bank\thttps://%s", "'%s',", "[%s]", "\u200e%s",
	}
	for name, want := range map[string]policy.Rule{
		"online.sberbank.ru": policy.Bank, "192.168.0.1": policy.LAN, "ozon.ru": "",
	} {
		for _, form := range forms {
			line := fmt.Sprintf(form, name)
			if got := new(addressChecker).judgeLine(line).Rule; got != want {
				t.Errorf("%q: got %q, want %q", line, got, want)
			}
		}
	}
	for _, line := range []string{
		"data:text/html,a.ru", "a.ru,@127.1", "name,site", "1.2,x", "/a.ru", "file:///a b.ru",
	} {
		if new(addressChecker).judgeLine(line).Allowed() {
			t.Errorf("%q is allowed", line)
		}
	}
}

func TestPolicyCheck(t *testing.T) {
	const both = "allow\t-\ta.ru\ndeny\tlan\tnas\n"
	for name, c := range map[string]struct {
		args            []string
		stdin, settings string
		stdout, stderr  string
		status          int
	}{
		"all open":     {args: []string{"кремль.рф"}, stdout: "allow\t-\tкремль.рф\n"},
		"arguments":    {args: []string{"a.ru", "nas"}, stdin: "unread", stdout: both, status: exitFailed},
		"BOM and CRLF": {stdin: "\ufeffa.ru\r\n\r\nnas\r\n", stdout: both, status: exitFailed},
		"CR":           {stdin: "a.ru\rnas", stdout: both, status: exitFailed},
		"UTF-16": {
			stdin: "\xff\xfea\x00.\x00r\x00u\x00\r\x00\n\x00n\x00a\x00s\x00", stdout: both, status: exitFailed,
		},
		"a sheet": {stdin: "1;vtb.ru", stdout: "deny\tbank\t1;vtb.ru\n", status: exitFailed},
		"quotes":  {args: []string{"«vtb.ru»"}, stdout: "deny\tbank\t«vtb.ru»\n", status: exitFailed},
		"controls": {
			args: []string{"a.ru/\x1b[2J\t\n"}, stdout: "allow\t-\t" + `a.ru/\u001b[2J\u0009\u000a` + "\n",
		},
		"an endless line": {
			stdin: strings.Repeat("a", maxAddressLine+1), stderr: "line 1 is longer", status: exitUsage,
		},
		"a closed site": {
			args: []string{"a.ru"}, settings: `closed = ["a.ru"]`, stdout: "deny\tuser\ta.ru\n", status: exitFailed,
		},
		"broken settings": {
			args: []string{"a.ru"}, settings: `closd = []`, stderr: "line 3: closd", status: exitUsage,
		},
		"an opened origin": {args: []string{"--allow-origin", "http://nas", "nas"}, stdout: "allow\t-\tnas\n"},
		"an opened bank": {
			args: []string{"--allow-origin", "https://vtb.ru", "vtb.ru"}, stderr: "cannot be opened", status: exitUsage,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var stdout, stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), rig.Binary(t),
				append([]string{"--lang=en", "policy", "check"}, c.args...)...)
			cmd.Env = append(os.Environ(), rig.Env(t, c.settings)...)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.stdin), &stdout, &stderr
			err := cmd.Run()
			if cmd.ProcessState.ExitCode() != c.status || stdout.String() != c.stdout ||
				!strings.Contains(stderr.String(), c.stderr) {
				t.Errorf("%v\nstdout: %q\nstderr: %q", err, stdout.String(), stderr.String())
			}
		})
	}
}
