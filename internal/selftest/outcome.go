package selftest

import (
	"fmt"
	"runtime"

	"schai.ru/schai-host/internal/harness"
)

// Outcome is how a case went.
type Outcome struct {
	// Faults say what did not hold, and Log what was done on the way.
	Faults, Log []string
}

// Failed reports whether there was a fault.
func (o Outcome) Failed() bool { return len(o.Faults) > 0 }

// try runs work as a test would be run: to its end or to a fatal fault, and then its clean-ups, the last first.
func try(work func(harness.T)) Outcome {
	t := &trial{}
	untilExit(func() { work(t) })
	for len(t.cleanups) > 0 {
		last := len(t.cleanups) - 1
		undo := t.cleanups[last]
		t.cleanups = t.cleanups[:last]
		untilExit(undo)
	}
	if t.stopped && !t.Failed() {
		t.Errorf("it was cut short")
	}
	return t.Outcome
}

func untilExit(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	<-done
}

// trial is the [harness.T] that notes an [Outcome].
type trial struct {
	Outcome
	stopped  bool
	cleanups []func()
}

func (t *trial) Helper()             {}
func (t *trial) Cleanup(undo func()) { t.cleanups = append(t.cleanups, undo) }
func (t *trial) Log(args ...any)     { t.Logf("%s", fmt.Sprint(args...)) }
func (t *trial) Fatal(args ...any)   { t.Fatalf("%s", fmt.Sprint(args...)) }

func (t *trial) Logf(format string, args ...any) {
	t.Outcome.Log = append(t.Outcome.Log, fmt.Sprintf(format, args...))
}

func (t *trial) Errorf(format string, args ...any) {
	t.Faults = append(t.Faults, fmt.Sprintf(format, args...))
}

func (t *trial) Fatalf(format string, args ...any) {
	t.Errorf(format, args...)
	t.FailNow()
}

func (t *trial) FailNow() {
	t.stopped = true
	runtime.Goexit()
}
