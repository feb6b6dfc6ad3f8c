package rig

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"schai.ru/schai-host/internal/cdp"
)

// devtools is the rig's own connection to a browser, beside any that the host has.
type devtools struct {
	conn    *cdp.Conn
	dialogs atomic.Int64 // how many it has been told of
}

func newDevtools(commands io.Writer, replies io.ReadCloser) *devtools {
	pipe := struct {
		io.Writer
		io.ReadCloser
	}{commands, replies}
	d := &devtools{}
	d.conn = cdp.NewConn(cdp.Pipe(pipe), func(event cdp.Event) {
		if event.Method == "Page.javascriptDialogOpening" {
			d.dialogs.Add(1)
		}
	})
	return d
}

func (d *devtools) call(session, method string, params Args, result any) error {
	ctx, cancel := context.WithTimeoutCause(context.Background(), Patience, errors.New("no answer: a dialog or a request may have been left hanging"))
	defer cancel()
	if err := d.conn.Send(session, method, params).Wait(ctx, result); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}
