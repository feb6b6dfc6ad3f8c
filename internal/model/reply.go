package model

import "strings"

// reply is a message as it arrives.
type reply struct {
	Message
	// parts are the pieces of Reasoning. places finds each of Calls by its place in the stream.
	parts  []object
	places map[int]int
	// input and output are the tokens that it cost.
	input, output int
	end           ending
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
	text := strings.TrimSpace(r.Text)
	if _, after, closed := strings.Cut(text, "</think>"); closed || strings.HasPrefix(text, "<think>") {
		text = after
	}
	return strings.TrimSpace(text)
}

// open starts a call, which later events know by its place in the stream.
func (r *reply) open(place int, call Call) {
	if r.places == nil {
		r.places = map[int]int{}
	}
	r.places[place] = len(r.Calls)
	r.Calls = append(r.Calls, call)
}

// call is the one that was opened at that place, or nil.
func (r *reply) call(place int) *Call {
	if i, ok := r.places[place]; ok {
		return &r.Calls[i]
	}
	return nil
}

// extend adds the text of a part's fields to the last part.
func (r *reply) extend(part object, fields ...string) {
	for _, name := range fields {
		if more := field(part, name); more != "" && len(r.parts) > 0 {
			last := r.parts[len(r.parts)-1]
			last[name] = field(last, name) + more
		}
	}
}
