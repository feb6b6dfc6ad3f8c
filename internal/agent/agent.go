// Package agent is the loop behind ask. Give [New]'s result to a host.Session: it then takes a
// task to an answer with any OpenAI-compatible service, one request and one tool a step, through
// the session's own guard and redaction.
package agent

import (
	"cmp"
	"context"
	"slices"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/model"
)

// remembered is how many earlier questions a follow-up knows.
const remembered = 10

// Config names the model, and the most steps in one errand: while it only reads, and once it has acted.
// A ceiling of zero is the default.
type Config struct {
	Model                     model.Config
	ReadingSteps, ActingSteps int
}

// Agent holds the model's settings and the conversation so far.
type Agent struct {
	config func(lang.Lang) (Config, error)
	past   []exchange
}

// exchange is an earlier question and what came of it.
type exchange struct{ question, answer string }

// New makes an agent, which calls config for each task. A config without a model is fine: Ask then says how to set one.
func New(config func(lang.Lang) (Config, error)) *Agent { return &Agent{config: config} }

// Ask implements [host.Agent]. It is not safe for concurrent use.
func (a *Agent) Ask(ctx context.Context, task string, errand host.Errand) (host.Answer, error) {
	l := lang.Lang(errand.Lang())
	config, err := a.config(l)
	if err != nil {
		return host.Answer{}, err
	}
	service, err := model.Open(config.Model, l)
	if err != nil {
		return host.Answer{}, err
	}
	defer service.Close()
	tab, refusal := errand.Begin(ctx)
	if refusal != nil {
		return host.Answer{}, refusal
	}

	loop := loop{
		errand:  errand,
		service: service,
		lang:    l,
		history: history{lang: l, task: task, tab: tab, past: a.past, budget: requestBudget},
		ceiling: cmp.Or(config.ReadingSteps, readingCeiling),
		acting:  cmp.Or(config.ActingSteps, actingCeiling),
	}
	answer, err := loop.run(ctx)

	outcome := answer.Text
	if err != nil {
		outcome = l.F("(Поручение прервано. Сделано: %s)", "(The errand was cut short. Done so far: %s)", loop.history.done())
	}
	a.past = append(a.past, exchange{question: loop.history.request(), answer: outcome})
	a.past = slices.Delete(a.past, 0, max(0, len(a.past)-remembered))
	return answer, err
}
