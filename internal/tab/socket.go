package tab

import (
	"time"

	"github.com/chromedp/cdproto/network"

	"schai.ru/schai-host/internal/timeout"
)

// A WebSocket's messages cannot be held, only seen.

// messageSent tells of a message that has followed the agent's input at once. The next that comes in is its answer.
func (s source) messageSent(e *network.EventWebSocketFrameSent) {
	t, id := s.t, string(e.RequestID)
	if s.b.config.Messaged == nil || time.Since(t.stepAt) >= timeout.Debounce || t.followsPerson() {
		return
	}
	t.awaitAnswer(id)
	s.b.mu.afterUnlock(func() { s.b.config.Messaged(id, e.Response.PayloadData) })
}

func (s source) messageReceived(e *network.EventWebSocketFrameReceived) {
	const switchingProtocols = 101
	s.requestAnswered(string(e.RequestID), switchingProtocols)
}
