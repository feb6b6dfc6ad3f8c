package host

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"strings"
	"sync"
	"time"
	"unicode"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

const (
	maxClients    = 16
	maxClientName = 32 // characters
	pageRead      = "page_read"
	pageWait      = "page_wait"
)

// mcpClient is one `schai-host mcp --extension`. It is not the person: it may call tools and nothing else, and gets
// no notification.
type mcpClient struct {
	session *Session
	out     *outbox
	name    string

	cancels sync.Map // of its calls, by id
	pending sync.WaitGroup

	// The rest is used only in the client's turn.
	lastTurn int64
	seen     bool // it has had the page since anyone else worked in the tab
	lostTab  bool // it has been told that its tab is out of sight, or gone
}

// mcpStep is the notification "mcp_step": a client's call has ended. Its fields are as in a [Step].
type mcpStep struct {
	Client      string             `json:"client"`
	Tool        string             `json:"tool"`
	Params      json.RawMessage    `json:"params,omitempty"`
	Targets     []snapshot.Element `json:"targets,omitempty"`
	Unconfirmed bool               `json:"unconfirmed,omitempty"`
	Err         *actions.Error     `json:"error,omitempty"`
}

// serveClient answers a client until it leaves, or ctx ends.
func (s *Session) serveClient(ctx context.Context, conn net.Conn) {
	ctx, leave := context.WithCancel(ctx)
	c := &mcpClient{session: s, out: newOutbox(conn)}
	context.AfterFunc(ctx, func() { _ = conn.SetReadDeadline(time.Now()) })
	defer func() {
		leave()
		s.removeClient(c)
		c.pending.Wait()
		c.out.close(farewell)
		_ = conn.Close()
	}()
	for {
		frame, err := frames.Read(conn)
		if err != nil || ctx.Err() != nil {
			return
		}
		switch r, ok := parseMessage(frame); {
		case !ok:
			return
		case c.name == "":
			if !c.join(ctx, r) {
				return
			}
		case r.id != nil:
			c.call(ctx, r)
		case r.method == "cancel":
			if cancel, ok := c.cancels.Load(string(leadingID(r.params))); ok {
				cancel.(context.CancelFunc)()
			}
		}
	}
}

// join takes the client's first request, so that the person sees its name before it can act.
func (c *mcpClient) join(ctx context.Context, r request) bool {
	s := c.session
	var p ipc.Join
	if r.method != "join" || json.Unmarshal(r.params, &p) != nil || p.FirstRef > maxFirstRef {
		s.sendReply(c.out, reply{ID: r.id, Err: errParams(s.language(), "join", "{name: string, first_ref?: 1..2^30}")})
		return false
	}
	if c.name = cleanName(p.Name); !s.addClient(ctx, c) {
		if ctx.Err() == nil {
			s.sendReply(c.out, reply{ID: r.id, Err: failure(actions.Busy, s.language().F(
				"Уже подключено клиентов MCP: %d, это предел. Попросите пользователя закрыть лишние.",
				"%d MCP clients are connected, which is the limit. Ask the person to close some.", maxClients))})
		}
		return false
	}
	if p.FirstRef > 0 {
		s.executor.NumberFrom(p.FirstRef)
	}
	s.sendReply(c.out, reply{ID: r.id, Result: struct{}{}})
	return true
}

// cleanName leaves of a name, which the client chooses, one short line of plain words.
func cleanName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		invisible := unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
		return invisible || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.()+", r)
	})
	return cmp.Or(lang.Shorten(strings.Join(words, " "), maxClientName), "MCP")
}

func (c *mcpClient) call(ctx context.Context, r request) {
	s := c.session
	s.noteClientCall()
	ctx, cancel := context.WithCancel(ctx)
	c.cancels.Store(string(r.id), cancel)
	c.pending.Add(1)
	finish := func(e Exchange) {
		defer c.pending.Done()
		c.cancels.Delete(string(r.id))
		cancel()
		e.Method = r.method
		s.record(e)
		c.report(e)
		s.sendReply(c.out, reply{ID: r.id, Result: e.Result, Err: e.Err})
	}
	l := s.language()
	refusal := s.vet(&r)
	switch {
	case refusal != nil:
	case !isTool(r.method):
		refusal = failure(actions.BadRequest, l.F("Инструмента %q нет.", "There is no tool %q.", r.method))
	default:
		k, run := s.tool(r)
		refusal = s.calls.enqueue(ctx, k, l, func(ctx context.Context) Exchange {
			return s.guarded(func() Exchange { return c.inTurn(ctx, r.method, run) })
		}, finish)
	}
	if refusal == nil {
		return
	}
	if refusal.Code == actions.Busy {
		refusal = failure(actions.Busy, l.F(
			"Во вкладке идёт поручение из панели Schai. Повторите, когда оно закончится.",
			"The Schai panel is on an errand in the tab. Try again when that has ended."))
	}
	finish(Exchange{Err: refusal})
}

// report shows the person what the client has done or tried.
func (c *mcpClient) report(e Exchange) {
	if !isTool(e.Method) {
		return
	}
	step := mcpStep{Client: c.name, Tool: e.Method, Params: e.Params, Targets: e.Trace.Targets, Unconfirmed: e.Trace.Unconfirmed}
	if e.Err != nil {
		step.Err = &actions.Error{Code: e.Err.Code, Message: e.Err.Message}
	}
	c.session.notify("mcp_step", step)
}

// inTurn runs a tool. A client has no begin, so its errand starts in the visible tab whenever someone else has had a
// turn, or it reads after losing its tab. It must then see the page before it acts there.
func (c *mcpClient) inTurn(ctx context.Context, tool string, run func(context.Context) Exchange) Exchange {
	s, l := c.session, c.session.language()
	turn := s.noteClientCall()
	if c.lastTurn == 0 || turn != c.lastTurn+1 || c.lostTab && tool == pageRead {
		c.seen, c.lostTab = false, false
		if _, err := s.visibleTab(ctx); err != nil {
			return Exchange{Err: err}
		}
	}
	c.lastTurn = turn
	if !c.seen && tool != pageOpen && tool != pageRead && tool != pageWait {
		return Exchange{Err: failure(actions.StaleRef, l.F(
			"Ничего не сделано: вы ещё не видели эту вкладку, или с тех пор в ней работал кто-то другой. Сначала вызовите page_read.",
			"Nothing was done: you have not seen this tab yet, or someone else has worked in it since. Call page_read first."))}
	}
	s.awaitPause(ctx)
	e := run(ctx)
	switch {
	case e.Err == nil || e.Err.Data != nil && e.Err.Data.Page != nil:
		c.seen, c.lostTab = true, false
	case e.Err.Code == actions.NoTab:
		c.lostTab = true
	case e.Err.Code == actions.TabChanged:
		c.lostTab = true
		e.Err = failure(actions.TabChanged, l.F(
			"Пользователь перешёл в другую вкладку. Попросите его вернуться. Если же он просит работать в новой, вызовите page_read.",
			"The person is looking at another tab. Ask them to come back or, if they want the work done in that one, call page_read."))
	case e.Err.Code == actions.Stopped && ctx.Err() == nil: // the person dismissed the debugging bar
		s.dropClients(e.Err)
	}
	return e
}
