// Package agent is the loop behind ask. Give [New]'s result to a host.Session: it then takes a
// task to an answer with a model's service, one request and one tool a step, through the
// session's own guard and redaction. Package loop has the errand's rules; this one keeps the history within the model's
// context.
package agent

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/internal/model"
)

// Config names the model, and the most steps in one errand: while it only reads, and once it has acted.
// A ceiling of zero is the default.
type Config struct {
	Model                     model.Config
	ReadingSteps, ActingSteps int
}

// Agent holds the conversation so far. It is not safe for concurrent use.
type Agent struct {
	config func(lang.Lang) (Config, error)
	// service is kept while its config and language are the same, since it learns the model's habits.
	service      *model.Service
	model        model.Config
	history      history
	conversation loop.Conversation
}

// New makes an agent, which calls config for each task. A config without a model is fine: Ask then says how to set one.
func New(config func(lang.Lang) (Config, error)) *Agent { return &Agent{config: config} }

// Ask implements [host.Agent], for the errand that a session lends.
func (a *Agent) Ask(ctx context.Context, task string, errand host.Errand) (host.Answer, error) {
	l := lang.Lang(errand.Lang())
	config, err := a.config(l)
	if err != nil {
		return host.Answer{}, err
	}
	if changed := !reflect.DeepEqual(a.model, config.Model); changed || a.service == nil || l != a.history.lang {
		service, err := model.Open(config.Model, l)
		if err != nil {
			return host.Answer{}, err
		}
		if a.service, a.model = service, config.Model; changed {
			a.history.changeModel()
		}
	}
	a.service.Tokens = 0
	defer a.service.Close()
	a.history.lang, a.history.shelf = l, &a.conversation.Shelf
	running, refusal := a.conversation.Begin(ctx, errand, task, loop.Options{
		ReadingSteps: config.ReadingSteps, ActingSteps: config.ActingSteps,
		Room: func() int { return a.history.most(a.service.Context) / 2 }, KeepsViews: true,
	})
	if refusal != nil {
		return host.Answer{}, refusal
	}
	a.history.begin()
	for {
		answer, err := a.step(ctx, running, errand)
		if err != nil {
			a.history.add(answered(loop.CutShortNote(l)))
			return host.Answer{}, err
		}
		if answer != nil {
			answer.Tokens = a.service.Tokens
			return *answer, nil
		}
	}
}

// step asks the model once, and adds what came of that to the history.
func (a *Agent) step(ctx context.Context, running *loop.Loop, errand host.Errand) (*host.Answer, error) {
	next := running.Next()
	errand.Progress(next.Step, next.Ceiling, a.service.Tokens)
	for _, look := range next.Looks {
		a.history.look(look)
	}
	for _, message := range next.Messages {
		a.history.add(turn{said: message})
	}
	reply, err := a.request(ctx, next, func(text string) { errand.Draft(next.Step, text) })
	switch {
	case err == nil:
	case next.Closing == "" || ctx.Err() != nil:
		return nil, err
	default: // the pages stand in for the summary
		reply = model.Message{}
	}

	taken := loop.Reply{Text: reply.Text}
	if len(reply.Calls) > 0 {
		taken.Call = &reply.Calls[0]
	}
	result, err := running.Take(ctx, taken)
	switch {
	case result.Answer != nil:
		if reply.Text == "" || taken.Call != nil { // the reasoning led to something else than these words
			reply = model.Message{Role: model.Assistant}
		}
		reply.Text = result.Answer.Text
		a.history.add(turn{reply: reply})
	case result.Interim:
		a.history.add(turn{reply: reply})
	case result.View != nil || result.Err != nil:
		t := a.history.newTurn(reply)
		t.result, t.cutShort = result, err != nil && result.Err != nil
		a.history.add(t)
	}
	return result.Answer, err
}

// request asks the model, with a shorter history each time that it overflows.
func (a *Agent) request(ctx context.Context, next loop.Request, draft func(string)) (model.Message, error) {
	request := a.history.fit(next.Tools, next.Closing, a.service)
	for {
		reply, err := a.service.Complete(ctx, request, draft)
		if request.AnswerNow && len(reply.Calls) > 0 && request.Tools != nil {
			request.Tools = nil // some servers ignore a tool_choice of "none"
			continue
		}
		if !errors.Is(err, model.ErrOverflow) {
			return reply, err
		}
		sent := a.service.Size(request)
		a.history.limit = sent * 2 / 3
		if request = a.history.fit(next.Tools, next.Closing, a.service); a.service.Size(request) >= sent {
			a.history.unfit() // the person may give the model a larger context
			return reply, err
		}
	}
}

// Resume implements [host.Agent].
func (a *Agent) Resume(turns []host.Turn) {
	a.history, a.conversation = history{}, loop.Conversation{}
	a.history.shelf = &a.conversation.Shelf
	for _, t := range turns {
		a.history.begin()
		a.history.add(turn{said: loop.Message{Text: t.Question, FromPerson: true}})
		a.history.add(answered(cmp.Or(t.Answer, "…")))
	}
}
