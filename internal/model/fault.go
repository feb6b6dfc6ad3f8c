package model

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"schai.ru/schai-host/internal/text"
)

// fault is a request to the model's service that failed.
type fault struct {
	service *Service
	status  int // 0 when no response came
	// hung and untrusted tell why none came, and end why one that came is of no use.
	hung, untrusted bool
	end             ending
	atLogin         bool   // it was the key's exchange that failed
	kind, param     string // the service's own names for it, and for the field at fault
	detail          string
	retryAfter      time.Duration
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

func (s *Service) noReply() *fault {
	return &fault{
		service: s, status: http.StatusOK, detail: s.lang.F("это не ответ модели", "this is no model's reply"),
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

// Error names the obstacle and the next step, for the person.
func (f *fault) Error() string {
	l, site, where := f.service.lang, f.service.base.Host, f.where
	detail := strings.TrimRight(text.Shorten(strings.Join(strings.Fields(f.detail), " "), 300), ".")
	switch {
	case f.hung:
		return l.F(
			"Сервис модели (%s) не ответил за %s. Повторите позже, а медленной модели дайте больше времени %s.",
			"The model's service (%s) did not answer in %s. Try later, or give a slow model more time %s.",
			site, f.service.timeout, where("timeout"))
	case f.untrusted:
		return l.F(
			"Сертификат сервиса модели (%s) не прошёл проверку: %s. Если у сервиса свой корневой "+
				"сертификат (у GigaChat это сертификат Минцифры с gosuslugi.ru/crt), укажите его файл %s.",
			"The certificate of the model's service (%s) failed its check: %s. If the service has a "+
				"root certificate of its own (GigaChat's is at gosuslugi.ru/crt), name that file %s.",
			site, detail, where("certificate"))
	case f.status == 0 && f.mentions("proxy", "socks"):
		return l.F(
			"Нет связи с сервисом модели (%s) через прокси: %s. "+
				"Проверьте, что прокси работает, или укажите другой либо none %s.",
			"Cannot reach the model's service (%s) through the proxy: %s. "+
				"Check that the proxy is running, or name another, or none, %s.",
			site, detail, where("proxy"))
	case f.status == 0:
		return l.F(
			"Нет связи с сервисом модели (%s): %s. Проверьте, что он запущен, и его адрес %s.",
			"Cannot reach the model's service (%s): %s. Check that it is running, and its address %s.",
			site, detail, where("base_url"))
	case f.end == atLength:
		return l.F(
			"Модель дошла до предела длины, не успев ответить. "+
				"Повторите, выберите модель, которая рассуждает короче, или увеличьте её контекст.",
			"The model reached its limit on length before it had answered. "+
				"Try again, choose a model that thinks more briefly, or raise its context.")
	case f.end == atFilter:
		return l.F(
			"Фильтр сервиса (%s) не пропустил ответ. Спросите иначе или выберите другую модель.",
			"The filter of the service (%s) withheld the reply. Ask in other words, or choose another model.", site)
	case detail != "":
		detail = ": " + detail
	}
	return l.F("Сервис модели (%s) ответил %d%s. %s",
		"The model's service (%s) answered %d%s. %s", site, f.status, detail, f.advice())
}

func (f *fault) where(key string) string { return f.service.config.where(key, f.service.lang) }

func (f *fault) advice() string {
	l, where := f.service.lang, f.where
	switch {
	case f.overflow():
		return l.F(
			"Контекст модели мал даже для сокращённой страницы: увеличьте его до 16 тысяч токенов.",
			"The model's context is too small even for a shortened page: raise it to 16k tokens.")
	case f.noCredit():
		return l.F("Пополните счёт в сервисе.", "Add credit to your account with the service.")
	case f.spentForToday():
		return l.F("Дневной лимит исчерпан: повторите завтра или выберите другую модель.",
			"The day's limit is used up: try tomorrow, or choose another model.")
	case f.mentions("unsupported_country", "location is not supported",
		"your region", "your country", "request not allowed"):
		return l.F(
			"Сервис не работает в вашей стране. "+
				"Выберите другой или укажите прокси %s: VPN-расширение браузера здесь не действует.",
			"The service does not serve your country. Choose another, or name a proxy %s: "+
				"a browser's VPN extension has no effect here.", where("proxy"))
	case f.atLogin && f.mentions("scope"):
		return l.F("Укажите вид учётной записи, для которой выдан ключ, %s.",
			"Name the kind of account that the key belongs to %s.", where("scope"))
	case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden ||
		f.mentions("api key") || f.atLogin && !f.passes():
		return l.F("Проверьте ключ %s.", "Check the key %s.", where("api_key"))
	case f.retryAfter > 0:
		return l.F("Повторите через %s.", "Try again in %s.", f.retryAfter.Round(time.Second))
	case f.passes():
		return l.F("Повторите позже.", "Try again later.")
	case f.mentions("support tool", "--jinja", "tool choice requires"):
		return l.F("Выберите модель, которая умеет вызывать инструменты, %s.",
			"Choose a model that can call tools %s.", where("name"))
	case f.service.config.Extra[f.param] != nil:
		return l.F("Исправьте поле %s в разделе [model.extra] файла settings.toml.",
			"Mend the field %s under [model.extra] in settings.toml.", f.param)
	case f.mentions("model") && f.status != http.StatusOK:
		return l.F("Проверьте имя модели %s.", "Check the model's name %s.", where("name"))
	}
	return l.F(
		"Проверьте адрес (обычно кончается на /v1) %s. Модель должна уметь вызывать инструменты.",
		"Check the address (it usually ends in /v1) %s. The model must be able to call tools.", where("base_url"))
}
