package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"schai.ru/schai-host/actions"
)

// The chat completions API.
var _ = declare("chat", dialect{
	path:      "/chat/completions",
	authorize: func(header http.Header, key string) { header.Set("Authorization", "Bearer "+key) },
	encode:    encodeChat,
	decode:    decodeChat,
})

func encodeChat(model string, request Request) any {
	body := struct {
		Model      string     `json:"model"`
		Messages   []message  `json:"messages"`
		Tools      []chatTool `json:"tools,omitempty"`
		ToolChoice string     `json:"tool_choice,omitempty"`
	}{Model: model}
	for _, m := range request.Messages {
		sent := message{Role: m.Role, Content: content(m.Text), ToolCallID: m.CallID, ReasoningDetails: m.Reasoning, ReasoningContent: m.Thoughts}
		for _, call := range m.Calls {
			sent.ToolCalls = append(sent.ToolCalls, toolCall{call.ID, "function", function{call.Name, arguments(call.Arguments)}, call.Reasoning})
		}
		body.Messages = append(body.Messages, sent)
	}
	for _, tool := range request.Tools {
		if body.Tools = append(body.Tools, chatTool{"function", tool}); request.AnswerNow {
			body.ToolChoice = "none" // the tools stay, because OpenRouter wants them in every request
		}
	}
	return body
}

func decodeChat(body []byte) (reply Message, tokens int, _ *refusal, err error) {
	var parsed chatResponse
	err = json.Unmarshal(body, &parsed)
	tokens = cmp.Or(parsed.Usage.Total, parsed.Usage.Prompt+parsed.Usage.Completion)
	if err != nil || parsed.Error != nil || len(parsed.Choices) == 0 {
		return reply, tokens, parsed.Error, errors.New("no choices")
	}
	choice := parsed.Choices[0]
	if choice.FinishReason == "error" && choice.Error == nil {
		choice.Error = &refusal{Code: http.StatusBadGateway}
	}
	m := choice.Message
	reply = Message{Role: Assistant, Text: cmp.Or(m.Content.spoken(), m.Refusal), Thoughts: m.ReasoningContent}
	if string(m.ReasoningDetails) != "null" {
		reply.Reasoning = m.ReasoningDetails
	}
	for _, call := range m.ToolCalls {
		reply.Calls = append(reply.Calls, Call{call.ID, call.Function.Name, string(call.Function.Arguments), call.ExtraContent})
	}
	return reply, tokens, choice.Error, nil
}

type chatTool struct {
	Type     string       `json:"type"`
	Function actions.Tool `json:"function"`
}

type message struct {
	Role             Role            `json:"role"`
	Content          content         `json:"content"`
	Refusal          string          `json:"refusal,omitempty"`
	ToolCalls        []toolCall      `json:"tool_calls,omitempty"`
	ToolCallID       string          `json:"tool_call_id,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	ReasoningContent string          `json:"reasoning_content,omitempty"`
}

type toolCall struct {
	ID           string          `json:"id"`
	Type         string          `json:"type"`
	Function     function        `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"` // Gemini's thought signature
}

type function struct {
	Name      string    `json:"name"`
	Arguments arguments `json:"arguments"`
}

type chatResponse struct {
	Choices []struct {
		Message      message  `json:"message"`
		FinishReason string   `json:"finish_reason"`
		Error        *refusal `json:"error"`
	} `json:"choices"`
	Usage struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		Total      int `json:"total_tokens"`
	} `json:"usage"`
	Error *refusal `json:"error"`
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

// spoken is the text less the thinking that some models put before it.
func (c content) spoken() string {
	text := string(c)
	if _, after, ok := strings.Cut(text, "</think>"); ok {
		text = after
	}
	return strings.TrimSpace(text)
}

// arguments is JSON text, which comes in a string or bare. It always leaves in a string.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(a)) != nil {
		*a = arguments(data)
	}
	return nil
}
