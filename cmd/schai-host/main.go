// Command schai-host lets a model use a browser tab: it reads pages, clicks and types, and keeps out of
// banks, the local network and secret fields. Start with `schai-host demo` or `schai-host --help`.
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/document/parse"
	"schai.ru/schai-host/internal/trace"
)

// exitGrace is how long a command may take to end after a signal. It may be stuck writing to a full pipe.
const exitGrace = 10 * time.Second

// gcPercent is half of Go's own. The host lives as long as the browser, and keeps so little that collecting is cheap.
const gcPercent = 50

func main() {
	if document.UseParser(parse.File) {
		return
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if path := os.Getenv("SCHAI_HOST_TRACE"); path != "" {
		if err := trace.Start(path); err != nil {
			log.Printf("SCHAI_HOST_TRACE: %v", err)
		}
		trace.Printf("schai-host %s on %s/%s", currentVersion(), runtime.GOOS, runtime.GOARCH)
	}
	os.Exit(execute(untilSignal(), os.Args[1:]))
}

// untilSignal has a signal cancel the command instead of killing it, so that it can close its browser.
func untilSignal() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
	// When the reader goes away, as after `| head`, the write fails and the command ends by itself.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		time.Sleep(exitGrace)
		os.Exit(exitInterrupted)
	}()
	return ctx
}
