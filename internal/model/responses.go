package model

import (
	"cmp"
	"encoding/json"
)

// OpenAI's Responses API.
var _ = declare("responses", dialect{path: "/responses", encode: encodeResponses, decode: decodeResponses})

func encodeResponses(s *Service, request Request) object {
	var input []object
	for _, m := range request.Messages {
		if m.Role == Result {
			input = append(input, object{"type": "function_call_output", "call_id": m.CallID, "output": m.Text})
			continue
		}
		input = append(input, m.reasoning()...)
		if m.Text != "" {
			message := object{"type": "message", "role": m.Role, "content": m.Text}
			if m.phase != "" {
				message["phase"] = m.phase
			}
			input = append(input, message)
		}
		for _, call := range m.Calls {
			input = append(input,
				object{"type": "function_call", "call_id": call.ID, "name": call.Name, "arguments": call.Arguments})
		}
	}
	body := object{"input": input, "store": false} // a logged-in person's pages are not left with the service
	if !s.habits.noReasoning {
		body["include"] = []string{"reasoning.encrypted_content"}
	}
	if !s.habits.noCacheHint {
		body["prompt_cache_key"] = s.cacheKey
	}
	var tools []object
	for _, tool := range request.Tools {
		// A strict tool makes the model fill in every optional parameter.
		tools = append(tools, object{
			"type": "function", "name": tool.Name, "description": tool.Description,
			"parameters": tool.Parameters, "strict": false,
		})
		if body["tools"], body["parallel_tool_calls"] = tools, false; request.AnswerNow {
			body["tool_choice"] = "none"
		}
	}
	return body
}

type response struct {
	Status string
	Output []struct {
		Type, Name, Arguments, Phase string
		CallID                       string `json:"call_id"`
		Encrypted                    string `json:"encrypted_content"`
		Content                      []struct{ Text, Refusal string }
	}
	Incomplete struct{ Reason string } `json:"incomplete_details"`
	Usage      struct {
		Input  int `json:"input_tokens"`
		Output int `json:"output_tokens"`
	}
}

// decodeResponses shows the text as it comes, and takes the rest from the last event, which repeats all of it.
func decodeResponses(_ *Service, data []byte, r *reply) error {
	var event struct {
		Type     string
		Delta    json.RawMessage
		Response *response
		response
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return err
	}
	if event.Type == "response.output_text.delta" {
		var piece string
		err := json.Unmarshal(event.Delta, &piece)
		r.text.WriteString(piece)
		return err
	}
	whole := cmp.Or(event.Response, &event.response)
	end := map[string]ending{"completed": finished, "incomplete": atLength, "failed": withNoWord}[whole.Status]
	if end == unfinished {
		return nil
	}
	if whole.Incomplete.Reason == "content_filter" {
		end = atFilter
	}
	*r = reply{end: end, input: whole.Usage.Input, output: whole.Usage.Output}
	for _, item := range whole.Output {
		switch {
		case item.Type == "message":
			for _, part := range item.Content {
				r.text.WriteString(part.Text + part.Refusal)
			}
			r.text.WriteString("\n\n")
			r.phase = item.Phase
		case item.Type == "function_call":
			r.open(len(r.calls), Call{ID: item.CallID, Name: item.Name, Arguments: item.Arguments})
		case item.Encrypted != "": // it goes back without its id, which would name something that was not stored
			r.addPart(object{"type": item.Type, "summary": []any{}, "encrypted_content": item.Encrypted})
		}
	}
	return nil
}
