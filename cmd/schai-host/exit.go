package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"schai.ru/schai-host/actions"
)

// The exit statuses; --help lists them for users.
const (
	exitOK          = 0
	exitFailed      = 1 // A step or a check did not hold.
	exitUsage       = 2 // The command line, or a file that it names, is wrong.
	exitRefused     = 3 // The guard said no, or a step got no consent.
	exitFault       = 4 // The browser, the model's service or the host itself failed.
	exitInterrupted = 130
)

// exitError gives an error its exit status. With no err, the command has already said what is wrong.
type exitError struct {
	status int
	err    error
}

func (e *exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }

// exitWith makes err, which may be nil, end the process with status.
func exitWith(status int, err error) error { return &exitError{status, err} }

func usageError(format string, args ...any) error {
	return exitWith(exitUsage, fmt.Errorf(format, args...))
}

// report prints a command's error and returns its exit status.
func report(stderr io.Writer, err error) int {
	// A reader such as head that has seen enough needs no message.
	write, ok := errors.AsType[*fs.PathError](err)
	readerLeft := ok && write.Path == os.Stdout.Name() && errors.Is(err, syscall.EPIPE)
	if message := err.Error(); message != "" && !readerLeft {
		fmt.Fprintln(stderr, "schai-host:", printable(message))
		for _, line := range technical(err) {
			fmt.Fprintln(stderr, "   ", printable(line))
		}
	}
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.status
	}
	if failure, ok := errors.AsType[*actions.Error](err); ok {
		return statusOf(failure.Code)
	}
	return exitFault
}

// technical gives what a panel keeps from the person when a model fails: the raw details, and the setting to look at.
func technical(err error) (lines []string) {
	failure, ok := errors.AsType[*actions.Error](err)
	if !ok || failure.Data == nil {
		return nil
	}
	if failure.Data.Details != "" {
		lines = append(lines, tr("Подробности: %s", "Details: %s", failure.Data.Details))
	}
	if failure.Data.Setting != "" {
		lines = append(lines, tr("Где изменить: %s", "Where to change it: %s", failure.Data.Setting))
	}
	return lines
}

func statusOf(code actions.Code) int {
	switch code {
	case actions.Denied, actions.SecretField, actions.FileInput, actions.ControlOff, actions.Declined:
		return exitRefused
	case actions.UnknownRef, actions.StaleRef, actions.NotActionable,
		actions.BadValue, actions.LoadFailed, actions.Timeout:
		return exitFailed
	case actions.BadRequest, actions.TooLarge:
		return exitUsage
	case actions.Stopped:
		return exitInterrupted
	default:
		return exitFault
	}
}
