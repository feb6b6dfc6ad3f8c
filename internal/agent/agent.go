// Package agent is the loop behind ask. Give [New]'s result to a host.Session: it then takes a
// task to an answer with a model's service, one request and one tool a step, through the
// session's own guard and redaction.
package agent

import (
	"cmp"
	"context"
	"reflect"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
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
	service *model.Service
	model   model.Config
	history history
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
	a.history.lang = l
	tab, refusal := errand.Begin(ctx)
	if refusal != nil {
		return host.Answer{}, refusal
	}
	a.history.tab, a.history.readOnly = tab, errand.ReadOnly()
	loop := loop{
		errand:  errand,
		service: a.service,
		lang:    l,
		history: &a.history,
		ceiling: cmp.Or(config.ReadingSteps, readingCeiling),
		acting:  cmp.Or(config.ActingSteps, actingCeiling),
	}
	answer, err := loop.run(ctx, task)
	if err != nil {
		a.history.add(answered(l.F("(Поручение прервано.)", "(The errand was cut short.)")))
	}
	return answer, err
}

// Resume implements [host.Agent].
func (a *Agent) Resume(turns []host.Turn) {
	a.history = history{}
	for _, t := range turns {
		a.history.begin(t.Question, nil)
		a.history.add(answered(cmp.Or(t.Answer, "…")))
	}
}
