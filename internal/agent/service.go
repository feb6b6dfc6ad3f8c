package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"schai.ru/schai-host/internal/lang"
)

const (
	retries      = 3
	firstBackoff = 500 * time.Millisecond
	longestWait  = time.Minute // a longer Retry-After is reported instead
	maxResponse  = 4 << 20
)

// service is the model's service, for the length of one ask.
type service struct {
	endpoint *url.URL
	key      string
	timeout  time.Duration
	lang     lang.Lang
	client   http.Client
	tokens   int
}

func newService(config Config, l lang.Lang) (*service, error) {
	endpoint, err := config.endpoint(l)
	if err != nil {
		return nil, err
	}
	timeout, err := config.timeout(l)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true}
	return &service{endpoint: endpoint, key: config.APIKey, timeout: timeout, lang: l, client: http.Client{Transport: transport}}, nil
}

func (s *service) close() { s.client.CloseIdleConnections() }

// complete sends a request, and sends it again while the failure is one that passes.
func (s *service) complete(ctx context.Context, body []byte) (message, error) {
	for attempt := 0; ; attempt++ {
		reply, failed := s.post(ctx, body)
		switch {
		case ctx.Err() != nil:
			return message{}, context.Cause(ctx)
		case failed == nil:
			return reply, nil
		case attempt == retries || !failed.passes() || failed.retryAfter > longestWait:
			return message{}, failed
		}
		select {
		case <-time.After(cmp.Or(failed.retryAfter, firstBackoff<<attempt)):
		case <-ctx.Done():
			return message{}, context.Cause(ctx)
		}
	}
}

func (s *service) post(ctx context.Context, body []byte) (message, *fault) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return message{}, s.unreachable(err)
	}
	request.Header.Set("Content-Type", "application/json")
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return message{}, s.unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	if err != nil {
		return message{}, s.unreachable(err)
	}
	return s.read(response, data)
}

// read finds the model's message in a response, or the failure, which may come under status 200.
func (s *service) read(response *http.Response, data []byte) (message, *fault) {
	var parsed chatResponse
	err := json.Unmarshal([]byte(s.withoutKey(string(data))), &parsed)
	s.tokens += cmp.Or(parsed.Usage.Total, parsed.Usage.Prompt+parsed.Usage.Completion)

	failed := &fault{service: s, status: response.StatusCode, retryAfter: retryAfter(response.Header)}
	switch {
	case parsed.Error != nil:
		failed.explain(parsed.Error)
	case response.StatusCode != http.StatusOK:
		failed.detail = s.withoutKey(string(data))
	case err != nil || len(parsed.Choices) == 0:
		failed.detail = s.lang.F("это не ответ chat/completions", "this is no chat completion")
	case parsed.Choices[0].Error != nil:
		failed.explain(parsed.Choices[0].Error)
	case parsed.Choices[0].FinishReason == "error":
		failed.status = http.StatusBadGateway
	default:
		return parsed.Choices[0].Message, nil
	}
	return message{}, failed
}

func (s *service) unreachable(err error) *fault {
	hung := errors.Is(err, context.DeadlineExceeded)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the wrapper quotes the address, which may hold a key
	}
	return &fault{service: s, hung: hung, detail: s.withoutKey(err.Error())}
}

// withoutKey removes the key from what the service said. Local services take a word such as
// "ollama" for a key; that is no secret, and removing it would spoil ordinary text.
func (s *service) withoutKey(text string) string {
	if len(s.key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, s.key, "•••")
}
