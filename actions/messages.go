package actions

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/policy"
)

// What the other packages report, in words for a model: each names the obstacle and the next step.

func errorf(l lang.Lang, code Code, ru, en string, args ...any) *Error {
	return &Error{Code: code, Message: l.F(ru, en, args...)}
}

func badRequest(l lang.Lang, ru, en string, args ...any) *Error {
	return errorf(l, BadRequest, ru, en, args...)
}

func explain(err error, l lang.Lang) *Error {
	worded := explainInput(err, l)
	if worded == nil {
		return explainTab(err, l)
	}
	if partial, ok := errors.AsType[*fill.PartialError](err); ok && partial.Filled > 0 {
		progress := l.F(
			" Полей уже заполнено: %d; форма не отправлена.",
			" Fields already filled in: %d; the form was not sent.", partial.Filled)
		return &Error{worded.Code, worded.Message + progress, worded.Data}
	}
	return worded
}

// explainInput words an error about an element or a value, and returns nil for any other.
func explainInput(err error, l lang.Lang) *Error {
	if worded, ok := errors.AsType[*Error](err); ok {
		return worded
	}
	if unfilled, ok := errors.AsType[*fill.Error](err); ok {
		if unfilled.BadValue {
			return &Error{Code: BadValue, Message: unfilled.Message}
		}
		return &Error{Code: NotActionable, Message: unfilled.Message}
	}
	if blocked, ok := errors.AsType[*target.ObstacleError](err); ok {
		return explainObstacle(blocked, l)
	}
	// The words are not repeated: redacted, they would confirm a guess at a secret.
	if words, ok := errors.AsType[*target.CountError](err); ok {
		if words.Found == 0 {
			return errorf(l, BadValue,
				"Таких слов там нет; ничего не сделано. Возьмите их точно, как они показаны.",
				"Those words are not there; nothing was done. Give them exactly as they are shown.")
		}
		return errorf(l, BadValue,
			"Эти слова встречаются не один раз (%d); ничего не сделано. Добавьте соседние слова.",
			"Those words are there %d times; nothing was done. Add the words beside them.", words.Found)
	}
	return nil
}

func explainObstacle(e *target.ObstacleError, l lang.Lang) *Error {
	switch e.Obstacle {
	case page.Gone:
		return errorf(l, StaleRef,
			"%s устарела: элемента больше нет, или на его месте другое. "+
				"Возьмите метку со страницы, как она выглядит сейчас.",
			"%s is stale: its element is gone, or now stands for something else. "+
				"Take a label from the page as it is now.", e.Ref)
	case page.Disabled:
		return errorf(l, NotActionable,
			"Элемент %s недоступен. Возможно, сначала нужно заполнить или выбрать что-то другое.",
			"%s is disabled. Something else may have to be filled in or chosen first.", e.Ref)
	case page.Covered, page.UnderPopup, page.Inert:
		cover := cmp.Or(e.Cover, l.F("другой слой страницы", "another layer of the page"))
		return errorf(l, NotActionable,
			"Элемент %s закрыт: поверх него %s. Ничего не нажато. Сначала закройте это: "+
				"кнопкой или через page_type с key Escape.",
			"%s is covered by %s. Nothing was pressed. Close that first: "+
				"with its button, or with page_type and the key Escape.", e.Ref, cover)
	case page.Moving:
		return errorf(l, NotActionable,
			"Элемент %s всё время движется. Подождите и повторите.",
			"%s keeps moving. Wait, and try again.", e.Ref)
	case target.Unfocused:
		return errorf(l, NotActionable,
			"%s не удерживает фокус: страница переводит его в другое место. "+
				"Нажмите элемент через page_click и посмотрите, какое поле откроется.",
			"%s does not keep the focus: the page moves it elsewhere. "+
				"Press it with page_click, and see which field opens.", e.Ref)
	}
	return errorf(l, NotActionable,
		"Элемент %s сейчас скрыт. Сначала раскройте меню или раздел, в котором он лежит.",
		"%s is hidden now. Open the menu or the section that holds it first.", e.Ref)
}

