package ipc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

const (
	pipes = `\\.\pipe\`
	// lingering is how long the clients of a closed listener are given to let go.
	lingering = 500 * time.Millisecond
)

// pipeOf names the pipe. All users share the names of pipes, so the user is part of it.
func pipeOf(home string) (name string, user *windows.SID, err error) {
	token, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return "", nil, err
	}
	return pipes + "schai-host-" + digest(token.User.Sid.String()+strings.ToLower(home)), token.User.Sid, nil
}

// Listen opens the channel of the installation in home. The pipe takes no client from the network.
//
// A pipe's name stays in use until the last client of an earlier listener has let go. A named event, which only a
// listener holds, tells that moment from a live host.
func Listen(home string) (net.Listener, error) {
	name, user, err := pipeOf(home)
	if err != nil {
		return nil, err
	}
	lock, err := windows.CreateEvent(nil, 0, 0, windows.StringToUTF16Ptr(strings.TrimPrefix(name, pipes)+"-lock"))
	var pipe net.Listener
	if err == nil {
		pipe, err = createPipe(name, user)
	}
	if err == nil {
		return &listener{pipe, sync.OnceValue(func() error { return windows.CloseHandle(lock) })}, nil
	}
	_ = windows.CloseHandle(lock) // there may be none
	if inUse(err) {
		return nil, ErrTaken
	}
	return nil, err
}

func createPipe(name string, user *windows.SID) (net.Listener, error) {
	for deadline := time.Now().Add(lingering); ; time.Sleep(lingering / 50) {
		pipe, err := winio.ListenPipe(name, &winio.PipeConfig{
			SecurityDescriptor: fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user),
			InputBufferSize:    64 << 10,
			OutputBufferSize:   64 << 10,
		})
		if !inUse(err) || time.Now().After(deadline) {
			return pipe, err
		}
	}
}

// inUse counts "access denied", which is what Windows says of a pipe's name that is taken.
func inUse(err error) bool { return errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrPermission) }

type listener struct {
	net.Listener
	unlock func() error
}

func (l *listener) Close() error { return errors.Join(l.Listener.Close(), l.unlock()) }

// Dial connects to the channel of the installation in home. Anyone may take a free name, so it checks the pipe's owner.
func Dial(ctx context.Context, home string) (net.Conn, error) {
	name, user, err := pipeOf(home)
	if err != nil {
		return nil, err
	}
	conn, err := winio.DialPipeContext(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNobody
	} else if err != nil {
		return nil, err
	}
	if err := checkOwner(conn, user); err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return conn, nil
}

func checkOwner(conn net.Conn, user *windows.SID) error {
	file, ok := conn.(interface{ Fd() uintptr })
	if !ok {
		return errors.ErrUnsupported
	}
	security, err := windows.GetSecurityInfo(windows.Handle(file.Fd()),
		windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	owner, _, err := security.Owner()
	if err == nil && (owner == nil || !owner.Equals(user)) {
		return ErrForeign
	}
	return err
}

// Remove deletes what the channel has left on the disk, which for a pipe is nothing.
func Remove(string) {}
