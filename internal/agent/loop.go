package agent

import (
	"context"
	"errors"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
)

// The most steps in one errand: while it only reads, and once it has acted.
const (
	readingCeiling = 10
	actingCeiling  = 20
)

// loop is one errand in progress.
type loop struct {
	errand  host.Errand
	service *model.Service
	lang    lang.Lang
	history history
	repeats repeatGuard
	steps   int
	ceiling int
	acting  int // the ceiling once it has acted
}

func (l *loop) run(ctx context.Context) (host.Answer, error) {
	wasSilent := false
	for l.steps+1 < l.ceiling {
		l.listen()
		reply, err := l.request(ctx, "")
		if err != nil {
			return host.Answer{}, err
		}
		l.steps++

		switch {
		case len(reply.Calls) > 0:
			repeated, err := l.call(ctx, reply)
			if err != nil {
				return host.Answer{}, err
			}
			if repeated {
				return l.wrapUp(ctx, host.Repeating)
			}
			wasSilent = false
		case reply.Text != "":
			l.history.add(turn{reply: model.Message{Role: model.Assistant, Text: reply.Text}})
			if !l.listen() { // else the person spoke while this answer was being written
				return l.answer(reply.Text, host.Answered), nil
			}
			l.errand.Report(host.Step{Number: l.steps, Summary: l.lang.F("новое указание", "a new instruction"), Text: lang.Shorten(reply.Text, maxRemark)})
		case wasSilent:
			return host.Answer{}, errors.New(l.lang.F(
				"Модель дважды ответила пустым сообщением. Повторите или выберите другую в OPENAI_MODEL.",
				"The model twice replied with nothing. Try again, or choose another in OPENAI_MODEL."))
		default:
			wasSilent = true
			l.errand.Report(host.Step{Number: l.steps, Summary: l.lang.F("пустой ответ модели", "an empty reply")})
		}
	}
	return l.wrapUp(ctx, host.AtCeiling)
}

// listen takes in what the person has said, and reports whether there was anything.
func (l *loop) listen() bool {
	said := l.errand.Said()
	for _, text := range said {
		l.history.add(turn{instruction: text})
		l.repeats = repeatGuard{} // "press it again" is no circling
	}
	return len(said) > 0
}

// request asks the model for its next step, with a shorter history each time that it overflows.
// A closing message demands the answer.
func (l *loop) request(ctx context.Context, closing string) (model.Message, error) {
	tools := l.errand.Tools()
	request := l.history.fit(tools, closing, l.service.Size)
	for {
		reply, err := l.service.Complete(ctx, request, nil)
		if !errors.Is(err, model.ErrOverflow) {
			return reply, err
		}
		sent := l.service.Size(request)
		l.history.budget = sent * 2 / 3
		if request = l.history.fit(tools, closing, l.service.Size); l.service.Size(request) >= sent {
			return reply, err
		}
	}
}

// call runs the first tool call of a reply, unless it is a repeat, and reports the step.
func (l *loop) call(ctx context.Context, reply model.Message) (repeated bool, err error) {
	t := newTurn(reply, l.steps)
	function := reply.Calls[0]
	params, valid := function.Object()
	call := actions.Call{Tool: function.Name, Params: params}

	var outcome actions.Outcome
	switch {
	case !valid:
		outcome.Err = &actions.Error{Code: actions.BadRequest, Message: l.lang.F(
			"Аргументы вызова — не объект JSON. Повторите вызов с верными аргументами.",
			"The call's arguments are not a JSON object. Make the call again with valid ones.")}
	case len(l.errand.Tools()) == 0:
		outcome.Err = &actions.Error{Code: actions.BadRequest, Message: l.lang.F(
			"Инструментов сейчас нет. Ответьте без них.", "There are no tools now. Answer without them.")}
	case l.repeats.forbids(call):
		repeated = true
		outcome.Err = &actions.Error{Code: actions.BadRequest, Message: l.lang.F(
			"Не выполнено: такой вызов уже был, и страница с тех пор не менялась.",
			"Not run: the same call was made before, and the page has not changed since.")}
	default:
		outcome = l.errand.Run(ctx, call.Tool, params)
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		if outcome.Err != nil && outcome.Err.Code == actions.Stopped {
			return false, outcome.Err
		}
		repeated = l.repeats.note(call, outcome)
		if outcome.Err == nil && call.Acts() {
			l.ceiling = max(l.ceiling, l.acting)
		}
	}

	step := describe(l.lang, call.Tool, outcome)
	step.Number, step.Text = l.steps, t.reply.Text
	t.summary, t.page, t.err, t.partial = step.Summary, pageOf(outcome), step.Err, call.Traits().Partial
	l.history.add(t)
	l.errand.Report(step)
	return repeated, nil
}

// wrapUp spends the last step on what was found so far. If the model will not tell, the person
// gets it from the pages themselves.
func (l *loop) wrapUp(ctx context.Context, ending host.Ending) (host.Answer, error) {
	why := l.lang.F(
		"Поручение остановлено: достигнут предел в %d шагов. Чтобы продолжить, напишите «продолжай».",
		"The errand stopped at its ceiling of %d steps. Say \"go on\" to continue.", l.ceiling)
	if ending == host.Repeating {
		why = l.lang.F(
			"Поручение остановлено: агент начал повторяться, а страница не менялась.",
			"The errand stopped because the agent was repeating itself on a page that had not changed.")
	}
	l.listen()
	reply, err := l.request(ctx, closingPrompt(l.lang))
	if ctx.Err() != nil {
		return host.Answer{}, context.Cause(ctx)
	}
	l.steps++
	found := reply.Text
	if err != nil || found == "" || len(reply.Calls) > 0 {
		found = l.history.findings()
	}
	return l.answer(found+"\n\n"+why, ending), nil
}

func (l *loop) answer(text string, ending host.Ending) host.Answer {
	l.errand.Report(host.Step{Number: l.steps, Summary: l.lang.F("ответ", "answer")})
	return host.Answer{Text: lang.Shorten(text, maxAnswer), Steps: l.steps, Ended: ending, Tokens: l.service.Tokens}
}
