package ipc

import (
	"crypto/rand"
	"errors"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// newHome is a folder that need not exist, since only its name is used.
func newHome(*testing.T) string { return `C:\` + rand.Text() }

func TestThePipeIsOpenToThisUserAlone(t *testing.T) {
	home := newHome(t)
	listen(t, home)
	conn, err := Dial(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	handle := windows.Handle(conn.(interface{ Fd() uintptr }).Fd())
	security, err := windows.GetSecurityInfo(handle, windows.SE_KERNEL_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		t.Fatal(err)
	}
	_, user, _ := pipeOf(home)
	list, _, err := security.DACL()
	if err != nil || list == nil || list.AceCount != 1 || !strings.HasSuffix(security.String(), ";"+user.String()+")") {
		t.Errorf("its access list is %s (%v), and the user is %s", security, err, user)
	}

	everyone, _ := windows.CreateWellKnownSid(windows.WinWorldSid)
	if err := checkOwner(conn, everyone); !errors.Is(err, ErrForeign) {
		t.Errorf("a client of another user would get %v", err)
	}
}
