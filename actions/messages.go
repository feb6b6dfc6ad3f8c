package actions

import (
	"context"
	"errors"

	"schai.ru/schai-host/internal/cdp"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/policy"
)

// What package tab reports, in words for a model: each names the obstacle and the next step.

func (c *call) errorf(code Code, ru, en string, args ...any) *Error {
	return &Error{Code: code, Message: c.l.F(ru, en, args...)}
}

func explain(err error, l lang.Lang) *Error {
	if worded, ok := errors.AsType[*Error](err); ok {
		return worded
	}
	if denied, ok := errors.AsType[*tab.DeniedError](err); ok {
		return &Error{Denied, denial(denied, l), &ErrorData{Rule: string(denied.Rule)}}
	}
	if intruder, ok := errors.AsType[*tab.IntruderError](err); ok {
		return &Error{Code: NoTab, Message: l.F(
			"Другое расширение (%s; так делают менеджеры паролей) вставило в страницу своё окно, и браузер отключил агента; действие могло выполниться частично. Окно убрано: прочитайте страницу и продолжайте. Если оно мешает снова, попросите человека выключить это расширение на этом сайте.",
			"Another extension (%s; password managers do this) put its frame into the page, and the browser detached the agent; the action may have been done in part. The frame has been taken away: read the page and go on. If it gets in the way again, ask the person to switch that extension off on this site.",
			intruder.Extension)}
	}
	if failed, ok := errors.AsType[*tab.LoadError](err); ok {
		reason := failed.Reason
		if reason == "" {
			reason = l.F("во вкладке страница ошибки браузера", "the tab shows the browser's error page")
		}
		return &Error{Code: LoadFailed, Message: l.F("Страница не загрузилась: %s. Проверьте адрес или попробуйте позже; вернуться: page_open с back.",
			"The page did not load: %s. Check the address or try later; to return, page_open with back.", reason)}
	}
	if failed, ok := errors.AsType[*route.ConnectError](err); ok && !errors.Is(err, context.Canceled) {
		if failed.Address == "" {
			return &Error{Code: NoTab, Message: failed.Error()}
		}
		return &Error{Code: NoTab, Message: l.F("Браузер по адресу из --cdp не отвечает (%v). Запустите его с --remote-debugging-port и отдельным --user-data-dir.",
			"No browser answers at the --cdp address (%v). Start it with --remote-debugging-port and a --user-data-dir of its own.", failed.Cause)}
	}
	for _, known := range obstacles() {
		if errors.Is(err, known.err) {
			return &Error{Code: known.code, Message: l.F(known.ru, known.en)}
		}
	}
	return &Error{Code: Internal, Message: l.F("Сбой хоста: %v. Повторите вызов.", "A fault of the host: %v. Try the call again.", err)}
}

type obstacle struct {
	err    error
	code   Code
	ru, en string
}

func obstacles() []obstacle {
	return []obstacle{
		{context.Canceled, Stopped, "Вызов остановлен.", "The call was stopped."},
		{context.DeadlineExceeded, Timeout, "Время вызова вышло. Прочитайте страницу через page_read.", "The call ran out of time. Read the page with page_read."},
		{route.ErrNoTab, NoTab, "Открытой вкладки нет. Попросите человека открыть её.", "No tab is open. Ask the person to open one."},
		{route.ErrClosed, NoTab, "Вкладка закрыта. Откройте страницу через page_open или попросите человека начать новую задачу.",
			"The tab has closed. Open a page with page_open, or ask the person to start a new errand."},
		{cdp.ErrClosed, NoTab, "Связь с браузером прервалась. Откройте страницу заново через page_open.",
			"The connection to the browser has ended. Open the page again with page_open."},
		{tab.ErrCrashed, NoTab, "Вкладка упала. Откройте страницу заново через page_open.", "The tab has crashed. Open the page again with page_open."},
		{route.ErrOutOfSight, TabChanged, "Человек перешёл в другую вкладку. Попросите его вернуться или начать новую задачу.",
			"The person is looking at another tab. Ask them to come back, or to start a new errand."},
		{tab.ErrDismissed, Stopped, "Человек закрыл полосу отладки и этим остановил агента. Спросите его, продолжать ли.",
			"The person dismissed the debugging bar, which stops the agent. Ask them whether to go on."},
		{route.ErrDetached, NoTab, "Браузер отключил агента от вкладки посреди вызова. Прочитайте страницу: действие могло выполниться.",
			"The browser detached the agent from the tab in the middle of the call. Read the page: the action may have happened."},
		{route.ErrRefused, NoTab, "Браузер не пускает агента на эту страницу: это новая вкладка, PDF, предупреждение или страница с окном другого расширения. Уйдите через page_open или попросите человека закрыть помеху.",
			"The browser keeps the agent off this page: it is a new-tab page, a PDF or a warning, or has another extension's frame. Leave with page_open, or ask the person to close that."},
		{route.ErrForbidden, NoTab, "Администратор этого браузера запретил расширениям управлять вкладками. Скажите это человеку: запрет виден на chrome://policy.",
			"This browser's administrator forbids extensions to control tabs. Tell the person: chrome://policy shows the rule."},
		{tab.ErrDraft, LoadFailed, "На странице неотправленный текст человека, а новая вкладка не открылась. Попросите его открыть другую вкладку.",
			"The page holds text that the person has not sent, and no new tab would open. Ask them to open another tab."},
		{route.ErrUnresponsive, Timeout, "Страница не отвечает: её держит скрипт или открытый диалог; начатое действие могло выполниться. Повторите page_read, попросите человека закрыть диалог или уйдите через page_open.",
			"The page does not answer: a script or an open dialog holds it, and an action under way may have happened. Try page_read again, ask the person to close the dialog, or leave with page_open."},
		{tab.ErrStillLoading, Timeout, "Сайт не отвечает, страница не загрузилась. Попробуйте позже или откройте другой адрес.",
			"The site does not answer, and the page has not loaded. Try later, or open another address."},
		{route.ErrGone, Timeout, "Страница сменилась во время вызова. Прочитайте её через page_read.",
			"The page was replaced during the call. Read it with page_read."},
		{tab.ErrStayed, LoadFailed, "Страница просит остаться: на ней может быть несохранённое. Чтобы всё же уйти, повторите с confirm: true.",
			"The page asks to stay: it may hold unsaved work. To leave anyway, repeat with confirm: true."},
		{tab.ErrNoHistory, LoadFailed, "Назад идти некуда. Откройте адрес через page_open с url.",
			"There is nowhere to go back to. Open an address with page_open and url."},
		{tab.ErrInputRefused, NotActionable, "Браузер не принял ввод: действие не выполнено или выполнено не целиком. Проверьте страницу и повторите.",
			"The browser refused the input: the action was not done, or not all of it. Check the page, and try again."},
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
		return l.F("Во вкладке закрытое для агента место: %s — %s. Здесь действует только человек; уйти можно через page_open.",
			"The tab shows a place that is closed to the agent: %s is %s. Only the person acts here; page_open can leave it.", site, placeName(denied.Rule, l))
	}
	return l.F("Агент туда не ходит: %s — %s. Переход остановлен. Скажите человеку: этот шаг он делает сам.",
		"The agent does not go there: %s is %s. The navigation was stopped. Tell the person: this step is theirs.", site, placeName(denied.Rule, l))
}

