package harness

import "time"

// Timeout bounds every wait for something that is sure to come. Only a failure uses it up.
const Timeout = 60 * time.Second

// Eventually waits until holds returns true, and fails the test after [Timeout].
func Eventually(t T, what string, holds func() bool) {
	t.Helper()
	if !Within(Timeout, holds) {
		t.Fatalf("waited %v for %s", Timeout, what)
	}
}

// Within reports whether holds returns true before the limit.
func Within(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Scaled stretches a hang guard by [Slowdown].
func Scaled(limit time.Duration) time.Duration { return Slowdown * limit }
