package saved

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// Session is the part of host.Errand that a run uses. Its tools pass the switch, the guard and consent as anyone's do.
type Session interface {
	Run(ctx context.Context, tool string, params json.RawMessage) actions.Outcome
	AwaitPerson(ctx context.Context) error
}

// Runner plays an errand.
type Runner struct {
	Errand  *Errand
	Session Session
	Receipt Receipt
	Lang    lang.Lang
	// Report, if it is set, is told of each step.
	Report func(protocol.Step)
}

// Result is what has come of one run.
type Result struct {
	// State is done, failed or unsure.
	State protocol.RowState
	// Text is what the pages showed, or why the run stopped.
	Text string
	// Held counts the steps that have had their effect.
	Held int
	// Changed tells that the page is not as it was saved, and that all which was sent is known to have worked. So a
	// model may go on from here.
	Changed bool
	// Err is the failure that ended the run, if a call failed.
	Err *actions.Error
}

// run is one playing of the errand, and the player's session.
type run struct {
	Runner
	wording
	player *script.Player
	shown  []string
	table  string // the id of the one that it has gathered last

	// mark is where the receipt stood before the present step, and acted the outcome of that step's action.
	mark  int
	acted *actions.Outcome
	// before is the text of the replies between the last action and the present one, and since that of the later ones.
	before, since string
}

// Once plays the errand with values that [Errand.Fill] has given. It stops at the first step that does not hold.
func (r Runner) Once(ctx context.Context, values map[string]string) Result {
	rn := &run{Runner: r, wording: wording{r.Lang, filling{}}}
	maps.Copy(rn.filling, values)
	rn.player = &script.Player{Session: rn, Lang: r.Lang}
	wrote := false
	for i, s := range r.Errand.steps {
		err := rn.play(ctx, s)
		rn.report(i, s)
		if err != nil {
			return rn.stopped(i, err, wrote)
		}
		wrote = wrote || s.Writes || s.Tool != script.Open && !s.Optional && isSent(rn.sent())
	}
	return Result{State: protocol.RowDone, Text: strings.Join(rn.shown, "\n"), Held: len(r.Errand.steps)}
}

func isSent(s consent.Summary) bool { return s.Sent != "" && s.Sent != consent.Blocked }

// whatLeft sums up a part of a receipt. A sum tells only the worst outcome, so a blocked request is left out of it if
// another has been sent.
func whatLeft(receipt Receipt, from, to int) consent.Summary {
	sum := receipt.Between(from, to)
	if sum.Sent != consent.Blocked {
		return sum
	}
	var left consent.Summary
	for at := from; at < to; at++ {
		if entry := receipt.Between(at, at+1); isSent(entry) {
			left = left.With(entry)
		}
	}
	sum.Sent = cmp.Or(left.Sent, sum.Sent)
	return sum
}

func (r *run) sent() consent.Summary { return whatLeft(r.Receipt, r.mark, r.Receipt.Mark()) }

// wasBlocked reports whether any request of the present step has been kept from leaving.
func (r *run) wasBlocked() bool {
	return r.Receipt.Between(r.mark, r.Receipt.Mark()).Sent == consent.Blocked
}

// stopped words the end of a run at a step. wrote tells that an earlier step has changed something.
func (r *run) stopped(i int, err error, wrote bool) Result {
	s := r.Errand.steps[i]
	result := Result{State: protocol.RowFailed, Held: i}
	reason := err.Error()
	if result.Err, _ = errors.AsType[*actions.Error](err); result.Err != nil {
		reason = r.failure(result.Err)
	}
	if result.Err != nil && result.Err.Code == actions.LoadFailed && r.trace().Unconfirmed {
		reason = r.F("Открытая страница просит остаться: на ней может быть несохранённое. Уйдите с неё и повторите.",
			"The open page asks to stay: it may hold unsaved work. Leave it yourself, and start again.")
	}
	where := r.F("Шаг %d из %d: %s.", "Step %d of %d: %s.", i+1, len(r.Errand.steps), r.step(s))
	switch {
	case r.mayHaveWritten(s):
		return Result{State: protocol.RowUnsure, Held: i, Err: result.Err, Text: reason + r.F(
			" Шаг мог выполниться: проверьте на сайте, прежде чем повторять.\n",
			" The step may have gone through: check on the site before you repeat it.\n") + where}
	case wrote:
		result.State = protocol.RowUnsure
		reason += r.F(" Прежние шаги уже изменили данные на сайте.",
			" The earlier steps have already changed something on the site.")
	}
	result.Text = reason + "\n" + where
	result.Changed = result.Err == nil || slices.Contains([]actions.Code{
		actions.StaleRef, actions.NotActionable, actions.BadValue, actions.Timeout, actions.LoadFailed,
	}, result.Err.Code)
	return result
}

