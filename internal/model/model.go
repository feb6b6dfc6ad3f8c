// Package model talks to a model's service. [Open] one, and call [Service.Complete] with messages that belong to no
// service. Each kind of service is one file, like chat.go, that declares a dialect.
package model

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/plainjson"
)

// Role says whose a message is.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	Result    Role = "tool"
)

// Message is one turn of a conversation.
type Message struct {
	Role Role
	Text string
	// Calls are an assistant's, and CallID says which of them a result answers.
	Calls  []Call
	CallID string
	// Thoughts is the model's reasoning as text, which may be shortened. Reasoning is whatever else its service wants
	// back unchanged. Some services refuse a history that lacks them.
	Thoughts  string
	Reasoning json.RawMessage

	// phase is OpenAI's word on whether the text is a remark or the answer. Without it back, a model stops early.
	phase string
}

// Call is a tool call. Arguments is what the model wrote, and need not be JSON.
type Call struct {
	ID, Name, Arguments string
	Reasoning           json.RawMessage
}

// Object gives the arguments in one spelling, whatever their order and spacing.
func (c Call) Object() (canonical json.RawMessage, ok bool) {
	fields := map[string]any{}
	if text := strings.TrimSpace(c.Arguments); text != "" && text != "null" {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if !json.Valid([]byte(text)) || decoder.Decode(&fields) != nil {
			return nil, false
		}
	}
	return plainjson.Of(fields), true
}

// Request asks for the next message.
type Request struct {
	Messages []Message
	Tools    []actions.Tool
	// AnswerNow forbids calling the tools.
	AnswerNow bool
}

// dialect is how one kind of service is spoken to.
type dialect struct {
	path string // joined to the base address
	// listQuery asks for all the models at once, where they come in pages.
	listQuery string
	// authorize adds the key to a request. The default sends it as a bearer token.
	authorize func(ctx context.Context, s *Service, header http.Header) *fault
	encode    func(s *Service, request Request) object
	// decode adds one event of a stream, or a whole response, to the reply. Refusals do not reach it.
	decode func(s *Service, event []byte, r *reply) error
}

// object is a JSON object on its way to a service.
type object = map[string]any

// field is the text under that name, or "".
func field(o object, name string) string {
	text, _ := o[name].(string)
	return text
}

// reasoning gives back the parts of a message's Reasoning.
func (m Message) reasoning() (parts []object) {
	_ = json.Unmarshal(m.Reasoning, &parts) // it is empty, or was made of parts
	return parts
}

// nameOf finds the tool that a result comes from, for services that know a call by its name.
func (r Request) nameOf(result Message) string {
	for _, m := range r.Messages {
		if i := slices.IndexFunc(m.Calls, func(c Call) bool { return c.ID == result.CallID }); i >= 0 {
			return m.Calls[i].Name
		}
	}
	return ""
}

var dialects = map[string]dialect{}

func declare(api string, d dialect) bool { //nolint:unparam // the result lets a file declare with var _
	dialects[api] = d
	return true
}

// APIs lists what [Config.API] may be.
func APIs() []string { return slices.Sorted(maps.Keys(dialects)) }
