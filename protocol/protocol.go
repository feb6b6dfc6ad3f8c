// Package protocol has the params, results and notifications of a host.Session as Go types. The tools' own are in
// packages actions and snapshot. The JSON Schema and the TypeScript types of the npm package are generated from them.
package protocol

import "schai.ru/schai-host/actions"

// Version is what hello reports as the protocol's.
const Version = 1

// Empty is the params or the result of a method that has none.
type Empty struct{}

// HelloParams describe the client. What they leave out stays as it was.
type HelloParams struct {
	// Lang is "ru" or "en", with or without a region.
	Lang    string   `json:"lang,omitempty"`
	Browser *Browser `json:"browser,omitempty"`
	Control *bool    `json:"control,omitempty"`
	// Consent says that this client shows the questions itself.
	Consent *bool `json:"consent,omitempty"`
	// FirstRef is the number of the next label.
	FirstRef float64 `json:"first_ref,omitempty"`
}

// Browser names the browser, so that the host can refuse what its version cannot do.
type Browser struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// HelloResult describes the host.
type HelloResult struct {
	Protocol int            `json:"protocol"`
	Version  string         `json:"version"`
	Control  bool           `json:"control"`
	Tools    []actions.Tool `json:"tools"`
}

// Switch is the state of control, or of MCP.
type Switch struct {
	Enabled *bool `json:"enabled"`
}

// AnswerParams answer a question.
type AnswerParams struct {
	ID    int   `json:"id"`
	Allow *bool `json:"allow"`
	// Always lets later words go to the question's site, if the question offered that.
	Always bool `json:"always,omitempty"`
	// Unseen, with a no, says that the client could not put the question to the person.
	Unseen bool `json:"unseen,omitempty"`
}

// Text is an instruction for say, or what scrub takes and gives.
type Text struct {
	Text *string `json:"text"`
}

// Site is the one whose answer of "always" is taken back.
type Site struct {
	Site string `json:"site"`
}
