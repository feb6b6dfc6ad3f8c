package host

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/loop"
	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/protocol"
)

var (
	_ = declare("loop.begin", looping, (*Session).beginLoop)
	_ = declare("loop.step", stepping, (*Session).stepLoop)
)

// clientLoop is a conversation whose model the client runs. The host keeps the agent's own rules for it.
type clientLoop struct {
	conversation loop.Conversation
	errand       *errand
	running      *loop.Loop // nil between errands
	ticket       string     // what the next step must quote
	// cutShort tells the next errand's model that this one did not end, and how far its last action got.
	cutShort string
	sent     sentViews
}

func errNoLoop(l lang.Lang) *actions.Error {
	return failure(actions.BadRequest, l.F(
		"Поручение закончилось или не начиналось. Новое начинает loop.begin.",
		"The errand has ended, or has not begun. loop.begin starts a new one."))
}

func (s *Session) beginLoop(ctx context.Context, r request) Exchange {
	c, l := &s.clientLoop, s.language()
	c.running = nil
	task, refusal := s.speech(r.params, r.method, "task")
	if refusal != nil {
		return Exchange{Err: refusal}
	}
	s.typedAt.Store(nil)
	var p protocol.LoopParams
	_ = json.Unmarshal(r.params, &p) // what is no boolean is ignored, as any unknown field is
	c.errand = &errand{session: s, id: r.id, where: r.where, readOnly: r.readOnly, readsWhole: p.Whole}
	running, refusal := c.conversation.Begin(ctx, c.errand, task, loop.Options{})
	if ctx.Err() != nil {
		refusal = whyEnded(ctx, l)
	}
	if refusal != nil {
		return Exchange{Err: refusal}
	}

	result := protocol.LoopResult{Prompt: loop.Prompt(l)}
	if c.cutShort != "" {
		result.Messages = append(result.Messages, userMessage(c.cutShort))
	}
	c.sent.dropMasked()
	c.running, c.cutShort = running, loop.CutShortNote(l)
	return Exchange{Result: c.withNext(l, result)}
}

func (s *Session) stepLoop(ctx context.Context, r request) Exchange {
	c, l := &s.clientLoop, s.language()
	var p protocol.StepParams
	switch {
	case json.Unmarshal(r.params, &p) != nil || p.Ticket == "":
		return Exchange{Err: errParams(l, r.method,
			"{ticket: string, reply: {content?: string, tool_calls?: [{id: string, function: {name, arguments}}]}}")}
	case c.running == nil:
		return Exchange{Err: errNoLoop(l)}
	case p.Ticket != c.ticket:
		return Exchange{Err: failure(actions.Stopped, l.F(
			"Не выполнено: это ответ на прежний шаг или из прежнего поручения.",
			"Not run: this reply belongs to an earlier step or errand."))}
	}
	c.errand.id = r.id
	taken, err := c.running.Take(ctx, replyOf(p.Reply))
	if err != nil {
		c.running = nil
		failed, coded := errors.AsType[*actions.Error](err)
		if ctx.Err() != nil {
			failed = c.errand.whyEnded(ctx)
		} else if !coded {
			failed = failure(actions.ModelFailed, err.Error())
		}
		c.cutShort += " " + failed.Message
		return Exchange{Err: failed}
	}

	result := protocol.LoopResult{Messages: []protocol.ChatMessage{}, Tools: []actions.Tool{}, End: taken.Answer}
	for i, call := range p.Reply.ToolCalls {
		answered := taken
		if i > 0 {
			answered = loop.Result{Skipped: loop.NotFirstNote(l)}
		}
		result.Messages = append(result.Messages, c.sent.add(l, call.ID, answered))
	}
	if result.End == nil {
		return Exchange{Result: c.withNext(l, result)}
	}
	c.errand.finish(result.End)
	c.running, c.cutShort = nil, ""
	return Exchange{Result: result}
}

// withNext adds what the model is to be told before its next step.
func (c *clientLoop) withNext(l lang.Lang, result protocol.LoopResult) protocol.LoopResult {
	next := c.running.Next()
	c.ticket = rand.Text()
	result.Ticket, result.Tools = c.ticket, next.Tools
	result.Replace = c.sent.changes(l)
	for _, look := range next.Looks {
		result.Messages = append(result.Messages, c.lookMessages(l, look)...)
	}
	for _, message := range next.Messages {
		result.Messages = append(result.Messages, userMessage(message.Text))
	}
	if next.Closing != "" {
		result.Messages, result.ToolChoice = append(result.Messages, userMessage(next.Closing)), "none"
	}
	return result
}

func (c *clientLoop) lookMessages(l lang.Lang, look loop.Look) []protocol.ChatMessage {
	call := protocol.ToolCall{
		ID:       rand.Text()[:9], // the one length that every service takes
		Type:     "function",
		Function: protocol.Function{Name: pageRead, Arguments: marshal(look.Arguments)},
	}
	return []protocol.ChatMessage{
		userMessage(look.Prompt),
		{Role: "assistant", ToolCalls: []protocol.ToolCall{call}},
		c.sent.add(l, call.ID, look.Result),
	}
}

func replyOf(given protocol.ModelReply) loop.Reply {
	reply := loop.Reply{Text: strings.TrimSpace(given.Content)}
	if len(given.ToolCalls) > 0 {
		function := given.ToolCalls[0].Function
		call := model.Call{Name: function.Name, Arguments: string(function.Arguments)}
		_ = json.Unmarshal(function.Arguments, &call.Arguments) // an object stays as it is
		reply.Call = &call
	}
	return reply
}

func userMessage(text string) protocol.ChatMessage {
	return protocol.ChatMessage{Role: "user", Content: text}
}
