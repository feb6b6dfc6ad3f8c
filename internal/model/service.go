package model

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"time"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
)

const (
	retries      = 3
	firstBackoff = 500 * time.Millisecond
	// A rate limit is counted by the minute, so it is waited out for that long: 2, 4, 8, 16 and 32 seconds.
	limitedRetries = 5
	limitedBackoff = 2 * time.Second
	longestWait    = time.Minute // a longer Retry-After is reported instead
	toldWait       = 4 * time.Second
)

// Service is a model's service. It is not safe for concurrent use.
type Service struct {
	// Tokens sums what it has reported.
	Tokens int
	// Context is how many tokens the model takes in; zero means that it is not known.
	Context int

	config  Config
	dialect dialect
	base    *url.URL
	header  http.Header
	timeout time.Duration
	lang    lang.Lang
	client  *http.Client
	habits  habits
	// identified says that the server is known, or has been asked what it is.
	identified bool
	// cacheKey is random. It tells the service which requests begin alike, so that it finds them in its prompt cache.
	cacheKey string
	// token is what the key was exchanged for, where a service has such a thing.
	token     string
	tokenEnds time.Time
}

// Open returns the service, or an error that says what to set. It sends nothing.
func Open(config Config, l lang.Lang) (s *Service, err error) {
	preset := config.preset()
	s = &Service{
		Context: cmp.Or(config.Context, preset.context), config: config,
		dialect: dialects[cmp.Or(config.API, preset.api, "chat")], header: http.Header{},
		lang: l, habits: preset.habits, identified: preset.ID != "", cacheKey: newUUID(),
	}
	if s.base, err = config.base(l); err != nil {
		return nil, err
	}
	if s.base.Host == gigaChatHost {
		s.config.Model = presentName(config.Model)
	}
	if s.timeout, err = config.timeout(l); err != nil {
		return nil, err
	}
	if s.client, err = config.client(l); err != nil {
		return nil, err
	}
	if preset.headers != nil {
		preset.headers(s.header, config.Model)
	}
	for name, value := range config.Headers {
		s.header.Set(name, value)
	}
	return s, nil
}

// Close ends its connections. It can still be used, and keeps what it has learnt.
func (s *Service) Close() { s.client.CloseIdleConnections() }

// Size is how many characters a request takes on its way.
func (s *Service) Size(request Request) int { return utf8.RuneCount(s.body(request)) }

func (s *Service) body(request Request) []byte {
	request.Messages = s.habits.suit(request.Messages)
	request.Tools = s.habits.suitTools(request.Tools)
	body := s.dialect.encode(s, request)
	body["model"], body["stream"] = s.config.Model, !s.habits.noStream
	overlay(body, s.config.Extra)
	return plainjson.Of(body)
}

// overlay adds the person's fields to a body, table by table.
func overlay(body, extra object) {
	for name, value := range extra {
		ours, _ := body[name].(object)
		if theirs, ok := value.(object); ok && ours != nil {
			maps.Copy(ours, theirs)
		} else {
			body[name] = value
		}
	}
}

// Complete sends a request, and sends it again while the failure is one that passes. onText, unless it is nil, is given
// the reply's text so far, or word of a long wait. An error wraps an [actions.Error] for the person, and is
// [ErrOverflow] if a shorter request may do.
func (s *Service) Complete(ctx context.Context, request Request, onText func(string)) (Message, error) {
	if onText == nil {
		onText = func(string) {}
	}
	if s.atUsualPort() {
		s.identify(ctx)
	}
	for attempt := 0; ; {
		hadToken := s.token != ""
		reply, failed := s.post(ctx, s.body(request), onText)
		switch {
		case ctx.Err() != nil:
			return Message{}, context.Cause(ctx)
		case failed == nil:
			return reply, nil
		case failed.status == http.StatusUnauthorized && hadToken && !failed.atLogin:
			s.token = ""
			continue
		case failed.outdated || s.habits.learn(failed, request.Messages):
			continue
		}
		wait, again := failed.wait(attempt)
		if attempt++; !again {
			return Message{}, failed
		}
		if wait >= toldWait {
			onText(s.lang.F("Сервис модели занят, повторю через %.0f с. ",
				"The model's service is busy. Trying again in %.0f s. ", wait.Seconds()))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return Message{}, context.Cause(ctx)
		}
	}
}

// wait is how long to let pass before the same request, if it may then succeed.
func (f *fault) wait(attempt int) (wait time.Duration, again bool) {
	most, first := retries, firstBackoff
	if f.status == http.StatusTooManyRequests {
		most, first = limitedRetries, limitedBackoff
	}
	return cmp.Or(f.retryAfter, first<<attempt), attempt < most && f.passes() && f.retryAfter <= longestWait
}
