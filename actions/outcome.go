package actions

import (
	"encoding/json"

	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// Call asks for one tool.
type Call struct {
	Tool   string
	Params json.RawMessage
	// Lang is "ru" or "en": the language of the view, the toasts and the messages.
	Lang string
}

// Outcome is what came of a call: a page or an error, never both.
type Outcome struct {
	Page  *snapshot.Page
	Err   *Error
	Trace Trace
}

// Trace is what a recording keeps of a call besides its reply. Nothing in it is secret.
type Trace struct {
	// Params are the call's own, less known secrets and any text that a field was not cleared to take.
	Params json.RawMessage `json:"params,omitempty"`
	// Targets are the elements that the call's labels named.
	Targets   []snapshot.Element  `json:"targets,omitempty"`
	Verdicts  []Verdict           `json:"verdicts,omitempty"`
	Inventory *snapshot.Inventory `json:"inventory,omitempty"`
	// Unconfirmed tells that the page asked whether to go on, and was told no. The reply's notes say so too.
	Unconfirmed bool `json:"-"`
	// Accepted are the page's questions that were answered yes, and Notices what it showed only for a moment.
	Accepted, Notices []string `json:"-"`
	// Made tells that some input or navigation was made, and Idle that a click then changed nothing on the page.
	Made, Idle bool `json:"-"`
}

// Verdict is the guard's word on one address.
type Verdict struct {
	// Address is cut to its scheme, host and port if it was denied.
	Address string      `json:"address"`
	Rule    policy.Rule `json:"rule,omitempty"`
	// Resolved tells that the rule rests on where the name led, and not on the address alone.
	Resolved bool `json:"resolved,omitempty"`
}

// Tab describes the tab of an errand: its address and title, or only the rule that closes it.
type Tab struct {
	URL    string      `json:"url"`
	Title  string      `json:"title"`
	Denied policy.Rule `json:"denied,omitempty"`
}

// MarshalJSON leaves nothing but the rule of a closed tab.
func (t Tab) MarshalJSON() ([]byte, error) {
	if t.Denied != "" {
		return json.Marshal(map[string]policy.Rule{"denied": t.Denied})
	}
	type plain Tab
	return json.Marshal(plain(t))
}

// Toast is the notification "toast": it comes before each action.
type Toast struct {
	Text string `json:"text"`
	// Name is that of the element whose label is in Text.
	Name string `json:"name,omitempty"`
}

// Handoff is the notification "handoff": the guard stopped a navigation, and the person may go on alone.
// Its URL is whole, so it is for the person only: never log it or show it to a model.
type Handoff struct {
	URL    string `json:"url"`
	Method string `json:"method"`
	Rule   string `json:"rule"`
}
