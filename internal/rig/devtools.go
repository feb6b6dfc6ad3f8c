package rig

import (
	"io"
	"sync/atomic"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/harness"
)

// devtools is the rig's own connection to a browser, beside any that the host has.
type devtools struct {
	*harness.Person
	io.Closer
	dialogs atomic.Int64 // how many it has been told of
}

func newDevtools(commands io.WriteCloser, replies io.ReadCloser) *devtools {
	conn := cdp.NewConn(chromedp.NewPipeConn(replies, commands))
	d := &devtools{Person: harness.NewPerson(conn), Closer: conn}
	conn.Listen(func(event cdp.Event) {
		if event.Method == page.JavascriptDialogOpening.Method {
			d.dialogs.Add(1)
		}
	})
	return d
}

func (d *devtools) call(session, method string, params Args, result any) error {
	return d.Call(session, method, params, result)
}
