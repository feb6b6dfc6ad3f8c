package model

import (
	"cmp"
	"encoding/json"
	"maps"
)

// Ollama's own API, which stands beside its /v1. There a request cannot raise the context from 4,000 tokens, and what
// does not fit is dropped without a word.
var _ = declare("ollama", dialect{path: "/../api/chat", encode: encodeOllama, decode: decodeOllama})

// ollamaContext, in tokens, holds a page and several steps, and fits beside a small model in a laptop's memory.
const ollamaContext = 16384

func encodeOllama(s *Service, request Request) object {
	var messages []object
	for _, m := range request.Messages {
		sent := object{"role": m.Role, "content": m.Text}
		var calls []object
		for _, call := range m.Calls {
			calls = append(calls, object{
				"id": call.ID, "function": object{"name": call.Name, "arguments": json.RawMessage(call.Arguments)},
			})
			sent["tool_calls"] = calls
		}
		if m.Role == Result {
			sent["tool_call_id"], sent["tool_name"] = m.CallID, request.nameOf(m)
		}
		if m.Thoughts != "" {
			sent["thinking"] = m.Thoughts
		}
		messages = append(messages, sent)
	}
	body := object{
		"messages": messages, "truncate": false, "shift": false,
		"options": object{"num_ctx": cmp.Or(s.Context, ollamaContext)},
	}
	if len(request.Tools) > 0 && !request.AnswerNow { // it has no tool_choice
		body["tools"] = functionTools(request.Tools)
	}
	return body
}

// asOllamaOptions moves the extra fields that were written for Ollama's /v1 to where its own API reads them.
func asOllamaOptions(extra object) object {
	moved, options := object{}, object{}
	for name, value := range extra {
		switch name {
		case "temperature", "top_p", "seed", "frequency_penalty", "presence_penalty":
			options[name] = value
		case "max_tokens":
			options["num_predict"] = value
		case "stop":
			if one, ok := value.(string); ok {
				value = []string{one}
			}
			options[name] = value
		case "reasoning_effort":
			if value == "none" {
				value = false
			}
			moved["think"] = value
		case "options":
			theirs, _ := value.(object)
			maps.Copy(options, theirs)
		default:
			moved[name] = value
		}
	}
	moved["options"] = options
	return moved
}

func decodeOllama(_ *Service, data []byte, r *reply) error {
	var event struct {
		Message struct {
			Content, Thinking string
			ToolCalls         []toolCall `json:"tool_calls"`
		}
		Done   bool
		Reason string `json:"done_reason"`
		Input  int    `json:"prompt_eval_count"`
		Output int    `json:"eval_count"`
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return err
	}
	r.text.WriteString(event.Message.Content)
	r.thoughts.WriteString(event.Message.Thinking)
	for _, call := range event.Message.ToolCalls {
		r.open(len(r.calls), Call{ID: call.ID, Name: call.Function.Name, Arguments: string(call.Function.Arguments)})
	}
	if event.Done {
		if r.input, r.output, r.end = event.Input, event.Output, finished; event.Reason == "length" {
			r.end = atLength
		}
	}
	return nil
}
