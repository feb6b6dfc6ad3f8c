package protocol

import "schai.ru/schai-host/actions"

// Scope says what an errand may do, and where.
type Scope struct {
	// May is "change" by default. With "read" the errand can only read and scroll.
	May string `json:"may,omitempty" jsonschema:"enum=change,enum=read"`
	// TabID, from an earlier answer, starts the errand in that tab and not in the visible one.
	TabID string `json:"tab_id,omitempty"`
	// Tabs are other tabs that the person lets the errand read, 8 at most. page_read numbers them from 1.
	Tabs []actions.AttachedTab `json:"tabs,omitempty"`
}

// BeginParams start an errand in which the client calls the tools itself.
type BeginParams struct {
	// Task is the person's words. They may be typed on any site without a question.
	Task string `json:"task,omitempty"`
	Scope
}

// BeginResult is where an errand starts, and the tools that work there.
type BeginResult struct {
	// Tab is null if there is none.
	Tab   *actions.Tab   `json:"tab" jsonschema:"nullable"`
	Tools []actions.Tool `json:"tools"`
}

// AskParams start an errand for the host's own agent.
type AskParams struct {
	Task string `json:"task"`
	// Stream asks for the notification "draft".
	Stream bool `json:"stream,omitempty"`
	// Whole has the open page read to its end before the answer, as a summary needs.
	Whole bool `json:"whole,omitempty"`
	// Saved plays a saved errand in place of the model. Task is then only what the client shows.
	Saved *SavedRun `json:"saved,omitempty"`
	// Mend has the model go on where a saved errand has just ended with "changed".
	Mend bool `json:"mend,omitempty"`
	Scope
}

// ResumeParams take up a stored conversation, or with no turns start a new one.
type ResumeParams struct {
	Turns []Turn `json:"turns,omitempty"`
}

// SayResult is empty unless the errand was opened with begin.
type SayResult struct {
	// Message is the instruction, worded for the client's own model.
	Message string `json:"message,omitempty"`
}

// Turn is an earlier question with its answer.
type Turn struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// Answer is how an errand has ended.
type Answer struct {
	Text  string `json:"answer"`
	Steps int    `json:"steps"`
	Ended Ending `json:"ended"`
	// Handover says what is left to the person, if the errand has ended with "handover".
	Handover Handover `json:"handover,omitempty"`
	// TabID takes a later errand back to this one's tab.
	TabID string `json:"tab_id,omitempty"`
	// Tokens is the sum of what the model's service reported. It is 0 where the client runs the model.
	Tokens int `json:"tokens"`
	// Savable tells that saved.save can be offered. Mends is the saved errand that it has completed, if any.
	Savable bool   `json:"savable,omitempty"`
	Mends   string `json:"mends,omitempty"`
}

// Ending says why the loop ended.
type Ending string

// The ways in which an errand ends without an error.
const (
	Answered   Ending = "answer"   // the model gave its answer
	AtCeiling  Ending = "ceiling"  // the steps ran out
	Repeating  Ending = "repeat"   // the model went in circles
	HandedOver Ending = "handover" // the next step is the person's

	// A saved errand may also end in these ways.
	Changed Ending = "changed" // the page is not as it was saved, and a model may go on
	Failed  Ending = "failed"  // it has stopped for another reason
	Unsure  Ending = "unsure"  // something was sent, or may have been, and it did not end as it should
)

// Handover is a step that only the person can take.
type Handover string

// The steps that are handed over.
const (
	Login   Handover = "login"
	Payment Handover = "payment"
	Captcha Handover = "captcha"
	File    Handover = "file"
	Other   Handover = "other" // such as typing into a secret field
)
