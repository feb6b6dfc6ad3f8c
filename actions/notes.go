package actions

import (
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

// wordNote tells a model what has happened besides what it asked for. text is the note's own, redacted and in quotes.
func wordNote(n tab.Note, text string, l lang.Lang) string {
	answer := l.F(
		"отклонён. Чтобы согласиться, повторите действие с confirm: true.",
		"declined. To accept, repeat the action with confirm: true.")
	if n.Accepted {
		answer = l.F("принят.", "accepted.")
	}
	switch n.Kind {
	case tab.Alert:
		return l.F(
			"Страница показала сообщение %s; оно закрыто.",
			"The page showed the alert %s; it was dismissed.", text)
	case tab.Confirm, tab.Prompt:
		return l.F("Вопрос страницы %s %s", "The page's question %s was %s", text, answer)
	case tab.BeforeUnload:
		return l.F("Вопрос «уйти со страницы, не сохранив изменения?» %s",
			`The question "leave the page with its changes unsaved?" was %s`, answer)
	case tab.TabOpened:
		return l.F("Открылась новая вкладка, агент перешёл в неё; вернуться: page_open с back.",
			"A new tab opened, and the agent went there; to return, page_open with back.")
	case tab.DraftKept:
		return l.F(
			"В прежней вкладке остался неотправленный текст человека.",
			"The earlier tab keeps text that the person has not sent.")
	case tab.TabClosed:
		return l.F(
			"Вкладка закрылась, агент вернулся в прежнюю.",
			"The tab closed, and the agent returned to the one that opened it.")
	case tab.TabLeft:
		return l.F("Агент вернулся в прежнюю вкладку.", "The agent returned to the tab that opened this one.")
	case tab.Download:
		return l.F("Это скачивание файла %s, страница осталась прежней. Он не прочитан: открыть его может человек.",
			"That is a download of the file %s, and the page stayed as it was. It was not read: "+
				"the person can open it.", text)
	case tab.ClosedFrame:
		return l.F("Фрейм %s не показан: это %s. С ним работает только человек.",
			"A frame of %s is left out: it is %s. Only the person works with it.", n.Text, placeName(n.Rule, l))
	case tab.SilentFrame:
		return l.F("Один из фреймов не отвечает и не показан.", "One of the frames does not answer, and is left out.")
	case tab.FaultyFrame:
		return l.F(
			"Один из фреймов не удалось прочитать, он не показан.",
			"One of the frames could not be read, and is left out.")
	case tab.Notice:
		return l.F("Страница ненадолго показала сообщение %s.", "For a moment the page showed the notice %s.", text)
	case tab.Unanswered:
		return l.F(
			"Сайт ещё не ответил на то, что отправило последнее действие. Не повторяйте его: "+
				"дождитесь через page_wait.",
			"The site has not yet answered what the last action sent. Do not repeat that: wait with page_wait.")
	case tab.Undownloaded:
		return l.F(
			"Страница запросила скачивание, но оно не началось. Причина не видна: медлит сайт, или браузер "+
				"спрашивает человека, разрешить ли сайту несколько скачиваний.",
			"The page has asked for a download, which has not begun. The cause does not show: the site is slow, or "+
				"the browser is asking the person whether the site may download several files.")
	case tab.Abandoned:
		return l.F(
			"Пока человек отвечал, страница перестала ждать, и запрос этого шага не ушёл. "+
				"Проверьте её и повторите шаг.",
			"While the person was answering, the page stopped waiting, and the step's request was not sent. "+
				"Check the page, and take the step again.")
	case tab.LateRefusal:
		return l.F("Страница сама пыталась перейти на %s (%s); переход остановлен.",
			"The page tried to go to %s (%s) by itself; it was stopped.", n.Text, placeName(n.Rule, l))
	}
	return l.F("Страница показала диалог %s.", "The page showed the dialog %s.", text)
}

// trace keeps what a [Trace] tells of a note.
func (c *call) trace(n tab.Note) {
	switch n.Kind {
	case tab.Confirm, tab.Prompt, tab.BeforeUnload:
		c.unconfirmed = !n.Accepted
		if n.Accepted && n.Kind != tab.BeforeUnload {
			c.accepted = append(c.accepted, c.reader.Scrub(n.Text))
		}
	case tab.Alert, tab.Notice:
		c.notices = append(c.notices, c.reader.Scrub(n.Text))
	default:
	}
}
