package main

import (
	"errors"
	"fmt"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"schai.ru/schai-host/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// TestScripts plays testdata/script, with the real binary on PATH and the checkout in $ROOT.
// Beside testscript's own commands there are:
//
//	exits N ARGS...   runs schai-host, which must exit with N. The argument @mock stands for the flags
//	                  that make the mock web its browser's only way out, and @attach for those that take it
//	                  to a blank tab in a running browser, which is quicker.
//	publish FILE VAR  serves FILE on the mock web, and sets VAR to its address.
//	colours FILE      prints "red" and "green" if the PNG in FILE has a pixel of that colour.
//	replace FILE A B  changes every A in FILE to B.
func TestScripts(t *testing.T) {
	binary, root, web, settings := rig.Binary(t), rig.Root(t), rig.NewWeb(t), rig.Env(t)
	browser := rig.NewBrowser(t, web, rig.BrowserOptions{})
	var oneBrowser sync.Mutex
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, settings...)
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("LC_ALL", "C")
			env.Setenv("ROOT", root)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				oneBrowser.Lock()
				defer oneBrowser.Unlock()
				if i := slices.Index(args, "@mock"); i >= 0 {
					args = slices.Replace(args, i, i+1, mockFlags(web)...)
				}
				if i := slices.Index(args, "@attach"); i >= 0 {
					browser.Open(t, "about:blank")
					args[i] = "--cdp=" + browser.Address
				}
				if status := exitStatus(ts.Exec(binary, args[1:]...)); strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d", status)
				}
			},
			"publish": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[1], web.Page(ts.ReadFile(args[0])))
			},
			"colours": printColours,
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, args[1]) {
					ts.Fatalf("no %q in %s", args[1], args[0])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o600))
			},
		},
	})
}

func printColours(ts *testscript.TestScript, _ bool, args []string) {
	picture, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	found := map[string]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			const strong, weak = 0xc000, 0x3000
			switch r, g, b, _ := picture.At(x, y).RGBA(); {
			case r > strong && g < weak && b < weak:
				found["red"] = true
			case g > strong && r < weak && b < weak:
				found["green"] = true
			}
		}
	}
	fmt.Fprintln(ts.Stdout(), slices.Sorted(maps.Keys(found)))
}

func mockFlags(web *rig.Web) (flags []string) {
	for _, flag := range web.Flags() {
		flags = append(flags, "--browser-flag="+flag)
	}
	return flags
}

// exitStatus is -1 for a process that did not exit by itself.
func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}
