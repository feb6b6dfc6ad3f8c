package host

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/protocol"
)

var _ = declareImmediate("alone", (*Session).alone)

// alone lets the ask that is running go on while the person looks at other tabs. The leave ends with that ask.
func (s *Session) alone(params json.RawMessage) Exchange {
	var state protocol.Switch
	l := s.language()
	if json.Unmarshal(params, &state) != nil || state.Enabled == nil {
		return Exchange{Err: errParams(l, "alone", "{enabled: boolean}")}
	}
	if !s.calls.setAlone(*state.Enabled) {
		return Exchange{Err: failure(actions.BadRequest, l.F(
			"Сейчас поручения нет: alone действует только во время ask.",
			"No errand is running: alone works only during an ask."))}
	}
	return Exchange{Params: marshal(state), Result: state}
}

// setAlone reports whether there is an ask.
func (c *calls) setAlone(alone bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for running := range c.live {
		if running.kind == asking {
			running.alone = alone
			return true
		}
	}
	return false
}

func (c *calls) isAlone() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for running := range c.live {
		if running.alone {
			return true
		}
	}
	return false
}
