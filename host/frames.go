package host

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"
)

const (
	headerSize = 4
	// trustedLength is how much is allocated on the word of a header alone.
	trustedLength = 1 << 20
	// An oversized frame's first bytes are read for its id, if they come soon enough.
	openingSize = 2 * maxID
	openingWait = 250 * time.Millisecond
)

var errFrameTooLarge = errors.New("frame too large")

// frameReader splits a stream into native-messaging frames.
type frameReader struct {
	in *bufio.Reader
	// oversized is told once of each frame past the limit, with as much of its opening as came.
	oversized func(length int64, opening []byte)
	limit     int64
}

// next returns the body of the next frame within the limit, in memory of its own. It fails with
// [io.EOF] between frames and with [io.ErrUnexpectedEOF] inside one that has not been answered.
func (r *frameReader) next() ([]byte, error) {
	for {
		var header [headerSize]byte
		if _, err := io.ReadFull(r.in, header[:]); err != nil {
			return nil, err
		}
		length := int64(binary.NativeEndian.Uint32(header[:]))
		if length <= r.limit {
			return r.body(int(length))
		}
		if err := r.skip(length); err != nil {
			return nil, err
		}
	}
}

func (r *frameReader) body(length int) ([]byte, error) {
	var body []byte
	for len(body) < length {
		have := len(body)
		more := min(length-have, max(trustedLength, 3*have))
		body = slices.Grow(body, more)[:have+more]
		if _, err := io.ReadFull(r.in, body[have:]); errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
	}
	return body, nil
}

// skip reports a frame before it passes over it: the announced bytes may never come.
func (r *frameReader) skip(length int64) error {
	impatient := time.AfterFunc(openingWait, func() { r.oversized(length, nil) })
	opening, _ := r.in.Peek(int(min(length, openingSize))) // CopyN meets the same error
	if impatient.Stop() {
		r.oversized(length, opening)
	}
	_, err := io.CopyN(io.Discard, r.in, length)
	return err
}

// encodeFrame gives a message with its header, or [errFrameTooLarge].
func encodeFrame(message any) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, headerSize, 512))
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(message); err != nil {
		return nil, err
	}
	frame := bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	if len(frame) > maxFrameOut {
		return nil, errFrameTooLarge
	}
	binary.NativeEndian.PutUint32(frame, uint32(len(frame)-headerSize)) //nolint:gosec // at most maxFrameOut
	return frame, nil
}
