package script

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/snapshot"
)

// Session is the part of a host's session that steps need.
type Session interface {
	Call(ctx context.Context, method string, params json.RawMessage) (any, error)
}

// Player plays steps one after another on one session.
type Player struct {
	Session Session
	Lang    lang.Lang
	Mode    Mode
	// MoreParts, if set, returns further texts of the last call that a step can search, by their keys.
	MoreParts func() map[string]string

	// current is the latest view that was not narrowed by find or offset, or nil if the page is unknown.
	current *snapshot.Page
	// next is the read that [More] stands for.
	next Args
	// replies are kept in [Literal] mode, where nothing else tells of the page.
	replies []listed
	// links are those of the latest views.
	links [][]snapshot.Element
	// calling is the step whose own call is being made.
	calling *Step
}

// listed is the elements in the reply to a step.
type listed struct {
	step     int
	elements []snapshot.Element
}

// Result is the reply to a step's own call. A failed call may come with the page too.
type Result struct {
	Page *snapshot.Page
	Err  *actions.Error
}

// UnmetError says that the page is not as a step describes it: its element, or what must follow.
type UnmetError struct{ Reason string }

func (e *UnmetError) Error() string { return e.Reason }

// Play finds the step's elements, calls its tool and checks what it expects. The error is nil if the
// step held, and otherwise an [*UnmetError] or the [*actions.Error] that the step did not expect.
func (p *Player) Play(ctx context.Context, step Step) (Result, error) {
	args, err := p.resolve(ctx, step)
	if err != nil {
		return Result{Page: p.current}, err
	}
	start := time.Now()
	page, failure := p.callFor(ctx, step, args)
	if p.Mode == Searching && step.mayRetry(failure) {
		if args, err = p.resolve(ctx, step); err != nil {
			return Result{Page: p.current}, err
		}
		page, failure = p.callFor(ctx, step, args)
	}
	if page != nil {
		p.remember(step, args, page.Snapshot)
	}
	result := Result{page, failure}
	if err = p.checkOpened(step, page); err == nil {
		err = p.check(ctx, step.Expect, &result, time.Since(start))
	}
	return result, err
}

func (p *Player) callFor(ctx context.Context, step Step, args Args) (*snapshot.Page, *actions.Error) {
	p.calling = &step
	defer func() { p.calling = nil }()
	page, failure := p.call(ctx, step.Tool, args)
	for p.Mode == Searching && failure == nil && page != nil && isPaused(page.Table, args) {
		args = maps.Clone(args)
		args["table"], args["more"] = page.Table.ID, true
		delete(args, "next")
		page, failure = p.call(ctx, step.Tool, args)
	}
	return page, failure
}

// isPaused reports whether a call has run out of time while it gathered. A script's step goes on to the list's end.
func isPaused(table *snapshot.Table, args Args) bool {
	return table != nil && table.State == snapshot.Paused && (args["table"] == nil || args["more"] == true)
}

// mayRetry reports whether the step failed only because an element that it can look for again has been replaced.
func (s Step) mayRetry(failure *actions.Error) bool {
	stale := failure != nil && failure.Code == actions.StaleRef
	return stale && !slices.Contains(s.Expect.Error, string(actions.StaleRef)) && s.searches()
}

func (p *Player) remember(step Step, args Args, s snapshot.Snapshot) {
	if p.Mode == Literal {
		p.replies = append(p.replies, listed{step.Number, s.Elements})
	}
	p.next = nil
	if s.More != nil {
		p.next = Args{"offset": s.More.Offset}
		if find := args["find"]; find != nil {
			p.next["find"] = find
		}
	}
}

// call makes one request, and keeps the page that comes back.
func (p *Player) call(ctx context.Context, tool string, args Args) (*snapshot.Page, *actions.Error) {
	params, err := plainjson.Marshal(args)
	if err != nil {
		return nil, &actions.Error{Code: actions.BadRequest, Message: err.Error()}
	}
	result, err := p.Session.Call(ctx, tool, params)
	page, _ := result.(*snapshot.Page)
	failure, ok := errors.AsType[*actions.Error](err)
	switch {
	case err != nil && !ok:
		failure = &actions.Error{Code: actions.Internal, Message: err.Error()}
	case ok && failure.Data != nil:
		page = failure.Data.Page
	}
	if !(actions.Call{Tool: tool, Params: params}).Traits().Partial || args["scroll"] != nil {
		p.current = page
	} else if tool == Table && failure == nil { // it may have turned the page
		p.current = nil
	}
	if page != nil {
		p.keepLinks(page.Snapshot)
	}
	return page, failure
}

func (p *Player) unmet(ru, en string, args ...any) error {
	return &UnmetError{p.Lang.F(ru, en, args...)}
}
