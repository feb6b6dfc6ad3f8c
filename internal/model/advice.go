package model

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/text"
)

// maxDetails is how many characters of a service's own words are passed on.
const maxDetails = 500

// advice is what a person is told of a fault. It quotes neither the service nor the system, and names no file.
type advice struct {
	remedy actions.Remedy
	// setting is the key of [model] that may mend it.
	setting string
	message string
}

func (f *fault) Error() string { return f.advice().message }

// Unwrap gives the fault as a client is told of it.
func (f *fault) Unwrap() error { return f.service.config.failure(f.advice(), f.details()) }

func (c Config) failure(a advice, details string) *actions.Error {
	failure := actions.ModelFailure(a.remedy, a.message)
	failure.Data.Details = text.Shorten(strings.Join(strings.Fields(c.withoutSecrets(details)), " "), maxDetails)
	if a.setting != "" {
		failure.Data.Setting = cmp.Or(c.variables[a.setting], "settings.toml: [model] "+a.setting)
	}
	return failure
}

func (f *fault) details() string {
	if f.status == 0 || f.status == http.StatusOK {
		return f.detail
	}
	return strings.TrimSuffix(fmt.Sprintf("HTTP %d: %s", f.status, f.detail), ": ")
}

// withoutSecrets removes what may stand for a key: the person's own headers, and passwords and queries in addresses.
// An error page may quote the whole request.
func (c Config) withoutSecrets(details string) string {
	var secrets []string
	for _, value := range c.Headers {
		secrets = append(secrets, strings.Fields(value)...)
	}
	base, _ := url.Parse(c.BaseURL)
	for _, address := range []*url.URL{base, proxyURL(c.Proxy)} {
		if address == nil {
			continue
		}
		password, _ := address.User.Password()
		secrets = append(secrets, address.RawQuery, password)
		for _, values := range address.Query() {
			secrets = append(secrets, values...)
		}
	}
	return without(details, secrets...)
}

func (f *fault) advice() advice {
	switch {
	case f.status == 0:
		return f.adviceOnSilence()
	case f.end == atLength:
		return advice{actions.RemedyModel, "", f.service.lang.F(
			"Модель дошла до предела длины, не успев ответить. "+
				"Повторите или выберите модель, которая рассуждает короче.",
			"The model reached its limit on length before it had answered. "+
				"Try again, or choose a model that thinks more briefly.")}
	case f.end == atFilter:
		return f.advise(actions.RemedyModel, "",
			"Сервис модели (%s) не пропустил ответ через свой фильтр. Спросите иначе или выберите другую модель.",
			"The model's service (%s) withheld the reply by its filter. Ask in other words, or choose another model.")
	}
	return f.adviceOnRefusal()
}

// advise words a message whose first blank is the service's name.
func (f *fault) advise(remedy actions.Remedy, setting, ru, en string, args ...any) advice {
	args = append([]any{f.service.base.Host}, args...)
	return advice{remedy, setting, f.service.lang.F(ru, en, args...)}
}

// adviceOnSilence is for a request that got no whole response.
func (f *fault) adviceOnSilence() advice {
	s := f.service
	switch {
	case f.hung:
		return f.advise(actions.RemedyRetry, "timeout",
			"Сервис модели (%s) слишком долго не отвечает. Повторите позже или выберите модель побыстрее.",
			"The model's service (%s) is taking too long to answer. Try again later, or choose a faster model.")
	case f.brokeOff:
		return f.advise(actions.RemedyRetry, "",
			"Связь с сервисом модели (%s) оборвалась посреди ответа. Попробуйте ещё раз.",
			"The connection to the model's service (%s) broke in the middle of its reply. Try again.")
	case f.untrusted && s.config.preset().ID == "gigachat":
		return f.advise(actions.RemedyCertificate, "certificate",
			"Сервису модели (%s) нужен корневой сертификат Минцифры. "+
				"Скачайте его на gosuslugi.ru/crt и выберите этот файл в настройках модели.",
			"The model's service (%s) needs Russia's state root certificate. "+
				"Download it from gosuslugi.ru/crt, and choose that file in the model's settings.")
	case f.untrusted:
		return f.advise(actions.RemedyCertificate, "certificate",
			"Не удалось убедиться, что сервис модели (%s) настоящий. Проверьте дату на компьютере. "+
				"Если у сервиса свой сертификат, выберите его файл в настройках модели.",
			"The model's service (%s) could not prove that it is genuine. Check this computer's date. "+
				"If the service has a certificate of its own, choose that file in the model's settings.")
	case f.mentions("proxyconnect", "socks connect", "proxy authentication"):
		return f.advise(actions.RemedyProxy, "proxy",
			"Нет связи с сервисом модели (%s): не работает прокси. Запустите его или укажите другой.",
			"Cannot reach the model's service (%s): the proxy is not working. Start it, or name another.")
	case isLocal(s.base):
		return f.advise(actions.RemedyAddress, "base_url",
			"Программа с моделью на этом компьютере (%s) не отвечает. Запустите её или проверьте адрес.",
			"The model's program on this computer (%s) does not answer. Start it, or check the address.")
	case presetAt(s.base).ID != "": // the address is known to be right
		return f.advise(actions.RemedyProxy, "proxy",
			"Нет связи с сервисом модели (%s). Проверьте интернет. Если он работает, сервис может быть "+
				"недоступен из вашей сети: укажите прокси или выберите другой сервис.",
			"Cannot reach the model's service (%s). Check your internet connection. If it works, the service may be "+
				"blocked on your network: name a proxy, or choose another service.")
	}
	return f.advise(actions.RemedyAddress, "base_url",
		"Нет связи с сервисом модели (%s). Проверьте интернет и адрес сервиса.",
		"Cannot reach the model's service (%s). Check your internet connection and the service's address.")
}

