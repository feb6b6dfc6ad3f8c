package agent

import "schai.ru/schai-host/internal/lang"

// These notes stand wherever the model is shown less than there was.

func maskNote(l lang.Lang) string {
	return l.F(
		"[Этот вид скрыт ради места. Если нужного нет ниже и в твоих записях, прочитай страницу снова.]",
		"[This view is masked to save room. If what you need is not below or in your notes, read the page again.]")
}

func cutNote(l lang.Lang) string {
	return l.F(
		"[Середина не поместилась. Нужное ищи через page_read с find.]",
		"[The middle did not fit. Look for what you need with page_read and find.]")
}

func omissionNote(l lang.Lang) string {
	return l.F(
		"[Здесь пропущена часть разговора. Что в ней было сделано, остаётся сделанным.]",
		"[A part of the conversation is left out here. What was done in it remains done.]")
}

func shortenedAnswerNote(l lang.Lang) string {
	return l.F("[Пользователь получил этот ответ целиком.]", "[The user was given the whole of this answer.]")
}

func longCallNote(l lang.Lang) string {
	return l.F(
		"[Аргументы этого вызова длинны и здесь не повторены. Инструмент получил их целиком.]",
		"[This call's arguments are long, and are not repeated here. The tool was given all of them.]")
}