func (c *call) wordNote(n tab.Note) string {
	l, text := c.l, c.quote(n.Text)
	answer := l.F("отклонён. Чтобы согласиться, повторите действие с confirm: true.", "declined. To accept, repeat the action with confirm: true.")
	if n.Accepted {
		answer = l.F("принят.", "accepted.")
	}
	switch n.Kind {
	case tab.Alert:
		return l.F("Страница показала сообщение %s; оно закрыто.", "The page showed the alert %s; it was dismissed.", text)
	case tab.Confirm, tab.Prompt:
		return l.F("Вопрос страницы %s %s", "The page's question %s was %s", text, answer)
	case tab.BeforeUnload:
		return l.F("Вопрос «уйти со страницы, не сохранив изменения?» %s", `The question "leave the page with its changes unsaved?" was %s`, answer)
	case tab.TabOpened:
		return l.F("Открылась новая вкладка, агент перешёл в неё; вернуться: page_open с back.",
			"A new tab opened, and the agent went there; to return, page_open with back.")
	case tab.DraftKept:
		return l.F("В прежней вкладке остался неотправленный текст человека.", "The earlier tab keeps text that the person has not sent.")
	case tab.TabClosed:
		return l.F("Вкладка закрылась, агент вернулся в прежнюю.", "The tab closed, and the agent returned to the one that opened it.")
	case tab.TabLeft:
		return l.F("Агент вернулся в прежнюю вкладку.", "The agent returned to the tab that opened this one.")
	case tab.Download:
		return l.F("Это скачивание файла %s, страница осталась прежней. Агент файлы не открывает: это дело человека.",
			"That is a download of the file %s, and the page stayed as it was. The agent does not open files: that is the person's part.", text)
	case tab.PDF:
		return l.F("Там PDF: агент его не читает и не открыл, страница осталась прежней. Человек может открыть его сам.",
			"That is a PDF, which the agent does not read and has not opened: the page stayed as it was. The person can open it themselves.")
	case tab.ClosedFrame:
		return l.F("Фрейм %s не показан: это %s. С ним работает только человек.",
			"A frame of %s is left out: it is %s. Only the person works with it.", n.Text, placeName(n.Rule, l))
	case tab.SilentFrame:
		return l.F("Один из фреймов не отвечает и не показан.", "One of the frames does not answer, and is left out.")
	case tab.FaultyFrame:
		return l.F("Один из фреймов не удалось прочитать, он не показан.", "One of the frames could not be read, and is left out.")
	case tab.Notice:
		return l.F("Страница ненадолго показала сообщение %s.", "For a moment the page showed the notice %s.", text)
	case tab.Unanswered:
		return l.F("Сайт ещё не ответил на то, что отправило последнее действие. Не повторяйте его: дождитесь через page_wait.",
			"The site has not yet answered what the last action sent. Do not repeat that: wait with page_wait.")
	case tab.Abandoned:
		return l.F("Пока человек отвечал, страница перестала ждать, и запрос этого шага не ушёл. Проверьте её и повторите шаг.",
			"While the person was answering, the page stopped waiting, and the step's request was not sent. "+
				"Check the page, and take the step again.")
	case tab.LateRefusal:
		return l.F("Страница сама пыталась перейти на %s (%s); переход остановлен.",
			"The page tried to go to %s (%s) by itself; it was stopped.", n.Text, placeName(n.Rule, l))
	}
	return l.F("Страница показала диалог %s.", "The page showed the dialog %s.", text)
}
