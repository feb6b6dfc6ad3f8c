package host

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/frames"
)

// farewell is how long the end of a session waits for the other side.
const farewell = 200 * time.Millisecond

type reply struct {
	ID     json.RawMessage `json:"id"`
	Result any             `json:"result,omitempty"`
	Err    *actions.Error  `json:"error,omitempty"`
}

type notification struct {
	Method string `json:"method"`
	Params any    `json:"params"`
}

// Serve answers native-messaging frames until in ends, then closes the session and returns nil.
// It gives up earlier, with an error, if out fails or goes unread for too long. A Read or Write
// that is blocked when it returns is left behind, until the caller closes that stream.
func (s *Session) Serve(in io.Reader, out io.Writer) error {
	box := frames.NewOutbox(out)
	s.outbox.Store(box)
	defer box.Close(farewell)
	defer s.Close()

	ended := make(chan error, 1)
	go func() { ended <- s.readFrames(in, box) }()
	select {
	case err := <-ended:
		return err
	case failure := <-box.Failed():
		select {
		case err := <-ended: // a browser closes both pipes, in either order
			return err
		case <-time.After(farewell):
			return failure
		}
	}
}

func (s *Session) readFrames(in io.Reader, out *frames.Outbox) error {
	reader := frames.Reader{
		In:        bufio.NewReaderSize(in, 64<<10),
		Limit:     maxFrameIn,
		Oversized: func(length int64, opening []byte) { s.refuseOversized(out, length, opening) },
	}
	for {
		frame, err := reader.Next()
		switch {
		case err == nil:
			s.receive(out, frame)
		case errors.Is(err, io.ErrUnexpectedEOF):
			s.sendReply(out, reply{Err: failure(actions.BadRequest, s.language().F(
				"Поток оборвался посреди кадра. Длина кадра считается в байтах UTF-8.",
				"The stream ended inside a frame. A frame's length counts bytes of UTF-8."))})
			return nil
		case errors.Is(err, io.EOF):
			return nil
		default:
			return fmt.Errorf("reading a frame: %w", err)
		}
	}
}

func (s *Session) receive(out *frames.Outbox, frame []byte) {
	r, ok := parseMessage(frame)
	switch {
	case !ok:
		s.sendReply(out, reply{Err: failure(actions.BadRequest, s.language().F(
			`Кадр не похож ни на запрос, ни на уведомление. `+
				`Нужен объект JSON в UTF-8: {"id": число или строка, "method": "...", "params": {...}}.`,
			`The frame is neither a request nor a notification. `+
				`Send a JSON object in UTF-8: {"id": number or string, "method": "...", "params": {...}}.`))})
	case r.id != nil:
		s.dispatch(context.Background(), r, func(e Exchange) {
			s.sendReply(out, reply{ID: r.id, Result: e.Result, Err: e.Err})
		})
	case strings.HasPrefix(r.method, relayPrefix):
		s.relay(r.method, r.params)
	}
}

func (s *Session) relay(method string, params json.RawMessage) {
	defer func() { logPanic("relay", recover()) }()
	s.executor.Relayed(method, params)
}

func (s *Session) refuseOversized(out *frames.Outbox, length int64, opening []byte) {
	s.sendReply(out, reply{ID: leadingID(opening), Err: failure(actions.TooLarge, s.language().F(
		"Кадр в %d байт пропущен: предел %d. Отправьте меньше или проверьте 4 байта длины перед JSON.",
		"A frame of %d bytes was skipped: the limit is %d. Send less, or check the 4 bytes of length before the JSON.",
		length, maxFrameIn))})
	if fields, _ := members(opening); string(fields["method"]) == `"relay.result"` {
		s.failRelayed(fields["params"])
	}
}

// failRelayed answers a relay command that will get no answer from the panel, because it or its
// result fits in no frame.
func (s *Session) failRelayed(params json.RawMessage) {
	if id := leadingID(params); id != nil {
		s.relay("relay.result",
			fmt.Appendf(nil, `{"id":%s,"error":{"code":"cdp","message":"too large for a frame"}}`, id))
	}
}

func (s *Session) sendReply(out *frames.Outbox, r reply) {
	frame, err := frames.Encode(r)
	if err != nil {
		log.Printf("a reply could not be sent: %v", err)
		frame, _ = frames.Encode(reply{ID: r.ID, Err: errInternal(s.language())})
	}
	out.Put(frame)
}

func (s *Session) sendNotification(out *frames.Outbox, method string, params any) {
	frame, err := frames.Encode(notification{Method: method, Params: params})
	if err == nil {
		out.Put(frame)
		return
	}
	log.Printf("%s could not be sent: %v", method, err)
	if strings.HasPrefix(method, relayPrefix) {
		go s.failRelayed(marshal(params)) // the sender may hold a lock that its answer needs
	}
}