// explainTab words an error of the guard, the tab or the browser.
func explainTab(err error, l lang.Lang) *Error {
	if denied, ok := errors.AsType[*tab.DeniedError](err); ok {
		return &Error{Denied, denial(denied, l), &ErrorData{Rule: string(denied.Rule)}}
	}
	if intruder, ok := errors.AsType[*tab.IntruderError](err); ok {
		return errorf(l, NoTab,
			"Другое расширение (%s; так делают менеджеры паролей) вставило в страницу своё окно, и браузер отключил "+
				"агента; действие могло выполниться частично. Окно убрано: прочитайте страницу и продолжайте. "+
				"Если оно мешает снова, попросите человека выключить это расширение на этом сайте.",
			"Another extension (%s; password managers do this) put its frame into the page, and the browser "+
				"detached the agent; the action may have been done in part. The frame has been taken away: "+
				"read the page and go on. If it gets in the way again, ask the person to switch that extension off "+
				"on this site.",
			intruder.Extension)
	}
	if failed, ok := errors.AsType[*tab.LoadError](err); ok {
		reason := failed.Reason
		if reason == "" {
			reason = l.F("во вкладке страница ошибки браузера", "the tab shows the browser's error page")
		}
		if failed.Status != 0 {
			reason = "HTTP " + strconv.Itoa(failed.Status)
		}
		failure := errorf(l, LoadFailed,
			"Страница не загрузилась: %s. %s; вернуться: page_open с back.",
			"The page did not load: %s. %s; to return, page_open with back.", reason, loadAdvice(failed.Reason, l))
		if failed.Status != 0 {
			failure.Data = &ErrorData{HTTPStatus: failed.Status}
		}
		return failure
	}
	if failed, ok := errors.AsType[*route.ConnectError](err); ok && !errors.Is(err, context.Canceled) {
		if failed.Address == "" {
			return &Error{Code: NoTab, Message: failed.Error()}
		}
		return errorf(l, NoTab,
			"Браузер по адресу из --cdp не отвечает (%v). "+
				"Запустите его с --remote-debugging-port и отдельным --user-data-dir.",
			"No browser answers at the --cdp address (%v). "+
				"Start it with --remote-debugging-port and a --user-data-dir of its own.", failed.Cause)
	}
	for _, known := range tabErrors() {
		if errors.Is(err, known.err) {
			return &Error{Code: known.code, Message: l.F(known.ru, known.en)}
		}
	}
	return errorf(l, Internal, "Сбой хоста: %v. Повторите вызов.", "A fault of the host: %v. Try the call again.", err)
}

// loadAdvice names a cause only where the browser's name for the fault tells it.
func loadAdvice(reason string, l lang.Lang) string {
	has := func(word string) bool { return strings.Contains(reason, word) }
	switch {
	case has("_AUTH"):
		return l.F("Сайт просит войти через окно браузера. Это делает человек: попросите его",
			"The site asks to sign in through the browser's own window. That is the person's part: ask them")
	case has("_CERT"), has("_SSL_"):
		return l.F("Браузер не доверяет соединению с сайтом. Скажите это человеку",
			"The browser does not trust the connection to the site. Tell the person")
	case has("_BLOCKED_"):
		return l.F("Её не пропускает браузер или его расширение. Скажите это человеку",
			"The browser or one of its extensions blocks it. Tell the person")
	case has("_DISCONNECTED"), has("_PROXY_"):
		return l.F("У браузера нет связи с сетью. Скажите это человеку",
			"The browser cannot reach the network. Tell the person")
	case has("_NAME_"), has("_ADDRESS_"):
		return l.F("Проверьте адрес или попробуйте позже", "Check the address or try later")
	}
	return l.F("Попробуйте позже или откройте другой адрес", "Try later, or open another address")
}

type tabError struct {
	err    error
	code   Code
	ru, en string
}

