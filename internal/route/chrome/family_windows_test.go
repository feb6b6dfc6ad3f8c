package chrome

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const standInFlag = "--stand-in"

// TestMain lets the test binary stand in for a browser, to test the handles apart from any real one.
func TestMain(m *testing.M) {
	var in, out uintptr
	args := strings.Join(os.Args[1:], " ")
	if _, err := fmt.Sscanf(args, "--remote-debugging-io-pipes=%d,%d", &in, &out); err != nil ||
		!strings.Contains(strings.Join(os.Args, " "), standInFlag) {
		m.Run()
		return
	}
	// As Chrome and Edge do from an administrator's terminal: they start again without the pipe.
	if !slices.Contains(os.Args, "--do-not-de-elevate") ||
		!slices.Contains(os.Args, "--edge-skip-compat-layer-relaunch") {
		return
	}
	requests, replies := bufio.NewReader(os.NewFile(in, "in")), os.NewFile(out, "out")
	for {
		request, err := requests.ReadString(0)
		if err != nil {
			return
		}
		request = strings.TrimSuffix(request, "\x00")
		var call struct{ ID int }
		if json.Unmarshal([]byte(request), &call) != nil {
			return
		}
		fmt.Fprintf(replies, `{"id":%d,"result":%s}`+"\x00", call.ID, request)
	}
}

func TestHandlesAreInherited(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	lasting, temp := t.TempDir(), isolateTemp(t)
	for _, profile := range []string{"", lasting} {
		p, err := Launch(t.Context(), Options{Path: self, Profile: profile, Flags: []string{standInFlag}})
		if err != nil {
			t.Fatal(err)
		}
		if reply := call(t, p, "Echo", "{}"); !strings.Contains(reply, "Echo") {
			t.Errorf("got %s", reply)
		}
		if err := p.Close(); err != nil {
			t.Error(err)
		}
		// A browser on a lasting profile must see its pipe end, and quit by itself.
		if quit := p.command.ProcessState.Success(); quit != (profile == lasting) {
			t.Errorf("profile %q: %s", profile, p.command.ProcessState)
		}
	}
	assertNothingLeft(t, temp)
}

func TestEdgeIsLookedForWithoutItsVariable(t *testing.T) {
	edge := os.Getenv("ProgramFiles(x86)") + `\Microsoft\Edge\Application\msedge.exe`
	t.Setenv("ProgramFiles(x86)", "")
	if found := places("windows", systemFolder); !slices.Contains(found, edge) {
		t.Errorf("%s is not among %q", edge, found)
	}
}
