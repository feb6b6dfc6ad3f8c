package host

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

// Step is the notification that follows each answered request to the model.
type Step struct {
	// ID is the id of the ask; the session fills it in.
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
