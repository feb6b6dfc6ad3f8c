package agent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/text"
)

// What is left of a masked turn, in characters.
const (
	maskedAnswer   = 1000
	maskedThoughts = 100 // some services refuse a call that has none
	maskedNotes    = 200
)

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
		case t.said.Text != "":
			user(t.said.Text)
		case calls:
			if t.glance {
				user(loop.GlancePrompt(h.lang))
			} else if t.attached {
				user(loop.AttachedPrompt(h.lang))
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
		text := loop.NotFirstNote(l)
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
		parts = append(parts, loop.Result{Err: t.err}.Text(l))
	}
	switch {
	case t.page == nil:
	case t.shown == whole:
		parts = append(parts, loop.DataMark(l), cutView(l, t.page.View, viewRoom))
	default:
		parts = append(parts, maskNote(l), loop.DataMark(l), loop.Heading(&t.page.Snapshot))
		if len(t.page.Notes) > 0 {
			parts = append(parts, loop.Quote(text.Shorten(strings.Join(t.page.Notes, " "), maskedNotes)))
		}
	}
	return strings.Join(parts, "\n")
}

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
