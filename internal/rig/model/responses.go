package model

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
)

func readResponses(r *Request) error {
	var body struct {
		wire
		Store    *bool
		Include  []string
		CacheKey string `json:"prompt_cache_key"`
		Parallel bool   `json:"parallel_tool_calls"`
		Tools    []struct {
			function
			Type   string
			Strict *bool
		}
		Input []struct {
			Type, ID, Role, Content, Name, Arguments, Output, Phase string
			CallID                                                  string `json:"call_id"`
			Encrypted                                               string `json:"encrypted_content"`
			Summary                                                 []any
		}
	}
	err := cmp.Or(r.bears(Key), r.strictly(&body))
	if r.wire = body.wire; body.Store == nil || *body.Store || r.Messages != nil || r.StreamOptions != nil {
		return errors.New("the response would be stored, or has fields of chat completions")
	}
	for _, t := range body.Tools {
		if t.Strict == nil || *t.Strict {
			return errors.New("a strict tool, which is the default, must require every parameter")
		}
		r.Tools = append(r.Tools, tool{t.Type, t.function})
	}
	for _, item := range body.Input {
		if item.ID != "" ||
			item.Type == "reasoning" &&
				(item.Summary == nil || !slices.Contains(body.Include, "reasoning.encrypted_content")) {
			return errors.New("an item that was not stored is named by id, or reasoning is incomplete")
		}
		role := cmp.Or(item.Role,
			map[bool]string{true: "tool", false: "assistant"}[item.Type == "function_call_output"])
		if n := len(r.Messages); n == 0 || role != "assistant" || r.Messages[n-1].Role != role {
			r.Messages = append(r.Messages, Turn{Role: role})
		}
		turn := &r.Messages[len(r.Messages)-1]
		turn.Content += item.Content + item.Output
		switch item.Type {
		case "reasoning":
			turn.ReasoningDetails = item.Encrypted
		case "function_call":
			turn.ToolCalls = append(turn.ToolCalls, callOf(item.CallID, item.Name, item.Arguments))
		case "function_call_output":
			turn.ToolCallID = item.CallID
		}
	}
	return err
}

func writeResponses(w http.ResponseWriter, r Request, fields Args) {
	turn, cut := turnOf(fields)
	output := []Args{{"type": "reasoning", "id": "rs_1", "summary": []any{}, "encrypted_content": "signed"}}
	if turn.Content != "" {
		content := []Args{{"type": "output_text", "text": turn.Content}}
		phase := map[bool]string{true: "commentary", false: "final_answer"}[len(turn.ToolCalls) > 0]
		output = append(output, Args{"type": "message", "id": "msg_1", "content": content, "phase": phase})
	}
	for _, call := range turn.ToolCalls {
		output = append(output, Args{
			"type": "function_call", "id": "fc_1", "call_id": call.ID,
			"name": call.Function.Name, "arguments": call.Function.Arguments,
		})
	}
	usage := Args{"input_tokens": Tokens - 10, "output_tokens": 10}
	response := Args{"status": "completed", "error": nil, "output": output, "usage": usage}
	if cut {
		response["status"], response["incomplete_details"] = "incomplete", Args{"reason": "max_output_tokens"}
	}
	if !r.Stream {
		Status(http.StatusOK, encode(response))(w, r)
		return
	}
	created := Args{"status": "in_progress", "error": nil, "output": []any{}}
	send(w, Args{"type": "response.created", "response": created})
	for _, piece := range halves(turn.Content) {
		send(w, Args{"type": "response.output_text.delta", "delta": piece})
	}
	send(w, Args{"type": "response.output_item.done", "item": Args{"status": "completed"}},
		Args{"type": "response." + response["status"].(string), "response": response})
}
