package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/textfile"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

const stepFormat = `  {"tool": "page_open", "args": {"url": "example.com"}}
  {"tool": "page_click", "args": {"ref": {"role": "button", "name": "%s"}}, "expect": {"text": "%s"}}

  tool    page_open, page_read, page_click, page_type, page_fill, page_wait, page_drag
  args    url, back, ref, text, append, select, key, times, submit, fields, confirm,
          hover, double, right, hold, at, to, place, by,
          find, scroll, offset, element, gone, timeout_ms
  ref     "e7" | {role, name, context, href, nth}
  expect  text, url, title, headings, selection, notes, view, message, elements (no_text, no_url…),
          error, settled, more, timeout_ms, max_ms`

func newRunCommand() *cobra.Command {
	var r runner
	cmd := &cobra.Command{
		Use:   tr("run [ФАЙЛ]", "run [FILE]"),
		Short: tr("Выполнить шаги из файла или вводить их самому", "Play steps from a file, or type them at a prompt"),
		Long: tr(`Выполняет шаги и печатает страницу после каждого. Файл или поток stdin останавливается
на первом неудавшемся шаге, так что годится как проверка в CI. Каждая строка — команда:

%s

или объект JSON:

%s`, `Plays steps, and prints the page after each. A file or a piped stdin stops at the first
step that does not hold, so it serves as a check in CI. Each line is a command:

%s

or a JSON object:

%s`, script.Commands(language()), fmt.Sprintf(stepFormat, tr("Купить", "Buy"), tr("В корзине", "In the cart"))),
		Example: examples(
			"schai-host run --headed", tr("вводить шаги и смотреть в окне", "type steps, and watch the window"),
			"schai-host run --demo", tr("то же во встроенном магазине, без окна",
				"the same in the built-in shop, with no window"),
			"schai-host run order.jsonl --allow-origin localhost:3000",
			tr("проверить свой сайт", "check your own site"),
		),
		Args: cobra.MaximumNArgs(1),
	}
	flags := addSessionFlags(cmd)
	flags.scripted = true
	cmd.Flags().BoolVar(&r.asJSON, "json", false,
		tr("печатать по строке JSON на шаг", "print a line of JSON for each step"))
	cmd.Flags().BoolVarP(&r.quiet, "quiet", "q", false,
		tr("печатать страницу только при неудаче", "print the page only for a step that fails"))

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := flags.options()
		if err != nil {
			return err
		}
		r.out = cmd.OutOrStdout()
		play := func() error {
			return r.playAll(cmd.Context(), stepsIn("stdin", readerUntilDone(cmd.Context(), cmd.InOrStdin())))
		}
		switch {
		case len(args) == 1 && args[0] != "-":
			steps, err := readScript(args[0])
			if err != nil {
				return err
			}
			play = func() error { return r.playAll(cmd.Context(), steps) }
		case isTerminal(cmd.InOrStdin()):
			r.prompted, options.Notify = true, showHandoff(cmd)
			play = func() error { return r.prompt(cmd, flags.demo) }
		}
		return flags.withSession(options, func(session *host.Session) error {
			r.player = &script.Player{Session: session, Lang: language()}
			return play()
		})
	}
	return cmd
}

// placedStep is a step, and where it is written.
type placedStep struct {
	script.Step
	source string
	line   int
}

func (s placedStep) place() string { return tr("%s, строка %d", "%s, line %d", s.source, s.line) }

// stepsIn parses lines as they come. Its errors are for the person, and name the line.
func stepsIn(source string, in io.Reader) iter.Seq2[placedStep, error] {
	return func(yield func(placedStep, error) bool) {
		for line, err := range textfile.Lines(in) {
			step := placedStep{source: source, line: line.Number}
			if err == nil {
				if script.IsComment(line.Text) {
					continue
				}
				step.Step, err = script.Parse(line.Text, language())
			}
			if err != nil {
				err = usageError("%s: %w", step.place(), err)
			}
			if !yield(step, err) {
				return
			}
		}
	}
}

// readScript reads a whole file first, so that a mistake in it is found before any step has acted.
func readScript(path string) (iter.Seq2[placedStep, error], error) {
	file, err := openInput(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var steps []placedStep
	for step, err := range stepsIn(path, file) {
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return func(yield func(placedStep, error) bool) {
		for _, step := range steps {
			if !yield(step, nil) {
				return
			}
		}
	}, nil
}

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
