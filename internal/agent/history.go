package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/snapshot"
)

// Sizes, in characters.
const (
	requestBudget = 36000 // a request's whole body
	maxAnswer     = 50000
	maxRemark     = 1000 // what the model says beside a call
	maxArguments  = 4000 // of a call, as it is sent back
	maxName       = 64
	maxCalls      = 8 // in one reply; the rest are forgotten
)

// history is all that the model is told in one errand.
type history struct {
	lang   lang.Lang
	task   string
	tab    *actions.Tab
	past   []exchange
	turns  []turn
	budget int
}

// turn is an instruction from the person, or a reply of the model and what came of it.
type turn struct {
	instruction string
	reply       model.Message
	summary     string
	page        *snapshot.Page // may be nil
	partial     bool           // page is only a part of what is there
	digest      digest
	err         *actions.Error
}

// newTurn makes a reply fit to be sent back: services refuse a history with arguments that are
// not JSON, or with calls that have no id or name.
func newTurn(reply model.Message, step int) turn {
	reply.Text = lang.Shorten(reply.Text, maxRemark)
	reply.Calls = slices.Clone(reply.Calls[:min(len(reply.Calls), maxCalls)])
	for i := range reply.Calls {
		call := &reply.Calls[i]
		if call.ID == "" || slices.ContainsFunc(reply.Calls[:i], func(c model.Call) bool { return c.ID == call.ID }) {
			call.ID = fmt.Sprintf("call%03d%02d", step, i)
		}
		if call.Name == "" || len(call.Name) > maxName || strings.ContainsFunc(call.Name, unfitForName) {
			call.Name = "unknown"
		}
		object, ok := call.Object()
		if call.Arguments = string(object); !ok || utf8.RuneCount(object) > maxArguments {
			call.Arguments = "{}"
		}
	}
	return turn{reply: reply}
}

func unfitForName(r rune) bool {
	return r > 'z' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
}

func (h *history) add(t turn) {
	if t.page != nil {
		t.digest = newDigest(&t.page.Snapshot, h.request())
	}
	h.turns = append(h.turns, t)
}

// request is the task, with the instructions that were added on the way.
func (h *history) request() string {
	parts := []string{h.task}
	for _, t := range h.turns {
		if t.instruction != "" {
			parts = append(parts, t.instruction)
		}
	}
	return strings.Join(parts, "\n")
}

// done lists the calls that succeeded.
func (h *history) done() string {
	var summaries []string
	for _, t := range h.turns {
		if t.summary != "" && t.err == nil {
			summaries = append(summaries, t.summary)
		}
	}
	return cmp.Or(strings.Join(summaries, "; "), h.lang.F("ничего", "nothing"))
}

// findings stands in for an answer that the model did not give: the gist of the last pages.
func (h *history) findings() string {
	const pages, each = 3, 600
	var gists []string
	seen := map[string]bool{}
	for _, t := range slices.Backward(h.turns) {
		if t.page == nil || t.page.Snapshot.Text == "" || seen[t.page.Snapshot.URL] || len(gists) == pages {
			continue
		}
		seen[t.page.Snapshot.URL] = true
		gists = append(gists, t.digest.within(each))
	}
	if len(gists) == 0 {
		return h.lang.F("Найти ничего не удалось.", "Nothing was found.")
	}
	slices.Reverse(gists)
	return h.lang.F("Модель не подвела итог. Вот что было на страницах:", "The model gave no summary. This is what the pages said:") +
		"\n\n" + strings.Join(gists, "\n\n")
}
