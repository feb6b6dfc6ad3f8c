package host

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"schai.ru/schai-host/internal/frames"
)

func TestBadFramesAreAnsweredAndTheSessionGoesOn(t *testing.T) {
	p := newPanel(t, Options{})
	const longID = "12345678901234567890.5"
	for frame, want := range map[string]string{
		``:                               "null:bad_request",
		`{"id":1,`:                       "null:bad_request",
		`{"id":1,"method":"stop"}{}`:     "null:bad_request",
		`null`:                           "null:bad_request",
		`[{"id":1,"method":"stop"}]`:     "null:bad_request",
		`{"id":1}`:                       "null:bad_request",
		`{"id":1,"method":7}`:            "null:bad_request",
		`{"id":null,"method":"stop"}`:    "null:bad_request",
		`{"id":[1],"method":"stop"}`:     "null:bad_request",
		"{\"id\":1,\"method\":\"\xff\"}": "null:bad_request",
		strings.Repeat("[", 1<<20):       "null:bad_request",
		`{"id":"` + strings.Repeat("x", maxID) + `","method":"stop"}`:                          "null:bad_request",
		`{"id":1,"method":"` + strings.Repeat("x", 2*frames.MaxOut) + `"}`:                     "1:bad_request",
		`{"id":1,"method":"page_type","params":{"text":"` + strings.Repeat("x", 1<<20) + `"}}`: "1:too_large",
		`{"id":"a","method":"page_eval"}`:                                                      `"a":bad_request`,
		`{"method":"relay.event","params":{},"id":3}`:                                          "3:bad_request",
		`{"id":1,"method":"page_read","params":[]}`:                                            "1:bad_request",
		`{"id":1,"method":"control","params":{}}`:                                              "1:bad_request",
		`{"id":1,"method":"control","params":{"enabled":"no"}}`:                                "1:bad_request",
		`{"id":1,"method":"hello","params":{"first_ref":1.5}}`:                                 "1:bad_request",
		`{"id":1,"method":"hello","params":{"lang":"xx"}}`:                                     "1:bad_request",
		`{"id":1,"method":"say","params":{"text":" "}}`:                                        "1:bad_request",
		`{"id":1,"method":"ask","params":{"task":"x"}}`:                                        "1:model_failed",
		`{"id":` + longID + `,"method":"stop","params":null,"extra":1}`:                        longID + ":",
	} {
		p.write(`{"method":"unknown","params":{}}`)
		p.write(frame)
		p.expect(want)
	}
	p.expectNoted("")
}

func TestOversizedFramesAreSkipped(t *testing.T) {
	p := newPanel(t, Options{})
	padding := strings.Repeat("x", maxFrameIn)
	p.write(`{"id":7,"method":"page_type","params":{"text":"` + padding + `"}}`)
	p.expect("7:too_large")
	p.write(`{"method":"relay.result","params":{"id":41,"result":"` + padding + `"}}`)
	p.expect("null:too_large")
	p.send(8, "stop", "{}")
	p.expect("8:")
	p.expectNoted(`relay.result {"id":41,"error":{"code":"cdp","message":"too large for a frame"}}`)

	_, _ = p.stdin.Write([]byte{0xff, 0xff, 0xff, 0xff}) // and no body ever
	p.expect("null:too_large")
}

func TestEndOfInputStopsEveryCall(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "page_wait", `{"do":"hang"}`)
	p.send(2, "page_click", `{}`)
	<-p.hanging
	_, _ = p.stdin.Write(framed(`{"id":3,"method":"stop"}`)[:10])
	_ = p.stdin.Close()
	p.expect("null:bad_request", "1:stopped", "2:stopped")
	if err := p.ended(); err != nil {
		t.Error(err)
	}
	p.expectNoted("page_wait hang; close")
}

func TestReaderThatStopsReading(t *testing.T) {
	t.Run("gets every reply when it reads again", func(t *testing.T) {
		p := newPanel(t, Options{})
		for id := range 500 {
			p.send(id, "hello", "{}")
		}
		for id := range 500 {
			p.expect(fmt.Sprint(id, ":"))
		}
	})
	t.Run("does not hold up the end", func(t *testing.T) {
		p := newPanel(t, Options{})
		p.send(1, "hello", "{}")
		_ = p.stdin.Close()
		if err := p.ended(); err != nil {
			t.Error(err)
		}
	})
	t.Run("ends the session in the end", func(t *testing.T) {
		p := newPanel(t, Options{})
		p.send(1, "stop", "{}")
		p.expect("1:")
		text := strings.Repeat("x", frames.MaxOut/2)
		for range 2*frames.MaxUnread/frames.MaxOut + 1 {
			p.session.notify("toast", text)
		}
		if err := p.ended(); !errors.Is(err, frames.ErrUnread) {
			t.Errorf("Serve returned %v", err)
		}
		p.expectNoted("close")
	})
	t.Run("and closes its end", func(t *testing.T) {
		p := newPanel(t, Options{})
		_ = p.stdout.Close()
		p.send(1, "hello", "{}")
		if err := p.ended(); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("Serve returned %v", err)
		}
	})
}

