package host

import (
	"context"
	"encoding/json"
	"time"
)

// A click takes the keyboard for a moment, in which a key would reach the page. So no call starts while the person
// types in the panel, and a note that they finish reaches the model before its next action.

const typingPause, typingPoll = 1500 * time.Millisecond, 50 * time.Millisecond

var _ = declareImmediate("typing", (*Session).typing)

func (s *Session) typing(json.RawMessage) Exchange {
	s.typedAt.Store(new(time.Now()))
	return Exchange{Result: struct{}{}}
}

// awaitPause returns once the person has paused, or has sent their words.
func (s *Session) awaitPause(ctx context.Context) {
	for at := s.typedAt.Load(); at != nil && time.Since(*at) < typingPause; at = s.typedAt.Load() {
		select {
		case <-time.After(typingPoll):
		case <-ctx.Done():
			return
		}
	}
}
