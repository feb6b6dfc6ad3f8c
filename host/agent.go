package host

import (
	"context"
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/protocol"
)

// Agent is the loop behind ask. A session runs one Ask at a time.
type Agent interface {
	// Ask works on task until it has an answer, and returns soon after ctx ends.
	// An error that is no [*actions.Error] reaches the caller as model_failed.
	Ask(ctx context.Context, task string, errand Errand) (Answer, error)
	// Resume replaces all that the agent remembers with an earlier conversation. It is never called during an Ask.
	Resume(turns []Turn)
}

// Errand is what a session lends an [Agent] for one ask. Its tools pass the same switch,
// guard, redaction and recording as anyone's. It is for use from one goroutine.
type Errand interface {
	// Lang is the person's language, "ru" or "en".
	Lang() string
	// Begin ties the errand to the tab that is visible now. The tab is nil when there is none.
	Begin(ctx context.Context) (*actions.Tab, *actions.Error)
	// ReadOnly reports whether the errand may only read and scroll.
	ReadOnly() bool
	// Attached counts the other tabs that the errand may read.
	Attached() int
	// Alone reports whether the person has let the errand go on while they look at other tabs.
	Alone() bool
	// ReadsWhole reports whether the open page is to be read to its end before the answer.
	ReadsWhole() bool
	// Tools lists the tools that work at this moment.
	Tools() []actions.Tool
	// Run calls a tool.
	Run(ctx context.Context, tool string, params json.RawMessage) actions.Outcome
	// Said takes the instructions that the person has given since it was last called.
	Said() []string
	// Report tells the person of a finished step.
	Report(step Step)
	// Progress tells the person which step begins, how many there may be, and the tokens spent so far.
	Progress(step, ceiling, tokens int)
	// Draft tells the person what the model has written so far in a step.
	Draft(step int, text string)
	// AwaitPerson returns once the person is not typing, and is looking at the errand's tab unless it is alone.
	AwaitPerson(ctx context.Context) error
}

type (
	// Turn is an earlier question with its answer.
	Turn = protocol.Turn
	// Answer is the result of ask.
	Answer = protocol.Answer
	// Ending says why an errand ended.
	Ending = protocol.Ending
	// Step is the notification that follows each of the model's replies.
	Step = protocol.Step
)

// The ways in which an ask ends without an error.
const (
	Answered   = protocol.Answered
	HandedOver = protocol.HandedOver
	AtCeiling  = protocol.AtCeiling
	Repeating  = protocol.Repeating
)
