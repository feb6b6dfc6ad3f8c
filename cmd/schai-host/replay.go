package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/internal/record"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/secret"
)

// replay is one run of the command: its flags, and what it has counted.
type replay struct {
	cmd                     *cobra.Command
	step                    int
	find                    string
	asJSON, check, asScript bool

	checker record.Checker
	deriver script.Deriver
	// last is the number of the last step read, and printed how many steps or differences came out.
	last, printed int
	// line is that of the recorded script's last step, and called tells that the step has come to its own call.
	line   int
	called bool
}

func newReplayCommand() *cobra.Command {
	var r replay
	cmd := &cobra.Command{
		Use:   tr("replay ФАЙЛ", "replay FILE"),
		Short: tr("Показать или проверить запись, без браузера", "Show or check a recording, with no browser"),
		Long: tr(
			"Показывает сеанс, записанный с --record: каждый запрос, решение защиты и ответ. ФАЙЛ «-» означает stdin.",
			"Shows a session that --record kept: each request, the guard's verdict and the reply. "+
				"A FILE of - is stdin."),
		Example: examples(
			"schai-host demo --record run.jsonl", tr("сделать запись", "make a recording"),
			"schai-host replay run.jsonl --step 2", tr("один шаг", "one step"),
			tr("schai-host replay run.jsonl --find Филин", "schai-host replay run.jsonl --find Owl"),
			tr("искать и в том, что не вошло в ответ", "also search what the views left out"),
			"schai-host replay run.jsonl --check",
			tr("решил бы нынешний код так же?", "would today's code do the same?"),
			"schai-host replay run.jsonl --script > order.jsonl",
			tr("сделать из записи проверку для run", "turn it into a check for run"),
		),
		Args: cobra.ExactArgs(1),
		RunE: r.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&r.step, "step", 0, tr("только шаг `N`, считая с 1", "only step `N`, counting from 1"))
	flags.StringVar(&r.find, "find", "",
		tr("искать `ТЕКСТ` в записанных страницах", "look for `TEXT` in the recorded pages"))
	flags.BoolVar(&r.asJSON, "json", false, tr("печатать по строке JSON на шаг", "print a line of JSON for each step"))
	flags.BoolVar(&r.check, "check", false, tr(
		"заново собрать ответы и решения защиты; при отличиях напечатать их и выйти с кодом 1",
		"build the views and verdicts again; where they differ, print a diff and exit 1"))
	flags.BoolVar(&r.asScript, "script", false,
		tr("напечатать сеанс как файл для schai-host run", "print the session as a file for schai-host run"))
	return cmd
}

