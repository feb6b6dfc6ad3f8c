package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
)

const (
	retries      = 3
	firstBackoff = 500 * time.Millisecond
	longestWait  = time.Minute // a longer Retry-After is reported instead
	maxResponse  = 4 << 20
)

// Service is the model's service, for the length of one ask.
type Service struct {
	// Tokens sums what it has reported.
	Tokens int
	// Context is how many tokens the model takes in; zero means that it is not known.
	Context int

	dialect  dialect
	model    string
	endpoint *url.URL
	key      string
	timeout  time.Duration
	lang     lang.Lang
	client   http.Client
}

// Open returns the service, or an error that says what to set.
func Open(config Config, l lang.Lang) (*Service, error) {
	d := dialects[cmp.Or(config.API, presetNamed(config.Preset).api, "chat")]
	endpoint, err := config.endpoint(d.path, l)
	if err != nil {
		return nil, err
	}
	timeout, err := config.timeout(l)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true}
	return &Service{Context: cmp.Or(config.Context, presetNamed(config.Preset).context), dialect: d, model: config.Model, endpoint: endpoint, key: config.APIKey, timeout: timeout, lang: l, client: http.Client{Transport: transport}}, nil
}

// Close ends its connections.
func (s *Service) Close() { s.client.CloseIdleConnections() }

// Size is how many characters a request takes on its way.
func (s *Service) Size(request Request) int {
	return utf8.RuneCount(encode(s.dialect.encode(s.model, request)))
}

// Complete sends a request, and sends it again while the failure is one that passes. onText, unless it is nil, is given
// the reply's text as it arrives. An error is worded for the person, and is [ErrOverflow] if a shorter request may do.
func (s *Service) Complete(ctx context.Context, request Request, onText func(string)) (Message, error) {
	body := encode(s.dialect.encode(s.model, request))
	for attempt := 0; ; attempt++ {
		reply, failed := s.post(ctx, body)
		switch {
		case ctx.Err() != nil:
			return Message{}, context.Cause(ctx)
		case failed == nil:
			if onText != nil {
				onText(reply.Text)
			}
			return reply, nil
		case attempt == retries || !failed.passes() || failed.retryAfter > longestWait:
			return Message{}, failed
		}
		select {
		case <-time.After(cmp.Or(failed.retryAfter, firstBackoff<<attempt)):
		case <-ctx.Done():
			return Message{}, context.Cause(ctx)
		}
	}
}

func (s *Service) post(ctx context.Context, body []byte) (Message, *fault) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return Message{}, s.unreachable(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if s.key != "" {
		s.dialect.authorize(request.Header, s.key)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return Message{}, s.unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	if err != nil {
		return Message{}, s.unreachable(err)
	}
	return s.read(response, data)
}

// read finds the model's message in a response, or the failure, which may come under status 200.
func (s *Service) read(response *http.Response, data []byte) (Message, *fault) {
	reply, tokens, refusal, err := s.dialect.decode([]byte(s.withoutKey(string(data))))
	s.Tokens += tokens
	failed := &fault{service: s, status: response.StatusCode, retryAfter: retryAfter(response.Header)}
	switch {
	case refusal != nil:
		failed.explain(refusal)
	case response.StatusCode != http.StatusOK:
		failed.detail = s.withoutKey(string(data))
	case err != nil:
		failed.detail = s.lang.F("это не ответ модели", "this is no model's reply")
	default:
		return reply, nil
	}
	return Message{}, failed
}

func (s *Service) unreachable(err error) *fault {
	hung := errors.Is(err, context.DeadlineExceeded)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the wrapper quotes the address, which may hold a key
	}
	return &fault{service: s, hung: hung, detail: s.withoutKey(err.Error())}
}

// withoutKey removes the key from what the service said. Local services take a word such as
// "ollama" for a key; that is no secret, and removing it would spoil ordinary text.
func (s *Service) withoutKey(text string) string {
	if len(s.key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, s.key, "•••")
}
