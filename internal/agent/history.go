package agent

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Sizes, in characters.
const (
	maxRemark    = 4000 // what the model says beside a call: its notes, which outlast the page
	maxArguments = 4000 // of a call, as it is sent back
	maxName      = 64
	maxWishes    = 1000 // of the person's latest words, which outlast their errands
)

const (
	maxCalls   = 8  // in one reply; the rest are forgotten
	remembered = 10 // how many earlier errands a follow-up knows
)

// history is the conversation: each errand's task, calls, pages and answer. It only grows at its end, so that a
// service's prompt cache holds, until it no longer fits: see [history.fit].
type history struct {
	lang lang.Lang
	// prompt is the system message, as the first request had it.
	prompt string
	turns  []turn
	// starts are the turns at which the errands begin.
	starts []int
	// shelf keeps what the model is shown less of.
	shelf *loop.Shelf
	// forgotten is the offset there of the errands before the first turn, or 0 if there were none.
	forgotten int
	// limit is the size of the longest request that the model may take, once one has overflowed.
	limit int
	ids   int
}

// turn is something that the model was told, or a reply of the model and what came of it.
type turn struct {
	said  loop.Message
	reply model.Message
	// prompt goes before a call that is the host's own look at a page.
	prompt string
	result loop.Result
	// cutShort tells that the errand ended in the middle of the call.
	cutShort bool
	shown    visibility
	// The offsets of what has been put on the shelf, or 0: the call's arguments if they are too long to send back, the
	// answer if it is shortened, and the omitted turns if they start with this one.
	longCall, longAnswer, gap int
}

// page is the one that the call ended on, or nil.
func (t turn) page() *snapshot.Page {
	if t.result.View == nil {
		return nil
	}
	return t.result.View.Page
}

func (t *turn) show(how visibility) {
	if t.shown = how; t.result.View != nil {
		t.result.View.Crowded = how != whole
	}
}

func answered(text string) turn { return turn{reply: model.Message{Role: model.Assistant, Text: text}} }

// newTurn makes a reply fit to be sent back: services refuse a history with arguments that are
// not JSON, or with calls that have no name, or no id of their own.
func (h *history) newTurn(reply model.Message) turn {
	if lengthOf(reply.Text) > maxRemark {
		reply.Text = text.Shorten(reply.Text, maxRemark) + "\n" + longRemarkNote(h.lang, h.shelf.Keep(0, reply.Text))
	}
	reply.Calls = slices.Clone(reply.Calls[:min(len(reply.Calls), maxCalls)])
	longCall := 0
	for i := range reply.Calls {
		call := &reply.Calls[i]
		taken := func(c model.Call) bool { return c.ID == call.ID }
		if call.ID == "" || slices.ContainsFunc(reply.Calls[:i], taken) ||
			slices.ContainsFunc(h.turns, func(t turn) bool { return slices.ContainsFunc(t.reply.Calls, taken) }) {
			call.ID = h.newID()
		}
		if call.Name == "" || len(call.Name) > maxName || strings.ContainsFunc(call.Name, unfitForName) {
			call.Name = "unknown"
		}
		object, ok := call.Object()
		long := utf8.RuneCount(object) > maxArguments
		call.Arguments = string(object)
		if !ok || long {
			call.Arguments = "{}"
		}
		if i == 0 && long {
			longCall = h.shelf.Keep(0, string(object))
		}
	}
	return turn{reply: reply, longCall: longCall}
}

// newID has nine letters and digits, which is all that some services take.
func (h *history) newID() string {
	h.ids++
	return fmt.Sprintf("call%05d", h.ids)
}

func unfitForName(r rune) bool {
	return r > 'z' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
}

// begin starts an errand.
func (h *history) begin() {
	if len(h.starts) > remembered { // half go at once, since that changes every later message's place
		h.starts = h.starts[remembered/2:]
		gone := h.starts[0]
		for i := range gone {
			h.turns[i].show(omitted)
		}
		h.forgotten = h.shelf.Keep(0, h.transcript(0, gone))
		h.turns = slices.Delete(h.turns, 0, gone)
		for i := range h.starts {
			h.starts[i] -= gone
		}
	}
	h.starts = append(h.starts, len(h.turns))
}

func (h *history) look(look loop.Look) {
	call := model.Call{ID: h.newID(), Name: "page_read", Arguments: look.Arguments}
	reply := model.Message{Role: model.Assistant, Calls: []model.Call{call}}
	h.add(turn{prompt: look.Prompt, reply: reply, result: look.Result})
}

func (h *history) add(t turn) { h.turns = append(h.turns, t) }

// changeModel drops what only the model before could read or take.
func (h *history) changeModel() {
	h.unfit()
	for i := range h.turns {
		reply := &h.turns[i].reply
		reply.Thoughts, reply.Reasoning = "", nil
		for n := range reply.Calls {
			reply.Calls[n].Reasoning = nil
		}
	}
}

// start is the first turn of the present errand.
func (h *history) start() int { return h.starts[len(h.starts)-1] }

// firstWish is the turn from which on the person's words are always sent, if they are before the present errand.
// After «Вошёл, продолжай», the task is the one before.
func (h *history) firstWish() int {
	room := maxWishes
	for i, t := range slices.Backward(h.turns) {
		if t.said.FromPerson {
			room -= lengthOf(t.said.Text)
		}
		if room < 0 {
			return i + 1
		}
	}
	return 0
}

// lastPageBefore finds the last turn before end that has a page, or -1.
func (h *history) lastPageBefore(end int) int {
	i := end - 1
	for i >= 0 && h.turns[i].page() == nil {
		i--
	}
	return i
}
