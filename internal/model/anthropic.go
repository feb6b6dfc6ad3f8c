package model

import (
	"context"
	"encoding/json"
	"net/http"

	"schai.ru/schai-host/internal/plainjson"
)

// Anthropic's Messages API.
var _ = declare("anthropic", dialect{
	path: "/messages", listQuery: "limit=1000",
	authorize: authorizeAnthropic, encode: encodeAnthropic, decode: decodeAnthropic,
})

// longestReply, in tokens, has to be named, and takes in the model's thinking.
const longestReply = 16000

func authorizeAnthropic(_ context.Context, s *Service, header http.Header) *fault {
	header.Set("X-Api-Key", s.config.APIKey)
	header.Set("Anthropic-Version", "2023-06-01")
	return nil
}

func encodeAnthropic(_ *Service, request Request) object {
	type turn struct {
		Role    Role     `json:"role"`
		Content []object `json:"content"`
	}
	body := object{"max_tokens": longestReply}
	var turns []turn
	for _, m := range request.Messages {
		role, blocks := m.Role, m.reasoning()
		switch {
		case role == System:
			body["system"] = m.Text
			continue
		case role == Result:
			role, blocks = User, []object{{"type": "tool_result", "tool_use_id": m.CallID, "content": m.Text}}
		case m.Text != "":
			blocks = append(blocks, object{"type": "text", "text": m.Text})
		}
		for _, call := range m.Calls {
			blocks = append(blocks,
				object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": json.RawMessage(call.Arguments)})
		}
		if last := len(turns) - 1; last >= 0 && turns[last].Role == role {
			turns[last].Content = append(turns[last].Content, blocks...)
		} else {
			turns = append(turns, turn{role, blocks})
		}
	}
	if len(turns) > 0 { // this service caches only up to a mark
		blocks := turns[len(turns)-1].Content
		blocks[len(blocks)-1]["cache_control"] = object{"type": "ephemeral"}
	}
	body["messages"] = turns
	var tools []object
	for _, tool := range request.Tools {
		tools = append(tools,
			object{"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters})
		if body["tools"] = tools; request.AnswerNow {
			body["tool_choice"] = object{"type": "none"}
		}
	}
	return body
}

// anthropicMessage is a whole message, or what an event changes in one.
type anthropicMessage struct {
	Content    []object
	StopReason string `json:"stop_reason"`
	Usage      struct {
		Input   int `json:"input_tokens"`
		Written int `json:"cache_creation_input_tokens"`
		Read    int `json:"cache_read_input_tokens"`
		Output  int `json:"output_tokens"`
	}
}

func decodeAnthropic(_ *Service, data []byte, r *reply) error {
	var event struct {
		Index   int
		Block   object `json:"content_block"`
		Delta   object
		Message anthropicMessage
		anthropicMessage
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return err
	}
	for _, m := range []anthropicMessage{event.Message, event.anthropicMessage} {
		r.input, r.output = max(r.input, m.Usage.Input+m.Usage.Written+m.Usage.Read), max(r.output, m.Usage.Output)
	}
	for place, block := range event.Content {
		addBlock(r, place, block)
	}
	addBlock(r, event.Index, event.Block)

	r.text.WriteString(field(event.Delta, "text"))
	r.extend(event.Delta, "thinking", "signature")
	if call := r.places[event.Index]; call != nil {
		call.arguments.WriteString(field(event.Delta, "partial_json"))
	}
	switch event.StopReason + field(event.Delta, "stop_reason") {
	case "":
	case "max_tokens", "model_context_window_exceeded":
		r.end = atLength
	case "refusal":
		r.end = atFilter
	default:
		r.end = finished
	}
	return nil
}

func addBlock(r *reply, place int, block object) {
	switch field(block, "type") {
	case "text":
		r.text.WriteString(field(block, "text"))
	case "thinking", "redacted_thinking":
		r.addPart(block)
	case "tool_use":
		call := r.open(place, Call{ID: field(block, "id"), Name: field(block, "name")})
		if input, _ := block["input"].(object); len(input) > 0 {
			call.arguments.Write(plainjson.Of(input))
		}
	}
}