func tabErrors() []tabError {
	return []tabError{
		{context.Canceled, Stopped, "Вызов остановлен.", "The call was stopped."},
		{context.DeadlineExceeded, Timeout,
			"Время вызова вышло. Прочитайте страницу через page_read.",
			"The call ran out of time. Read the page with page_read."},
		{route.ErrNoTab, NoTab,
			"Открытой вкладки нет. Попросите человека открыть её.",
			"No tab is open. Ask the person to open one."},
		{route.ErrClosed, NoTab,
			"Вкладка закрыта. Откройте страницу через page_open или попросите человека начать новую задачу.",
			"The tab has closed. Open a page with page_open, or ask the person to start a new errand."},
		{cdp.ErrClosed, NoTab, "Связь с браузером прервалась. Откройте страницу заново через page_open.",
			"The connection to the browser has ended. Open the page again with page_open."},
		{tab.ErrCrashed, NoTab,
			"Вкладка упала. Откройте страницу заново через page_open.",
			"The tab has crashed. Open the page again with page_open."},
		{route.ErrOutOfSight, TabChanged,
			"Человек перешёл в другую вкладку. Попросите его вернуться или начать новую задачу.",
			"The person is looking at another tab. Ask them to come back, or to start a new errand."},
		{tab.ErrDismissed, Stopped,
			"Человек закрыл полосу отладки и этим остановил агента. Спросите его, продолжать ли.",
			"The person dismissed the debugging bar, which stops the agent. Ask them whether to go on."},
		{route.ErrDetached, NoTab,
			"Браузер отключил агента от вкладки посреди вызова. Прочитайте страницу: действие могло выполниться.",
			"The browser detached the agent from the tab in the middle of the call. Read the page: " +
				"the action may have happened."},
		{route.ErrRefused, NoTab,
			"Браузер не пускает агента на эту страницу: " +
				"так бывает на сайтах его производителя, на новой вкладке, в PDF, на предупреждении " +
				"и на странице с окном другого расширения. " +
				"Уйдите через page_open или попросите человека закрыть помеху.",
			"The browser keeps the agent off this page: " +
				"it does that on its maker's own sites, a new-tab page, a PDF, a warning, " +
				"and a page with another extension's frame. " +
				"Leave with page_open, or ask the person to close that."},
		{route.ErrForbidden, NoTab,
			"Администратор этого браузера запретил расширениям управлять вкладками. Скажите это человеку: " +
				"запрет виден на chrome://policy.",
			"This browser's administrator forbids extensions to control tabs. Tell the person: " +
				"chrome://policy shows the rule."},
		{tab.ErrDraft, LoadFailed,
			"На странице неотправленный текст человека, а новая вкладка не открылась. " +
				"Попросите его открыть другую вкладку.",
			"The page holds text that the person has not sent, and no new tab would open. " +
				"Ask them to open another tab."},
		{route.ErrUnresponsive, Timeout,
			"Страница не отвечает: её держит скрипт или открытый диалог; начатое действие могло выполниться. " +
				"Повторите page_read, попросите человека закрыть диалог или уйдите через page_open.",
			"The page does not answer: a script or an open dialog holds it, and an action under way may have " +
				"happened. Try page_read again, ask the person to close the dialog, or leave with page_open."},
		{tab.ErrStillLoading, Timeout,
			"Сайт не отвечает, страница не загрузилась. Попробуйте позже или откройте другой адрес.",
			"The site does not answer, and the page has not loaded. Try later, or open another address."},
		{route.ErrGone, Timeout, "Страница сменилась во время вызова. Прочитайте её через page_read.",
			"The page was replaced during the call. Read it with page_read."},
		{tab.ErrStayed, LoadFailed,
			"Страница просит остаться: на ней может быть несохранённое. Чтобы всё же уйти, повторите с confirm: true.",
			"The page asks to stay: it may hold unsaved work. To leave anyway, repeat with confirm: true."},
		{tab.ErrNoHistory, LoadFailed, "Назад идти некуда. Откройте адрес через page_open с url.",
			"There is nowhere to go back to. Open an address with page_open and url."},
		{tab.ErrInputRefused, NotActionable,
			"Браузер не принял ввод: действие не выполнено или выполнено не целиком. Проверьте страницу и повторите.",
			"The browser refused the input: the action was not done, or not all of it. Check the page, and try again."},
		{tab.ErrPersonTyping, NotActionable,
			"Человек печатает на странице, и действие не выполнено или выполнено не целиком. " +
				"Повторите, когда он закончит.",
			"The person is typing in the page: the action was not done, or not all of it. Try again when they finish."},
		{tab.ErrFileChooser, FileInput, "Страница просит выбрать файл. Файлы выбирает человек: попросите его.",
			"The page asks for a file. Choosing files is the person's part: ask them."},
	}
}

func placeName(rule policy.Rule, l lang.Lang) string {
	switch rule {
	case policy.Bank:
		return l.F("банк или платёжный сервис", "a bank or a payment service")
	case policy.LAN:
		return l.F("этот компьютер или локальная сеть", "this computer or the local network")
	case policy.User:
		return l.F("сайт, закрытый в настройках", "a site that the settings close")
	default:
		return l.F("не веб-страница", "not a web page")
	}
}

func denial(denied *tab.DeniedError, l lang.Lang) string {
	site := denied.Site
	if site == "" {
		site = l.F("этот адрес", "this address")
	}
	if denied.Unresolved {
		return l.F("Не удалось узнать, куда ведёт %s: DNS не отвечает. Попробуйте ещё раз чуть позже.",
			"Could not learn where %s leads: DNS does not answer. Try again a little later.", site)
	}
	if denied.Here {
		return l.F(
			"Во вкладке закрытое для агента место: %s — %s. Здесь действует только человек; "+
				"уйти можно через page_open.",
			"The tab shows a place that is closed to the agent: %s is %s. Only the person acts here; "+
				"page_open can leave it.", site, placeName(denied.Rule, l))
	}
	return l.F("Агент туда не ходит: %s — %s. Переход остановлен. Скажите человеку: этот шаг он делает сам.",
		"The agent does not go there: %s is %s. The navigation was stopped. Tell the person: this step is theirs.",
		site, placeName(denied.Rule, l))
}
