package harness

import (
	"runtime/debug"
	"slices"
	"time"
)

// Timeout bounds every wait for something that is sure to come. Only a failure uses it up.
const Timeout = 60 * time.Second

// Eventually waits until holds returns true, and fails the test after [Timeout].
func Eventually(t T, what string, holds func() bool) {
	t.Helper()
	if !Within(Timeout, holds) {
		t.Fatalf("waited %v for %s", Timeout, what)
	}
}

// Within reports whether holds returns true before the limit. The longer it has waited the less often it looks, since
// a look into a browser takes milliseconds of a core from the very thing that is awaited.
func Within(limit time.Duration, holds func() bool) bool {
	for start := time.Now(); !holds(); {
		waited := time.Since(start)
		if waited > limit {
			return false
		}
		time.Sleep(min(10*time.Millisecond+waited/8, 100*time.Millisecond))
	}
	return true
}

// RaceDetector reports whether this program was built with -race.
func RaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Scaled stretches a hang guard under the race detector, which slows the host down severalfold.
func Scaled[N ~int | ~int64](limit N) N {
	if RaceDetector() {
		return 4 * limit
	}
	return limit
}
