package host

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// request is a call of any method. Its id is nil when it was made in process.
type request struct {
	id     json.RawMessage
	method string
	params json.RawMessage
}

// dispatch sees to it that reply is called exactly once. It never waits for the browser, so
// that the reader of frames stays free for Stop and for the relay.
func (s *Session) dispatch(ctx context.Context, r request, reply func(Exchange)) {
	finish := func(e Exchange) {
		e.Method = r.method
		s.record(e)
		reply(e)
	}
	now := func(handle func(json.RawMessage) Exchange) {
		finish(s.guarded(func() Exchange { return handle(r.params) }))
	}
	later := func(k kind, work func(context.Context) Exchange) {
		guarded := func(ctx context.Context) Exchange {
			return s.guarded(func() Exchange { return work(ctx) })
		}
		if refusal := s.calls.enqueue(ctx, k, s.language(), guarded, finish); refusal != nil {
			finish(Exchange{Err: refusal})
		}
	}

	switch refusal := s.vet(&r); {
	case refusal != nil:
		finish(Exchange{Err: refusal})
	case r.method == "hello":
		now(s.hello)
	case r.method == "control":
		now(s.control)
	case r.method == "stop":
		now(s.stop)
	case r.method == "answer":
		now(s.answer)
	case r.method == "say":
		now(s.say)
	case r.method == "begin":
		later(beginning, func(ctx context.Context) Exchange { return s.begin(ctx, r.params) })
	case r.method == "ask":
		later(asking, func(ctx context.Context) Exchange { return s.ask(ctx, r) })
	default:
		later(s.tool(r))
	}
}

// vet refuses an unknown method, and params that are too large or no object. It fills in
// absent params, and shortens an unknown method's name, which is echoed and recorded.
func (s *Session) vet(r *request) *actions.Error {
	l := s.language()
	if !slices.Contains([]string{"hello", "begin", "control", "stop", "ask", "say", "answer"}, r.method) && !isTool(r.method) {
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
