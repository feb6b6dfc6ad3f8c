package model

import "net/http"

// habits are the ways in which one service differs from others of its kind. They are learnt from what it refuses, since
// gateways and new models make any list by name wrong.
type habits struct {
	noEffort       bool // it takes tools only with reasoning switched off
	noStream       bool
	noUsage        bool // it does not know stream_options
	noReasoning    bool // it will not have its reasoning back, as when earlier messages have been shortened since
	thoughtsAlways bool // every assistant's message must have reasoning_content
	alternates     bool // the person speaks only after the assistant
}

// learn changes a habit by a refusal, and reports whether the request is worth sending anew.
func (h *habits) learn(f *fault) bool {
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
	case f.mentions("reasoning_content") && !h.noReasoning:
		h.noReasoning, h.thoughtsAlways = h.thoughtsAlways, !h.thoughtsAlways
	case f.mentions("thinking", "encrypted", "reasoning"):
		h.noReasoning = true
	case f.mentions("after role 'tool'", "must alternate"):
		h.alternates = true
	}
	return *h != before
}

// suit gives the messages as the service takes them.
func (h *habits) suit(messages []Message) (suited []Message) {
	for _, m := range messages {
		if h.noReasoning {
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
