// Package play plays a case, which is a folder of pages with a case.json, against a real host in a real browser.
// Put the browser behind a [Web], give its connection to [NewPerson], and call [Case.Play].
//
// The tests and the self-test both use it, so it reports to a [T] and does not import package testing. It reads replies
// with types of its own, as any panel would.
package play

// T is told how a case goes. A test is one.
type T interface {
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Failed() bool
	// Fatal, Fatalf and FailNow end the goroutine.
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	FailNow()
	Cleanup(undo func())
}

// Args are the params of a request or of a CDP command.
type Args = map[string]any
