// Package record keeps a session as JSON Lines, and reads it back. [Create] a [Writer] and give it each
// exchange; [Read] yields them again with no browser, and [Checker] compares them with today's code.
package record

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

const (
	formatName = "schai-host-recording"
	// formatVersion rises only when an older reader would misread a file. New fields do not raise it.
	formatVersion = 1
	// keptText is how many characters of an inventory's text are recorded.
	keptText = 30000
)

// Header is a recording's first line.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Host is the version of the program that made the recording.
	Host string `json:"host"`
	// Started is a time in the form of RFC 3339, for people to read.
	Started string `json:"started"`
	// AllowOrigins are the local origins that were open, so that the verdicts can be checked anywhere.
	AllowOrigins []string `json:"allow_origins,omitempty"`
}

// Entry is each further line: a request, what the host saw and decided, and the reply.
type Entry struct {
	// Step counts from 1.
	Step int `json:"step"`
	// Elapsed is the time from the start to the reply, in milliseconds.
	Elapsed int64  `json:"ms"`
	Method  string `json:"method"`
	// Script is the line of a script that the request was made for, as package script words it.
	Script json.RawMessage `json:"script,omitempty"`
	actions.Trace
	Result json.RawMessage `json:"result,omitempty"`
	Err    *actions.Error  `json:"error,omitempty"`
}

// Page returns the page that the reply held, in its result or with its error, or nil.
func (e *Entry) Page() *snapshot.Page {
	if e.Err != nil {
		if e.Err.Data == nil {
			return nil
		}
		return e.Err.Data.Page
	}
	var page snapshot.Page
	if json.Unmarshal(e.Result, &page) != nil || page.View == "" {
		return nil
	}
	if e.Inventory != nil {
		page.Status = e.Inventory.Status()
	}
	return &page
}
