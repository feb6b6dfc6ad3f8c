package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/document/parse"
	"schai.ru/schai-host/internal/saved"
	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

// maxListFile is the size of the largest list, in bytes.
const maxListFile = 4 << 20

// savedErrands is the folder beside the settings file, or "" if there is no place for that.
func savedErrands() string {
	if settings.Path() == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(settings.Path()), "errands")
}

func savedStore() saved.Store { return saved.Store{Dir: savedErrands(), Lang: language()} }

// savedFlags are those of run for a saved errand.
type savedFlags struct {
	set          []string
	list         string
	anew, header bool
}

func addSavedFlags(cmd *cobra.Command) *savedFlags {
	f, flags := &savedFlags{}, cmd.Flags()
	flags.StringArrayVar(&f.set, "set", nil, tr(
		"`ПОЛЕ=ЗНАЧЕНИЕ` для сохранённого поручения; можно повторять",
		"`BLANK=VALUE` for a saved errand; may be repeated"))
	flags.StringVar(&f.list, "list", "", tr(
		"выполнить сохранённое поручение для каждой строки `ФАЙЛА`", "run a saved errand for each row of `FILE`"))
	flags.BoolVar(&f.header, "header", false, tr(
		"первая строка списка — заголовок, что бы в ней ни стояло",
		"the list's first row is a header, whatever it says"))
	flags.BoolVar(&f.anew, "anew", false, tr(
		"забыть, какие строки списка уже сделаны", "forget which rows of the list are done"))
	return f
}

// find reads the saved errand that run's arguments name: a file with its header, or else a stored one by its name or
// id. The errand is nil if they name none.
func (f *savedFlags) find(args []string) (*saved.Errand, protocol.SavedRun, error) {
	var errand *saved.Errand
	var run protocol.SavedRun
	var err error
	if len(args) == 1 {
		errand, run, err = findSaved(args[0])
	}
	if err == nil && errand == nil && (f.set != nil || f.list != "" || f.anew || f.header) {
		err = usageError("%s", tr("--set, --list, --header и --anew нужны для сохранённого поручения: "+
			"их перечисляет schai-host saved",
			"--set, --list, --header and --anew are for a saved errand: schai-host saved lists those"))
	}
	return errand, run, err
}

func findSaved(named string) (*saved.Errand, protocol.SavedRun, error) {
	info, err := os.Stat(named)
	if err != nil {
		id, err := storedAs(named)
		if id == "" {
			return nil, protocol.SavedRun{}, err
		}
		named = savedStore().Path(id)
		errand, err := savedStore().Load(id)
		return errand, protocol.SavedRun{ID: id}, inFile(named, err)
	}
	if !info.Mode().IsRegular() {
		return nil, protocol.SavedRun{}, nil
	}
	data, err := readUpTo(named, saved.MaxFile)
	if err != nil || !saved.Is(data) {
		return nil, protocol.SavedRun{}, err
	}
	errand, err := saved.Parse(data, language())
	if err != nil {
		return nil, protocol.SavedRun{}, inFile(named, err)
	}
	return errand, protocol.SavedRun{File: string(errand.File())}, nil
}

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return usageError("%s: %w", path, err)
}

// storedAs gives the id of the stored errand with a name or an id, or "".
func storedAs(name string) (string, error) {
	all, err := savedStore().List()
	all = slices.DeleteFunc(all, func(e protocol.SavedErrand) bool {
		return e.ID != name && text.Fold(e.Name) != text.Fold(name)
	})
	switch {
	case len(all) == 0:
		return "", err
	case len(all) > 1:
		return "", usageError("%s", tr("поручений с названием «%s» несколько: укажите id из schai-host saved",
			"several errands are named %q: give an id from schai-host saved", name))
	}
	return all[0].ID, nil
}

// readUpTo reads a file's first bytes, and one more if it is longer.
func readUpTo(path string, most int64) ([]byte, error) {
	file, err := openInput(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most+1))
}

