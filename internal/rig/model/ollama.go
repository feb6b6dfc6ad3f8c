package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

func readOllama(r *Request) error {
	var body struct {
		Model           string
		Stream          bool
		Truncate, Shift *bool
		Options         Args
		Think           any
		Tools           []tool
		Messages        []struct {
			Role, Content, Thinking string
			CallID                  string `json:"tool_call_id"`
			Name                    string `json:"tool_name"`
			Calls                   []struct {
				ID       string
				Function struct {
					Name      string
					Arguments Args
				}
			} `json:"tool_calls"`
		}
	}
	if err := r.strictly(&body); err != nil {
		return err
	}
	if body.Truncate == nil || *body.Truncate || body.Options["num_ctx"] == nil {
		return errors.New("all but the last 4,096 tokens would be dropped without a word")
	}
	r.wire = wire{Model: body.Model, Stream: body.Stream, Tools: body.Tools}
	for _, m := range body.Messages {
		turn := Turn{Role: m.Role, Content: m.Content, ToolCallID: m.CallID}
		if m.Thinking != "" {
			turn.ReasoningDetails = m.Thinking
		}
		for _, call := range m.Calls {
			arguments := encode(call.Function.Arguments)
			turn.ToolCalls = append(turn.ToolCalls, callOf(call.ID, call.Function.Name, arguments))
		}
		r.Messages = append(r.Messages, turn)
	}
	return nil
}

func writeOllama(w http.ResponseWriter, _ Request, fields Args) {
	turn, cut := turnOf(fields)
	messages := []Args{
		{"thinking": "signed"}, {"content": halves(turn.Content)[0]}, {"content": halves(turn.Content)[1]},
	}
	for _, call := range turn.ToolCalls {
		arguments := json.RawMessage(call.Function.Arguments)
		messages = append(messages, Args{"tool_calls": []Args{ToolCall(call.ID, call.Function.Name, arguments)}})
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	for _, message := range messages {
		fmt.Fprintln(w, encode(Args{"message": message, "done": false}))
	}
	reason := map[bool]string{true: "length", false: "stop"}[cut]
	fmt.Fprintln(w, encode(Args{
		"done": true, "done_reason": reason, "prompt_eval_count": Tokens - 10, "eval_count": 10,
	}))
}
