package protocol

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

// Step is the notification that follows each answered request to the model.
type Step struct {
	// ID is that of the ask or the loop.step.
	ID json.RawMessage `json:"id"`
	// Number counts from 1.
	Number int `json:"step"`
	// Tool is empty in a step that called none.
	Tool   string          `json:"tool,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
	// Targets are the elements that the labels in Params stand for.
	Targets []snapshot.Element `json:"targets,omitempty"`
	// Unconfirmed tells that the page asked whether to go on, and was told no.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Summary says in one line what was done.
	Summary string `json:"summary"`
	// Text is what the model said beside the call.
	Text  string `json:"text,omitempty"`
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
	View  string `json:"view,omitempty"`
	// Err is why the call failed. The errand goes on.
	Err *actions.Error `json:"error,omitempty"`
}

// Draft is all that the model has written so far in a step.
type Draft struct {
	ID   json.RawMessage `json:"id"`
	Step int             `json:"step"`
	Text string          `json:"text"`
}

// Progress comes before each request to the model in an ask.
type Progress struct {
	ID   json.RawMessage `json:"id"`
	Step int             `json:"step"`
	// Ceiling is the last step that the errand may take, as things stand.
	Ceiling int `json:"ceiling"`
	// Tokens is what the earlier steps have spent.
	Tokens int `json:"tokens"`
}

// Waiting tells that the errand waits for the person to return to its tab, or goes on.
type Waiting struct {
	ID      json.RawMessage `json:"id"`
	Waiting bool            `json:"waiting"`
}

// MCPStep is the notification "mcp_step": a client's call has ended. Its fields are as in a step.
type MCPStep struct {
	Client      string             `json:"client"`
	Tool        string             `json:"tool"`
	Params      json.RawMessage    `json:"params,omitempty"`
	Targets     []snapshot.Element `json:"targets,omitempty"`
	Unconfirmed bool               `json:"unconfirmed,omitempty"`
	Err         *actions.Error     `json:"error,omitempty"`
}
