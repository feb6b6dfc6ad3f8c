package model

import (
	"crypto/sha256"
	"net/http"
	"reflect"
	"slices"

	"schai.ru/schai-host/actions"
)

// habits are the ways in which one service differs from others of its kind. They are learnt from what it refuses, since
// gateways and new models make any list by name wrong.
type habits struct {
	noEffort        bool // it takes tools only with reasoning switched off
	noStream        bool
	noUsage         bool // it does not know stream_options
	cachesOnRequest bool // it has Claude cache a prompt only if the request says so
	noCacheHint     bool // it knows neither prompt_cache_key nor cache_control
	noReasoning     bool // it will not have its reasoning back
	thoughtsAlways  bool // every assistant's message must have reasoning_content
	needsThoughts   bool // and that is certain, whatever a refusal seems to say
	alternates      bool // the person speaks only after the assistant
	ordersParams    bool // it lets a model write a tool's params only in the schema's order
	// stale are digests of reasoning that was signed for a history that has been shortened since.
	stale [][sha256.Size]byte
}

// learn changes a habit by the refusal of these messages, and reports whether they are worth sending anew.
func (h *habits) learn(f *fault, messages []Message) bool {
	before := *h
	switch {
	case f.status != http.StatusBadRequest && f.status != http.StatusUnprocessableEntity &&
		f.status != http.StatusInternalServerError:
	case f.overflow():
	case f.mentions("reasoning_effort"):
		h.noEffort = true
	case f.mentions("stream_options"):
		h.noUsage = true
	case f.param == "stream":
		h.noStream = true
	case f.mentions("prompt_cache_key", "cache_control"):
		h.noCacheHint = true
	case f.mentions("reasoning_content") && f.mentions("passed back"):
		h.thoughtsAlways, h.needsThoughts = true, true
	case h.needsThoughts && f.mentions("thinking", "reasoning"):
	case f.mentions("thinking") && f.mentions("signature", "cannot be modified") && h.outdate(messages):
	case f.mentions("reasoning_content") && !h.noReasoning:
		h.noReasoning, h.thoughtsAlways = h.thoughtsAlways, !h.thoughtsAlways
	case f.mentions("thinking", "encrypted", "reasoning"):
		h.noReasoning = true
	case f.mentions("after role 'tool'", "must alternate"):
		h.alternates = true
	}
	return !reflect.DeepEqual(*h, before)
}

// outdate withholds the reasoning so far, but none that is yet to come. It reports whether any had been sent.
func (h *habits) outdate(messages []Message) (found bool) {
	for _, m := range messages {
		if m.Reasoning != nil && !h.isStale(m) {
			h.stale, found = append(h.stale, sha256.Sum256(m.Reasoning)), true
		}
	}
	return found
}

func (h *habits) isStale(m Message) bool {
	return len(h.stale) > 0 && slices.Contains(h.stale, sha256.Sum256(m.Reasoning))
}

// suitTools gives the tools as the service takes them.
func (h *habits) suitTools(tools []actions.Tool) []actions.Tool {
	if !h.ordersParams {
		return tools
	}
	tools = slices.Clone(tools)
	for i := range tools {
		tools[i].Parameters = inAnyOrder(tools[i].Parameters)
	}
	return tools
}

// suit gives the messages as the service takes them.
func (h *habits) suit(messages []Message) (suited []Message) {
	for _, m := range messages {
		if h.noReasoning || h.isStale(m) {
			m.Thoughts, m.Reasoning = "", nil
		}
		last := len(suited) - 1
		switch {
		case !h.alternates || last < 0 || m.Role != User:
		case suited[last].Role == User:
			suited[last].Text += "\n\n" + m.Text
			continue
		case suited[last].Role == Result:
			suited = append(suited, Message{Role: Assistant, Text: "…"})
		}
		suited = append(suited, m)
	}
	return suited
}
