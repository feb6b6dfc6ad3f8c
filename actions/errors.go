package actions

import "schai.ru/schai-host/snapshot"

// Code says what kind of obstacle a request met. Codes are only ever added.
type Code string

// The error codes of the protocol; docs/protocol.md says when each is given.
const (
	BadRequest    Code = "bad_request"
	TooLarge      Code = "too_large"
	NoTab         Code = "no_tab"
	TabChanged    Code = "tab_changed"
	Busy          Code = "busy"
	Denied        Code = "denied"
	ControlOff    Code = "control_off"
	Stopped       Code = "stopped"
	Unsupported   Code = "unsupported"
	UnknownRef    Code = "unknown_ref"
	StaleRef      Code = "stale_ref"
	NotActionable Code = "not_actionable"
	BadValue      Code = "bad_value"
	SecretField   Code = "secret_field"
	FileInput     Code = "file_input"
	LoadFailed    Code = "load_failed"
	Timeout       Code = "timeout"
	ModelFailed   Code = "model_failed"
	Declined      Code = "declined"
	Internal      Code = "internal"
)

// Error is a failed request, in the form that it takes in a reply.
type Error struct {
	Code Code `json:"code"`
	// Message names the obstacle and the next step.
	Message string     `json:"message"`
	Data    *ErrorData `json:"data,omitempty"`
}

// ErrorData holds the guard's rule, the page as it is now, or what is known of a model's failure.
type ErrorData struct {
	Rule string `json:"rule,omitempty"`
	// HTTPStatus is that of an error which came with no page, for load_failed.
	HTTPStatus int    `json:"http_status,omitempty"`
	Remedy     Remedy `json:"remedy,omitempty"`
	// Details is the service's or the system's own words, with no key in them.
	Details string `json:"details,omitempty"`
	// Setting names the variable or the line of the settings file to look at. Only the command line shows it.
	Setting string `json:"-"`
	*snapshot.Page
}

func (e *Error) Error() string { return e.Message }
