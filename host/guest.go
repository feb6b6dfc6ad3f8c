package host

import (
	"context"
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/internal/mcp"
	"schai.ru/schai-host/protocol"
)

// guest is an MCP client that the person has let into the session. It is not the person: it may call tools and nothing
// else, and gets no notification.
type guest struct {
	session *Session
	name    string

	// The rest is used only in the guest's turn.
	lastTurn int64
	seen     bool // it has had the page since anyone else worked in the tab
	lostTab  bool // it has been told that its tab is out of sight, or gone
}

func (s *Session) admit(join ipc.Join) mcp.Dispatch {
	if join.FirstRef > 0 {
		s.executor.NumberFrom(min(join.FirstRef, maxFirstRef))
	}
	return (&guest{session: s, name: join.Name}).dispatch
}

func (g *guest) dispatch(ctx context.Context, tool string, params json.RawMessage, done func(any, *actions.Error)) {
	s := g.session
	s.guestTurn.Store(s.calls.turns.Load())
	s.dispatch(ctx, request{method: tool, params: params, guest: g}, func(e Exchange) {
		if e.Err != nil && e.Err.Code == actions.Busy { // a guest has neither say nor stop
			e.Err = failure(actions.Busy, s.language().F(
				"Во вкладке идёт поручение из панели Schai. Повторите, когда оно закончится.",
				"The Schai panel is on an errand in the tab. Try again when that has ended."))
		}
		g.report(e)
		done(e.Result, e.Err)
	})
}

// report shows the person what the guest has done or tried.
func (g *guest) report(e Exchange) {
	if !isTool(e.Method) {
		return
	}
	step := protocol.MCPStep{
		Client: g.name, Tool: e.Method, Params: e.Params, Targets: e.Trace.Targets, Unconfirmed: e.Trace.Unconfirmed,
	}
	if e.Err != nil {
		step.Err = &actions.Error{Code: e.Err.Code, Message: e.Err.Message}
	}
	g.session.notify("mcp_step", step)
}

// runTool runs a tool. A guest has no begin, so its errand starts in the visible tab whenever someone else has had a
// turn, or it reads after losing its tab. It must then see the page before it acts there.
func (g *guest) runTool(ctx context.Context, r request) Exchange {
	s, l, tool := g.session, g.session.language(), r.method
	turn := s.calls.turns.Load()
	s.guestTurn.Store(turn)
	if g.lastTurn == 0 || turn != g.lastTurn+1 || g.lostTab && tool == pageRead {
		g.seen, g.lostTab = false, false
		s.consent.Heard("")
		if _, err := s.startErrand(ctx, where{}); err != nil {
			return Exchange{Err: err}
		}
	}
	g.lastTurn = turn
	if !g.seen && tool != pageOpen && !onlyReads(tool) {
		return Exchange{Err: failure(actions.StaleRef, l.F(
			"Ничего не сделано: вы ещё не видели эту вкладку, или с тех пор в ней работал кто-то другой. "+
				"Сначала вызовите page_read.",
			"Nothing was done: you have not seen this tab yet, or someone else has worked in it since. "+
				"Call page_read first."))}
	}
	s.awaitPause(ctx)
	e := s.runTool(ctx, r)
	switch {
	case e.Err == nil && tool == pageTable: // it has seen rows, and not the page
	case e.Err == nil || e.Err.Data != nil && e.Err.Data.Page != nil:
		g.seen, g.lostTab = true, false
	case e.Err.Code == actions.NoTab:
		g.lostTab = true
	case e.Err.Code == actions.TabChanged:
		g.lostTab = true
		e.Err = failure(actions.TabChanged, e.Err.Message+l.F(
			" Если он просит работать в новой вкладке, вызовите page_read.",
			" If they want the work done in that tab, call page_read."))
	case e.Err.Code == actions.Stopped && ctx.Err() == nil: // the person dismissed the debugging bar
		s.socket.Drop(e.Err)
	}
	return e
}
