package host

import (
	"encoding/json"
	"strings"

	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/protocol"
)

var _ = declareImmediate("scrub", (*Session).scrub)

// scrub makes a text fit for a panel to store: it loses the secrets of pages, and those that the person gave the
// model to type in any errand so far.
func (s *Session) scrub(params json.RawMessage) Exchange {
	var p protocol.Text
	if json.Unmarshal(params, &p) != nil || p.Text == nil {
		return Exchange{Err: errParams(s.language(), "scrub", "{text: string}")}
	}
	s.mu.Lock()
	refused := s.refused
	s.mu.Unlock()
	*p.Text = s.executor.Scrub(without(*p.Text, refused))
	return Exchange{Params: marshal(p), Result: p}
}

func (s *Session) noteRefused(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refused = append(s.refused, text)
}

func without(text string, secrets []string) string {
	for _, one := range secrets {
		text = strings.ReplaceAll(text, one, secret.Mark)
	}
	return text
}
