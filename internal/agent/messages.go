package agent

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/text"
)

// What is left of a masked turn, in characters.
const (
	maskedAnswer   = 1000
	maskedThoughts = 100 // some services refuse a call that has none
)

// messages writes the turns out, with a note wherever something is masked, cut or omitted. No view is longer than
// viewRoom.
func (h *history) messages(hasTools bool, viewRoom int) (messages []model.Message) {
	isLeftOut := func(i int) bool {
		isRefused := len(h.turns[i].reply.Calls) > 0 && i < h.start() && !hasTools // by services: a call needs tools
		return h.turns[i].shown == omitted || isRefused
	}
	gap := 0 // the first of the turns that have just been left out
	for i := range h.turns {
		if isLeftOut(i) {
			continue
		}
		if gap < i {
			h.turns[gap].gap = h.shelf.Keep(h.turns[gap].gap, h.transcript(gap, i))
			messages = append(messages, fromUser(omissionNote(h.lang, h.turns[gap].gap)))
		} else if i == 0 && h.forgotten != 0 {
			messages = append(messages, fromUser(omissionNote(h.lang, h.forgotten)))
		}
		messages, gap = append(messages, h.messagesOf(&h.turns[i], viewRoom)...), i+1
	}
	return messages
}

func fromUser(words string) model.Message { return model.Message{Role: model.User, Text: words} }

func (h *history) messagesOf(t *turn, viewRoom int) (messages []model.Message) {
	reply := t.reply
	if t.shown != whole {
		reply.Thoughts = text.Shorten(reply.Thoughts, maskedThoughts)
	}
	switch {
	case t.said.Text != "":
		return []model.Message{fromUser(t.said.Text)}
	case t.prompt != "":
		messages = append(messages, fromUser(t.prompt))
	case len(reply.Calls) == 0 && t.shown != whole && lengthOf(reply.Text) > maskedAnswer:
		t.longAnswer = h.shelf.Keep(t.longAnswer, reply.Text)
		reply.Text = text.Shorten(reply.Text, maskedAnswer) + "\n" + shortenedAnswerNote(h.lang, t.longAnswer)
	}
	messages = append(messages, reply)
	for n, call := range reply.Calls {
		result := loop.NotFirstNote(h.lang)
		if n == 0 {
			result = t.result.Text(h.lang, viewRoom)
		}
		if n == 0 && t.longCall != 0 {
			result = longCallNote(h.lang, t.longCall) + "\n" + result
		}
		messages = append(messages, model.Message{Role: model.Result, CallID: call.ID, Text: result})
	}
	return messages
}

// transcript writes some turns out as one text, for the shelf.
func (h *history) transcript(from, to int) string {
	var lines []string
	if from == 0 && h.forgotten != 0 {
		lines = append(lines, omissionNote(h.lang, h.forgotten))
	}
	for i := from; i < to; i++ {
		for _, m := range h.messagesOf(&h.turns[i], 0) {
			lines = append(lines, fmt.Sprintf("%s: %s", m.Role, m.Text))
			for _, call := range m.Calls {
				lines = append(lines, call.Name+" "+call.Arguments)
			}
		}
	}
	return strings.Join(lines, "\n")
}

func lengthOf(text string) int { return utf8.RuneCountInString(text) }
