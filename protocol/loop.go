package protocol

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
)

// LoopParams start an errand in which the client runs the model, and the host keeps the rules.
type LoopParams struct {
	Task string `json:"task"`
	// Whole has the open page read to its end before the answer, as a summary needs.
	Whole bool `json:"whole,omitempty"`
	Scope
}

// StepParams give the host the model's reply.
type StepParams struct {
	// Ticket is that of the result which the model has replied to. So a reply that comes late, or twice, is not run.
	Ticket string     `json:"ticket"`
	Reply  ModelReply `json:"reply"`
}

// ModelReply is what the client's model has replied, as in OpenAI's chat completions.
type ModelReply struct {
	Content   string     `json:"content,omitempty" jsonschema:"nullable"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty" jsonschema:"nullable"`
}

// ToolCall is a model's call of a tool.
type ToolCall struct {
	ID       string   `json:"id"`
	Type     string   `json:"type,omitempty"`
	Function Function `json:"function"`
}

// Function is the tool and the params of a call.
type Function struct {
	Name string `json:"name"`
	// Arguments is a JSON object, or a string that holds one.
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// ChatMessage is a message for the client's model, as in OpenAI's chat completions.
type ChatMessage struct {
	Role       string     `json:"role" jsonschema:"enum=user,enum=assistant,enum=tool"`
	Content    string     `json:"content"`
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

// LoopResult says what to send the model next, or how the errand has ended.
type LoopResult struct {
	// Prompt is the system message. Only loop.begin gives it.
	Prompt string `json:"prompt,omitempty"`
	// Messages go at the end of the conversation, after the model's own reply.
	Messages []ChatMessage `json:"messages"`
	// Replace has new contents for earlier tool messages, each known by its tool_call_id. They mask older pages, or
	// bring them back. A client that passes them over only pays for longer requests.
	Replace []ChatMessage `json:"replace,omitempty"`
	// Tools are those to offer the model now. There may be none.
	Tools []actions.Tool `json:"tools"`
	// ToolChoice is "none" when the model must give its answer.
	ToolChoice string `json:"tool_choice,omitempty" jsonschema:"enum=none"`
	// Ticket goes with the next loop.step.
	Ticket string `json:"ticket"`
	// End is there once the errand has ended.
	End *Answer `json:"end,omitempty"`
}
