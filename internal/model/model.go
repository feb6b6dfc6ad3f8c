// Package model talks to a model's service. [Open] one, and call [Service.Complete] with messages that belong to no
// service. Each kind of service is one file, like chat.go, that declares a dialect.
package model

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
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
	return encode(fields), true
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
	path      string // added to the base address
	authorize func(header http.Header, key string)
	encode    func(model string, request Request) any
	// decode returns the reply and the tokens that it cost, or the service's own word on why there is none.
	decode func(body []byte) (reply Message, tokens int, refusal *refusal, err error)
}

var dialects = map[string]dialect{}

func declare(api string, d dialect) bool {
	dialects[api] = d
	return true
}

// encode marshals what was built here or came as JSON, which cannot fail.
func encode(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(buffer.Bytes())
}

// APIs lists what [Config.API] may be.
func APIs() []string { return slices.Sorted(maps.Keys(dialects)) }
