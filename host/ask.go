package host

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/protocol"
)

var (
	_ = declare("ask", asking, (*Session).ask)
	_ = declare("resume", reading, (*Session).resume)
	_ = declareImmediate("say", (*Session).say)
)

func (s *Session) ask(ctx context.Context, r request) Exchange {
	l := s.language()
	var p protocol.AskParams
	_ = json.Unmarshal(r.params, &p) // what is no boolean is ignored, as any unknown field is
	errand := &errand{
		session: s, id: r.id, where: r.where, streams: p.Stream, readOnly: r.readOnly, readsWhole: p.Whole,
		mends: p.Mend,
	}
	s.typedAt.Store(nil)
	if p.Saved != nil {
		return s.askSaved(ctx, r, errand)
	}
	task, refusal := s.speech(r.params, "ask", "task")
	if refusal == nil && p.Mend {
		task, refusal = s.mendingTask()
	}
	if refusal != nil {
		return Exchange{Err: refusal}
	}
	if s.options.Agent == nil {
		return Exchange{Err: failure(actions.ModelFailed, l.F(
			"У этого хоста нет агента. Вызывайте инструменты напрямую.",
			"This host has no agent. Call the tools directly."))}
	}

	errand.task = task
	answer, err := s.options.Agent.Ask(ctx, task, errand)
	errand.dropDraft()
	s.endTrail(ctx, errand, &answer, err == nil && ctx.Err() == nil)
	e := Exchange{Params: marshal(map[string]string{"task": errand.scrub(task)})}
	switch failed, coded := errors.AsType[*actions.Error](err); {
	case ctx.Err() != nil:
		e.Err = errand.whyEnded(ctx)
	case coded:
		if failed.Data != nil { // a service may quote the request
			failed.Data.Details = errand.scrub(failed.Data.Details)
		}
		e.Err = failed
	case err != nil:
		e.Err = failure(actions.ModelFailed, errand.scrub(err.Error()))
	default:
		errand.finish(&answer)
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
	if s.calls.opener() == beginning { // the host never speaks to that errand's model
		s.typedAt.Store(nil)
		return Exchange{Params: stored, Result: protocol.SayResult{Message: loop.Instruction(s.language(), text)}}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.said) >= maxSaid {
		return Exchange{Err: failure(actions.TooLarge, s.lang.F(
			"Модель ещё не прочла %d прежних указаний. Дождитесь её следующего шага.",
			"The model has yet to read %d earlier instructions. Wait for its next step.", maxSaid))}
	}
	s.said = append(s.said, text)
	s.typedAt.Store(nil)
	return Exchange{Params: stored, Result: protocol.SayResult{}}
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
	if json.Unmarshal(params, &fields) != nil ||
		json.Unmarshal(fields[field], &text) != nil || strings.TrimSpace(text) == "" {
		return "", errParams(l, method, l.F("{%s: непустая строка}", "{%s: a string that is not empty}", field))
	}
	if n := utf8.RuneCountInString(text); n > maxSpeech {
		return "", failure(actions.TooLarge, l.F(
			"В %s %d символов при пределе %d. Сократите текст.",
			"%s has %d characters, and the limit is %d. Shorten it.", field, n, maxSpeech))
	}
	s.consent.Heard(text)
	return text, nil
}

// resume has the agent take up a stored conversation, or with no turns start a new one.
func (s *Session) resume(_ context.Context, r request) Exchange {
	var p protocol.ResumeParams
	lacksQuestion := func(t Turn) bool { return strings.TrimSpace(t.Question) == "" }
	if json.Unmarshal(r.params, &p) != nil || slices.ContainsFunc(p.Turns, lacksQuestion) {
		return Exchange{Err: errParams(s.language(), "resume", "{turns: [{question: string, answer: string}]}")}
	}
	s.consent.Clear()
	s.executor.ForgetTables()
	s.executor.ForgetLinks()
	for _, t := range p.Turns {
		s.consent.Heard(t.Question)
	}
	if len(p.Turns) > 0 {
		s.consent.Recalled()
	}
	s.takeSaid()
	s.clientLoop, s.lastErrand = clientLoop{}, lastErrand{}
	if s.options.Agent != nil {
		s.options.Agent.Resume(p.Turns)
	}
	return Exchange{Params: json.RawMessage("{}"), Result: struct{}{}}
}