func (r *replay) run(cmd *cobra.Command, args []string) error {
	r.cmd, r.deriver.Lang = cmd, language()
	visit, finish, err := r.mode()
	if err != nil {
		return err
	}
	in := cmd.InOrStdin()
	if args[0] != "-" {
		file, err := openInput(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	var visitErr error
	found := false
	reader := readerUntilDone(cmd.Context(), in)
	cutAt, err := record.Read(reader, language(), func(header record.Header, entry *record.Entry) error {
		r.last = entry.Step
		if r.step == 0 || r.step == entry.Step {
			found, visitErr = true, visit(header, entry)
		}
		return visitErr
	})
	if cutAt > 0 {
		warn(cmd, tr("%s обрывается на строке %d; прочитано всё, что до неё",
			"%s breaks off in line %d; all before it was read", args[0], cutAt))
	}
	switch {
	case visitErr != nil:
		return visitErr
	case err != nil:
		return usageError("%s: %w", args[0], err)
	case !found && r.step > 0:
		return usageError("%s",
			tr("в записи нет шага %d: последний — %d", "the recording has no step %d: its last is %d", r.step, r.last))
	}
	return finish()
}

// mode returns what the flags ask to be done with each entry, and after the last.
func (r *replay) mode() (visit func(record.Header, *record.Entry) error, finish func() error, err error) {
	shows := r.asJSON || r.find != ""
	switch {
	case r.cmd.Flags().Changed("step") && r.step < 1:
		return nil, nil, usageError("%s", tr("шаги в --step считаются с 1", "--step counts from 1"))
	case r.asScript && (r.check || shows || r.step > 0):
		return nil, nil, usageError("%s",
			tr("--script не сочетается с другими флагами", "--script goes with no other flag"))
	case r.check && shows:
		return nil, nil, usageError("%s", tr("--check сочетается только с --step", "--check goes only with --step"))
	case r.asScript:
		return r.printStep, r.endScript, nil
	case r.check:
		return r.compare, r.sumUp, nil
	case r.find != "":
		return r.showMatches, r.someOr(tr("ни на одной записанной странице нет %q",
			"no recorded page has %q", r.find)), nil
	}
	return r.show, func() error {
		if r.printed == 0 {
			warn(r.cmd, tr("в записи нет ни одного запроса", "the recording holds no requests"))
		}
		return nil
	}, nil
}

// someOr fails with message if nothing was printed.
func (r *replay) someOr(message string) func() error {
	return func() error {
		if r.printed == 0 {
			return exitWith(exitFailed, errors.New(message))
		}
		return nil
	}
}

func (r *replay) show(_ record.Header, entry *record.Entry) error {
	r.printed++
	if r.asJSON {
		return printJSON(r.cmd.OutOrStdout(), entry)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "── %d. %s\n", entry.Step, strings.TrimSpace(entry.Method+" "+string(entry.Params)))
	if origin := originOf(entry); origin != nil {
		fmt.Fprintln(&text, tr("строка сценария: %d", "line of the script: %d", origin.Line))
	}
	for _, e := range entry.Targets {
		fmt.Fprintf(&text, "%s = %s\n", e.Ref, script.Describing(e))
	}
	for _, verdict := range entry.Verdicts {
		ruling := tr("разрешено", "allowed")
		if verdict.Rule != "" {
			ruling = tr("закрыто (%s)", "denied (%s)", verdict.Rule)
		}
		fmt.Fprintln(&text, tr("защита: %s, %s", "guard: %s, %s", verdict.Address, ruling))
	}
	page := entry.Page()
	if page == nil && entry.Err == nil {
		fmt.Fprintln(&text, summary(entry.Result))
	}
	_ = printResult(&text, script.Result{Page: page, Err: entry.Err}) // Into memory.
	_, err := fmt.Fprintln(terminal{r.cmd.OutOrStdout()}, text.String())
	return err
}

// originOf is nil unless the entry was made for a script.
func originOf(entry *record.Entry) (origin *script.Origin) {
	if json.Unmarshal(entry.Script, &origin) != nil {
		return nil
	}
	return origin
}

// summary words a result that is no page: an errand's answer, or the fields less the tools' long schemas.
func summary(result json.RawMessage) string {
	var fields map[string]any
	if json.Unmarshal(result, &fields) != nil {
		return string(result)
	}
	answer, _ := fields["answer"].(string)
	delete(fields, "answer")
	delete(fields, "tools")
	rest, _ := json.Marshal(fields) // It has just been decoded.
	return strings.TrimSpace(answer + "\n" + string(rest))
}

// showMatches shows a step whose page has the text, with the matches in place of its reply.
func (r *replay) showMatches(header record.Header, entry *record.Entry) (err error) {
	if entry.Inventory == nil {
		return nil
	}
	entry.Inventory = entry.Inventory.Find(r.find)
	page := entry.Inventory.Page()
	if page.Snapshot.Text == "" && len(page.Snapshot.Elements) == 0 {
		return nil
	}
	entry.Err, entry.Verdicts = nil, nil
	if entry.Result, err = json.Marshal(page); err != nil {
		return err
	}
	return r.show(header, entry)
}

func (r *replay) compare(header record.Header, entry *record.Entry) error {
	difference, err := r.checker.Check(header, entry)
	if err != nil {
		return exitWith(exitUsage, err)
	}
	if difference != "" {
		r.printed++
		_, err = io.WriteString(terminal{r.cmd.OutOrStdout()}, difference)
	}
	return err
}

func (r *replay) sumUp() error {
	switch {
	case r.printed > 0:
		return exitWith(exitFailed, errors.New(tr("шагов, в которых нынешний код даёт другое: %d",
			"steps in which today's code differs: %d", r.printed)))
	case r.checker.Pages+r.checker.Verdicts == 0:
		return exitWith(exitFailed, errors.New(tr("проверять нечего: нет ни страниц, ни решений защиты",
			"there is nothing to check: no page and no verdict")))
	}
	_, err := fmt.Fprintln(r.cmd.OutOrStdout(), tr(
		"✓ Отличий нет. Сверено страниц: %d, решений защиты: %d",
		"✓ No differences. Pages compared: %d, verdicts: %d", r.checker.Pages, r.checker.Verdicts))
	return err
}

func (r *replay) printStep(_ record.Header, entry *record.Entry) error {
	if !strings.HasPrefix(entry.Method, "page_") {
		return nil
	}
	origin := originOf(entry)
	if origin != nil {
		if origin.Line != r.line {
			r.endLine()
		}
		r.line, r.called = origin.Line, r.called || origin.Own
	}
	steps, omitted := r.deriver.Derive(script.Past{
		Tool: entry.Method, Params: entry.Params, Targets: entry.Targets, Origin: origin,
		Result: script.Result{Page: entry.Page(), Err: entry.Err},
	})
	if omitted != nil {
		warn(r.cmd, tr("шаг %d (%s) пропущен: %v", "step %d (%s) is left out: %v", entry.Step, entry.Method, omitted))
	}
	for _, step := range steps {
		r.printed++
		if strings.Contains(string(plainjson.Of(step)), secret.Mark) {
			warn(r.cmd, tr("шаг %d потерял секрет: исправьте текст, в котором стоит %s",
				"step %d has lost a secret: mend the text that has %s", entry.Step, secret.Mark))
		}
		if err := printJSON(r.cmd.OutOrStdout(), step); err != nil {
			return err
		}
	}
	return nil
}

// endLine tells of a step that has failed before its own call, which alone records what the step was.
func (r *replay) endLine() {
	if r.line != 0 && !r.called {
		warn(r.cmd, tr("строка %d сценария пропущена: её элемент не нашёлся",
			"line %d of the script is left out: its element was not found", r.line))
	}
	r.called = false
}

func (r *replay) endScript() error {
	r.endLine()
	return r.someOr(tr("в записи нет действий, из которых вышел бы сценарий",
		"the recording has no actions to make a script of"))()
}
