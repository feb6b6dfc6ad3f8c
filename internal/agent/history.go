package agent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/snapshot"
)

// Sizes, in characters.
const (
	maxAnswer    = 50000
	maxRemark    = 1000 // what the model says beside a call
	maxArguments = 4000 // of a call, as it is sent back
	maxName      = 64
	maxWishes    = 2000 // of the person's latest words, where they are repeated
)

const (
	maxCalls   = 8  // in one reply; the rest are forgotten
	remembered = 10 // how many earlier errands a follow-up knows
)

// history is the conversation: each errand's task, calls, pages and answer. It only grows at its end, so that a
// service's prompt cache holds, until it no longer fits and is squeezed.
type history struct {
	lang lang.Lang
	tab  *actions.Tab
	// readOnly tells that the present errand may only read.
	readOnly bool
	turns    []turn
	// starts are the turns at which the errands begin.
	starts []int
	// squeezed is how the turns before the nth were last made to fit.
	squeezed room
	// limit is the size of the longest request that the model may take, once one has overflowed.
	limit int
	ids   int
}

// turn is something that the person said, or a reply of the model and what came of it.
type turn struct {
	task, instruction string
	reply             model.Message
	// glance tells that the call is the host's own first look at the page.
	glance bool
	page   *snapshot.Page // may be nil
	// partial tells that page is only a part of what is there.
	partial bool
	digest  digest
	err     *actions.Error
}

func answered(text string) turn { return turn{reply: model.Message{Role: model.Assistant, Text: text}} }

// newTurn makes a reply fit to be sent back: services refuse a history with arguments that are
// not JSON, or with calls that have no name, or no id of their own.
func (h *history) newTurn(reply model.Message) turn {
	reply.Text = lang.Shorten(reply.Text, maxRemark)
	reply.Calls = slices.Clone(reply.Calls[:min(len(reply.Calls), maxCalls)])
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
		if call.Arguments = string(object); !ok || utf8.RuneCount(object) > maxArguments {
			call.Arguments = "{}"
		}
	}
	return turn{reply: reply}
}

// newID has nine letters and digits, which is all that some services take.
func (h *history) newID() string {
	h.ids++
	return fmt.Sprintf("call%05d", h.ids)
}

func unfitForName(r rune) bool {
	return r > 'z' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
}

// begin starts an errand with the page that is open, if the model has not seen it as it is.
func (h *history) begin(task string, open *snapshot.Page) {
	if len(h.starts) > remembered { // half go at once, since that changes every later message's place
		h.starts = h.starts[remembered/2:]
		gone := h.starts[0]
		h.turns, h.squeezed = slices.Delete(h.turns, 0, gone), room{}
		for i := range h.starts {
			h.starts[i] -= gone
		}
	}
	h.starts = append(h.starts, len(h.turns))
	if last := h.reading(); open != nil && (last < h.squeezed.kept || last < 0 || !same(&h.turns[last].page.Snapshot, &open.Snapshot)) {
		call := model.Call{ID: h.newID(), Name: "page_read", Arguments: "{}"}
		h.turns = append(h.turns, turn{glance: true, page: open, reply: model.Message{Role: model.Assistant, Calls: []model.Call{call}}})
	}
	h.turns = append(h.turns, turn{task: task})
	for i, t := range h.turns { // a new question may need other lines of the same pages
		if t.page != nil {
			h.turns[i].digest = newDigest(&t.page.Snapshot, h.wishes())
		}
	}
}

func (h *history) add(t turn) {
	if t.page != nil {
		t.digest = newDigest(&t.page.Snapshot, h.wishes())
	}
	h.turns = append(h.turns, t)
}

// changeModel drops what only the model before could read or take.
func (h *history) changeModel() {
	h.limit = 0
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

// wishes are the person's latest tasks and instructions, the newest first. After «Вошёл, продолжай», the task is the one before.
func (h *history) wishes() (said []string) {
	room := maxWishes
	for _, t := range slices.Backward(h.turns) {
		if words := t.task + t.instruction; words != "" && room > 0 {
			said = append(said, lang.Shorten(words, max(room, maxWishes/4)))
			room -= utf8.RuneCountInString(words)
		}
	}
	return said
}

// pageBefore finds the last turn before end that has a page, or -1.
func (h *history) pageBefore(end int) int {
	i := end - 1
	for i >= 0 && h.turns[i].page == nil {
		i--
	}
	return i
}

var citation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\]\n]*)\]\((e\d+)\)`) })

// withLinks puts a link's address where the model has cited its label, which spares the views all their addresses.
func (h *history) withLinks(text string) string {
	return citation().ReplaceAllStringFunc(text, func(cited string) string {
		parts := citation().FindStringSubmatch(cited)
		for _, t := range slices.Backward(h.turns) {
			if t.page == nil {
				continue
			}
			for _, e := range t.page.Snapshot.Elements {
				if e.Ref == parts[2] && e.Href != "" && !strings.HasSuffix(e.Href, "…") {
					return "[" + parts[1] + "](" + strings.NewReplacer("(", "%28", ")", "%29", " ", "%20").Replace(e.Href) + ")"
				}
			}
		}
		return parts[1]
	})
}

// findings stands in for an answer that the model did not give: the gist of the last pages.
func (h *history) findings() string {
	const pages, each = 3, 600
	var gists []string
	seen := map[string]bool{}
	for _, t := range slices.Backward(h.turns[h.start():]) {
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
