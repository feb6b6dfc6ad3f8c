package host

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/saved"
	"schai.ru/schai-host/protocol"
)

// lastErrand is what saving and mending need of the latest ask. It is used only by the request whose turn it is.
type lastErrand struct {
	trail *saved.Trail
	// stuck is set if a saved errand began the trail, and stopped on a changed page.
	stuck *stuck
}

// stuck is where a saved errand has stopped.
type stuck struct {
	// id names the errand if it is a stored one, and list its list, if it was at a row of that.
	id, list string
	row      int
	// task has a model go on. It is empty once one has acted.
	task string
}

// setRow stores what has come of the row at which a list stopped, if one did.
func (at *stuck) setRow(store saved.Store, state protocol.RowState, text string) error {
	if at == nil || at.list == "" {
		return nil
	}
	return store.SetRow(at.list, at.row, state, text)
}

// follow has a trail watch an ask that has just begun in a tab.
func (s *Session) follow(e *errand, tab *actions.Tab) {
	last := &s.lastErrand
	switch {
	case e.mends:
	case e.task == "":
		return
	case last.trail == nil || tab == nil:
		*last = lastErrand{trail: saved.NewTrail(s.consent)}
	default:
		if next := last.trail.Then(tab.URL, e.where.TabID != ""); next != last.trail {
			*last = lastErrand{trail: next}
		}
	}
	e.trail = last.trail
	if !e.mends {
		e.trail.Hear(e.task)
	}
}

// mendingTask is what the model is asked in place of the person's words, which only tell it to go on. The row that it
// takes over is no longer the list's to do.
func (s *Session) mendingTask() (string, *actions.Error) {
	l, at := s.language(), s.lastErrand.stuck
	if at == nil || at.task == "" {
		return "", failure(actions.BadRequest, l.F(
			"Продолжать нечего: сохранённое поручение сейчас не остановлено. Запустите его снова.",
			"There is nothing to go on with: no saved errand has just stopped. Start it again."))
	}
	err := at.setRow(s.store(), protocol.RowUnsure, l.F(
		"Эта строка передана модели: проверьте её на сайте.",
		"This row was handed to the model: check it on the site."))
	if err != nil {
		return "", failure(actions.Internal, err.Error())
	}
	return at.task, nil
}

// endTrail notes how an ask has ended, and says in the answer whether it can be saved.
func (s *Session) endTrail(ctx context.Context, e *errand, answer *Answer, answered bool) {
	if e.trail == nil {
		return
	}
	if !answered {
		answer = nil
	} else if s.options.SavedErrands != "" && e.trail.WantsLastLook() {
		e.Run(ctx, pageRead, nil)
	}
	e.trail.End(answer)
	at := s.lastErrand.stuck
	if at != nil && e.trail.ModelActed() {
		at.task = ""
	}
	if answer == nil || s.options.SavedErrands == "" || at != nil && at.task != "" {
		return
	}
	if answer.Savable = e.trail.Finished(); answer.Savable && at != nil {
		answer.Mends = at.id
	}
}

// replay is an ask that plays a saved errand.
type replay struct {
	*errand
	asked  protocol.SavedRun
	runner saved.Runner
	steps  int
	last   saved.Result
	// fromPage are the blanks whose values are a page's words, which consent must not take for the person's.
	fromPage []string
}

// askSaved plays a saved errand in place of the model.
func (s *Session) askSaved(ctx context.Context, r request, e *errand) Exchange {
	var p protocol.AskParams
	if refusal := s.vetSaved(r, &p); refusal != nil {
		return Exchange{Err: refusal}
	}
	l := s.language()
	s.mu.Lock()
	e.refused = slices.Clone(s.refused) // a list must not store the passwords of earlier errands
	s.mu.Unlock()
	run := &replay{errand: e, asked: *p.Saved, runner: saved.Runner{Session: e, Receipt: s.consent, Lang: l}}
	answer, err := run.play(ctx)
	s.takeSaid() // no model was there to read it, and the next errand's must not
	exchange := Exchange{Params: marshal(map[string]any{"saved": protocol.SavedID{ID: run.asked.ID}})}
	switch failed, coded := errors.AsType[*actions.Error](err); {
	case ctx.Err() != nil:
		exchange.Err = whyEnded(ctx, l)
		if run.last.State == protocol.RowUnsure {
			exchange.Err = failure(exchange.Err.Code, e.scrub(run.last.Text))
		}
	case coded:
		exchange.Err = failed
	case err != nil:
		exchange.Err = failure(actions.BadRequest, e.scrub(err.Error()))
	default:
		answer.Steps = run.steps
		e.finish(&answer)
		exchange.Result = answer
	}
	return exchange
}

