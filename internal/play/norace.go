//go:build !race

package play

// RaceDetector tells whether this program was built with -race.
const RaceDetector = false
