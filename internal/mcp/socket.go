package mcp

import (
	"context"
	"encoding/json"
	"log"
	"net"
	"slices"
	"sync"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/internal/lang"
)

// Socket is the end of the channel that an [Extension] dials. It belongs to the host behind the person's panel, and
// lets clients in while the person has the switch on. Set the exported fields before its first use.
type Socket struct {
	Lang func() lang.Lang
	// Changed is told of each new state, in order. It must neither block nor call the socket.
	Changed func(SocketState)
	// Admit gives a client its way into the session.
	Admit func(join ipc.Join) Dispatch

	mu         sync.Mutex
	listener   net.Listener            // nil while the switch is off
	drop       context.CancelCauseFunc // ends the clients that the listener has let in, and their calls
	clients    []*socketClient
	closed     bool
	goroutines sync.WaitGroup
}

// SocketState is the switch, and the names of the clients that are in.
type SocketState struct {
	Enabled bool     `json:"enabled"`
	Clients []string `json:"clients"`
}

// Dispatch starts a client's call without waiting for it, and sees to it that done is called exactly once.
type Dispatch func(ctx context.Context, tool string, params json.RawMessage, done func(any, *actions.Error))

// Open turns the switch on, for the installation in home. It fails with [ipc.ErrTaken] while another host's is on.
func (s *Socket) Open(home string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return net.ErrClosed
	}
	if s.listener != nil {
		return nil
	}
	listener, err := ipc.Listen(home)
	if err != nil {
		return err
	}
	ctx, drop := context.WithCancelCause(context.Background())
	s.listener, s.drop = listener, drop
	s.announce()
	s.goroutines.Go(func() { s.accept(ctx, listener) })
	return nil
}

func (s *Socket) accept(ctx context.Context, listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			if ctx.Err() == nil {
				log.Printf("accepting an MCP client: %v", err)
				s.Drop(errChannel(s.Lang()))
			}
			return
		}
		s.goroutines.Go(func() { s.serve(ctx, conn) })
	}
}

// Drop turns the switch off. The clients' calls end with cause.
func (s *Socket) Drop(cause *actions.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listener == nil {
		return
	}
	s.drop(cause)
	_ = s.listener.Close() // nothing was written to it
	s.listener, s.clients = nil, nil
	s.announce()
}

// Close turns the switch off for good, and waits until the clients have their last replies.
func (s *Socket) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.Drop(&actions.Error{Code: actions.Stopped, Message: s.Lang().F(
		"Панель Schai закрыта. Чтобы продолжить, попросите пользователя открыть её и включить MCP.",
		"The Schai panel has closed. To go on, ask the person to open it and switch MCP on.")})
	s.goroutines.Wait()
}

// add reports whether there was room for c.
func (s *Socket) add(ctx context.Context, c *socketClient) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil || len(s.clients) >= maxClients {
		return false
	}
	s.clients = append(s.clients, c)
	s.announce()
	return true
}

func (s *Socket) remove(c *socketClient) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.clients, c); i >= 0 {
		s.clients = slices.Delete(s.clients, i, i+1)
		s.announce()
	}
}

// announce needs s.mu held, which keeps the states in order.
func (s *Socket) announce() {
	state := SocketState{Enabled: s.listener != nil, Clients: []string{}}
	for _, c := range s.clients {
		state.Clients = append(state.Clients, c.name)
	}
	s.Changed(state)
}

func errChannel(l lang.Lang) *actions.Error {
	return &actions.Error{Code: actions.Internal, Message: l.F(
		"Сбой в канале для клиентов MCP; подробности в журнале хоста (stderr). "+
			"Перечитайте страницу, прежде чем повторять действие.",
		"The channel for MCP clients failed; the host's log (stderr) has the details. "+
			"Read the page before repeating an action.")}
}
