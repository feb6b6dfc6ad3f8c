package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"log"
	"net"
	"strings"
	"sync"
	"time"
	"unicode"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/internal/text"
)

const (
	maxClients    = 16
	maxClientName = 32 // characters
	// lastReplyWait is how long a client that is being dropped has to read its last replies.
	lastReplyWait = 200 * time.Millisecond
)

// socketClient is one `schai-host mcp --extension`, as the [Socket] sees it.
type socketClient struct {
	socket   *Socket
	out      *frames.Outbox
	name     string
	dispatch Dispatch // nil until it has joined

	cancels sync.Map // of its calls, by id
	pending sync.WaitGroup
}

// serve answers a client until it leaves, or ctx ends.
func (s *Socket) serve(ctx context.Context, conn net.Conn) {
	ctx, leave := context.WithCancel(ctx)
	c := &socketClient{socket: s, out: frames.NewOutbox(conn)}
	context.AfterFunc(ctx, func() { _ = conn.SetReadDeadline(time.Now()) })
	defer func() {
		leave()
		s.remove(c)
		c.pending.Wait()
		c.out.Close(lastReplyWait)
		_ = conn.Close()
	}()
	for {
		var params json.RawMessage
		r := request{Params: &params}
		frame, err := frames.Read(conn)
		if err != nil || ctx.Err() != nil || json.Unmarshal(frame, &r) != nil {
			return
		}
		switch {
		case c.dispatch == nil:
			if !c.join(ctx, r, params) {
				return
			}
		case r.ID != 0:
			c.call(ctx, r, params)
		case r.Method == "cancel":
			c.cancel(params)
		}
	}
}

// join takes the client's first request, so that the person sees its name before it can act.
func (c *socketClient) join(ctx context.Context, r request, params json.RawMessage) bool {
	l := c.socket.Lang()
	var join ipc.Join
	if r.Method != "join" || json.Unmarshal(params, &join) != nil {
		c.reply(r.ID, nil, &actions.Error{Code: actions.BadRequest, Message: l.F(
			"Первым запросом должен быть %s.", "The first request must be %s.", "join {name, first_ref?}")})
		return false
	}
	c.name = cleanName(join.Name)
	if !c.socket.add(ctx, c) {
		if ctx.Err() == nil {
			c.reply(r.ID, nil, &actions.Error{Code: actions.Busy, Message: l.F(
				"Уже подключено клиентов MCP: %d, это предел. Попросите пользователя закрыть лишние.",
				"%d MCP clients are connected, which is the limit. Ask the person to close some.", maxClients)})
		}
		return false
	}
	c.dispatch = c.socket.Admit(ipc.Join{Name: c.name, FirstRef: join.FirstRef})
	c.reply(r.ID, struct{}{}, nil)
	return true
}

// cleanName leaves of a name, which the client chooses, one short line of plain words.
func cleanName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		invisible := unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
		return invisible || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.()+", r)
	})
	return cmp.Or(text.Shorten(strings.Join(words, " "), maxClientName), "MCP")
}

func (c *socketClient) call(ctx context.Context, r request, params json.RawMessage) {
	ctx, cancel := context.WithCancel(ctx)
	c.cancels.Store(r.ID, cancel)
	c.pending.Add(1)
	c.dispatch(ctx, r.Method, params, func(result any, failure *actions.Error) {
		defer c.pending.Done()
		c.cancels.Delete(r.ID)
		cancel()
		c.reply(r.ID, result, failure)
	})
}

func (c *socketClient) cancel(params json.RawMessage) {
	var call ipc.Cancel
	_ = json.Unmarshal(params, &call) // no call has the id 0
	if cancel, ok := c.cancels.Load(call.ID); ok {
		cancel.(context.CancelFunc)()
	}
}

func (c *socketClient) reply(id int, result any, failure *actions.Error) {
	frame, err := frames.Encode(map[string]any{"id": id, "result": result, "error": failure})
	if err != nil {
		log.Printf("a reply to an MCP client could not be sent: %v", err)
		frame, _ = frames.Encode(reply{ID: id, Err: errChannel(c.socket.Lang())})
	}
	c.out.Put(frame)
}
