package mcp

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"schai.ru/schai-host/actions"
)

// From this version of MCP on, a server asks by answering a call with its question, and the client then makes the call
// again.
const asksByRetry = "2026-07-28"

// patience ends a call before its client gives up, as many do after a minute. Some then send no cancellation, and a
// later yes would take a step that the model believes to have failed. Only waiting for the person makes a call last so
// long. While the client itself shows the question, it knows that the call is alive.
const patience = 55 * time.Second

// calls runs the tools one at a time, in the order sent, and puts their questions to the client's user.
type calls struct {
	Server
	life  context.Context
	queue *queue
	busy  chan struct{} // holds a token while a call runs, a parked one too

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

// abandon stops the parked call if a new one came after its question: the client has moved on.
func (c *calls) abandon(arrived time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.parked != nil && arrived.After(c.parked.askedAt) {
		c.parked.cancel()
		c.parked = nil
	}
}

// awaitTurn returns with the token in c.busy, unless it fails.
func (c *calls) awaitTurn(ctx context.Context, request *sdk.CallToolRequest) error {
	turn := c.queue.turnOf(request)
	if turn == nil {
		return errors.New("the request's id is in use")
	}
	c.abandon(turn.arrived)
	select {
	case <-turn.first:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	select {
	case c.busy <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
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
		if err := c.awaitTurn(ctx, request); err != nil {
			return nil, err
		}
		r = c.start(ctx, request)
	}
	for {
		select {
		case result := <-r.done:
			return result, nil
		case <-ctx.Done():
			r.cancel()
			return <-r.done, nil
		case <-time.After(patience):
			return c.giveUp(r), nil
		case q := <-c.Questions:
			r.question, r.askedAt = q.ID, time.Now()
			if request.Session.InitializeParams().ProtocolVersion >= asksByRetry {
				c.park(r)
				return &sdk.CallToolResult{
					InputRequests: sdk.InputRequestMap{"consent": elicitation(q, c.Lang)},
					RequestState:  strconv.Itoa(q.ID),
				}, nil
			}
			reply, _ := request.Session.Elicit(ctx, elicitation(q, c.Lang))
			c.answer(ctx, r, reply)
		}
	}
}

// giveUp ends a call, and with it the question that it waits for.
func (c *calls) giveUp(r *running) *sdk.CallToolResult {
	r.cancel()
	if result := <-r.done; !result.IsError {
		return result
	}
	return failed(string(actions.Timeout) + ": " + c.Lang.F(
		"Пользователь не ответил вовремя, и вопрос снят. Скажите ему, чего вы ждёте. "+
			"Перед повтором прочитайте страницу: шаг мог начаться.",
		"The user has not answered in time, so the question is withdrawn. Tell them what you are waiting for. "+
			"Read the page before you try again: the step may have begun."))
}

func (c *calls) start(ctx context.Context, request *sdk.CallToolRequest) *running {
	if c.Questions != nil && showsForms(request.Session.InitializeParams()) {
		_, _ = c.Session.Call(ctx, "hello", []byte(`{"consent": true}`))
	}
	life, cancel := context.WithCancel(c.life) // it may outlast the request
	r := &running{done: make(chan *sdk.CallToolResult, 1), cancel: cancel}
	go func() {
		defer func() { <-c.busy }()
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