// mayHaveWritten is asked of a step that has not held. Some sites change things in ways that no receipt shows, so a
// step that writes counts unless its input is known not to have been made.
func (r *run) mayHaveWritten(s step) bool {
	switch sent := r.sent(); {
	case r.acted == nil:
		return false
	case isSent(sent):
		return s.Tool != script.Open
	case !s.Writes || sent.Sent == consent.Blocked:
		return false
	case r.acted.Err == nil:
		return !r.acted.Trace.Unconfirmed
	}
	return r.acted.Trace.Made && !slices.Contains([]actions.Code{
		actions.BadValue, actions.NotActionable, actions.StaleRef, actions.Declined,
	}, r.acted.Err.Code)
}

func (r *run) report(i int, s step) {
	if r.Report == nil || r.acted == nil {
		return
	}
	trace := r.acted.Trace
	told := protocol.Step{
		Number: i + 1, Summary: r.step(s),
		Tool: s.Tool, Params: trace.Params, Targets: trace.Targets, Unconfirmed: trace.Unconfirmed,
	}
	if page := r.acted.Page; page != nil {
		told.URL, told.Title, told.View = page.Snapshot.URL, page.Snapshot.Title, page.View
	} else {
		told.Err = &actions.Error{Code: r.acted.Err.Code, Message: r.acted.Err.Message}
	}
	r.Report(told)
}

// Call implements [script.Session]. The player tries an action again if its element was replaced, but not here if the
// first try has sent something.
func (r *run) Call(ctx context.Context, tool string, params json.RawMessage) (any, error) {
	acts := actions.Call{Tool: tool, Params: params}.Traits().Acts
	if acts && r.acted != nil && r.acted.Err != nil && isSent(r.sent()) {
		return nil, r.acted.Err
	}
	outcome := r.Session.Run(ctx, tool, params)
	if acts {
		r.acted, r.before, r.since = &outcome, r.since, ""
	}
	if outcome.Err != nil {
		return nil, outcome.Err
	}
	if table := outcome.Page.Table; table != nil {
		r.table = cmp.Or(table.Of, table.ID)
	}
	r.since += "\n" + outcome.Page.Snapshot.Text
	return outcome.Page, nil
}

// play takes one step, and checks its effect.
func (r *run) play(ctx context.Context, s step) error {
	r.mark, r.acted = r.Receipt.Mark(), nil
	if err := r.Session.AwaitPerson(ctx); err != nil {
		return err
	}
	call, sought, err := r.callOf(s)
	if err != nil {
		return err
	}
	if s.Dialogs != nil {
		call.Args["confirm"] = true
		known := maps.Clone(r.filling) // dialogs are judged on another goroutine
		ctx = actions.ConfirmingOnly(ctx, func(message string) bool {
			return slices.ContainsFunc(s.Dialogs, func(p pattern) bool { return known.fits(p, message) })
		})
	}
	result, err := r.player.Play(ctx, call)
	if _, unmet := errors.AsType[*script.UnmetError](err); unmet && r.acted == nil {
		if s.Optional && sought != nil && len(sought[0].fitting) == 0 {
			return nil
		}
		return cmp.Or(r.notFound(sought), err)
	}
	if _, unmet := errors.AsType[*script.UnmetError](err); unmet && result.Page.Status >= http.StatusBadRequest {
		return errors.New(r.F("Сайт ответил, что такой страницы нет или она недоступна (%d).",
			"The site says that there is no such page, or that it is out of reach (%d).", result.Page.Status))
	}
	if err != nil {
		return err
	}
	return r.check(ctx, s, result.Page)
}

// search is an element that a step looks for, and the labels of those that have fitted.
type search struct {
	target  *script.Target
	fitting map[string]bool
}

// callOf fills a step in. Its elements are for the player to find, on the whole page.
func (r *run) callOf(s step) (call script.Step, sought []search, err error) {
	args := rewriter{
		words: func(param, words string, _ *script.Target) string {
			if param != "url" {
				return r.text(pattern(words))
			}
			address, failure := r.address(pattern(words))
			if failure != nil {
				err = errors.New(r.F("Из одних точек адрес не составить.", "An address cannot be made of dots alone."))
			}
			return address
		},
		target: func(t *script.Target) *script.Target {
			fitting := map[string]bool{}
			sought = append(sought, search{t, fitting})
			row, _, _ := strings.Cut(t.Context, cellMark)
			found := *t
			found.Name, found.Context = r.longest(pattern(t.Name)), r.longest(pattern(row))
			found.Only = func(e snapshot.Element) bool {
				if r.accepts(t, e) {
					fitting[e.Ref] = true
				}
				return r.accepts(t, e)
			}
			return &found
		},
	}.args(s.Args)
	if args["table"] == lastGathered {
		args["table"] = r.table
	}
	return script.Step{Tool: s.Tool, Args: args}, sought, err
}

// notFound says which of a step's elements the page does not have exactly once.
func (r *run) notFound(sought []search) error {
	tried := slices.DeleteFunc(slices.Clone(sought), func(s search) bool { return len(s.fitting) == 1 })
	switch {
	case len(tried) == 0:
		return nil
	case len(tried[0].fitting) > 1:
		return errors.New(r.F("На странице несколько таких: %s.", "The page has more than one of this: %s.",
			r.element(tried[0].target)))
	}
	return errors.New(r.F("На странице не нашлось: %s.", "The page does not have this: %s.",
		r.element(tried[0].target)))
}
