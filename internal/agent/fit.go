package agent

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/internal/model"
)

// assumedContext, in tokens, stands in where a model's is not known. An overflow corrects it.
const assumedContext = 56000

// Sizes, in characters.
const (
	// charactersPerToken is few enough for Russian in JSON.
	charactersPerToken = 2
	maxRequest         = 300000
	// maxOlder is how much of older pages a request carries however large the context is: every step pays for them
	// anew.
	maxOlder = 70000
	minView  = 1000
)

// visibility says how much of a turn the model is shown.
type visibility int

const (
	whole   visibility = iota
	masked             // its page is only named, and its reasoning or answer is shortened
	omitted            // a note stands in its place
)

// most is the size of the longest request, in characters. It leaves the context room for the reply.
func (h *history) most(context int) int {
	context = cmp.Or(context, assumedContext)
	return min((context-min(context/4, 4000))*charactersPerToken, cmp.Or(h.limit, maxRequest))
}

// fit gives the last request with the new turns added, so that a service's prompt cache holds. When that is too long it
// masks older turns, many at once, so that the next few requests again only grow. If it is still too long, it omits the
// oldest. A closing message demands the answer.
func (h *history) fit(tools []actions.Tool, closing string, service *model.Service) model.Request {
	request := model.Request{Tools: tools, AnswerNow: closing != ""}
	h.prompt = cmp.Or(h.prompt, loop.Prompt(h.lang))
	system := model.Message{Role: model.System, Text: h.prompt}
	request.Messages = []model.Message{system}
	most := h.most(service.Context)
	viewRoom := max((most-service.Size(request))*3/4, minView) // the rest is for the task and the steps
	size := func() int {
		request.Messages = append([]model.Message{system}, h.messages(len(tools) > 0, viewRoom)...)
		if closing != "" {
			request.Messages = append(request.Messages, model.Message{Role: model.User, Text: closing})
		}
		return service.Size(request)
	}

	reading, latest := h.reading(), h.lastPageBefore(len(h.turns))
	if size() > most || h.bulkBefore(reading) > maxOlder {
		for _, i := range h.maskingOrder(reading) {
			if h.bulkBefore(reading) <= maxOlder/2 && size() <= most*3/4 {
				break
			}
			h.turns[i].show(masked)
		}
	}
	// The parts of the page that is being read go one by one, and only when the context is full.
	for i := reading; i < latest && size() > most; i++ {
		h.turns[i].show(max(h.turns[i].shown, masked))
	}
	for i := 0; size() > most && i < len(h.turns); i++ {
		if !h.essential(i) {
			h.turns[i].show(omitted)
		}
	}
	// A text that the model has just asked back is sent beside the last page. Where the context has overflowed, the two
	// share the room of one.
	last := len(h.turns) - 1
	if h.limit != 0 && latest >= 0 && latest < last && h.turns[last].result.View != nil && size() > most {
		viewRoom /= 2
		size()
	}
	return request
}

// reading finds the turn at which the model began to read the last page, perhaps in parts.
// With no page, it is the last turn.
func (h *history) reading() int {
	i := h.lastPageBefore(len(h.turns))
	if i < 0 {
		return len(h.turns) - 1
	}
	for h.turns[i].result.View.Partial {
		before := h.lastPageBefore(i)
		if before < 0 || h.turns[before].page().Snapshot.URL != h.turns[i].page().Snapshot.URL {
			break
		}
		i = before
	}
	return i
}

// bulkBefore counts the characters that masking would take from the turns before end.
func (h *history) bulkBefore(end int) (characters int) {
	for _, t := range h.turns[:end] {
		if t.shown != whole {
			continue
		}
		characters += lengthOf(t.reply.Thoughts)
		if view := t.result.View; view != nil && !view.Masked() {
			characters += view.Size()
		} else if len(t.reply.Calls) == 0 {
			characters += lengthOf(t.reply.Text)
		}
	}
	return characters
}

// maskingOrder lists the whole turns before end: first those whose text a later view repeats, then from the oldest on.
func (h *history) maskingOrder(end int) []int {
	var repeated, others []int
	for i, t := range h.turns[:end] {
		repeats := func(later turn) bool {
			return later.page() != nil && later.page().Snapshot.URL == t.page().Snapshot.URL &&
				strings.Contains(later.page().Snapshot.Text, t.page().Snapshot.Text)
		}
		switch {
		case t.shown != whole:
		case t.page() != nil && slices.ContainsFunc(h.turns[i+1:], repeats):
			repeated = append(repeated, i)
		default:
			others = append(others, i)
		}
	}
	return append(repeated, others...)
}

// essential reports whether turn i is sent even in a request that is too long. These are what the model was told
// in this errand, the person's latest words, the last page, the last turn, and the last call that was cut short, which
// may have gone through.
func (h *history) essential(i int) bool {
	t := h.turns[i]
	cutShort := func(t turn) bool { return t.cutShort }
	return i >= h.start() && t.said.Text != "" ||
		i >= h.firstWish() && t.said.FromPerson ||
		i == h.lastPageBefore(len(h.turns)) ||
		i == len(h.turns)-1 ||
		t.cutShort && !slices.ContainsFunc(h.turns[i+1:], cutShort)
}

// unfit undoes all fitting, for a model that may take more.
func (h *history) unfit() {
	h.limit = 0
	for i := range h.turns {
		h.turns[i].show(whole)
	}
}
