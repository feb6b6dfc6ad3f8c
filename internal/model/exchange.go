package model

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"iter"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/tmaxmax/go-sse"
)

const (
	maxEvent  = 4 << 20
	maxStream = 32 << 20
	// writingTimeouts is how many timeouts a reply may last while it keeps coming. One timeout of silence ends it.
	writingTimeouts = 5
	// A draft is made when the text has grown by one part in draftGrowth. Each goes through the whole text, so one for
	// every piece would cost the square of its length.
	draftGrowth = 256
)

// post sends one request for a message.
func (s *Service) post(ctx context.Context, body []byte, onText func(string)) (Message, *fault) {
	ctx, cancel := context.WithTimeout(ctx, writingTimeouts*s.timeout)
	defer cancel()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	silence := time.AfterFunc(s.timeout, func() { giveUp(context.DeadlineExceeded) })
	defer silence.Stop()

	header, failed := s.authorized(ctx)
	if failed != nil {
		return Message{}, failed
	}
	header.Set("Content-Type", "application/json")
	response, failed := s.send(ctx, s.base.JoinPath(s.dialect.path).String(), body, header)
	if failed != nil {
		return Message{}, failed
	}
	defer response.Body.Close()

	var r reply
	defer func() { s.Tokens += r.input + r.output }()
	shown, due, first := "", 0, true
	for event, err := range events(response) {
		switch {
		case err != nil:
			failed := s.unreachable(ctx, err)
			failed.brokeOff = true
			return Message{}, failed
		case string(event) == "[DONE]":
			r.end = max(r.end, finished)
			continue
		}
		silence.Reset(s.timeout)
		if first && showsServer(response, event) && s.identify(ctx) {
			return Message{}, &fault{service: s, outdated: true}
		}
		first = false
		if failed := s.refused(response, event); failed != nil {
			return Message{}, failed
		}
		if s.dialect.decode(s, event, &r) != nil {
			return Message{}, s.noReply(response)
		}
		if r.text.Len() < due {
			continue
		}
		due = r.text.Len() + 1 + r.text.Len()/draftGrowth
		if text := r.spoken(); text != shown {
			shown = text
			onText(s.withoutKey(text))
		}
	}
	if r.end == unfinished && !streams(response) {
		return Message{}, s.noReply(response)
	}
	return s.finish(&r)
}

// finish turns what has arrived into a message. A reply that was cut off says so, and its calls are not run.
func (s *Service) finish(r *reply) (Message, *fault) {
	m := r.message()
	m.Text = s.withoutKey(r.spoken())
	switch {
	case r.end == finished:
	case r.end == unfinished:
		return Message{}, &fault{service: s, brokeOff: true}
	case r.end == withNoWord:
		return Message{}, &fault{service: s, status: http.StatusBadGateway}
	case m.Text == "" || len(m.Calls) > 0:
		return Message{}, &fault{service: s, status: http.StatusOK, end: r.end}
	case r.end == atLength:
		m.Text += s.lang.F("\n\n(Ответ оборван: модель дошла до предела его длины.)",
			"\n\n(The reply is cut off: the model reached its limit on length.)")
	default:
		m.Text += s.lang.F("\n\n(Ответ остановлен фильтром сервиса.)", "\n\n(The service's filter stopped this reply.)")
	}
	return m, nil
}

func streams(response *http.Response) bool {
	kind := response.Header.Get("Content-Type")
	return strings.HasPrefix(kind, "text/event-stream") || strings.HasPrefix(kind, "application/x-ndjson")
}

// events yields a stream's events, whether server-sent or one to a line. Any other response is one event.
func events(response *http.Response) iter.Seq2[[]byte, error] {
	body := io.LimitReader(response.Body, maxStream)
	return func(yield func([]byte, error) bool) {
		switch {
		case !streams(response):
			yield(io.ReadAll(io.LimitReader(body, maxEvent)))
		case strings.HasPrefix(response.Header.Get("Content-Type"), "text/"):
			for event, err := range sse.Read(body, &sse.ReadConfig{MaxEventSize: maxEvent}) {
				if (event.Data != "" || err != nil) && !yield([]byte(event.Data), err) {
					return
				}
			}
		default:
			lines := bufio.NewScanner(body)
			for lines.Buffer(nil, maxEvent); lines.Scan(); {
				if !yield(lines.Bytes(), nil) {
					return
				}
			}
			if lines.Err() != nil {
				yield(nil, lines.Err())
			}
		}
	}
}

// authorized gives the headers of a request. The person's own come last, and so may replace the key's.
func (s *Service) authorized(ctx context.Context) (header http.Header, failed *fault) {
	header = http.Header{}
	if s.dialect.authorize != nil {
		failed = s.dialect.authorize(ctx, s, header)
	} else if s.config.APIKey != "" {
		header.Set("Authorization", "Bearer "+s.config.APIKey)
	}
	maps.Copy(header, s.header)
	return header, failed
}

// send posts the body, or gets the address if there is none. It returns only a response of status 200.
func (s *Service) send(ctx context.Context, address string, body []byte, header http.Header) (*http.Response, *fault) {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, s.unreachable(ctx, err)
	}
	request.Header = header
	response, err := s.client.Do(request)
	if err != nil {
		return nil, s.unreachable(ctx, err)
	}
	if response.StatusCode == http.StatusOK {
		return response, nil
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(io.LimitReader(response.Body, maxEvent)) // the status tells enough without it
	return nil, s.refused(response, data)
}

// fetch sends a request whose answer is one JSON value.
func (s *Service) fetch(ctx context.Context, address string, body []byte, header http.Header, answer any) *fault {
	header.Set("Accept", "application/json")
	response, failed := s.send(ctx, address, body, header)
	if failed != nil {
		return failed
	}
	defer response.Body.Close()
	if err := json.NewDecoder(io.LimitReader(response.Body, maxStream)).Decode(answer); ctx.Err() != nil {
		return s.unreachable(ctx, ctx.Err())
	} else if err != nil {
		return s.noReply(response)
	}
	return nil
}

func (s *Service) withoutKey(text string) string {
	return without(text, strings.TrimPrefix(s.config.APIKey, "Basic "), s.token)
}

// without removes keys from what a service said. Local services take a word such as "ollama" for a key; that is no
// secret, and removing it would spoil ordinary text.
func without(text string, secrets ...string) string {
	for _, secret := range secrets {
		if len(secret) >= 8 {
			text = strings.ReplaceAll(text, secret, "•••")
		}
	}
	return text
}
