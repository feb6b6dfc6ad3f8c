package table

import (
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// Ending is why a gathering has stopped.
type Ending int

// The endings.
const (
	// Ended: nothing led further.
	Ended Ending = iota
	OutOfTime
	// AtLimit: it has as many rows as were asked for.
	AtLimit
	Full
	// Interrupted: the call failed or was stopped.
	Interrupted
	MayNotClick
	// Stuck: the control that leads on has brought no new row.
	Stuck
	// Lost: it has led to a page without the list.
	Lost
	// InDoubt: a control was left alone that may lead on, or may send a form.
	InDoubt
	// The rest are of a gathering that has ended, and still lacks something.
	NotFromStart
	Narrow
	skipped
	short
	cutFile
	wholeFile
)

// Extent is how much of a list a table has.
type Extent struct {
	Ending Ending
	// Rows is how many were gathered, and Stated how many the page says that there are, or 0.
	Rows, Stated, Pages int
	// Repeats were left out, since an earlier page had them. Twins look like an earlier row, and were kept.
	Repeats, Twins int
}

func (e Extent) state() snapshot.TableState {
	switch e.Ending {
	case Ended, wholeFile:
		return snapshot.Complete
	case OutOfTime:
		return snapshot.Paused
	}
	return snapshot.Partial
}

// sentence is for the person and the model alike.
func (e Extent) sentence(l lang.Lang) string {
	var words string
	switch {
	case e.Ending == wholeFile:
		return l.F("Это все строки файла.", "These are all of the file's rows.")
	case e.Ending != Ended && e.Stated > e.Rows:
		words = l.F("Собрано не всё, %d из %d: %s.", "Not all rows are here, %d of %d: %s.", e.Rows, e.Stated, e.why(l))
	case e.Ending != Ended:
		words = l.F("Возможно, собрано не всё: %s.", "Some rows may be missing: %s.", e.why(l))
	case e.Stated == e.Rows:
		words = l.F("Собрано всё: на странице указано столько же, %d.",
			"All rows are here: the page states the same number, %d.", e.Stated)
	case e.Stated > 0:
		words = l.F("Список пройден до конца, но строк %d, а на странице указано %d: возможно, есть лишние.",
			"The list was followed to its end, but has %d rows where the page states %d: some may not belong.",
			e.Rows, e.Stated)
	default:
		words = l.F("Список пройден до конца. Общего числа строк для сверки на странице нет.",
			"The list was followed to its end. The page states no total to check that against.")
	}
	if e.Repeats > 0 {
		words += l.F(" Пропущено повторов с прежних страниц: %d.",
			" Repeats from earlier pages left out: %d.", e.Repeats)
	}
	if e.Twins > 0 {
		words += l.F(" Оставлено строк, не отличимых от других: %d.",
			" Rows kept that look just like others: %d.", e.Twins)
	}
	return words
}

func (e Extent) why(l lang.Lang) string {
	switch e.Ending {
	case OutOfTime:
		return l.F("сбор ещё не закончен", "gathering has not finished yet")
	case AtLimit:
		return l.F("взято столько строк, сколько просили", "only as many were taken as were asked for")
	case Full:
		return l.F("больше в одну таблицу не помещается", "one table holds no more")
	case Interrupted:
		return l.F("сбор прерван", "gathering was cut short")
	case MayNotClick:
		return l.F("в этом поручении нельзя переходить по страницам", "this errand may not turn pages")
	case Stuck:
		return l.F("переход дальше не дал новых строк", "going on brought no new rows")
	case Lost:
		return l.F("на следующей странице списка не оказалось", "the next page did not have the list")
	case InDoubt:
		return l.F("кнопка «дальше» не нажата, потому что она может отправлять форму",
			`a "next" button was left alone, since it may send a form`)
	case NotFromStart:
		return l.F("сбор начат не с первой страницы", "gathering did not start on the first page")
	case skipped:
		return l.F("в середине списка есть пропуск", "there is a gap in the middle of the list")
	case Narrow:
		return l.F("часть столбцов страница не показала", "the page did not show some columns")
	case cutFile:
		return l.F("файл прочитан не до конца", "the file was not read to its end")
	}
	return l.F("пути к остальным не нашлось", "no way to the rest was found")
}

// advice tells a model how to get the rest, if there is a way.
func (e Extent) advice(id string, l lang.Lang) string {
	switch e.Ending {
	case OutOfTime, AtLimit, Interrupted, Stuck:
		return l.F("Собрать дальше: table=%s, more=true.", "To gather on: table=%s, more=true.", id)
	case InDoubt, short:
		return l.F(
			"Если есть кнопка следующей страницы, найдите её через page_read и вызовите: %s, next=метка.",
			"If a control leads to the next page, find it with page_read and call: %s, next=label.",
			"table="+id+", more=true")
	}
	return ""
}
