package actions

import (
	"context"
	"encoding/json"
	"net/netip"
	"time"

	"schai.ru/schai-host/policy"
)

type Route struct {
	Relay            bool
	CDP              string
	Browser, Profile string
	Headed           bool
	Flags            []string
	ReleaseAfter     time.Duration
}
type Config struct {
	Route  Route
	Policy *policy.Policy
	Lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	Notify func(method string, params any)
}
type Executor struct{}
type call struct{}
type readRequest struct{ Scroll string }

func New(Config) *Executor { return &Executor{} }
func (*Executor) Run(context.Context, Call) Outcome {
	return Outcome{Err: &Error{Code: Internal, Message: "the tools are not written yet"}}
}
func (*Executor) Begin(context.Context, string) (*Tab, *Error) { return nil, nil }
func (*Executor) NumberFrom(int)                               {}
func (*Executor) Scrub(text string) string                     { return text }
func (*Executor) Relayed(string, json.RawMessage)              {}
func (*Executor) Close()                                       {}
func openTool() tool                                           { return tool{name: "page_open"} }
func readTool() tool                                           { return tool{name: "page_read", readOnly: true} }
func clickTool() tool                                          { return tool{name: "page_click"} }
func typeTool() tool                                           { return tool{name: "page_type"} }
func fillTool() tool                                           { return tool{name: "page_fill"} }
func waitTool() tool                                           { return tool{name: "page_wait", readOnly: true} }
