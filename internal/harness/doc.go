// Package harness is what surrounds a host that is being tried: a mock [Web], a [Person] in the browser, and a [Client]
// that speaks for a panel. Put the browser behind [NewWeb], give its connection to [NewPerson], and [Start] the host.
//
// The tests and the self-test both use it, so it reports to a [T] and does not import package testing. It reads replies
// with types of its own, as any panel would.
package harness

// T is told how a trial goes. A test is one.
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

// GoAhead is the line of settings under which a risky step is taken where nobody can be asked.
const GoAhead = `when_unattended = "go"`
