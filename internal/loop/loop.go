package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

// Loop is one errand in progress.
type Loop struct {
	conversation *Conversation
	errand       Errand
	options      Options
	lang         lang.Lang
	tab          *actions.Tab

	steps, ceiling int
	repeats        repeatGuard
	parts          int  // how many of a long page's parts the last step read
	wasSilent      bool // the last reply was empty
	looks          []Look
	untold         []Message
	firstView      string // the view that the errand began with, until a step has shown the person a view

	views    []*View
	attached map[int]*coverage // by the tab's number
	list     *View             // the last one whose link was opened by its label
	unnoted  []*View           // those that the model has read and left with no notes
	recalled map[int]*View     // by the offset that the model has asked back

	// closing is set once the next reply must be the answer.
	closing protocol.Ending
	// left is the step that the host refused to take on the page at leftAt, while the errand is still there.
	left   protocol.Handover
	leftAt string
}

// Message is for the model, in the user's role.
type Message struct {
	Text string
	// FromPerson tells the task and the instructions from the host's own notes.
	FromPerson bool
}

// Request is what the model is to be asked.
type Request struct {
	// Step counts from 1, and Ceiling is the last that the errand may take as things stand.
	Step, Ceiling int
	// Looks are added to the conversation, and then Messages.
	Looks    []Look
	Messages []Message
	Tools    []actions.Tool
	// Closing, if there is one, is a last message that demands the answer.
	Closing string
}

// Reply is what the model has said, and the first tool that it has called.
type Reply struct {
	Text string
	Call *model.Call
}

// Result is what came of a reply.
type Result struct {
	// Skipped says why the reply's call was not tried as a page's tool, if it was not.
	Skipped string
	// View is mostly the page that the call ended on, which some failures have too.
	View *View
	Err  *actions.Error
	// Left tells the model how many steps it has.
	Left string
	// Interim tells that the reply was meant for the answer, and is kept only as the model's notes.
	Interim bool
	// Answer ends the errand.
	Answer *protocol.Answer
}

