// Command schai-host lets a model use a browser tab: it reads pages, clicks and types, and keeps out of
// banks, the local network and secret fields. Start with `schai-host demo` or `schai-host --help`.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	// A signal cancels the command instead of killing it, so that it can close its browser.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// Likewise when the reader goes away, as after `| head`: the write fails, and the process lives on.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	status := execute(ctx, os.Args[1:])
	stop()
	os.Exit(status)
}
