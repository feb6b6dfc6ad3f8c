package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"schai.ru/schai-host/actions"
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
}

func (r *runner) playAll(ctx context.Context, steps iter.Seq2[placedStep, error]) error {
	count := 0
	for step, err := range steps {
		if err != nil {
			return err
		}
		count++
		if !r.asJSON {
			fmt.Fprintf(terminal{r.out}, "── %d. %s\n", count, step.Step)
		}
		if err := r.play(ctx, step); err != nil {
			return fmt.Errorf("%s: %w", step.place(), err)
		}
	}
	switch {
	case count == 0:
		return usageError("%s", tr("нет ни одного шага; как их писать, покажет schai-host run --help",
			"there are no steps; schai-host run --help shows how to write them"))
	case r.asJSON:
		return nil
	}
	_, err := fmt.Fprintln(r.out, tr("✓ Все шаги выполнены: %d", "✓ All steps held: %d", count))
	return err
}

// play plays one step and prints its reply. The caller prints why it did not hold.
func (r *runner) play(ctx context.Context, step placedStep) error {
	result, failure := r.player.Play(ctx, step.Step)
	var err error
	switch {
	case r.asJSON:
		err = printJSON(r.out, newStepReport(step, result, failure))
	case failure != nil && r.prompted && result.Err == nil:
		// The page is the one that the person has just seen.
	case failure != nil:
		err = printResult(terminal{r.out}, script.Result{Page: result.Page})
	case !r.quiet:
		err = printResult(terminal{r.out}, result)
	}
	return cmp.Or(stepError(failure), err)
}

// stepReport is a line of run --json.
type stepReport struct {
	Line   int            `json:"line"`
	Tool   string         `json:"tool"`
	Held   bool           `json:"held"`
	Reason string         `json:"reason,omitempty"`
	Result *snapshot.Page `json:"result,omitempty"`
	Err    *actions.Error `json:"error,omitempty"`
}

func newStepReport(step placedStep, result script.Result, failure error) stepReport {
	report := stepReport{Line: step.line, Tool: step.Tool, Held: failure == nil, Err: result.Err}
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
