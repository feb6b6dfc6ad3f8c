package actions

import (
	"cmp"
	"errors"
	"strings"

	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

// filePlace is where a file stands for the agent.
type filePlace int

const (
	overPage filePlace = iota
	inTab
	inPage
)

// wordFile names a file and its kind, or says why it was not read.
func (c *call) wordFile(file tab.File, text *document.Text, err error, place filePlace) string {
	l := c.l
	name := c.reader.Quote(cmp.Or(file.Name, l.F("без имени", "unnamed")))
	var parts []string
	add := func(applies bool, ru, en string, args ...any) {
		if applies {
			parts = append(parts, l.F(ru, en, args...))
		}
	}
	switch {
	case errors.Is(err, errStillParsing):
		add(true, "Файл %s ещё читается: повторите page_read.", "The file %s is still being read: use page_read.", name)
	case err != nil:
		add(true, "Файл %s не прочитан: %s.", "The file %s was not read: %s.", name, wordUnread(err, l))
		add(place == overPage, "Страница осталась прежней.", "The page stayed as it was.")
	default:
		add(place != inPage, "Это файл %s (%s).", "This is the file %s (%s).", name, wordKind(text, l))
		add(place == inPage, "В страницу встроен файл %s (%s), его текст стоит на его месте.",
			"The page embeds the file %s (%s), whose text stands in its place.", name, wordKind(text, l))
		add(text.Scanned > 0, "Страниц-картинок, которые не прочитаны: %d.",
			"Pages that are pictures, and were not read: %d.", text.Scanned)
		add(text.Partial, "Он слишком велик: прочитано и сосчитано только начало.",
			"It is too large: only its start was read and counted.")
		add(place == overPage, "Вернуться к странице: page_open с back.", "To return to the page, page_open with back.")
	}
	add(place == overPage && !file.Unsaved, "Он пришёл как скачивание.", "It came as a download.")
	add(place == overPage && file.Unsaved, "Браузер его не показал и не сохранил: человек может открыть его сам.",
		"The browser has neither shown nor saved it: the person can open it themselves.")
	return strings.Join(parts, " ")
}

func wordKind(text *document.Text, l lang.Lang) string {
	switch text.Kind {
	case document.PDF:
		return l.F("PDF, страниц: %d", "PDF, pages: %d", text.Pages)
	case document.CSV, document.XLSX:
		return l.F("%s, строк вместе с заголовками: %d", "%s, rows with headers included: %d", text.Kind, text.Rows)
	case document.Plain:
		return l.F("текст", "plain text")
	}
	return string(text.Kind)
}

func wordUnread(err error, l lang.Lang) string {
	switch reason, _ := errors.AsType[document.Error](err); reason {
	case document.ErrScan:
		return l.F("это скан или картинка без текста, прочесть его может только человек",
			"it is a scan or a picture with no text, which only the person can read")
	case document.ErrLocked:
		return l.F("он защищён паролем, открыть его может только человек",
			"it is locked with a password, and only the person can open it")
	case document.ErrBroken:
		return l.F("он повреждён", "it is broken")
	case document.ErrEncoding:
		return l.F("он в кодировке, которую агент не читает, например Windows-1252: нужен файл в UTF-8",
			"it is in an encoding that the agent does not read, such as Windows-1252: it must be in UTF-8")
	case document.ErrEmpty:
		return l.F("в нём нет видимого текста", "it has no visible text")
	case document.ErrUnsupported:
		return l.F("агент читает только PDF, CSV, XLSX, DOCX и простой текст",
			"the agent reads only PDF, CSV, XLSX, DOCX and plain text")
	case document.ErrTooLarge:
		return l.F("он больше %d МБ, или больше %d МБ после распаковки", "it is over %d MB, or over %d MB unpacked",
			document.MaxBytes>>20, document.MaxUnpacked>>20)
	case document.ErrTooLong:
		return l.F("в нём больше %d страниц", "it has over %d pages", document.MaxPages)
	case document.ErrTooHeavy:
		return l.F("на него нужно слишком много памяти или времени", "it takes too much memory or time")
	case document.ErrNoParser:
		return l.F("не удалось запустить чтение документов", "the reader of documents could not be started")
	}
	return l.F("браузер не отдал его целиком или вовремя", "the browser did not hand it over whole, or in time")
}
