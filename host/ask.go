package host

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

var (
	_ = declare("ask", asking, (*Session).ask)
	_ = declareImmediate("say", (*Session).say)
)

func (s *Session) ask(ctx context.Context, r request) Exchange {
	l := s.language()
	task, refusal := s.speech(r.params, "ask", "task")
	if refusal != nil {
		return Exchange{Err: refusal}
	}
	if s.options.Agent == nil {
		return Exchange{Err: failure(actions.ModelFailed, l.F(
			"У этого хоста нет агента. Вызывайте инструменты напрямую.",
			"This host has no agent. Call the tools directly."))}
	}

	errand := &errand{session: s, id: r.id}
	answer, err := s.options.Agent.Ask(ctx, task, errand)
	e := Exchange{Params: marshal(map[string]string{"task": errand.scrub(task)})}
	switch failed, coded := errors.AsType[*actions.Error](err); {
	case ctx.Err() != nil:
		e.Err = whyEnded(ctx, l)
	case coded:
		e.Err = failed
	case err != nil:
		e.Err = failure(actions.ModelFailed, errand.scrub(err.Error()))
	default:
		answer.Text = errand.scrub(answer.Text)
		e.Result = answer
	}
	return e
}

func (s *Session) say(params json.RawMessage) Exchange {
	text, refusal := s.speech(params, "say", "text")
	if refusal != nil {
		return Exchange{Err: refusal}
	}
	stored := marshal(map[string]string{"text": s.executor.Scrub(text)})
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.said) >= maxSaid {
		return Exchange{Err: failure(actions.TooLarge, s.lang.F(
			"Модель ещё не прочла %d прежних указаний. Дождитесь её следующего шага.",
			"The model has yet to read %d earlier instructions. Wait for its next step.", maxSaid))}
	}
	s.said = append(s.said, text)
	return Exchange{Params: stored, Result: struct{}{}}
}

func (s *Session) takeSaid() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	said := s.said
	s.said = nil
	return said
}

// speech reads the person's words from one field of params.
func (s *Session) speech(params json.RawMessage, method, field string) (string, *actions.Error) {
	l := s.language()
	var fields map[string]json.RawMessage
	var text string
	if json.Unmarshal(params, &fields) != nil || json.Unmarshal(fields[field], &text) != nil || strings.TrimSpace(text) == "" {
		return "", errParams(l, method, l.F("{%s: непустая строка}", "{%s: a string that is not empty}", field))
	}
	if n := utf8.RuneCountInString(text); n > maxSpeech {
		return "", failure(actions.TooLarge, l.F(
			"В %s %d символов при пределе %d. Сократите текст.",
			"%s has %d characters, and the limit is %d. Shorten it.", field, n, maxSpeech))
	}
	s.executor.Heard(text)
	return text, nil
}

// errand is the [Errand] of one ask.
type errand struct {
	session *Session
	id      json.RawMessage
	tab     *actions.Tab
	// refused is what the model tried to type into secret fields. It can only have come from
	// the person's own words, which are recorded too.
	refused []string
}

func (e *errand) Lang() string          { return string(e.session.language()) }
func (e *errand) Tools() []actions.Tool { return e.session.workingTools(e.tab) }
func (e *errand) Said() []string        { return e.session.takeSaid() }

func (e *errand) Begin(ctx context.Context) (*actions.Tab, *actions.Error) {
	tab, err := e.session.visibleTab(ctx)
	e.tab = tab
	return tab, err
}

func (e *errand) Run(ctx context.Context, tool string, params json.RawMessage) actions.Outcome {
	s := e.session
	r := request{method: tool, params: params}
	exchange := Exchange{Err: s.vet(&r)}
	switch {
	case exchange.Err != nil:
	case !isTool(tool): // the session's own methods are the person's, never the model's
		exchange.Err = failure(actions.BadRequest, s.language().F("Инструмента %q нет.", "There is no tool %q.", tool))
	default:
		k, work := s.tool(r)
		exchange = s.calls.inTurn(ctx, k, s.language(), work)
	}
	exchange.Method = r.method
	s.record(exchange)

	outcome := actions.Outcome{Err: exchange.Err, Trace: exchange.Trace}
	if exchange.Err == nil {
		outcome.Page = exchange.Result.(*snapshot.Page)
		e.tab = &actions.Tab{URL: outcome.Page.Snapshot.URL, Title: outcome.Page.Snapshot.Title}
	} else if exchange.Err.Code == actions.SecretField {
		e.noteRefused(tool, params, exchange.Params)
	}
	return outcome
}

func (e *errand) Report(step Step) {
	step.ID = e.id
	step.Summary, step.Text = e.scrub(step.Summary), e.scrub(step.Text)
	e.session.notify("step", step)
}

// noteRefused remembers the texts that were in params and are missing from their stored form.
func (e *errand) noteRefused(tool string, params, stored json.RawMessage) {
	kept := (actions.Call{Tool: tool, Params: stored}).Typed()
	for _, text := range (actions.Call{Tool: tool, Params: params}).Typed() {
		if utf8.RuneCountInString(text) >= 3 && !slices.Contains(kept, text) {
			e.refused = append(e.refused, text)
		}
	}
}

func (e *errand) scrub(text string) string {
	for _, refused := range e.refused {
		text = strings.ReplaceAll(text, refused, "•••")
	}
	return e.session.executor.Scrub(text)
}
