package snapshot

import (
	"runtime/debug"
	"time"
)

const (
	// largeReading is the number of lines and elements from which a reading takes tens of megabytes.
	largeReading = 10_000
	// giveBackAfter leaves time for the call to end.
	giveBackAfter = 2 * time.Second
)

// memory gives back to the system what a large reading took. An idle process collects garbage only every two minutes,
// and returns the pages later still.
type memory struct {
	lastWasLarge bool
	timer        *time.Timer
}

// noteReading is told the size of each reading. A large one leaves garbage when it is made, and when it is replaced.
func (m *memory) noteReading(size int) {
	if size >= largeReading || m.lastWasLarge {
		if m.timer != nil {
			m.timer.Stop()
		}
		m.timer = time.AfterFunc(giveBackAfter, debug.FreeOSMemory)
	}
	m.lastWasLarge = size >= largeReading
}
