package host

// The limits of a session; docs/protocol.md states each of them.
const (
	maxFrameIn = 64 << 20 // bytes; the most that Chrome sends
	maxParams  = 256 << 10
	maxID      = 1024 // bytes
	maxCalls   = 256  // running and queued together
	maxSpeech  = 8000 // characters of a task or an instruction
	maxSaid    = 16   // instructions that wait for the model's next step
)
