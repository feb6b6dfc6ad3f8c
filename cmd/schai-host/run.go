package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/script"
)

const stepFormat = `  {"tool": "page_open", "args": {"url": "example.com"}}
  {"tool": "page_click", "args": {"ref": {"role": "button", "name": "%s"}}, "expect": {"text": "%s"}}

  tool    page_open, page_read, page_click, page_type, page_fill, page_wait, page_drag, page_table
  args    url, back, ref, text, append, select, key, times, submit, fields, confirm,
          hover, double, right, hold, seconds, at, to, place, by,
          find, scroll, offset, element, gone, timeout_ms,
          table, from, where, sort, group, columns, limit, more, next, save
  ref     "e7" | {role, name, context, href, nth}
  expect  text, url, title, headings, selection, notes, view, message, elements (no_text, no_url…),
          error, status, settled, more, timeout_ms, max_ms`

func newRunCommand() *cobra.Command {
	var r runner
	cmd := &cobra.Command{
		Use:   tr("run [ФАЙЛ|ПАПКА]…", "run [FILE|DIR]…"),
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
			"schai-host run checks --quiet --junit report.xml",
			tr("все сценарии из папки, с отчётом для CI", "every script in a folder, with a report for CI"),
		),
		Args: cobra.ArbitraryArgs,
	}
	flags := addSessionFlags(cmd)
	flags.scripted = true
	cmd.Flags().BoolVar(&r.asJSON, "json", false,
		tr("печатать по строке JSON на шаг", "print a line of JSON for each step"))
	cmd.Flags().BoolVarP(&r.quiet, "quiet", "q", false,
		tr("печатать страницу только при неудаче", "print the page only for a step that fails"))
	scripts := suite{cmd: cmd, flags: flags}
	scripts.addFlags()

	forSaved := addSavedFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if errand, run, err := forSaved.find(args); err != nil {
			return err
		} else if errand != nil {
			return forSaved.play(flags, errand, run, r.asJSON)
		}
		options, err := flags.options()
		if err != nil {
			return err
		}
		r.out = cmd.OutOrStdout()
		if len(args) == 0 && isTerminal(cmd.InOrStdin()) {
			r.prompted, options.Notify = true, showHandoff(cmd)
			return r.inSession(flags, options, func() error { return r.prompt(cmd, flags.demo) })
		}
		scripts.printer = r
		return scripts.run(args, options)
	}
	return cmd
}