func TestFaultsBecomeInternal(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	p := newPanel(t, Options{})
	p.send(1, "page_read", `{"do":"panic"}`)
	p.send(2, "page_read", `{"do":"huge"}`)
	p.send(3, "page_read", `{}`)
	p.expect("1:internal", "2:internal", "3:")
	if text := logged.String(); strings.Contains(text, "hunter2") || !strings.Contains(text, "fakeExecutor") {
		t.Errorf("the log must have the stack and not the panic's value:\n%s", text)
	}
}

func TestRelayKeepsItsOrderWhileAToolRuns(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "page_wait", `{"do":"hang"}`)
	<-p.hanging
	p.write(`{"method":"relay.event","params":{"a":"}\"{"}}`)
	p.write(`{"method":"relay.event","params":{"half":"\ud83d"}}`)
	p.write(`{"params": {"b":2}, "method": "relay.result"}`)
	p.write(`{"method":"relay.closed","params":{"c":3},"later":{}}`)
	p.send(2, "control", `{"enabled":true}`)
	p.expect("2:")
	p.expectNoted(`page_wait hang; relay.event {"a":"}\"{"}; relay.event {"half":"\ud83d"}; ` +
		`relay.result {"b":2}; relay.closed {"c":3}`)
}

func TestRelayCommandTooLargeToSendFails(t *testing.T) {
	p := newPanel(t, Options{})
	p.send(1, "stop", "{}")
	p.expect("1:")
	p.session.notify("relay.send", map[string]any{"id": 9, "params": strings.Repeat("x", frames.MaxOut)})
	for deadline := time.Now().Add(limit); p.noted() == "" && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	p.expectNoted(`relay.result {"id":9,"error":{"code":"cdp","message":"too large for a frame"}}`)
}

// FuzzFrames holds the reader to a plain reading of the same bytes, and its messages to encoding/json.
func FuzzFrames(f *testing.F) {
	const limit = 100
	f.Add(framed(`{"id":1,"method":"page_read","params":{}}`))
	f.Add(append(framed(`{"method":"relay.event","params":{"a":"\"}"}}`),
		framed(`{"method":"relay.x","params":{},"id":"b"}`)...))
	f.Add(append(framed(`{"id":5,"params":{"id":6,"x":"`+strings.Repeat("x", limit)+`"}}`), 2, 0, 0, 0, '{'))
	f.Fuzz(func(t *testing.T, stream []byte) {
		reader := frames.Reader{In: bufio.NewReader(iotest.HalfReader(bytes.NewReader(stream))), Limit: limit}
		reader.Oversized = func(_ int64, opening []byte) {
			if _, err := frames.Encode(reply{ID: leadingID(opening)}); err != nil {
				t.Errorf("the id of %q cannot be sent back: %v", opening, err)
			}
		}
		for len(stream) >= 4 {
			end := 4 + int64(binary.NativeEndian.Uint32(stream))
			if end > int64(len(stream)) {
				break
			}
			want := stream[4:end]
			if stream = stream[end:]; len(want) > limit {
				continue
			}
			if got, err := reader.Next(); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("read %q, %v; want %q", got, err, want)
			}
			checkParse(t, want)
		}
		if frame, err := reader.Next(); err == nil {
			t.Fatalf("read %q past the last frame", frame)
		}
	})
}

func checkParse(t *testing.T, frame []byte) {
	r, ok := parseMessage(frame)
	if !ok {
		return
	}
	if _, err := frames.Encode(reply{ID: r.id}); err != nil {
		t.Errorf("the id of %q cannot be sent back: %v", frame, err)
	}
	var fields map[string]json.RawMessage
	var method string
	if utf8.Valid(frame) && json.Unmarshal(frame, &fields) == nil {
		_ = json.Unmarshal(fields["method"], &method)
		if r.method != method || !bytes.Equal(r.id, fields["id"]) || !bytes.Equal(r.params, fields["params"]) {
			t.Errorf("%q was read as %q %q %q", frame, r.id, r.method, r.params)
		}
	}
}

func BenchmarkRelayedFrame(b *testing.B) {
	frame := []byte(`{"method":"relay.result","params":{"id":1,"result":{"value":"` +
		strings.Repeat(`Цена \"1 990\", `, 1000) + `"}}}`)
	b.SetBytes(int64(len(frame)))
	b.ReportAllocs()
	for b.Loop() {
		parseMessage(frame)
	}
}
