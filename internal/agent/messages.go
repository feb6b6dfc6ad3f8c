package agent

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// What is left of a masked turn, in characters.
const (
	maskedAnswer   = 1000
	maskedThoughts = 100 // some services refuse a call that has none
	maskedNotes    = 200
)

// systemMessage repeats the person's words for a server that may drop the oldest other messages without a word, as
// Ollama does. Where the context is known to be large it does not, so that a follow-up finds the cache.
func (h *history) systemMessage(tools []actions.Tool, context int) model.Message {
	const large = 32000
	var wishes []string
	if context < large {
		wishes = h.wishes()
	}
	prompt := systemPrompt(h.lang, situation(h.lang, h.tab, h.readOnly, tools), wishes)
	return model.Message{Role: model.System, Text: prompt}
}

// messages writes the turns out, with a note wherever something is masked, cut or omitted. No view is longer than
// viewRoom.
func (h *history) messages(hasTools bool, viewRoom int) (messages []model.Message) {
	user := func(words string) { messages = append(messages, model.Message{Role: model.User, Text: words}) }
	gap := h.forgot
	for i, t := range h.turns {
		calls := len(t.reply.Calls) > 0
		if t.shown == omitted || calls && i < h.start() && !hasTools { // services refuse calls where there are no tools
			gap = true
			continue
		}
		if gap {
			user(omissionNote(h.lang))
			gap = false
		}
		if t.shown == masked {
			t.reply.Thoughts = text.Shorten(t.reply.Thoughts, maskedThoughts)
		}
		switch {
		case t.task != "":
			user(t.task)
		case t.instruction != "":
			user(instructionPrompt(h.lang, t.instruction))
		case calls:
			if t.glance { // a call must follow the person's words
				user(glancePrompt(h.lang))
			}
			messages = slices.Concat(messages, []model.Message{t.reply}, t.results(h.lang, viewRoom))
		default:
			if t.shown == masked && lengthOf(t.reply.Text) > maskedAnswer {
				t.reply.Text = text.Shorten(t.reply.Text, maskedAnswer) + "\n" + shortenedAnswerNote(h.lang)
			}
			messages = append(messages, t.reply)
		}
	}
	return messages
}

// results answer each of a turn's calls.
func (t turn) results(l lang.Lang, viewRoom int) (results []model.Message) {
	for n, call := range t.reply.Calls {
		text := l.F("Не выполнено: за шаг выполняется только первый вызов.",
			"Not run: only the first call of a step is run.")
		if n == 0 {
			text = t.result(l, viewRoom)
		}
		results = append(results, model.Message{Role: model.Result, CallID: call.ID, Text: text})
	}
	return results
}

// result is what came of the call that was run.
func (t turn) result(l lang.Lang, viewRoom int) string {
	var parts []string
	if t.longCall {
		parts = append(parts, longCallNote(l))
	}
	if t.err != nil {
		parts = append(parts, fmt.Sprintf("%s %s: %s", l.F("Ошибка", "Error"), t.err.Code, t.err.Message))
	}
	switch {
	case t.page == nil:
	case t.shown == whole:
		parts = append(parts, dataMark(l), cutView(l, t.page.View, viewRoom))
	default:
		parts = append(parts, maskNote(l), dataMark(l), heading(&t.page.Snapshot))
		if len(t.page.Notes) > 0 {
			parts = append(parts, quote(text.Shorten(strings.Join(t.page.Notes, " "), maskedNotes)))
		}
	}
	return strings.Join(parts, "\n")
}

// heading names a page, with enough of its address to open it again.
func heading(page *snapshot.Snapshot) string {
	return quote(text.Shorten(page.Title, 80) + " — " + text.Shorten(page.URL, 500))
}

// quote keeps a page's words on one line that cannot pass for ours.
func quote(text string) string { return "> " + strings.Join(strings.Fields(text), " ") }

func lengthOf(text string) int { return utf8.RuneCountInString(text) }

// cutView fits a view into room by whole lines, keeping its opening and its end.
func cutView(l lang.Lang, view string, room int) string {
	letters := []rune(view)
	if len(letters) <= room {
		return view
	}
	head, tail := string(letters[:room/2]), string(letters[len(letters)-room/2:])
	if end := strings.LastIndexByte(head, '\n'); end > len(head)/2 {
		head = head[:end]
	}
	_, tail, _ = strings.Cut(tail, "\n") // the rest of a line would lose the mark of whose words it holds
	return head + "\n" + cutNote(l) + "\n" + tail
}
