package document

import (
	"bytes"
	"context"
	"encoding/gob"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"schai.ru/schai-host/internal/trace"
)

// childFlag starts the program as a parser, which reads one [File] and writes one [answer].
const childFlag = "--parse-document"

// Parser reads a file. When ctx ends it returns what it has so far.
type Parser func(ctx context.Context, file File) (*Text, error)

// answer holds a text, or why there is none.
type answer struct {
	Text *Text
	Err  Error
}

// hasParser tells that this program knows childFlag. One that only embeds the host does not, and must not be started.
var hasParser bool

// UseParser lets [Read] start this program as its child. In that child it parses the file and returns true, and the
// program must then exit.
func UseParser(parser Parser) (done bool) {
	hasParser = true
	if len(os.Args) != 2 || os.Args[1] != childFlag {
		return false
	}
	_ = gob.NewEncoder(os.Stdout).Encode(serve(parser, os.Stdin)) // it fails only if the host has gone
	return true
}

// serve runs the parser, and gives up on one that outgrows its memory or its time.
func serve(parser Parser, in io.Reader) answer {
	debug.SetGCPercent(100)
	debug.SetMemoryLimit(maxMemory * 3 / 4)
	var file File
	if gob.NewDecoder(in).Decode(&file) != nil {
		return answer{Err: ErrBroken}
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxTime)
	defer cancel()
	parsed := make(chan answer, 1)
	go func() {
		text, err := parser(ctx, file)
		reason, known := err.(Error) //nolint:errorlint // a library's own error may quote the file, and stays here
		if err != nil && !known {
			reason = ErrBroken
		}
		parsed <- answer{text, reason}
	}()
	for start := time.Now(); time.Since(start) < maxTime+grace && memoryInUse() < maxMemory; {
		select {
		case a := <-parsed:
			return a
		case <-time.After(10 * time.Millisecond):
		}
	}
	return answer{Err: ErrTooHeavy}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// Read returns the text of a file. It fails with an [Error], or with the cause of ctx.
func Read(ctx context.Context, file File) (*Text, error) {
	if len(file.Data) > MaxBytes {
		return nil, ErrTooLarge
	}
	program, err := os.Executable()
	if err != nil || !hasParser {
		return nil, ErrNoParser
	}
	var in, out bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(file); err != nil {
		return nil, ErrNoParser
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxTime+2*grace, ErrTooHeavy)
	defer cancel()
	child := exec.CommandContext(ctx, program, childFlag)
	child.Stdin, child.Stdout = &in, &out // its stderr is dropped: a panic may quote the file
	hideWindow(child)
	if child.Start() != nil && ctx.Err() == nil {
		return nil, ErrNoParser
	}
	err = child.Wait()
	trace.Printf("the parser of %d bytes has ended: %v", len(file.Data), err)
	var a answer
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil, gob.NewDecoder(&out).Decode(&a) != nil:
		return nil, ErrBroken
	case a.Err != "":
		return nil, a.Err
	}
	return a.Text, nil
}
