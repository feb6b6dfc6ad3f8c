package agent

import "schai.ru/schai-host/internal/lang"

// These notes stand wherever the model is shown less than there was. Each gives the offset of the whole on the shelf.

func omissionNote(l lang.Lang, offset int) string {
	return l.F(
		"[Здесь пропущена часть разговора. Сделанное в ней остаётся сделанным. Прочесть её: page_read offset=%d]",
		"[A part of the conversation is left out here. What was done in it remains done. "+
			"To read it: page_read with offset=%d]", offset)
}

func shortenedAnswerNote(l lang.Lang, offset int) string {
	return l.F("[Этот ответ сокращён только здесь. Прочесть его целиком: page_read offset=%d]",
		"[This answer is shortened only here. To read all of it: page_read with offset=%d]", offset)
}

func longRemarkNote(l lang.Lang, offset int) string {
	return l.F("[Эта запись сокращена. Прочесть её целиком: page_read offset=%d]",
		"[These notes are shortened. To read all of them: page_read with offset=%d]", offset)
}

func longCallNote(l lang.Lang, offset int) string {
	return l.F(
		"[Длинные аргументы здесь не повторены. Инструмент получил их целиком. Прочесть их: page_read offset=%d]",
		"[This call's long arguments are not repeated here. The tool was given all of them. "+
			"To read them: page_read with offset=%d]", offset)
}
