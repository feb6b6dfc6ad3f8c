package model

import (
	"cmp"
	"encoding/json"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/plainjson"
)

// The chat completions API.
var _ = declare("chat", dialect{path: "/chat/completions", encode: encodeChat, decode: decodeChat})

func encodeChat(s *Service, request Request) object {
	var messages []object
	for _, m := range request.Messages {
		sent := object{"role": m.Role, "content": m.Text}
		var calls []toolCall
		for _, call := range m.Calls {
			calls = append(calls, toolCall{
				ID: call.ID, Type: "function",
				Function: function{call.Name, arguments(call.Arguments)}, ExtraContent: call.Reasoning,
			})
			sent["tool_calls"] = calls
		}
		if m.Role == Result {
			sent["tool_call_id"] = m.CallID
		}
		switch {
		case m.Role == Assistant && (s.habits.needsThoughts || s.habits.thoughtsAlways && !s.habits.noReasoning):
			sent["reasoning_content"] = cmp.Or(m.Thoughts, " ") // DeepSeek takes an empty one for none
		case m.Reasoning != nil:
			sent["reasoning_details"] = m.Reasoning
		case m.Thoughts != "":
			sent["reasoning"] = m.Thoughts
		}
		messages = append(messages, sent)
	}
	body := object{"messages": messages}
	if !s.habits.noStream && !s.habits.noUsage {
		body["stream_options"] = object{"include_usage": true}
	}
	if len(request.Tools) > 0 {
		if body["tools"] = functionTools(request.Tools); request.AnswerNow {
			body["tool_choice"] = "none" // the tools stay, because OpenRouter wants them in every request
		}
	}
	if s.habits.cachesOnRequest && strings.Contains(s.config.Model, "anthropic/") && !s.habits.noCacheHint {
		body["cache_control"] = object{"type": "ephemeral"}
	}
	if s.habits.noEffort {
		body["reasoning_effort"] = "none"
	}
	return body
}

func functionTools(tools []actions.Tool) (wrapped []object) {
	for _, tool := range tools {
		wrapped = append(wrapped, object{"type": "function", "function": tool})
	}
	return wrapped
}

func decodeChat(s *Service, event []byte, r *reply) error {
	var chunk struct {
		Choices []struct {
			Message, Delta *chatMessage
			FinishReason   string `json:"finish_reason"`
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
			Total  int `json:"total_tokens"`
		}
	}
	if err := json.Unmarshal(event, &chunk); err != nil {
		return err
	}
	if usage := chunk.Usage; usage.Input+usage.Total > 0 {
		r.input, r.output = usage.Input, max(usage.Output, usage.Total-usage.Input)
	}
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	if m := cmp.Or(choice.Delta, choice.Message); m != nil {
		m.addTo(r)
		s.habits.thoughtsAlways = s.habits.thoughtsAlways || m.ReasoningContent != ""
	}
	switch choice.FinishReason {
	case "":
		if choice.Delta == nil && choice.Message != nil {
			r.end = finished
		}
	case "length", "model_length":
		r.end = atLength
	case "content_filter", "blacklist":
		r.end = atFilter
	case "error", "insufficient_system_resource":
		r.end = withNoWord
	default:
		r.end = finished
	}
	return nil
}

// chatMessage is a whole message, or a piece of one.
type chatMessage struct {
	Content, Refusal content
	ToolCalls        []toolCall `json:"tool_calls"`
	Reasoning        content
	ReasoningContent string   `json:"reasoning_content"`
	ReasoningDetails []object `json:"reasoning_details"`
	// GigaChat has the older form of a call.
	FunctionCall *function       `json:"function_call"`
	StateID      json.RawMessage `json:"functions_state_id"`
}

func (m *chatMessage) addTo(r *reply) {
	r.text.WriteString(string(m.Content + m.Refusal))
	r.thoughts.WriteString(cmp.Or(m.ReasoningContent, string(m.Reasoning)))
	for _, part := range m.ReasoningDetails {
		if n := len(r.parts) - 1; n >= 0 && part["data"] == nil && r.parts[n]["signature"] == nil &&
			partKey(part) == partKey(r.parts[n]) {
			r.extend(part, "text", "summary", "signature")
			continue
		}
		if part["signature"] == "" {
			delete(part, "signature")
		}
		r.addPart(part)
	}
	for _, piece := range m.ToolCalls {
		// Some services give every call the index 0, or none, and tell them apart by id or by a new name.
		call := r.places[piece.Index]
		if call == nil || piece.Function.Name != "" && call.Name != "" && (piece.ID != call.ID || call.isWhole()) {
			call = r.open(piece.Index, Call{})
		}
		call.ID, call.Name = cmp.Or(call.ID, piece.ID), cmp.Or(call.Name, piece.Function.Name)
		call.arguments.WriteString(string(piece.Function.Arguments))
		if piece.ExtraContent != nil {
			call.Reasoning = piece.ExtraContent
		}
	}
	if m.FunctionCall != nil {
		r.open(0, Call{Name: m.FunctionCall.Name, Arguments: string(m.FunctionCall.Arguments)})
	}
	if call := r.places[0]; call != nil && m.StateID != nil {
		call.Reasoning = m.StateID
	}
}

type toolCall struct {
	Index        int             `json:"index,omitempty"`
	ID           string          `json:"id"`
	Type         string          `json:"type"`
	Function     function        `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"` // Gemini's thought signature
}

type function struct {
	Name      string    `json:"name"`
	Arguments arguments `json:"arguments"`
}

// content is a message's text, which comes as a string, null or a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, part := range parts {
		*c += content(part.Text)
	}
	return nil
}

// arguments is JSON text, which comes in a string or bare. It always leaves in a string.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(a)) != nil {
		*a = arguments(data)
	}
	return nil
}

// partKey is the same for the streamed pieces of one part of the reasoning.
func partKey(part object) string {
	return string(plainjson.Of([]any{part["type"], part["index"]}))
}