// play runs a saved errand. The person did not write its steps, so they are asked as they would be for a model's.
func (f *savedFlags) play(flags *sessionFlags, errand *saved.Errand, run protocol.SavedRun, asJSON bool) error {
	cmd := flags.command
	for _, name := range []string{"before", "junit"} {
		if cmd.Flags().Changed(name) {
			return usageError("%s", tr("--%s нужен для сценариев: с сохранённым поручением он не действует",
				"--%s is for scripts: it does nothing for a saved errand", name))
		}
	}
	run.Anew, run.Values = f.anew, map[string]string{}
	for _, pair := range f.set {
		name, value, found := strings.Cut(pair, "=")
		if !found {
			return usageError("%s", tr("--set принимает ПОЛЕ=ЗНАЧЕНИЕ", "--set takes BLANK=VALUE"))
		}
		if i := slices.IndexFunc(errand.Blanks, func(b protocol.Blank) bool {
			return text.Fold(b.Name) == text.Fold(name)
		}); i >= 0 {
			name = errand.Blanks[i].Name
		}
		run.Values[name] = value
	}
	if f.list != "" {
		list, err := f.readList(cmd, errand, run.Values)
		if err != nil {
			return inFile(f.list, err)
		}
		run.List = &list
	} else if filled, err := errand.Fill(run.Values, language()); err != nil {
		return exitWith(exitUsage, err)
	} else if !asJSON {
		fmt.Fprintln(terminal{cmd.ErrOrStderr()}, errand.Words(filled))
	}
	flags.scripted = false
	c := &chat{cmd: cmd, json: asJSON, saved: &run}
	return c.open(flags, func(host.Options) error { return c.run(errand.Name, false) })
}

// readList wants a column or a --set for every blank: nobody sees a preview here, in which an old example would show.
func (f *savedFlags) readList(cmd *cobra.Command, errand *saved.Errand, set map[string]string) (protocol.List, error) {
	data, err := readUpTo(f.list, maxListFile)
	if err != nil {
		return protocol.List{}, err
	}
	pasted, err := parse.Decode(data)
	if errors.Is(err, document.ErrEncoding) {
		return protocol.List{}, usageError("%s", tr("эта кодировка не читается: сохраните файл в UTF-8",
			"this encoding is not read: save the file as UTF-8"))
	}
	if err != nil || len(data) > maxListFile || strings.ContainsRune(pasted, 0) {
		return protocol.List{}, usageError("%s", tr("нужен текст или CSV не больше 4 МиБ",
			"it must be a text or a CSV of 4 MiB at most"))
	}
	open := slices.DeleteFunc(slices.Clone(errand.Blanks), func(b protocol.Blank) bool {
		_, isSet := set[b.Name]
		return isSet
	})
	var header *bool
	if cmd.Flags().Changed("header") {
		header = &f.header
	}
	list, err := saved.ReadList(pasted, open, header, language())
	if err != nil {
		return list, err
	}
	for _, b := range open {
		if !slices.Contains(list.Columns, b.Name) {
			return list, usageError("%s", tr("нет столбца для поля «%s»: добавьте его или укажите --set",
				"there is no column for the blank %q: add one, or give it with --set", b.Name))
		}
	}
	if list.Header == nil && slices.Contains(list.Columns, "") {
		return list, usageError("%s", tr("столбцов больше, чем полей: назовите нужные в первой строке",
			"there are more columns than blanks: name the ones to use in a first row"))
	}
	if header == nil && list.Header != nil && !saved.NamesABlank(list.Header, open) {
		warn(cmd, tr("первая строка принята за заголовок: «%s». Если это данные, добавьте --header=false",
			"the first row is taken for a header: %q. If it is data, add --header=false",
			strings.Join(list.Header, " | ")))
	}
	return list, nil
}

