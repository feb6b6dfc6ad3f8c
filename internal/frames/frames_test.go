package frames

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

func headerOf(length uint32) []byte { return binary.NativeEndian.AppendUint32(nil, length) }

func TestFramesComeWholeHoweverTheStreamIsCut(t *testing.T) {
	bodies := [][]byte{[]byte(`{"a":"я"}`), {}, bytes.Repeat([]byte("x"), 3*trustedLength+1), []byte("last")}
	var stream []byte
	for _, body := range bodies {
		stream = append(stream, Wrap(body)...)
	}
	r := Reader{In: bufio.NewReader(iotest.HalfReader(bytes.NewReader(stream))), Limit: 4 * trustedLength}
	for i, want := range bodies {
		if got, err := r.Next(); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("frame %d: %d bytes and %v, want %d bytes", i, len(got), err, len(want))
		}
	}
	if _, err := r.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("between frames the stream ended with %v", err)
	}
}

func TestAStreamThatEndsInsideAFrame(t *testing.T) {
	frame := Wrap([]byte("{}"))
	for length := 1; length < len(frame); length++ {
		if _, err := Read(iotest.OneByteReader(bytes.NewReader(frame[:length]))); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("after %d bytes: %v", length, err)
		}
	}
}

func TestAHeaderAloneAllocatesLittle(t *testing.T) {
	const announced = 1 << 30
	r := Reader{In: bufio.NewReader(bytes.NewReader(headerOf(announced))), Limit: announced}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := r.Next()
	runtime.ReadMemStats(&after)
	allocated := after.TotalAlloc - before.TotalAlloc
	if allocated > 4*trustedLength || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("it allocated %d bytes, and gave %v", allocated, err)
	}
}

func TestAnOversizedFrameIsReportedAndPassedOver(t *testing.T) {
	large := `{"id":7,"text":"` + strings.Repeat("x", 10_000)
	var openings []string
	r := Reader{
		In:    bufio.NewReader(bytes.NewReader(slices.Concat(Wrap([]byte(large)), Wrap([]byte("1234"))))),
		Limit: 4,
		Oversized: func(length int64, opening []byte) {
			if length != int64(len(large)) {
				t.Errorf("its length was given as %d", length)
			}
			openings = append(openings, string(opening))
		},
	}
	if next, err := r.Next(); err != nil || string(next) != "1234" {
		t.Errorf("the frame after it is %q, %v", next, err)
	}
	if !slices.Equal(openings, []string{large[:openingSize]}) {
		t.Errorf("it was reported with %.40q", openings)
	}
}

func TestAnOversizedFrameIsReportedOnceThoughItsBytesNeverCome(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, out := io.Pipe()
		reports := make(chan int64, 2)
		r := Reader{In: bufio.NewReader(in), Limit: 4, Oversized: func(length int64, _ []byte) { reports <- length }}
		go func() { _, _ = r.Next() }()
		_, _ = out.Write(headerOf(5000))
		if length := <-reports; length != 5000 {
			t.Errorf("its length was given as %d", length)
		}
		_ = out.Close()
		if synctest.Wait(); len(reports) > 0 {
			t.Error("it was reported again")
		}
	})
}

func TestEncodeStopsAtChromesLimit(t *testing.T) {
	fits := strings.Repeat("<", MaxOut-headerSize-len(`""`))
	frame, err := Encode(fits)
	if err != nil || len(frame) != MaxOut {
		t.Fatalf("the largest message gave %d bytes, %v", len(frame), err)
	}
	if body, err := Read(bytes.NewReader(frame)); err != nil || string(body) != `"`+fits+`"` {
		t.Errorf("it was read back as %.20q, %v", body, err)
	}
	if _, err := Encode(fits + "<"); !errors.Is(err, ErrTooLarge) {
		t.Errorf("one byte more gave %v", err)
	}
	if _, err := Read(bytes.NewReader(headerOf(MaxOut + 1))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("reading too large a frame gave %v", err)
	}
}

func TestOutboxWritesInOrderUntilItIsClosed(t *testing.T) {
	var written bytes.Buffer
	o := NewOutbox(&written)
	for _, frame := range []string{"one ", "two ", "three"} {
		o.Put([]byte(frame))
	}
	o.Close(time.Minute)
	o.Put([]byte(" late"))
	if written.String() != "one two three" {
		t.Errorf("it wrote %q", written.String())
	}
}

func TestOutboxGivesUpOnASideThatDoesNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, out := io.Pipe()
		defer in.Close()
		o := NewOutbox(out)
		frame := make([]byte, MaxOut)
		for range MaxUnread / MaxOut {
			o.Put(frame)
		}
		if len(o.Failed()) > 0 {
			t.Fatal("it failed within its limit")
		}
		o.Put([]byte("x"))
		if err := <-o.Failed(); !errors.Is(err, ErrUnread) {
			t.Errorf("it failed with %v", err)
		}
		o.Close(time.Second) // returns, though the write never will
	})
}

func TestOutboxReportsAFailedWrite(t *testing.T) {
	errBroken := errors.New("broken")
	in, out := io.Pipe()
	_ = in.CloseWithError(errBroken)
	o := NewOutbox(out)
	defer o.Close(time.Minute)
	o.Put([]byte("x"))
	if err := <-o.Failed(); !errors.Is(err, errBroken) {
		t.Errorf("it failed with %v", err)
	}
}
