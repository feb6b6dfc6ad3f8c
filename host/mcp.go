package host

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"net"
	"slices"
	"sync"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/manifest"
)

var _ = declareImmediate("mcp", (*Session).switchMCP)

// mcpSwitch lets MCP clients into the session while the person has it on.
type mcpSwitch struct {
	mu       sync.Mutex
	listener net.Listener            // nil while it is off
	drop     context.CancelCauseFunc // ends the clients that the listener has let in, and their calls
	clients  []*mcpClient
	// lastCall is the session's turn in which a client last made a call, or tried to.
	lastCall   int64
	closed     bool
	goroutines sync.WaitGroup
}

// mcpState is the notification "mcp".
type mcpState struct {
	Enabled bool     `json:"enabled"`
	Clients []string `json:"clients"`
}

func (s *Session) switchMCP(params json.RawMessage) Exchange {
	l := s.language()
	var state controlState
	if json.Unmarshal(params, &state) != nil || state.Enabled == nil {
		return Exchange{Err: errParams(l, "mcp", "{enabled: boolean}")}
	}
	if !*state.Enabled {
		s.dropClients(failure(actions.Stopped, l.F(
			"Пользователь выключил MCP в панели Schai. Не продолжайте без его просьбы.",
			"The person switched MCP off in the Schai panel. Do not go on unless they ask.")))
	} else if err := s.admitClients(); errors.Is(err, ipc.ErrTaken) {
		return Exchange{Err: failure(actions.Busy, l.F(
			"MCP уже включён в другом браузере или профиле. Сначала выключите его там.",
			"MCP is on in another browser or profile. Switch it off there first."))}
	} else if err != nil {
		return Exchange{Err: failure(actions.Internal, l.F(
			"Не удалось открыть канал для клиентов MCP: %v", "The channel for MCP clients cannot be opened: %v", err))}
	}
	return Exchange{Params: marshal(state), Result: state}
}

func (s *Session) admitClients() error {
	home, err := manifest.Home(string(s.language()))
	m := &s.mcp
	m.mu.Lock()
	defer m.mu.Unlock()
	switch {
	case m.closed:
		return net.ErrClosed
	case m.listener != nil || err != nil:
		return err
	}
	listener, err := ipc.Listen(home)
	if err != nil {
		return err
	}
	ctx, drop := context.WithCancelCause(context.Background())
	m.listener, m.drop = listener, drop
	s.announceClients()
	m.goroutines.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				if ctx.Err() == nil {
					log.Printf("accepting an MCP client: %v", err)
					s.dropClients(errInternal(s.language()))
				}
				return
			}
			m.goroutines.Go(func() { s.serveClient(ctx, conn) })
		}
	})
	return nil
}

// dropClients turns the switch off. The clients' calls end with cause.
func (s *Session) dropClients(cause *actions.Error) {
	m := &s.mcp
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.listener == nil {
		return
	}
	m.drop(cause)
	_ = m.listener.Close() // nothing was written to it
	m.listener, m.clients = nil, nil
	s.announceClients()
}

// stopClients is Stop's part. A client cannot be trusted to heed it, so the switch goes off, unless Stop is plainly
// meant for an ask: one is running, and no client has called since it began.
func (s *Session) stopClients() {
	s.mcp.mu.Lock()
	quiet := s.mcp.lastCall < s.calls.turns.Load()
	s.mcp.mu.Unlock()
	if !quiet || !s.calls.asking() {
		s.dropClients(errStopped(s.language()))
	}
}

// closeClients turns the switch off for good, and waits until the clients have their last replies.
func (s *Session) closeClients() {
	s.mcp.mu.Lock()
	s.mcp.closed = true
	s.mcp.mu.Unlock()
	s.dropClients(failure(actions.Stopped, s.language().F(
		"Панель Schai закрыта. Чтобы продолжить, попросите пользователя открыть её и включить MCP.",
		"The Schai panel has closed. To go on, ask the person to open it and switch MCP on.")))
	s.mcp.goroutines.Wait()
}

// addClient reports whether there was room for c.
func (s *Session) addClient(ctx context.Context, c *mcpClient) bool {
	m := &s.mcp
	m.mu.Lock()
	defer m.mu.Unlock()
	if ctx.Err() != nil || len(m.clients) >= maxClients {
		return false
	}
	m.clients = append(m.clients, c)
	s.announceClients()
	return true
}

func (s *Session) removeClient(c *mcpClient) {
	m := &s.mcp
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.Index(m.clients, c); i >= 0 {
		m.clients = slices.Delete(m.clients, i, i+1)
		s.announceClients()
	}
}

// announceClients needs s.mcp.mu held, which keeps the notifications in order.
func (s *Session) announceClients() {
	state := mcpState{Enabled: s.mcp.listener != nil, Clients: []string{}}
	for _, c := range s.mcp.clients {
		state.Clients = append(state.Clients, c.name)
	}
	s.notify("mcp", state)
}

// noteClientCall returns the session's present turn.
func (s *Session) noteClientCall() int64 {
	s.mcp.mu.Lock()
	defer s.mcp.mu.Unlock()
	s.mcp.lastCall = s.calls.turns.Load()
	return s.mcp.lastCall
}
