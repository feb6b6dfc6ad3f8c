package mcp

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// From this version of MCP on, a server asks by answering a call with its question, and the client then makes the call again.
const asksByRetry = "2026-07-28"

// calls runs the tools, and puts their questions to the client's user.
type calls struct {
	Server
	life context.Context

	mu     sync.Mutex
	parked *running // the call whose question is with the client
}

type running struct {
	question int
	askedAt  time.Time
	done     chan *sdk.CallToolResult
	cancel   context.CancelFunc
}

// park keeps a call for the client's return, and stops the one that was kept before.
func (c *calls) park(r *running) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.parked != nil {
		c.parked.cancel()
	}
	c.parked = r
}

// resume returns the call that a request answers, if it answers one.
func (c *calls) resume(params *sdk.CallToolParamsRaw) (r *running) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.parked != nil && params.RequestState == strconv.Itoa(c.parked.question) {
		r, c.parked = c.parked, nil
	}
	return r
}

func (c *calls) handle(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	r := c.resume(request.Params)
	if r != nil {
		reply, _ := request.Params.InputResponses["consent"].(*sdk.ElicitResult)
		c.answer(ctx, r, reply)
	} else {
		r = c.start(ctx, request)
	}
	for {
		select {
		case result := <-r.done:
			return result, nil
		case <-ctx.Done():
			r.cancel()
			return <-r.done, nil
		case q := <-c.Questions:
			r.question, r.askedAt = q.ID, time.Now()
			if request.Session.InitializeParams().ProtocolVersion >= asksByRetry {
				c.park(r)
				return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{"consent": elicitation(q, c.Lang)}, RequestState: strconv.Itoa(q.ID)}, nil
			}
			reply, _ := request.Session.Elicit(ctx, elicitation(q, c.Lang))
			c.answer(ctx, r, reply)
		}
	}
}

func (c *calls) start(ctx context.Context, request *sdk.CallToolRequest) *running {
	c.park(nil)
	if c.Questions != nil && showsForms(request.Session.InitializeParams()) {
		_, _ = c.Session.Call(ctx, "hello", []byte(`{"consent": true}`))
	}
	life, cancel := context.WithCancel(c.life) // it may outlast the request
	r := &running{done: make(chan *sdk.CallToolResult, 1), cancel: cancel}
	go func() {
		defer cancel()
		r.done <- c.call(life, request.Params.Name, request.Params.Arguments)
	}()
	return r
}

func (c *calls) answer(ctx context.Context, r *running, reply *sdk.ElicitResult) {
	params := fmt.Appendf(nil, `{"id": %d, "allow": %t, "unseen": %t}`,
		r.question, saysYes(reply), wentUnseen(reply, time.Since(r.askedAt)))
	_, _ = c.Session.Call(ctx, "answer", params) // the question may have ended meanwhile
}
