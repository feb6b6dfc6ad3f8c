package route

import (
	"context"
	"errors"
)

// ErrNobody means that a [Prompt] cannot be put before a person: the browser is headless, or nothing can show it.
var ErrNobody = errors.New("there is nobody to ask")

// nobody is the error of a prompt that could not be shown.
func nobody(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return ErrNobody
}

// Prompt is a question that the host shows by itself. Its texts are plain, and already worded and redacted.
type Prompt struct {
	Lang    string   `json:"lang"`
	Title   string   `json:"title"`
	Text    string   `json:"text"`
	Details []Detail `json:"details,omitempty"`
	// Allow and Decline are the words on the two buttons.
	Allow   string `json:"allow"`
	Decline string `json:"decline"`
}

// Detail is one fact of a [Prompt], such as the total or the recipient.
type Detail struct {
	Label string `json:"label"`
	Value string `json:"value"`
}
