package agent

import (
	"bytes"
	"encoding/json"
	"strings"

	"schai.ru/schai-host/actions"
)

// The chat completions API, as far as the loop uses it.

type chatRequest struct {
	Model      string     `json:"model"`
	Messages   []message  `json:"messages"`
	Tools      []chatTool `json:"tools,omitempty"`
	ToolChoice string     `json:"tool_choice,omitempty"`
}

type chatTool struct {
	Type     string       `json:"type"`
	Function actions.Tool `json:"function"`
}

type message struct {
	Role       string     `json:"role"`
	Content    content    `json:"content"`
	Refusal    string     `json:"refusal,omitempty"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	// Some services refuse a history from which their model's reasoning is missing.
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	ReasoningContent string          `json:"reasoning_content,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string    `json:"name"`
		Arguments arguments `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"` // Gemini's thought signature
}

type chatResponse struct {
	Choices []struct {
		Message      message       `json:"message"`
		FinishReason string        `json:"finish_reason"`
		Error        *serviceError `json:"error"`
	} `json:"choices"`
	Usage struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
		Total      int `json:"total_tokens"`
	} `json:"usage"`
	Error *serviceError `json:"error"`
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

// object gives the arguments in one spelling, whatever their order and spacing.
func (a arguments) object() (canonical json.RawMessage, ok bool) {
	fields := map[string]any{}
	if text := strings.TrimSpace(string(a)); text != "" && text != "null" {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if !json.Valid([]byte(text)) || decoder.Decode(&fields) != nil {
			return nil, false
		}
	}
	return encode(fields), true
}

// serviceError comes as an object, or from Ollama as a bare string.
type serviceError struct {
	Message string `json:"message"`
	Type    string `json:"type"`
	Code    any    `json:"code"` // a name, or an HTTP status
}

func (e *serviceError) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &e.Message) == nil {
		return nil
	}
	type plain serviceError
	return json.Unmarshal(data, (*plain)(e))
}

// encode marshals what was built here or came as JSON, which cannot fail.
func encode(value any) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(buffer.Bytes())
}
