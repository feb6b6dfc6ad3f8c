package tab

import (
	"errors"

	"schai.ru/schai-host/policy"
)

// The obstacles that a visit may meet. They carry no wording for people: that is the caller's.
var (
	ErrNoTab        = errors.New("there is no tab")
	ErrClosed       = errors.New("the tab has closed")
	ErrCrashed      = errors.New("the tab has crashed")
	ErrOutOfSight   = errors.New("the person is looking at another tab")
	ErrDismissed    = errors.New("the person dismissed the debugging bar")
	ErrDetached     = errors.New("the debugger was detached")
	ErrRefused      = errors.New("the page refuses a debugger")
	ErrUnresponsive = errors.New("the page does not answer")
	ErrStillLoading = errors.New("the site does not answer")
	ErrStayed       = errors.New("the page asked to stay")
	ErrNoHistory    = errors.New("there is nowhere to go back to")
	ErrFileChooser  = errors.New("the page asked for a file")
	// ErrGone means that the document was replaced or removed while it was being asked.
	ErrGone = errors.New("the document has gone")
)

// DeniedError is the guard's refusal.
type DeniedError struct {
	policy.Verdict
	// Here tells that the tab already shows the closed place; otherwise it was kept from going there.
	Here bool
}

func (e *DeniedError) Error() string { return "closed to the agent: " + e.Site }

// LoadError means that the browser shows its own error page.
type LoadError struct {
	// Reason is the browser's name for the fault, such as net::ERR_NAME_NOT_RESOLVED, if it is known.
	Reason string
}

func (e *LoadError) Error() string { return "the page did not load: " + e.Reason }

// ConnectError means that no browser could be started or reached.
type ConnectError struct {
	// Address is the debugging address, or empty if a browser was to be launched.
	Address string
	Cause   error
}

func (e *ConnectError) Error() string { return e.Cause.Error() }
func (e *ConnectError) Unwrap() error { return e.Cause }
