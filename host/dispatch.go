package host

import (
	"bytes"
	"context"
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// request is a call of any method. Its id is nil when it was made in process.
type request struct {
	id     json.RawMessage
	method string
	params json.RawMessage
	// readOnly tells that the request starts, or belongs to, an errand that may only read.
	readOnly bool
}

// method is a request of the person's own, which no model can make.
type method struct {
	kind   kind
	handle func(*Session, context.Context, request) Exchange
}

var methods = map[string]method{}

// declare adds a method that takes time.
func declare(name string, k kind, handle func(*Session, context.Context, request) Exchange) bool {
	methods[name] = method{k, handle}
	return true
}

// declareImmediate adds a method that is answered before the next frame is read.
func declareImmediate(name string, handle func(*Session, json.RawMessage) Exchange) bool { //nolint:unparam // the result lets a file declare with var _
	return declare(name, immediate, func(s *Session, _ context.Context, r request) Exchange { return handle(s, r.params) })
}

// dispatch sees to it that reply is called exactly once. It never waits for the browser, so
// that the reader of frames stays free for Stop and for the relay.
func (s *Session) dispatch(ctx context.Context, r request, reply func(Exchange)) {
	finish := func(e Exchange) {
		e.Method = r.method
		s.record(e)
		reply(e)
	}
	if refusal := s.vet(&r); refusal != nil {
		finish(Exchange{Err: refusal})
		return
	}
	m, known := methods[r.method]
	startsErrand := known && (m.kind == beginning || m.kind == asking)
	r.readOnly = s.readOnly.Load()
	if startsErrand {
		var refusal *actions.Error
		if r.readOnly, refusal = parseMay(s.language(), r); refusal != nil {
			finish(Exchange{Err: refusal})
			return
		}
	}
	k, handle := m.kind, func(ctx context.Context) Exchange { return m.handle(s, ctx, r) }
	if !known {
		k, handle = s.tool(r)
	}
	work := func(ctx context.Context) Exchange {
		return s.guarded(func() Exchange { return handle(ctx) })
	}
	if k == immediate {
		finish(work(ctx))
	} else if refusal := s.calls.enqueue(ctx, k, s.language(), work, finish); refusal != nil {
		finish(Exchange{Err: refusal})
	} else if startsErrand { // now, since a begin overtakes the tools that came before it
		s.readOnly.Store(k == beginning && r.readOnly)
	}
}

// vet refuses an unknown method, and params that are too large or no object. It fills in
// absent params, and shortens an unknown method's name, which is echoed and recorded.
func (s *Session) vet(r *request) *actions.Error {
	l := s.language()
	if _, known := methods[r.method]; !known && !isTool(r.method) {
		r.method = lang.Shorten(s.executor.Scrub(lang.Shorten(r.method, 1000)), 60)
		return failure(actions.BadRequest, l.F(
			"Неизвестный метод %q. Список инструментов даёт hello.",
			"Unknown method %q. hello lists the tools.", r.method))
	}
	if len(r.params) > maxParams {
		return failure(actions.TooLarge, l.F(
			"params занимают %d байт при пределе %d. Отправьте меньше.",
			"params take %d bytes, and the limit is %d. Send less.", len(r.params), maxParams))
	}
	r.params = bytes.TrimSpace(r.params)
	if len(r.params) == 0 || string(r.params) == "null" {
		r.params = json.RawMessage("{}")
	}
	if r.params[0] != '{' || !json.Valid(r.params) {
		return errParams(l, r.method, l.F("объект JSON", "a JSON object"))
	}
	return nil
}

// guarded turns a panic into the error internal.
func (s *Session) guarded(work func() Exchange) (e Exchange) {
	defer func() {
		if logPanic("request", recover()) {
			e = Exchange{Err: errInternal(s.language())}
		}
	}()
	return work()
}
