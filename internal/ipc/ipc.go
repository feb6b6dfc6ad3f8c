// Package ipc is the channel between a browser's host and `schai-host mcp --extension`: a Unix socket or, on Windows,
// a named pipe. [Listen] opens it to this user alone, and [Dial] talks to no other user's.
//
// Each installation has one channel, which is found from the installation's folder. The environment would not do: an
// MCP client passes on few of the variables that the browser was started with.
package ipc

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

var (
	// ErrTaken means that another host is listening.
	ErrTaken = errors.New("another host is listening")
	// ErrNobody means that no host is listening.
	ErrNobody = errors.New("no host is listening")
	// ErrForeign means that another user owns the channel's place.
	ErrForeign = errors.New("it belongs to another user")
)

// Join is the params of a client's first request, "join". After it the client calls tools as a panel does, and may
// end one of its calls with the notification "cancel".
type Join struct {
	// Name is what the MCP client calls itself.
	Name string `json:"name"`
	// FirstRef is past every label that the client had from earlier hosts.
	FirstRef int `json:"first_ref,omitempty"`
}

// Cancel is the params of the notification "cancel".
type Cancel struct {
	ID int `json:"id"`
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
