package model

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
)

type block struct {
	Type, Text, ID, Name, Content, Thinking, Signature string
	Input                                              Args
	ToolUseID                                          string `json:"tool_use_id"`
	CacheControl                                       Args   `json:"cache_control"`
}

func readAnthropic(r *Request) error {
	var body struct {
		Model, System string
		Stream        bool
		MaxTokens     int                   `json:"max_tokens"`
		ToolChoice    struct{ Type string } `json:"tool_choice"`
		Tools         []struct {
			Name, Description string
			Schema            Args `json:"input_schema"`
		}
		Messages []struct {
			Role    string
			Content []block
		}
	}
	switch err := r.strictly(&body); {
	case err != nil:
		return err
	case r.Header.Get("X-Api-Key") != Key || r.Header.Get("Anthropic-Version") == "" || body.MaxTokens == 0:
		return errors.New("x-api-key, anthropic-version and max_tokens are required")
	case strings.Count(r.Body, `"cache_control"`) > 4:
		return errors.New("more than four cache marks")
	}
	r.wire = wire{Model: body.Model, Stream: body.Stream, ToolChoice: body.ToolChoice.Type}
	for _, t := range body.Tools {
		r.Tools = append(r.Tools, tool{"function", function{t.Name, t.Description, t.Schema}})
	}
	if body.System != "" {
		r.Messages = []Turn{{Role: "system", Content: body.System}}
	}
	for i, m := range body.Messages {
		if m.Role != []string{"user", "assistant"}[i%2] {
			return fmt.Errorf("message %d is out of turn", i)
		}
		if err := r.addBlocks(m.Role, m.Content); err != nil {
			return err
		}
	}
	return nil
}

func (r *Request) addBlocks(role string, blocks []block) error {
	turn := Turn{Role: role}
	for _, b := range blocks {
		switch {
		case b.Type == "text" && strings.TrimSpace(b.Text) != "":
			turn.Content += b.Text
		case b.Type == "thinking" && b.Thinking == "so, then" && turn.Content == "" && turn.ToolCalls == nil:
			turn.ReasoningDetails = b.Signature
		case b.Type == "tool_use" && b.Input != nil:
			turn.ToolCalls = append(turn.ToolCalls, callOf(b.ID, b.Name, encode(b.Input)))
		case b.Type == "tool_result" && turn.Content == "":
			r.Messages = append(r.Messages, Turn{Role: "tool", Content: b.Content, ToolCallID: b.ToolUseID})
		default:
			return fmt.Errorf("a %s block is empty, changed or out of place", b.Type)
		}
	}
	if role == "assistant" || turn.Content != "" {
		r.Messages = append(r.Messages, turn)
	}
	return nil
}

func writeAnthropic(w http.ResponseWriter, _ Request, fields Args) {
	turn, cut := turnOf(fields)
	index := 0
	add := func(start Args, kind, field, text string, more ...Args) {
		send(w, Args{"type": "content_block_start", "index": index, "content_block": start})
		deltas := []Args{{"type": kind, field: halves(text)[0]}, {"type": kind, field: halves(text)[1]}}
		for _, delta := range append(deltas, more...) {
			send(w, Args{"type": "content_block_delta", "index": index, "delta": delta})
		}
		send(w, Args{"type": "content_block_stop", "index": index}, Args{"type": "ping"})
		index++
	}
	usage := Args{"input_tokens": 1, "cache_read_input_tokens": Tokens - 11, "output_tokens": 1}
	send(w, Args{"type": "message_start", "message": Args{"content": []any{}, "usage": usage}})
	add(Args{"type": "thinking", "thinking": ""}, "thinking_delta", "thinking", "so, then",
		Args{"type": "signature_delta", "signature": "signed"})
	add(Args{"type": "text", "text": ""}, "text_delta", "text", turn.Content)
	for _, call := range turn.ToolCalls {
		add(Args{"type": "tool_use", "id": call.ID, "name": call.Function.Name, "input": Args{}},
			"input_json_delta", "partial_json", call.Function.Arguments)
	}
	reason := map[bool]string{true: "max_tokens", false: "end_turn"}[cut]
	send(w, Args{"type": "message_delta", "delta": Args{"stop_reason": reason}, "usage": Args{"output_tokens": 10}},
		Args{"type": "message_stop"})
}