// showRow prints what has come of a list's row.
func (c *chat) showRow(row protocol.RowNews) {
	if c.json {
		_ = printJSON(c.cmd.OutOrStdout(), row) // Printing the answer meets the same failure.
		return
	}
	sign := map[protocol.RowState]string{protocol.RowDone: "✓", protocol.RowFailed: "✗", protocol.RowUnsure: "?"}
	if row.State != protocol.RowRunning {
		values := strings.Join(row.Values, " | ")
		line := fmt.Sprintf("%s %d/%d  %s  %s", sign[row.State], row.Number, row.Of, values, row.Text)
		fmt.Fprintln(terminal{c.cmd.OutOrStdout()}, strings.TrimSpace(text.Clean(line)))
	}
}

// save keeps the errand that has just ended, for ask --save.
func (c *chat) save() error {
	params, _ := json.Marshal(protocol.SaveParams{Name: c.saveAs}) // Strings always encode.
	result, err := c.session.Call(c.cmd.Context(), "saved.save", params)
	if err != nil {
		return exitWith(exitFailed, err)
	}
	printSaved(c.cmd.ErrOrStderr(), result.(protocol.SavedErrand), true)
	return nil
}

func newSavedCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   tr("saved [НАЗВАНИЕ]", "saved [NAME]"),
		Short: tr("Показать сохранённые поручения", "List the saved errands, or show one"),
		Long: tr(`Перечисляет сохранённые поручения с их полями и файлами. С названием показывает и шаги.
Чтобы передать поручение другому, скопируйте его файл.`,
			`Lists the saved errands, with their blanks and files. Given a name, it shows the steps too.
To pass an errand on, copy its file.`),
		Example: examples(
			tr(`schai-host ask --save Часы "спиши 3 часа на заявку 15"`,
				`schai-host ask --save Hours "log 3 hours on issue 15"`),
			tr("сохранить", "save one"),
			tr(`schai-host run Часы --set Номер=16`, `schai-host run Hours --set Number=16`),
			tr("повторить без модели", "repeat it with no model"),
		),
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	rename := cmd.Flags().String("rename", "", tr("дать поручению новое `НАЗВАНИЕ`", "give the errand a new `NAME`"))
	remove := cmd.Flags().Bool("delete", false, tr("удалить поручение и его список", "delete the errand and its list"))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		store, id, renames := savedStore(), "", cmd.Flags().Changed("rename")
		if len(args) > 0 || renames || *remove {
			if id, err = storedAs(strings.Join(args, "")); id == "" {
				return cmp.Or(err, usageError("%s", tr("такого поручения нет: их перечисляет schai-host saved",
					"there is no such errand: schai-host saved lists them")))
			}
		}
		switch {
		case *remove:
			return failedIf(store.Delete(id))
		case renames:
			return failedIf(store.Rename(id, *rename))
		}
		all, err := store.List()
		if len(all) == 0 && err == nil {
			fmt.Fprintln(cmd.OutOrStdout(), tr("Сохранённых поручений нет.", "There are no saved errands."))
		}
		for _, errand := range all {
			if id == "" || id == errand.ID {
				printSaved(cmd.OutOrStdout(), errand, id != "")
			}
		}
		return failedIf(err)
	}
	return cmd
}

func printSaved(to io.Writer, errand protocol.SavedErrand, withSteps bool) {
	out := terminal{to}
	fmt.Fprintf(out, "%s\n  %s\n", errand.Name, cmp.Or(errand.Problem, text.Clean(errand.Task)))
	for _, b := range errand.Blanks {
		fmt.Fprintf(out, "  --set %q\n", b.Name+"="+text.Shorten(b.Example, 60))
	}
	for i, step := range errand.Steps {
		if withSteps {
			fmt.Fprintf(out, "  %2d. %s\n", i+1, step)
		}
	}
	fmt.Fprintf(out, "  %s\n", savedStore().Path(errand.ID))
}
