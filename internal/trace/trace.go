// Package trace writes the file that SCHAI_HOST_TRACE names, from which a slow or failed call can be diagnosed on
// another machine. Call [Start] once. People send the file to strangers, so [Printf] is given only our own names,
// counts and durations: never a param, an address, or a word of a page, a model or the person.
package trace

import (
	"log"
	"os"
	"sync/atomic"
)

var out atomic.Pointer[log.Logger]

// Start appends to the file from now on.
func Start(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err == nil {
		out.Store(log.New(file, "", log.LstdFlags|log.Lmicroseconds))
	}
	return err
}

// Printf adds a line, if there is a trace.
func Printf(format string, args ...any) {
	if logger := out.Load(); logger != nil {
		logger.Printf(format, args...)
	}
}
