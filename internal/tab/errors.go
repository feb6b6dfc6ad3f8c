package tab

import (
	"errors"
	"fmt"

	"schai.ru/schai-host/internal/route"
	"schai.ru/schai-host/policy"
)

// The obstacles that a visit may meet. They carry no wording for people: that is the caller's.
var (
	ErrCrashed      = errors.New("the tab has crashed")
	ErrDismissed    = errors.New("the person dismissed the debugging bar")
	ErrStillLoading = errors.New("the site does not answer")
	ErrStayed       = errors.New("the page asked to stay")
	ErrDraft        = errors.New("the page holds a draft, and opens no new tab")
	ErrNoHistory    = errors.New("there is nowhere to go back to")
	ErrFileChooser  = errors.New("the page asked for a file")
	errScript       = errors.New("our script in the page failed")
	ErrInputRefused = errors.New("the browser refused the input")
)

// ErrViewer is the loss of the relay's debugger to the PDF viewer, which a frame has begun to load. It may come back.
var ErrViewer = fmt.Errorf("%w by the PDF viewer", route.ErrDetached)

// DeniedError is the guard's refusal.
type DeniedError struct {
	policy.Verdict
	// Here tells that the tab already shows the closed place; otherwise it was kept from going there.
	Here bool
}

func (e *DeniedError) Error() string { return "closed to the agent: " + e.Site }

// IntruderError means that another extension's frame has driven the debugger from the tab.
type IntruderError struct{ Extension string }

func (e *IntruderError) Error() string { return "a frame of the extension " + e.Extension }

// LoadError means that the browser shows its own error page.
type LoadError struct {
	// Reason is the browser's name for the fault, such as net::ERR_NAME_NOT_RESOLVED, if it is known.
	Reason string
	// Status is that of an HTTP error which came with no page of its own, or 0.
	Status int
}

func (e *LoadError) Error() string { return "the page did not load: " + e.Reason }
