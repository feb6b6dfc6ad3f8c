package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/internal/lang"
)

// fault is a request to the model's service that failed.
type fault struct {
	service    *Service
	status     int // 0 when no response came
	hung       bool
	kind       string // the service's own names for it
	detail     string
	retryAfter time.Duration
}

func (f *fault) explain(e *refusal) {
	f.detail = f.service.withoutKey(e.Message)
	f.kind = fmt.Sprint(e.Type, " ", e.Code)
	if status, err := strconv.Atoi(fmt.Sprint(e.Code)); err == nil && f.status == http.StatusOK {
		f.status = status
	}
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

// overflow reports whether the request was too long for the model.
func (f *fault) overflow() bool {
	return f.status == http.StatusRequestEntityTooLarge || f.status != 0 && f.mentions(
		"context_length", "context_size", "context length", "context size", "context window", "prompt is too long")
}

func (f *fault) noCredit() bool {
	return f.status == http.StatusPaymentRequired || f.mentions("insufficient_quota")
}

// passes reports whether the same request may succeed a little later.
func (f *fault) passes() bool {
	if f.hung || f.overflow() || f.noCredit() {
		return false
	}
	switch f.status {
	case 0, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return f.status >= http.StatusInternalServerError
}

// Error names the obstacle and the next step, for the person.
func (f *fault) Error() string {
	l, site := f.service.lang, f.service.endpoint.Host
	detail := lang.Shorten(strings.Join(strings.Fields(f.detail), " "), 300)
	switch {
	case f.hung:
		return l.F(
			"Сервис модели (%s) не ответил за %s. Повторите позже, а медленной модели дайте больше времени через SCHAI_HOST_MODEL_TIMEOUT.",
			"The model's service (%s) did not answer in %s. Try later, or give a slow model more time with SCHAI_HOST_MODEL_TIMEOUT.",
			site, f.service.timeout)
	case f.status == 0:
		return l.F(
			"Нет связи с сервисом модели (%s): %s. Проверьте, что он запущен, и его адрес в OPENAI_BASE_URL.",
			"Cannot reach the model's service (%s): %s. Check that it is running, and its address in OPENAI_BASE_URL.",
			site, detail)
	}
	if detail = strings.TrimRight(detail, "."); detail != "" {
		detail = ": " + detail
	}
	return l.F("Сервис модели (%s) ответил %d%s. %s", "The model's service (%s) answered %d%s. %s",
		site, f.status, detail, f.advice())
}

func (f *fault) advice() string {
	l := f.service.lang
	switch {
	case f.overflow():
		return l.F(
			"Контекст модели мал даже для сокращённой страницы: увеличьте его до 16 тысяч токенов.",
			"The model's context is too small even for a shortened page: raise it to 16k tokens.")
	case f.noCredit():
		return l.F("Пополните счёт в сервисе.", "Add credit to your account with the service.")
	case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden:
		return l.F("Проверьте ключ в OPENAI_API_KEY.", "Check the key in OPENAI_API_KEY.")
	case f.retryAfter > 0:
		return l.F("Повторите через %s.", "Try again in %s.", f.retryAfter.Round(time.Second))
	case f.passes():
		return l.F("Повторите позже.", "Try again later.")
	}
	return l.F(
		"Проверьте OPENAI_BASE_URL (обычно кончается на /v1) и OPENAI_MODEL: модель должна уметь вызывать инструменты.",
		"Check OPENAI_BASE_URL (it usually ends in /v1) and OPENAI_MODEL: the model must be able to call tools.")
}

// retryAfter reads the header in seconds or as a date. It is 0 when there is none.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if wait, err := time.ParseDuration(value + "s"); err == nil {
		return max(wait, 0)
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0)
	}
	return 0
}

// refusal comes as an object, or from Ollama as a bare string.
type refusal struct {
	Message string `json:"message"`
	Type    string `json:"type"`
	Code    any    `json:"code"` // a name, or an HTTP status
}

func (e *refusal) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &e.Message) == nil {
		return nil
	}
	type plain refusal
	return json.Unmarshal(data, (*plain)(e))
}
