package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
)

// GigaChatURL is the base address under which it speaks as GigaChat.
func (s *Service) GigaChatURL() string { return strings.TrimSuffix(s.URL, "/v1") + "/api/v1" }

// exchange gives a new token for the key, which belongs to a private person.
func (s *Service) exchange(r Request) Reply {
	uuid := regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`)
	switch {
	case !uuid.MatchString(r.Header.Get("Rquid")) ||
		r.Header.Get("Content-Type") != "application/x-www-form-urlencoded":
		return Status(http.StatusBadRequest, "")
	case r.Header.Get("Authorization") != "Basic "+Key:
		return Status(http.StatusUnauthorized, `{"code":6,"message":"credentials doesn't match db data"}`)
	case r.Body != "scope=GIGACHAT_API_PERS":
		return Status(http.StatusBadRequest, `{"code":7,"message":"scope from db not fully includes consumed scope"}`)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokens++
	return Status(http.StatusOK, fmt.Sprintf(`{"access_token":"mock-token-%d","expires_at":1}`, s.tokens))
}

func readGigaChat(r *Request) error {
	var body struct {
		Model     string
		Stream    bool
		Functions []function
		Choice    string `json:"function_call"`
		Messages  []struct {
			Role, Content, Name string
			State               any `json:"functions_state_id"`
			Call                *struct {
				Name      string
				Arguments Args
			} `json:"function_call"`
		}
	}
	switch err := r.strictly(&body); {
	case err != nil:
		return err
	case !strings.HasPrefix(r.Header.Get("Authorization"), "Bearer mock-token-"):
		return errors.New("the key has not been exchanged for a token")
	case strings.Contains(encode(body.Functions), `"anyOf"`):
		return errors.New("anyOf is not supported")
	}
	r.wire = wire{Model: body.Model, Stream: body.Stream, ToolChoice: body.Choice}
	for _, f := range body.Functions {
		schema := encode(f.Parameters)
		if strings.Count(schema, `"type":"object"`) != strings.Count(schema, `"properties":`) {
			return fmt.Errorf("an object in %s has no properties", f.Name)
		}
		r.Tools = append(r.Tools, tool{"function", f})
	}
	for _, m := range body.Messages {
		turn := Turn{Role: m.Role, Content: m.Content, ReasoningDetails: m.State}
		if m.Call != nil {
			turn.ToolCalls = []toolCall{callOf(m.Call.Name, m.Call.Name, encode(m.Call.Arguments))}
		}
		var result struct{ Result string }
		if m.Role == "function" && json.Unmarshal([]byte(m.Content), &result) == nil {
			turn = Turn{Role: "tool", Content: result.Result, ToolCallID: m.Name}
		}
		r.Messages = append(r.Messages, turn)
	}
	return nil
}

func writeGigaChat(w http.ResponseWriter, _ Request, fields Args) {
	turn, cut := turnOf(fields)
	last, reason := Args{"content": halves(turn.Content)[1]}, map[bool]string{true: "length", false: "stop"}[cut]
	if len(turn.ToolCalls) > 0 {
		call := turn.ToolCalls[0].Function
		last["function_call"] = Args{"name": call.Name, "arguments": json.RawMessage(call.Arguments)}
		last["functions_state_id"] = "signed"
	}
	send(w, Args{"choices": []Args{{"delta": Args{"content": halves(turn.Content)[0]}}}},
		Args{"choices": []Args{{"delta": last, "finish_reason": reason}}, "usage": chatUsage}, "[DONE]")
}
