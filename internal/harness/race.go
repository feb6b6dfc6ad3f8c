//go:build race

package harness

// RaceDetector tells whether this program was built with -race.
const RaceDetector = true

// Slowdown is how many times longer the host may take, since the race detector slows it down.
const Slowdown = 4
