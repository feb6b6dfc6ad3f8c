package model

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// fault is a request to the model's service that failed. It wraps the [actions.Error] that advice.go words for it.
type fault struct {
	service *Service
	status  int // 0 when no response came
	// hung, untrusted and brokeOff tell why none came whole, and end why one that came is of no use.
	hung, untrusted, brokeOff bool
	end                       ending
	outdated                  bool   // the reply showed what the server is, and the request is to be made anew for it
	atLogin                   bool   // it was the key's exchange that failed
	kind, param               string // the service's own names for it, and for the field at fault
	detail                    string
	retryAfter                time.Duration
}

func (s *Service) unreachable(ctx context.Context, err error) *fault {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the wrapper quotes the address, which may hold a key
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return &fault{
		service: s, hung: errors.Is(context.Cause(ctx), context.DeadlineExceeded),
		untrusted: untrusted, detail: s.withoutKey(err.Error()),
	}
}

// noReply is a response that says nothing of a model.
func (s *Service) noReply(response *http.Response) *fault {
	detail := "HTTP 200, Content-Type: " + response.Header.Get("Content-Type")
	return &fault{service: s, status: http.StatusOK, detail: s.withoutKey(detail)}
}

func (f *fault) mentions(phrases ...string) bool {
	said := strings.ToLower(f.kind + " " + f.detail)
	for _, phrase := range phrases {
		if strings.Contains(said, phrase) {
			return true
		}
	}
	return false
}

// ErrOverflow matches a failure for which the request was too long.
var ErrOverflow = errors.New("the request is too long for the model")

func (f *fault) Is(target error) bool { return target == ErrOverflow && f.overflow() }

// overflow reports whether the request was too long for the model. A server that drops the oldest messages to make
// room finds "no user query" in what is left.
func (f *fault) overflow() bool {
	return f.status == http.StatusRequestEntityTooLarge || f.status != 0 && f.mentions(
		"context_length", "context_size", "context length", "context size", "context window", "context limit",
		"prompt is too long", "number of input tokens", "input token count", "no user query")
}

func (f *fault) noCredit() bool {
	return f.status == http.StatusPaymentRequired || f.mentions("insufficient_quota", "credit balance")
}

func (f *fault) spentForToday() bool {
	return f.status == http.StatusTooManyRequests && f.mentions("perday", "per day", "per-day")
}

// passes reports whether the same request may succeed a little later.
func (f *fault) passes() bool {
	if f.hung || f.untrusted || f.overflow() || f.noCredit() || f.spentForToday() {
		return false
	}
	switch f.status {
	case 0, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return f.status >= http.StatusInternalServerError
}

// isPage reports whether a web page came, as from a firewall or a site, and not an API's own refusal.
func (f *fault) isPage() bool { return strings.HasPrefix(strings.TrimSpace(f.detail), "<") }

// blocked reports whether the request was refused for where it came from. A firewall does that before it sees the key.
func (f *fault) blocked() bool {
	return f.status == http.StatusUnavailableForLegalReasons ||
		f.status == http.StatusForbidden && (f.isPage() || f.mentions("security policy")) ||
		f.mentions("unsupported_country", "location is not supported", "your region", "your country",
			"request not allowed")
}

func (f *fault) keyRefused() bool {
	return f.status == http.StatusUnauthorized || f.status == http.StatusForbidden ||
		f.mentions("api key") || f.atLogin && !f.passes()
}
