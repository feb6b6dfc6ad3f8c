package model

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
)

func readChat(r *Request) error {
	err := cmp.Or(r.bears(Key), r.strictly(&r.wire))
	if r.StreamOptions != nil && !r.Stream {
		return errors.New("stream_options without stream")
	}
	return err
}

var chatUsage = Args{"prompt_tokens": Tokens - 10, "completion_tokens": 10, "total_tokens": Tokens}

func writeChat(w http.ResponseWriter, r Request, fields Args) {
	fields = maps.Clone(fields)
	reason, _ := fields["finish_reason"].(string)
	reason = cmp.Or(reason, "stop")
	if !r.Stream {
		choices := []Args{{"message": fields, "finish_reason": reason}}
		Status(http.StatusOK, encode(Args{"choices": choices, "usage": chatUsage}))(w, r)
		return
	}
	delta := func(fields Args) {
		send(w, Args{"choices": []Args{{"index": 0, "delta": fields, "finish_reason": nil}}, "usage": nil})
	}
	calls, _ := fields["tool_calls"].([]Args)
	delete(fields, "tool_calls")
	if text, ok := fields["content"].(string); ok {
		delta(Args{"content": halves(text)[0]})
		fields["content"] = halves(text)[1]
	}
	delta(fields)
	for i, call := range calls {
		call = maps.Clone(call)
		call["index"] = i
		whole := call["function"].(Args)
		if text, ok := whole["arguments"].(string); ok {
			call["function"] = Args{"name": whole["name"], "arguments": halves(text)[0]}
			delta(Args{"tool_calls": []Args{call}})
			call = Args{"index": i, "function": Args{"arguments": halves(text)[1]}}
		}
		delta(Args{"tool_calls": []Args{call}})
	}
	send(w, Args{"choices": []Args{{"delta": Args{}, "finish_reason": reason}}})
	if r.StreamOptions["include_usage"] == true {
		send(w, Args{"choices": []Args{}, "usage": chatUsage})
	}
	send(w, "[DONE]")
}
