// Package frames is the codec of native messaging: a 32-bit length, then that many bytes of JSON. See [Read] and
// [Encode].
package frames

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"time"

	"schai.ru/schai-host/internal/plainjson"
)

const (
	// MaxOut is the size in bytes past which Chrome closes the channel of a host.
	MaxOut     = 1 << 20
	headerSize = 4
	// trustedLength is how much is allocated on the word of a header alone.
	trustedLength = 1 << 20
	// An oversized frame's first bytes are read for its id, if they come soon enough.
	openingSize = 2 << 10
	openingWait = 250 * time.Millisecond
)

// ErrTooLarge means that a frame is past [MaxOut].
var ErrTooLarge = errors.New("frame too large")

// Reader splits a stream into native-messaging frames.
type Reader struct {
	In *bufio.Reader
	// Oversized is told once of each frame past the limit, with as much of its opening as came.
	Oversized func(length int64, opening []byte)
	Limit     int64
}

// Next returns the body of the next frame within the limit, in memory of its own. It fails with
// [io.EOF] between frames and with [io.ErrUnexpectedEOF] inside one that has not been answered.
func (r *Reader) Next() ([]byte, error) {
	for {
		length, err := header(r.In)
		if err != nil {
			return nil, err
		}
		if length <= r.Limit {
			return body(r.In, int(length))
		}
		if err := r.skip(length); err != nil {
			return nil, err
		}
	}
}

// Read returns the body of one frame, and stops at one that is past [MaxOut].
func Read(in io.Reader) ([]byte, error) {
	length, err := header(in)
	if err == nil && length > MaxOut {
		err = ErrTooLarge
	}
	if err != nil {
		return nil, err
	}
	return body(in, int(length))
}

func header(in io.Reader) (length int64, err error) {
	var bytes [headerSize]byte
	_, err = io.ReadFull(in, bytes[:])
	return int64(binary.NativeEndian.Uint32(bytes[:])), err
}

// Wrap puts a header before any bytes.
func Wrap(body []byte) []byte {
	return append(binary.NativeEndian.AppendUint32(make([]byte, 0, headerSize+len(body)), uint32(len(body))), body...)
}

func body(in io.Reader, length int) ([]byte, error) {
	var body []byte
	for len(body) < length {
		have := len(body)
		more := min(length-have, max(trustedLength, 3*have))
		body = slices.Grow(body, more)[:have+more]
		if _, err := io.ReadFull(in, body[have:]); errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
	}
	return body, nil
}

// skip reports a frame before it passes over it: the announced bytes may never come.
func (r *Reader) skip(length int64) error {
	impatient := time.AfterFunc(openingWait, func() { r.Oversized(length, nil) })
	opening, _ := r.In.Peek(int(min(length, openingSize))) // CopyN meets the same error
	if impatient.Stop() {
		r.Oversized(length, opening)
	}
	_, err := io.CopyN(io.Discard, r.In, length)
	return err
}

// Encode gives a message with its header, or [ErrTooLarge].
func Encode(message any) ([]byte, error) {
	data, err := plainjson.Marshal(message)
	if err != nil {
		return nil, err
	}
	if len(data) > MaxOut-headerSize {
		return nil, ErrTooLarge
	}
	return Wrap(data), nil
}