func (r *replay) play(ctx context.Context) (_ Answer, err error) {
	s := r.session
	if r.asked.File != "" {
		r.asked.ID = ""
		r.runner.Errand, err = saved.Parse([]byte(r.asked.File), r.runner.Lang)
	} else {
		r.runner.Errand, err = s.store().Load(r.asked.ID)
	}
	if err != nil {
		return Answer{}, err
	}
	if r.asked.List != nil || r.asked.GoOn {
		return r.playList(ctx)
	}
	filled, err := r.runner.Errand.Fill(r.asked.Values, r.runner.Lang)
	if err != nil {
		return Answer{}, err
	}
	if _, refusal := r.Begin(ctx); refusal != nil {
		return Answer{}, refusal
	}
	r.runner.Report = r.Report
	r.once(ctx, filled, stuck{id: r.asked.ID})
	return Answer{Text: cmp.Or(r.last.Text, r.runner.Lang.F("Готово.", "Done.")), Ended: r.ending()}, nil
}

// once plays the errand with some values. at is where that is, should it stop on a changed page.
func (r *replay) once(ctx context.Context, filled map[string]string, at stuck) saved.Result {
	s, errand := r.session, r.runner.Errand
	own := maps.Clone(filled)
	maps.DeleteFunc(own, func(name, _ string) bool { return slices.Contains(r.fromPage, name) })
	s.consent.Heard(strings.Join(append(slices.Sorted(maps.Values(own)), errand.Words(own)), "\n"))
	r.trail = saved.NewTrail(s.consent)
	r.last = r.runner.Once(ctx, filled)
	r.last.Text = r.scrub(r.last.Text)
	r.steps += r.last.Held
	r.trail.End(nil)
	s.lastErrand = lastErrand{}
	if r.last.Changed && ctx.Err() == nil {
		at.task = r.trail.Replayed(errand, filled, r.last, r.runner.Lang)
		s.lastErrand = lastErrand{r.trail, &at}
	}
	return r.last
}

// ending is how the last run has ended.
func (r *replay) ending() Ending {
	switch {
	case r.last.Changed:
		return protocol.Changed
	case r.last.State == protocol.RowUnsure:
		return protocol.Unsure
	case r.last.State == protocol.RowFailed:
		return protocol.Failed
	}
	return Answered
}

func (r *replay) playList(ctx context.Context) (Answer, error) {
	s, l := r.session, r.runner.Lang
	list := r.asked.ID
	if list == "" {
		list = s.store().IDFor(r.runner.Errand)
	}
	batch, err := s.store().Begin(list, r.runner.Errand, r.asked)
	if err != nil {
		return Answer{}, err
	}
	defer batch.Close()
	r.fromPage = batch.FromPage
	for i, row := range batch.Rows {
		if slices.ContainsFunc(row.Values, func(value string) bool { return r.scrub(value) != value }) {
			return Answer{}, errors.New(l.F("строка %d похожа на секрет, а список хранится на диске: уберите её",
				"row %d looks like a secret, and a list is kept on the disk: take it out", i+1))
		}
	}
	if _, refusal := r.Begin(ctx); refusal != nil {
		return Answer{}, refusal
	}
	err = batch.Run(ctx, l,
		func(row int) saved.Result {
			return r.once(ctx, batch.Filled(row), stuck{id: r.asked.ID, list: list, row: row})
		},
		func(row int, now protocol.ListRow) {
			s.notify("row", protocol.RowNews{ID: r.id, Number: row + 1, Of: len(batch.Rows), ListRow: now})
		})
	if err != nil {
		return Answer{}, failure(actions.Internal, l.F("Список остановлен: не удаётся записать, что уже сделано: %v",
			"The list has stopped, since what is done cannot be stored: %v", err))
	}
	answer := Answer{Text: batch.Tally(l), Ended: r.ending()}
	switch {
	case answer.Ended != Answered:
		answer.Text += "\n" + r.last.Text
	case batch.Count(protocol.RowUnsure) > 0:
		answer.Ended = protocol.Unsure
	case batch.Count(protocol.RowDone) < len(batch.Rows):
		answer.Ended = protocol.Failed
	}
	return answer, nil
}
