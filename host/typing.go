package host

import (
	"context"
	"encoding/json"
	"time"

	"schai.ru/schai-host/internal/timeout"
)

// A click takes the keyboard. So no call starts while the person types, in the panel or in the page,
// and a note that they finish reaches the model before its next action.

const typingPause, typingPoll = timeout.TypingPause, 50 * time.Millisecond

var _ = declareImmediate("typing", (*Session).typing)

func (s *Session) typing(json.RawMessage) Exchange {
	s.typedAt.Store(new(time.Now()))
	return Exchange{Result: struct{}{}}
}

func (s *Session) isTypingInPanel() bool {
	at := s.typedAt.Load()
	return at != nil && time.Since(*at) < typingPause
}

// awaitPause returns once the person has paused, or has sent their words.
func (s *Session) awaitPause(ctx context.Context) {
	for s.isTypingInPanel() || s.executor.PersonIsTyping() {
		select {
		case <-time.After(typingPoll):
		case <-ctx.Done():
			return
		}
	}
}
