package agent

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
)

// room says how much of each part of the history goes into a request, in characters.
type room struct {
	older  int // of each older page's text
	past   int // of the earlier conversation
	latest int // of the latest view
	// previous keeps the view before the latest whole, where the latest is only a part of it.
	previous bool
	// forgotten is how many of the oldest turns are left out.
	forgotten int
}

// rooms goes from the most generous to the tightest, giving up first what is missed least.
func rooms(turns int) iter.Seq[room] {
	const whole = 1 << 20
	return func(yield func(room) bool) {
		r := room{older: 3000, past: 8000, latest: whole, previous: true}
		ok := yield(r)
		for r.previous = false; ok && r.older > 300; r.older, r.past = r.older*3/4, r.past*7/8 {
			ok = yield(r)
		}
		for r.latest = 12000; ok && r.latest > 4000; r.latest -= 2000 {
			ok = yield(r)
		}
		for ; ok && r.forgotten < turns; r.forgotten++ {
			ok = yield(r)
		}
		for r.past = 0; ok && r.latest >= 1000; r.latest -= 1000 {
			ok = yield(r)
		}
	}
}

// fit gives the fullest request within the budget, or the tightest if none is.
func (h *history) fit(tools []actions.Tool, closing string, size func(model.Request) int) model.Request {
	request := model.Request{Tools: tools, AnswerNow: closing != ""}
	for r := range rooms(len(h.turns)) {
		if request.Messages = h.messages(tools, r); closing != "" {
			request.Messages = append(request.Messages, model.Message{Role: model.User, Text: closing})
		}
		if size(request) <= h.budget {
			break
		}
	}
	return request
}

func (h *history) messages(tools []actions.Tool, r room) []model.Message {
	const maxReminder = 2000
	messages := []model.Message{{Role: model.System, Text: systemPrompt(h.lang, h.tab, tools, lang.Shorten(h.request(), maxReminder))}}
	messages = append(messages, h.conversation(r.past)...)
	messages = append(messages, model.Message{Role: model.User, Text: h.task})

	latest := h.pageBefore(len(h.turns))
	for i, t := range h.turns {
		if t.instruction != "" {
			messages = append(messages, model.Message{Role: model.User, Text: instructionPrompt(h.lang, t.instruction)})
			continue
		}
		if i < r.forgotten && i != latest && i != len(h.turns)-1 {
			continue
		}
		if i < len(h.turns)-1 { // it must be there, but must not crowd out the pages
			t.reply.Thoughts = lang.Shorten(t.reply.Thoughts, r.older/4)
		}
		messages = append(messages, t.reply)
		for n, call := range t.reply.Calls {
			result := h.lang.F("Не выполнено: за шаг выполняется только первый вызов.", "Not run: only the first call of a step is run.")
			if n == 0 {
				result = h.result(i, latest, r)
			}
			messages = append(messages, model.Message{Role: model.Result, CallID: call.ID, Text: result})
		}
	}
	return messages
}

// conversation gives the newest of the earlier questions and answers that fit.
func (h *history) conversation(room int) []model.Message {
	var messages []model.Message
	each := room / 2
	for _, e := range slices.Backward(h.past) {
		question, answer := lang.Shorten(e.question, each/2), lang.Shorten(e.answer, each)
		if room -= utf8.RuneCountInString(question + answer); room < 0 {
			break
		}
		messages = slices.Insert(messages, 0,
			model.Message{Role: model.User, Text: question}, model.Message{Role: model.Assistant, Text: answer})
	}
	return messages
}

// pageBefore finds the last turn before end that has a page, or -1.
func (h *history) pageBefore(end int) int {
	i := end - 1
	for i >= 0 && h.turns[i].page == nil {
		i--
	}
	return i
}

// result is what the model is told of turn i's call.
func (h *history) result(i, latest int, r room) string {
	t := h.turns[i]
	var parts []string
	if t.err != nil {
		parts = append(parts, fmt.Sprintf("%s %s: %s", h.lang.F("Ошибка", "Error"), t.err.Code, lang.Shorten(t.err.Message, 1500)))
	}
	switch {
	case t.page == nil:
	case i == latest:
		parts = append(parts, dataMark(h.lang), cutMiddle(h.lang, t.page.View, r.latest))
	case r.previous && i == h.pageBefore(latest) && h.turns[latest].partial && t.page.Snapshot.URL == h.turns[latest].page.Snapshot.URL:
		parts = append(parts, dataMark(h.lang), t.page.View)
	default:
		parts = append(parts, dataMark(h.lang), h.lang.F("Прежний вид, сокращён:", "An earlier view, shortened:"), h.older(i, r.older))
	}
	return strings.Join(parts, "\n")
}

// older shrinks a page that is no longer the latest. Text that a later view repeats is dropped.
func (h *history) older(i, room int) string {
	page := h.turns[i].page
	if slices.ContainsFunc(h.turns[i+1:], func(later turn) bool {
		return later.page != nil && later.page.Snapshot.URL == page.Snapshot.URL &&
			strings.Contains(later.page.Snapshot.Text, page.Snapshot.Text)
	}) {
		room = 0
	}
	text := h.turns[i].digest.within(room)
	if len(page.Notes) > 0 {
		text += "\n" + quote(lang.Shorten(strings.Join(page.Notes, " "), 200))
	}
	return text
}
