package rig

import (
	"io"

	"github.com/chromedp/chromedp"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/harness"
)

// devtools is the rig's own connection to a browser, beside any that the host has.
type devtools struct {
	*harness.Person
	io.Closer
}

func newDevtools(commands io.WriteCloser, replies io.ReadCloser) *devtools {
	conn := cdp.NewConn(chromedp.NewPipeConn(replies, commands))
	return &devtools{harness.NewPerson(conn), conn}
}

func (d *devtools) call(session, method string, params Args, result any) error {
	return d.Call(session, method, params, result)
}
