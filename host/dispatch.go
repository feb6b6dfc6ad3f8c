package host

import (
	"bytes"
	"context"
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/text"
)

// request is a call of any method. It is the person's own unless it has an errand or a guest.
type request struct {
	id     json.RawMessage // nil when it was made in process
	method string
	params json.RawMessage
	// errand is the ask whose model makes the request, and guest the MCP client that does.
	errand *errand
	guest  *guest
	// readOnly tells that the request starts, or belongs to, an errand that may only read. vet sets it.
	readOnly bool
	// where names the tabs of an errand that is to start. vet sets it.
	where where
	// call is a tool with its params read, which the switch judges and the executor runs. dispatch sets it.
	call actions.Decoded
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
//
//nolint:unparam // the result lets a file declare with var _
func declareImmediate(name string, handle func(*Session, json.RawMessage) Exchange) bool {
	return declare(name, immediate, func(s *Session, _ context.Context, r request) Exchange {
		return handle(s, r.params)
	})
}

// dispatch is the one way in which a request is vetted, run and recorded, whoever makes it. It sees to it that reply is
// called exactly once. It waits for the browser only within an ask, so that the reader of frames stays free for Stop
// and for the relay.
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
	if isTool(r.method) {
		r.call = actions.Call{Tool: r.method, Params: r.params, Lang: string(s.language())}.Decode()
	}
	k := r.kind()
	work := func(ctx context.Context) Exchange { return s.run(ctx, r) }
	switch {
	case k == immediate:
		finish(work(ctx))
	case r.errand != nil:
		finish(s.calls.inTurn(ctx, k, s.language(), work))
	default:
		if refusal := s.calls.enqueue(ctx, r, s.language(), work, finish); refusal != nil {
			finish(Exchange{Err: refusal})
		} else if k.startsErrand() { // now, since a begin overtakes the tools that came before it
			s.readOnly.Store(k != asking && r.readOnly)
		}
	}
}

// call dispatches a request and waits for its reply.
func (s *Session) call(ctx context.Context, r request) Exchange {
	replied := make(chan Exchange, 1)
	s.dispatch(ctx, r, func(e Exchange) { replied <- e })
	return <-replied
}

func (r request) kind() kind {
	if m, known := methods[r.method]; known {
		return m.kind
	}
	if r.call.Traits().Acts {
		return acting
	}
	return reading
}

// run does the work of a request whose turn has come. A panic becomes the error internal.
func (s *Session) run(ctx context.Context, r request) (e Exchange) {
	defer func() {
		if logPanic("request", recover()) {
			e = Exchange{Err: errInternal(s.language())}
		}
	}()
	if m, known := methods[r.method]; known {
		return m.handle(s, ctx, r)
	}
	if r.guest != nil {
		return r.guest.runTool(ctx, r)
	}
	return s.runTool(ctx, r)
}

// vet refuses a method that is unknown or not the caller's to use, and params that are too large or no object. It fills
// in absent params and readOnly, and shortens an unknown method's name, which is echoed and recorded.
func (s *Session) vet(r *request) (refusal *actions.Error) {
	l := s.language()
	m, known := methods[r.method]
	tool := isTool(r.method)
	if !known && !tool {
		r.method = text.Shorten(s.executor.Scrub(text.Shorten(r.method, 1000)), 60)
	}
	switch {
	case tool:
	case r.errand != nil || r.guest != nil: // the session's own methods are the person's, never a model's
		return failure(actions.BadRequest, l.F("Инструмента %q нет.", "There is no tool %q.", r.method))
	case !known:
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
	switch {
	case m.kind.startsErrand():
		refusal = r.parseScope(l)
	case r.errand != nil:
		r.readOnly = r.errand.readOnly
	case r.guest == nil:
		r.readOnly = s.readOnly.Load()
	}
	return refusal
}