// adviceOnRefusal is for a response that is no reply. The first case that applies decides.
func (f *fault) adviceOnRefusal() advice {
	switch {
	case f.overflow():
		return advice{actions.RemedyModel, "context", f.service.lang.F(
			"Контекст модели мал: в неё не помещается даже сокращённая страница. "+
				"Выберите модель с контекстом от 16 тысяч токенов.",
			"The model's context is too small: not even a shortened page fits. "+
				"Choose a model with a context of 16,000 tokens or more.")}
	case f.noCredit():
		return f.advise(actions.RemedyCredit, "",
			"На счёте в сервисе модели (%s) кончились деньги. Пополните его на сайте сервиса.",
			"Your account with the model's service (%s) has run out of credit. Add some on the service's site.")
	case f.spentForToday():
		return f.advise(actions.RemedyModel, "",
			"Дневной лимит в сервисе модели (%s) исчерпан. Повторите завтра или выберите другую модель.",
			"The day's limit at the model's service (%s) is used up. Try tomorrow, or choose another model.")
	case f.blocked():
		return f.advise(actions.RemedyProxy, "proxy",
			"Сервис модели (%s) не принимает запросы из вашей страны или сети. Укажите прокси или выберите другой "+
				"сервис. VPN-расширение браузера здесь не действует.",
			"The model's service (%s) takes no requests from your country or network. Name a proxy, or choose "+
				"another service. A browser's VPN extension has no effect here.")
	case f.status == http.StatusProxyAuthRequired:
		return f.advise(actions.RemedyProxy, "proxy",
			"Прокси не пускает к сервису модели (%s). Проверьте имя и пароль в адресе прокси.",
			"The proxy bars the way to the model's service (%s). Check the name and password in the proxy's address.")
	case f.atLogin && f.mentions("scope"):
		return f.advise(actions.RemedyScope, "scope",
			"Ключ сервиса модели (%s) выдан для другого вида учётной записи. Выберите свой вид в настройках модели.",
			"The key to the model's service (%s) is for another kind of account. Choose yours in the model's settings.")
	case f.keyRefused():
		return f.advise(actions.RemedyKey, "api_key",
			"Сервис модели (%s) не принял ключ. Проверьте ключ: скопируйте его заново или создайте новый.",
			"The model's service (%s) did not accept the key. Check the key: copy it again, or make a new one.")
	case f.retryAfter > time.Minute:
		return f.advise(actions.RemedyRetry, "",
			"Сервис модели (%s) просит подождать. Повторите через %.0f мин.",
			"The model's service (%s) asks you to wait. Try again in %.0f min.", math.Ceil(f.retryAfter.Minutes()))
	case f.passes():
		return f.advise(actions.RemedyRetry, "",
			"Сервис модели (%s) перегружен или временно не работает. Повторите чуть позже.",
			"The model's service (%s) is busy or down for now. Try again a little later.")
	case f.mentions("support tool", "--jinja", "tool choice requires"):
		return f.advise(actions.RemedyModel, "name",
			"Эта модель (%s) не умеет работать на странице. Выберите такую, которая умеет вызывать инструменты.",
			"This model (%s) cannot work on a page. Choose one that can call tools.")
	case f.service.config.Extra[f.param] != nil:
		return f.advise(actions.RemedySetup, "extra",
			"Сервис модели (%s) не принял поле %s, которое добавлено в настройки модели. Исправьте или уберите его.",
			"The model's service (%s) refused the field %s that was added to the model's settings. Mend or remove it.",
			f.param)
	case f.status == http.StatusOK && f.kind != "":
		return f.advise(actions.RemedyRetry, "",
			"Сервис модели (%s) прервал ответ. Попробуйте ещё раз или выберите другую модель.",
			"The model's service (%s) gave up on its reply. Try again, or choose another model.")
	case f.mentions("model") && f.status != http.StatusOK && !f.isPage():
		return f.advise(actions.RemedyModel, "name",
			"Сервис (%s) не знает такой модели или не даёт с ней работать. Проверьте название или выберите другую.",
			"The service (%s) does not know this model, or will not run it. Check its name, or choose another.")
	case f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity:
		return f.advise(actions.RemedyModel, "name",
			"Сервис модели (%s) не принял запрос. Начните новый разговор или выберите другую модель.",
			"The model's service (%s) refused the request. Start a new conversation, or choose another model.")
	}
	return f.advise(actions.RemedyAddress, "base_url",
		"По этому адресу (%s) отвечает не сервис модели. Проверьте адрес: обычно он кончается на /v1.",
		"What answers at this address (%s) is no model's service. Check the address: it usually ends in /v1.")
}
