package consent

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"schai.ru/schai-host/internal/site"
)

// The browser cannot hold a WebSocket's message. So one is listed and judged once it has gone, and from then on that
// origin's doubtful steps are asked about before they are taken.

// ErrUnheld is the cause of a [Refusal] that came too late: the step has gone over a socket.
var ErrUnheld = errors.New("the step has gone over a socket")

// kindKeys are the fields in which a message names what it does, besides those of any request.
var kindKeys = []string{"type", "event", "msg_type", "t"}

// newMessage reads a socket's message. Libraries frame JSON with a number before it, and as a list that begins with
// the event's name.
func newMessage(payload []byte) *Request {
	payload = bytes.TrimLeft(payload, "0123456789")
	r := NewRequest(http.MethodPost, "", nil, payload)
	for _, f := range r.fields {
		if (f.key == "" || slices.Contains(kindKeys, f.key)) && isWords(f.value) {
			r.actions = append(r.actions, f.value)
		}
	}
	if !json.Valid(payload) && isWords(string(payload)) {
		r.actions = append(r.actions, string(payload))
	}
	return r
}

// Messaged notes a message that has followed the last deed at once. It returns what the person should have been asked
// about, or nil.
func (s *Session) Messaged(socket string, payload []byte) *Refusal {
	const longestHeartbeat = 2
	d, r := s.lastDeed(), newMessage(payload)
	if d == nil || d.step.Role == "look" || len(payload) <= longestHeartbeat || !r.Changes() {
		return nil
	}
	origin, kind := site.Of(d.origin).Name(), Judge(d.judged(r))
	isUnasked := kind != "" && !s.covers(d, kind) && s.needsAnswer(Question{Kind: kind})
	mayCommit := either(commits, in(name, sends, destroys, cancels, runs), isEnter)(&evidence{Step: d.step})
	isSent := kind != "" || d.Question != nil || mayCommit
	if isSent {
		s.receipts.noteRequest(d, origin, socket, Unknown)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.overSocket[origin], d.wrote = true, d.wrote || isSent
	if !isUnasked {
		return nil
	}
	return &Refusal{kind, d.said, ErrUnheld}
}

func (s *Session) talksOverSocket(origin string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.overSocket[site.Of(origin).Name()]
}
