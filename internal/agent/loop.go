package agent

import (
	"context"
	"errors"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// The most steps in one errand: while it only reads, and once it has acted.
const (
	readingCeiling = 10
	actingCeiling  = 20
)

// maxStepText is how many characters of what the model says beside a call the person is shown.
const maxStepText = 1000

// loop is one errand in progress.
type loop struct {
	errand  host.Errand
	service *model.Service
	lang    lang.Lang
	history *history
	repeats repeatGuard
	steps   int
	ceiling int
	acting  int // the ceiling once it has acted, or has read on in a long page
	parts   int // how many of a long page's parts the last step read
	// left is the step that the host refused to take on the page at leftAt, while the errand is still there.
	left   host.Handover
	leftAt string
}

func (l *loop) run(ctx context.Context, task string) (host.Answer, error) {
	l.history.begin(task, l.glance(ctx))
	wasSilent := false
	for l.steps+1 < l.ceiling {
		l.listen()
		reply, err := l.request(ctx, "")
		if err == nil && len(reply.Calls) > 0 {
			err = l.errand.AwaitPerson(ctx)
		}
		if err != nil {
			return host.Answer{}, err
		}
		l.steps++

		switch {
		case l.listen(): // the reply was made without these words, and may be just what they forbid
			l.errand.Report(host.Step{Number: l.steps, Summary: l.lang.F("новое указание", "a new instruction")})
			l.ceiling = max(l.ceiling, l.steps+2)
		case len(reply.Calls) > 0 && reply.Calls[0].Name == handOver && !l.errand.ReadOnly():
			params, _ := reply.Calls[0].Object()
			l.left, reply.Text = declared(l.lang, params, reply.Text)
			return l.answer(model.Message{Role: model.Assistant, Text: reply.Text}, host.Answered), nil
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
			return l.answer(reply, host.Answered), nil
		case wasSilent:
			return host.Answer{}, errors.New(l.lang.F(
				"Модель дважды ответила пустым сообщением. Повторите или выберите другую модель.",
				"The model twice replied with nothing. Try again, or choose another model."))
		default:
			wasSilent = true
			l.errand.Report(host.Step{Number: l.steps, Summary: l.lang.F("пустой ответ модели", "an empty reply")})
		}
	}
	return l.wrapUp(ctx, host.AtCeiling)
}

// glance reads the open page, so that a question about it takes one request. If that fails, the model can find out why.
func (l *loop) glance(ctx context.Context) *snapshot.Page {
	if tab := l.history.tab; tab == nil || !strings.HasPrefix(tab.URL, "http") {
		return nil
	}
	page := l.errand.Run(ctx, "page_read", nil).Page
	if page != nil {
		l.repeats.page = &page.Snapshot
	}
	return page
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
	tools := withHandOver(l.lang, l.errand.Tools())
	request := l.history.fit(tools, closing, l.service)
	for {
		reply, err := l.service.Complete(ctx, request, func(text string) { l.errand.Draft(l.steps+1, text) })
		if !errors.Is(err, model.ErrOverflow) {
			return reply, err
		}
		sent := l.service.Size(request)
		l.history.limit = sent * 2 / 3
		if request = l.history.fit(tools, closing, l.service); l.service.Size(request) >= sent {
			l.history.unfit() // the person may give the model a larger context
			return reply, err
		}
	}
}

// call runs the first tool call of a reply, unless it is a repeat, and reports the step.
func (l *loop) call(ctx context.Context, reply model.Message) (repeated bool, err error) {
	l.repeats.forget(l.history.hides)
	t := l.history.newTurn(reply)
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
		outcome, err = l.perform(ctx, call)
		l.noteRefusal(call, outcome)
		repeated = l.repeats.note(call, outcome)
		if outcome.Err == nil && (call.Traits().Acts || l.parts > 0) {
			l.ceiling = max(l.ceiling, l.acting)
		}
	}

	step := describe(l.lang, call.Tool, outcome)
	step.Number, step.Text = l.steps, text.Shorten(t.reply.Text, maxStepText)
	t.page, t.err, t.partial = pageOf(outcome), step.Err, call.Traits().Partial
	t.cutShort = err != nil && outcome.Err != nil
	l.history.add(t)
	if !t.cutShort { // the ask's own error tells of that
		l.errand.Report(step)
	}
	return repeated, err
}

// noteRefusal keeps track of a step that is left to the person, in case the model only says so in words.
func (l *loop) noteRefusal(call actions.Call, outcome actions.Outcome) {
	if step := leftToPerson(call, outcome.Err); step != "" && call.Traits().Acts {
		l.left, l.leftAt = step, ""
		if l.repeats.page != nil {
			l.leftAt = l.repeats.page.URL
		}
	} else if outcome.Err == nil && outcome.Page.Snapshot.URL != l.leftAt {
		l.left = ""
	}
}

// perform runs a call. Its error ends the errand.
func (l *loop) perform(ctx context.Context, call actions.Call) (outcome actions.Outcome, err error) {
	outcome = l.readOn(ctx, call, l.errand.Run(ctx, call.Tool, call.Params))
	switch {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case outcome.Err == nil:
	case outcome.Err.Code == actions.Stopped:
		err = outcome.Err
	case outcome.Err.Code == actions.TabChanged:
		if err = l.errand.AwaitPerson(ctx); err == nil {
			outcome.Err = &actions.Error{Code: actions.TabChanged, Message: outcome.Err.Message + " " + l.lang.F(
				"Теперь человек вернулся. Вызов мог выполниться не целиком: прочитайте страницу и продолжайте.",
				"The person has now returned. The call may have been done in part: read the page, and go on.")}
		}
	}
	return outcome, err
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
	if err != nil || reply.Text == "" || len(reply.Calls) > 0 {
		reply = model.Message{Role: model.Assistant, Text: l.history.findings()}
	}
	reply.Text += "\n\n" + why
	return l.answer(reply, ending), nil
}

func (l *loop) answer(reply model.Message, ending host.Ending) host.Answer {
	reply.Text = text.Shorten(l.history.withLinks(reply.Text), maxAnswer)
	l.history.add(turn{reply: reply})
	l.errand.Report(host.Step{Number: l.steps, Summary: l.lang.F("ответ", "answer")})
	answer := host.Answer{Text: reply.Text, Steps: l.steps, Ended: ending, Tokens: l.service.Tokens}
	if ending == host.Answered && l.left != "" {
		answer.Ended, answer.Handover = host.HandedOver, l.left
	}
	return answer
}
