package agent

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
)

const (
	// assumedContext, in tokens, stands in where a model's is not known. An overflow corrects it.
	assumedContext = 56000
	// charactersPerToken is few enough for Russian in JSON.
	charactersPerToken = 2
	// leastComfort is how many characters a request may have before its older pages shrink, and mostSize how many at all.
	leastComfort, mostSize = 36000, 300000
	whole                  = 1 << 20
)

// most is the size of the longest request, in characters. It leaves the context room for the reply.
func (h *history) most(context int) int {
	context = cmp.Or(context, assumedContext)
	return min((context-min(context/4, 4000))*charactersPerToken, cmp.Or(h.limit, mostSize))
}

// room says how much of each turn before the nth goes into a request, in characters. Later turns go whole.
type room struct {
	n int
	// kept is the first turn whose page stays whole, and latest how much of the last page does.
	kept, latest int
	// older is of each other page's text, and past of each earlier errand's task and answer.
	older, past int
	// forgotten is how many of the oldest turns are left out. The person's words go last.
	forgotten int
	// forced tells that the errand's own steps are given up, which only the context's end calls for.
	forced bool
}

// rooms goes from the most generous to the tightest, giving up first what is missed least.
func (h *history) rooms(kept int) iter.Seq[room] {
	return func(yield func(room) bool) {
		r := room{n: len(h.turns), kept: kept, latest: whole, older: 3000, past: 8000}
		ok := true
		for ; ok && r.older > 300; r.older, r.past = r.older*3/4, r.past*3/4 {
			ok = yield(r)
		}
		for ; ok && r.forgotten < h.start(); r.forgotten++ {
			ok = yield(r)
		}
		r.forced = true
		ok = ok && yield(r)
		for r.latest = 12000; ok && r.latest > 4000; r.latest -= 2000 {
			ok = yield(r)
		}
		for ; ok && r.forgotten < len(h.turns); r.forgotten++ {
			ok = yield(r)
		}
		for r.past = 0; ok && r.latest >= 1000; r.latest -= 1000 {
			ok = yield(r)
		}
	}
}

// reading finds the turn at which the model began to read the last page in parts.
func (h *history) reading() int {
	i := h.pageBefore(len(h.turns))
	for i >= 0 && h.turns[i].partial {
		before := h.pageBefore(i)
		if before < 0 || h.turns[before].page.Snapshot.URL != h.turns[i].page.Snapshot.URL {
			break
		}
		i = before
	}
	return i
}

// fit gives the request as it was last time, with the new turns added. If that is too long, it is squeezed with room
// to spare, so that the next few again only add to it. The parts of the page that is being read may fill the whole context;
// other pages get a third of it, since every step pays for them anew.
func (h *history) fit(tools []actions.Tool, closing string, service *model.Service) model.Request {
	request := model.Request{Tools: tools, AnswerNow: closing != ""}
	size := func(r room) int {
		if request.Messages = h.messages(tools, r, service.Context); closing != "" {
			request.Messages = append(request.Messages, model.Message{Role: model.User, Text: closing})
		}
		return service.Size(request)
	}
	most, reading, latest := h.most(service.Context), h.reading(), h.pageBefore(len(h.turns))
	comfort := max(most/3, leastComfort)
	for i := reading; i < latest; i++ {
		if page := h.turns[i+1].page; page != nil {
			comfort += lengthOf(page.View)
		}
	}
	if comfort = min(comfort, most); size(h.squeezed) <= comfort {
		return request
	}
	const leastWithSpare = 1000 // of an older page: to spare room is not worth more
	for kept := reading; ; kept++ {
		for h.squeezed = range h.rooms(kept) {
			if kept < latest && (h.squeezed.forgotten > 0 || h.squeezed.forced) {
				break
			}
			n := size(h.squeezed)
			if n <= comfort*2/3 || n <= comfort && h.squeezed.older < leastWithSpare || n <= most && h.squeezed.forced {
				return request
			}
		}
		if kept >= latest {
			return request
		}
	}
}

func (h *history) messages(tools []actions.Tool, r room, context int) []model.Message {
	messages := []model.Message{{Role: model.System, Text: systemPrompt(h.lang, situation(h.lang, h.tab, h.readOnly, tools), h.reminder(context))}}
	user := func(text string) { messages = append(messages, model.Message{Role: model.User, Text: text}) }
	latest := h.pageBefore(r.n)
	for i, t := range h.turns {
		earlier, calls := i < h.start(), len(t.reply.Calls) > 0
		shortened := func(text string) string {
			if earlier && i < r.n {
				return lang.Shorten(text, r.past)
			}
			return text
		}
		switch {
		case earlier && i < r.n && r.past == 0 && i != latest:
		case calls && i < r.forgotten && i != latest && i != r.n-1:
		case calls && earlier && len(tools) == 0: // services refuse calls where there are no tools
		case t.task != "":
			user(shortened(t.task))
		case t.instruction != "":
			user(instructionPrompt(h.lang, shortened(t.instruction)))
		case !calls:
			t.reply.Text = shortened(t.reply.Text)
			messages = append(messages, t.reply)
		default:
			if t.glance || len(messages) == 1 { // a call must follow the person's words
				user(glancePrompt(h.lang))
			}
			if i < r.n-1 { // it must be there, but must not crowd out the pages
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
	}
	return messages
}

// reminder is what the system message repeats for a server that may drop the oldest other messages without a word, as
// Ollama does. Where the context is known to be large it is empty, so that a follow-up finds the cache.
func (h *history) reminder(context int) []string {
	const large = 32000
	if context >= large {
		return nil
	}
	return h.wishes()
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
	case i >= r.kept:
		parts = append(parts, dataMark(h.lang), t.page.View)
	default:
		parts = append(parts, dataMark(h.lang), h.lang.F("Прежний вид, сокращён:", "An earlier view, shortened:"), h.older(i, r))
	}
	return strings.Join(parts, "\n")
}

// older shrinks a page that is no longer the latest. Text that a later view repeats is dropped.
func (h *history) older(i int, r room) string {
	const oneView = 6000
	page := h.turns[i].page
	room := r.older * max(lengthOf(page.Snapshot.Text)/oneView, 1)
	for _, later := range h.turns[i+1 : r.n] {
		if later.page != nil && later.page.Snapshot.URL == page.Snapshot.URL && strings.Contains(later.page.Snapshot.Text, page.Snapshot.Text) {
			room = 0
		}
	}
	text := h.turns[i].digest.within(room)
	if len(page.Notes) > 0 {
		text += "\n" + quote(lang.Shorten(strings.Join(page.Notes, " "), 200))
	}
	return text
}
