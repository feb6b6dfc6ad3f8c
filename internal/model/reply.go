package model

import (
	"encoding/json"
	"strings"

	"schai.ru/schai-host/internal/plainjson"
)

// reply is a message as it arrives.
type reply struct {
	text, thoughts strings.Builder
	// parts are the pieces of a message's Reasoning. growing holds the fields of the last while they arrive.
	parts   []object
	growing map[string]*strings.Builder
	// places finds each of calls by its place in the stream.
	calls  []*partialCall
	places map[int]*partialCall
	// input and output are the tokens that it cost.
	input, output int
	end           ending
	phase         string
}

// partialCall is a call whose Arguments are still in arguments.
type partialCall struct {
	Call
	arguments strings.Builder
}

// isWhole reports whether the arguments have all come.
func (c *partialCall) isWhole() bool {
	text := strings.TrimSpace(c.arguments.String())
	return strings.HasSuffix(text, "}") && json.Valid([]byte(text))
}

// ending is why the model stopped writing.
type ending int

const (
	unfinished ending = iota
	finished
	atLength   // the limit on a reply, or the end of the context
	atFilter   // the service's moderation
	withNoWord // a failure that the service does not explain
)

// spoken is the text less the thinking that some models put before it.
func (r *reply) spoken() string {
	text := strings.TrimSpace(r.text.String())
	if _, after, closed := strings.Cut(text, "</think>"); closed || strings.HasPrefix(text, "<think>") {
		text = after
	}
	return strings.TrimSpace(text)
}

// message is what has arrived, but for its text.
func (r *reply) message() Message {
	m := Message{Role: Assistant, Thoughts: r.thoughts.String(), phase: r.phase}
	for _, call := range r.calls {
		call.Arguments = call.arguments.String()
		m.Calls = append(m.Calls, call.Call)
	}
	if r.parts != nil {
		m.Reasoning = plainjson.Of(r.parts)
	}
	return m
}

// open starts a call, which later events know by its place in the stream.
func (r *reply) open(place int, call Call) *partialCall {
	if r.places == nil {
		r.places = map[int]*partialCall{}
	}
	opened := &partialCall{Call: call}
	opened.arguments.WriteString(call.Arguments)
	r.calls, r.places[place] = append(r.calls, opened), opened
	return opened
}

func (r *reply) addPart(part object) {
	r.parts, r.growing = append(r.parts, part), map[string]*strings.Builder{}
}

// extend adds the text of a part's fields to the last part.
func (r *reply) extend(part object, fields ...string) {
	for _, name := range fields {
		more := field(part, name)
		if more == "" || len(r.parts) == 0 {
			continue
		}
		last := r.parts[len(r.parts)-1]
		if r.growing[name] == nil {
			r.growing[name] = new(strings.Builder)
			r.growing[name].WriteString(field(last, name))
		}
		r.growing[name].WriteString(more)
		last[name] = r.growing[name].String()
	}
}
