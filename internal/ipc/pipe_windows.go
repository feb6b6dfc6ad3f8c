package ipc

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

// pipeOf names the pipe. All users share the names of pipes, so the user is part of it.
func pipeOf(home string) (name string, user *windows.SID, err error) {
	token, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return "", nil, err
	}
	return `\\.\pipe\schai-host-` + digest(token.User.Sid.String()+strings.ToLower(home)), token.User.Sid, nil
}

// Listen opens the channel of the installation in home. The pipe takes no client from the network.
func Listen(home string) (net.Listener, error) {
	name, user, err := pipeOf(home)
	if err != nil {
		return nil, err
	}
	pipe, err := winio.ListenPipe(name, &winio.PipeConfig{
		SecurityDescriptor: fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user),
		InputBufferSize:    64 << 10,
		OutputBufferSize:   64 << 10,
	})
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrExist) { // the first is what Windows says of a name in use
		return nil, ErrTaken
	}
	return pipe, err
}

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
	security, err := windows.GetSecurityInfo(windows.Handle(file.Fd()), windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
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
