package host

import (
	"context"

	"schai.ru/schai-host/actions"
)

// These tell the person why a step has failed. They are no methods of the protocol, so neither a model nor a client of
// [Session.Serve] can reach them.

// Troubles lists the latest failed requests and errors of the page, if [Options.Diagnoses] is set.
func (s *Session) Troubles() []actions.Trouble { return s.executor.Troubles() }

// Screenshot is a PNG of the tab with the secrets painted over. Never give it to a model: it may show a secret that is
// only drawn, such as a QR code. The error is always an [*actions.Error].
func (s *Session) Screenshot(ctx context.Context) (picture []byte, _ error) {
	done := make(chan *actions.Error, 1)
	failed := s.calls.enqueue(ctx, request{}, s.language(), func(ctx context.Context) (e Exchange) {
		picture, e.Err = s.executor.Screenshot(ctx, string(s.language()))
		return e
	}, func(e Exchange) { done <- e.Err })
	if failed == nil {
		failed = <-done
	}
	if failed != nil {
		return nil, failed
	}
	return picture, nil
}

// Scrub removes from text the secrets that the session has seen, and what is plainly one.
func (s *Session) Scrub(text string) string { return s.executor.Scrub(text) }