// Text is the result as the model is now shown it. room is as in [View.Text].
func (r Result) Text(l lang.Lang, room int) string {
	parts := []string{r.Skipped}
	if r.Err != nil {
		parts = append(parts, fmt.Sprintf("%s %s: %s", l.F("Ошибка", "Error"), r.Err.Code, r.Err.Message))
	}
	if r.View != nil {
		parts = append(parts, r.View.Text(l, room))
	}
	if r.View == nil || !r.View.Masked() {
		parts = append(parts, r.Left)
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// Next gives what the model has yet to be told, and may mask or unmask earlier views. Call it once before each step.
func (l *Loop) Next() Request {
	l.tellSituation(false)
	l.listen()
	l.raiseIfAlone()
	request := Request{
		Step: l.steps + 1, Ceiling: l.ceiling, Messages: l.untold, Tools: withHandOver(l.lang, l.errand.Tools()),
	}
	request.Looks, l.looks, l.untold = l.looks, nil, nil
	if request.Step >= l.ceiling {
		l.closing = cmp.Or(l.closing, protocol.AtCeiling)
	}
	if l.closing != "" {
		request.Closing = closingPrompt(l.lang)
		l.unmask()
	} else {
		l.maskOlder()
	}
	return request
}

// Take acts on the model's reply, and reports the step. Its error ends the errand; the result then tells of a call that
// was cut short, if one was.
func (l *Loop) Take(ctx context.Context, reply Reply) (Result, error) {
	result, err := l.take(ctx, reply)
	l.raiseIfAlone()
	if result.Answer == nil && err == nil && l.closing == "" {
		result.Left = stepsNote(l.lang, l.ceiling-l.steps, l.higherCeiling()-l.steps)
	}
	return result, err
}

func (l *Loop) take(ctx context.Context, reply Reply) (Result, error) {
	if reply.Call != nil && l.closing == "" {
		if err := l.errand.AwaitPerson(ctx); err != nil {
			return Result{}, err
		}
	}
	l.steps++
	wasSilent := l.wasSilent
	l.wasSilent = false

	switch {
	case l.closing != "":
		return l.wrapUp(reply), nil
	case l.listen(): // the reply was made without these words, and may be just what they forbid
		l.report("новое указание", "a new instruction")
		l.ceiling = max(l.ceiling, l.steps+2)
		return Result{Skipped: l.lang.F(
			"Не выполнено: пользователь дал новое указание.", "Not run: the user has given a new instruction.")}, nil
	case reply.Call != nil && reply.Call.Name == handOver:
		return l.handOver(reply), nil
	case reply.Call != nil:
		return l.call(ctx, reply)
	case reply.Text != "" && l.mustReadOn():
		return l.readOnUnasked(ctx, reply)
	case reply.Text != "":
		return Result{Answer: l.answer(reply.Text, protocol.Answered)}, nil
	case wasSilent:
		return Result{}, errors.New(l.lang.F(
			"Модель дважды ответила пустым сообщением. Повторите или выберите другую модель.",
			"The model twice replied with nothing. Try again, or choose another model."))
	}
	l.wasSilent = true
	l.tell(silenceNote(l.lang)) // the same request would get the same reply
	l.report("пустой ответ модели", "an empty reply")
	return Result{}, nil
}

// higherCeiling is the one that holds once the errand has acted or read on.
func (l *Loop) higherCeiling() int {
	return max(l.ceiling, cmp.Or(l.options.ActingSteps, actingCeiling))
}

func (l *Loop) raiseCeiling() { l.ceiling = l.higherCeiling() }

func (l *Loop) raiseIfAlone() {
	if l.errand.Alone() {
		l.ceiling = max(l.ceiling, cmp.Or(l.options.ActingSteps, aloneCeiling))
	}
}

func (l *Loop) report(ru, en string) {
	l.reportStep(protocol.Step{Number: l.steps, Summary: l.lang.F(ru, en)})
}

func (l *Loop) reportStep(step protocol.Step) {
	step.View, l.firstView = cmp.Or(step.View, l.firstView), ""
	l.errand.Report(step)
}

func (l *Loop) tell(note string) { l.untold = append(l.untold, Message{Text: note}) }

// tellSituation tells of a change in what the model may do. At an errand's start it tells again of a limit that stays,
// since the earlier errands may be left out.
func (l *Loop) tellSituation(atStart bool) {
	now := situation(l.lang, l.tab, l.errand.ReadOnly(), l.errand.Tools())
	if now != l.conversation.situation || atStart && now != "" {
		l.tell(cmp.Or(now, unrestrictedNote(l.lang)))
	}
	l.conversation.situation = now
}

// listen takes in what the person has said, and reports whether there was anything.
func (l *Loop) listen() bool {
	said := l.errand.Said()
	for _, words := range said {
		l.untold = append(l.untold, Message{Text: Instruction(l.lang, words), FromPerson: true})
		l.repeats = repeatGuard{} // "press it again" is no circling
	}
	return len(said) > 0
}

// call runs a reply's call, unless it is a repeat.
func (l *Loop) call(ctx context.Context, reply Reply) (_ Result, err error) {
	l.repeats.forget(l.hides)
	params, valid := reply.Call.Object()
	call := actions.Call{Tool: reply.Call.Name, Params: params}

	var outcome actions.Outcome
	switch {
	case !valid:
		outcome.Err = &actions.Error{Code: actions.BadRequest, Message: l.lang.F(
			"Аргументы вызова — не объект JSON. Повторите вызов с верными аргументами.",
			"The call's arguments are not a JSON object. Make the call again with valid ones.")}
	case len(l.errand.Tools()) == 0:
		outcome.Err = &actions.Error{Code: actions.BadRequest, Message: l.lang.F(
			"Инструментов сейчас нет. Ответьте без них.", "There are no tools now. Answer without them.")}
	case offsetOf(call) < 0:
		return l.recall(offsetOf(call), reply.Text), nil
	case l.repeats.forbids(call):
		l.closing, outcome.Err = protocol.Repeating, errRepeat(l.lang)
	default:
		l.keepFor(call, reply.Text)
		outcome, err = l.perform(ctx, call)
		l.noteRefusal(call, outcome)
		if l.repeats.note(call, outcome) {
			l.closing = protocol.Repeating
		}
		if outcome.Err == nil && (call.Traits().Acts || l.parts > 0) {
			l.raiseCeiling()
		}
	}

	step := describe(l.lang, call.Tool, outcome)
	step.Number, step.Text = l.steps, text.Shorten(reply.Text, maxStepText)
	if err == nil || outcome.Err == nil { // else the errand's own error tells of the call
		l.reportStep(step)
	}
	return Result{View: l.show(call, outcome), Err: step.Err}, err
}

// perform runs a call. Its error ends the errand.
func (l *Loop) perform(ctx context.Context, call actions.Call) (outcome actions.Outcome, err error) {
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
