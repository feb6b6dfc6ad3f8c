package rig

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"schai.ru/schai-host/internal/cdp"
)

// devtools is the rig's own connection to a browser, beside any that the host has.
type devtools struct {
	conn    *cdp.Conn
	dialogs atomic.Int64 // how many it has been told of
}

func newDevtools(commands io.WriteCloser, replies io.ReadCloser) *devtools {
	d := &devtools{conn: cdp.NewConn(chromedp.NewPipeConn(replies, commands))}
	d.conn.Listen(func(event cdp.Event) {
		if event.Method == page.JavascriptDialogOpening.Method {
			d.dialogs.Add(1)
		}
	})
	return d
}

// call takes any command by its name, since a test acts as the person and needs some that the host never sends.
func (d *devtools) call(session, method string, params Args, result any) error {
	ctx, cancel := context.WithTimeoutCause(context.Background(), Timeout, errors.New("no answer: a dialog or a request may have been left hanging"))
	defer cancel()
	command := cdp.Command[Args, jsonv2.Value]{Method: method}
	answer, err := cdp.Send(d.conn.Session(target.SessionID(session)), command, params).Result(ctx)
	if err == nil && result != nil {
		err = json.Unmarshal(answer, result)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}
