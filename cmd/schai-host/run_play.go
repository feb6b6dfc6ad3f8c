package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// runner plays steps and prints what comes of them.
type runner struct {
	player        *script.Player
	out           io.Writer
	asJSON, quiet bool
	prompted      bool
	// shoot keeps a screenshot and gives its path. With it, a step that fails is diagnosed.
	shoot func(context.Context, *host.Session) (string, error)

	session *host.Session
	begun   []begunStep
}

// inSession calls play with a player on a new session.
func (r *runner) inSession(flags *sessionFlags, options host.Options, play func() error) error {
	flags.origin = func() json.RawMessage { return r.player.Origin(r.begun[len(r.begun)-1].line, r.session.Scrub) }
	return flags.withSession(options, func(session *host.Session) error {
		r.session, r.player = session, &script.Player{Session: session, Lang: language()}
		return play()
	})
}

func (r *runner) playAll(ctx context.Context, steps iter.Seq2[placedStep, error]) error {
	count := 0
	for step, err := range steps {
		if err != nil {
			return err
		}
		count++
		if !r.asJSON {
			fmt.Fprintf(terminal{r.out}, "── %d. %s (%s)\n", count, step.Step, tr("строка %d", "line %d", step.line))
		}
		if err := r.play(ctx, step); err != nil {
			return fmt.Errorf("%s: %w", step.place(), err)
		}
	}
	switch {
	case count == 0:
		return errNoSteps()
	case r.asJSON:
		return nil
	}
	_, err := fmt.Fprintln(r.out, tr("✓ Все шаги выполнены: %d", "✓ All steps held: %d", count))
	return err
}

// play plays one step and prints its reply. The caller prints why it did not hold.
func (r *runner) play(ctx context.Context, step placedStep) error {
	r.begun = append(r.begun, begunStep{step.source, step.line, time.Now()})
	result, failure := r.player.Play(ctx, step.Step)
	var found diagnosis
	if failure != nil {
		found = r.diagnose(ctx)
	}
	if unmet, is := errors.AsType[*script.UnmetError](failure); is { // it quotes the script
		unmet.Reason = r.session.Scrub(unmet.Reason)
	}
	var err error
	switch {
	case r.asJSON:
		err = printJSON(r.out, newStepReport(step, result, failure, found))
	case failure != nil && r.prompted && result.Err == nil:
		// The page is the one that the person has just seen.
	case failure != nil:
		err = printResult(terminal{r.out}, script.Result{Page: result.Page})
	case !r.quiet:
		err = printResult(terminal{r.out}, result)
	}
	if failure != nil {
		return fmt.Errorf("%w%s", stepError(failure), found)
	}
	return err
}

// stepReport is a line of run --json.
type stepReport struct {
	File   string         `json:"file,omitempty"`
	Line   int            `json:"line"`
	Tool   string         `json:"tool"`
	Held   bool           `json:"held"`
	Reason string         `json:"reason,omitempty"`
	Result *snapshot.Page `json:"result,omitempty"`
	Err    *actions.Error `json:"error,omitempty"`
	diagnosis
}

func newStepReport(step placedStep, result script.Result, failure error, found diagnosis) stepReport {
	report := stepReport{
		File: step.source, Line: step.line, Tool: step.Tool, Held: failure == nil, Err: result.Err, diagnosis: found,
	}
	if result.Err == nil {
		report.Result = result.Page
	}
	if failure != nil {
		report.Reason = failure.Error()
	}
	return report
}

// printResult prints a reply for a person: its error, its view, or both.
func printResult(out io.Writer, result script.Result) error {
	var text string
	if result.Err != nil {
		text = fmt.Sprintf("%s: %s\n", result.Err.Code, result.Err.Message)
	}
	if result.Page != nil {
		text += result.Page.View + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}

// stepError gives the error of [script.Player.Play] its code and its exit status.
func stepError(err error) error {
	if failure, ok := errors.AsType[*actions.Error](err); ok {
		if failure.Data != nil && failure.Data.Rule == string(policy.LAN) {
			err = fmt.Errorf("%w\n%s", err, tr(
				"Свой сервер можно открыть флагом, например --allow-origin http://localhost:3000",
				"A server of your own can be opened with a flag, such as --allow-origin http://localhost:3000"))
		}
		return fmt.Errorf("%s: %w", failure.Code, err)
	}
	if err != nil {
		return exitWith(exitFailed, err)
	}
	return nil
}
