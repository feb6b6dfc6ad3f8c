package host

import (
	"encoding/json"
	"errors"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/ipc"
	"schai.ru/schai-host/manifest"
	"schai.ru/schai-host/protocol"
)

var _ = declareImmediate("mcp", (*Session).switchMCP)

func (s *Session) switchMCP(params json.RawMessage) Exchange {
	l := s.language()
	var state protocol.Switch
	if json.Unmarshal(params, &state) != nil || state.Enabled == nil {
		return Exchange{Err: errParams(l, "mcp", "{enabled: boolean}")}
	}
	if !*state.Enabled {
		s.socket.Drop(failure(actions.Stopped, l.F(
			"Пользователь выключил MCP в панели Schai. Не продолжайте без его просьбы.",
			"The person switched MCP off in the Schai panel. Do not go on unless they ask.")))
	} else if err := s.openSocket(); errors.Is(err, ipc.ErrTaken) {
		return Exchange{Err: failure(actions.Busy, l.F(
			"MCP уже включён в другом браузере или профиле. Сначала выключите его там.",
			"MCP is on in another browser or profile. Switch it off there first."))}
	} else if err != nil {
		return Exchange{Err: failure(actions.Internal, l.F(
			"Не удалось открыть канал для клиентов MCP: %v", "The channel for MCP clients cannot be opened: %v", err))}
	}
	return Exchange{Params: marshal(state), Result: state}
}

func (s *Session) openSocket() error {
	home, err := manifest.Home(string(s.language()))
	if err != nil {
		return err
	}
	return s.socket.Open(home)
}

// stopGuests is Stop's part. An MCP client cannot be trusted to heed it, so the switch goes off, unless Stop is plainly
// meant for an ask: one is running, and no client has called since it began.
func (s *Session) stopGuests() {
	quiet := s.guestTurn.Load() < s.calls.turns.Load()
	if !quiet || !s.calls.asking() {
		s.socket.Drop(errStopped(s.language()))
	}
}
