package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/mcp"
	"schai.ru/schai-host/internal/welcome"
	"schai.ru/schai-host/manifest"
)

func newInstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: tr("Подключить к своему браузеру", "Join your own browser"),
		Long: tr(`Копирует программу и расширение в папку пользователя и подключает их к каждому найденному браузеру:
Chrome, Chromium, Edge, Brave, Яндекс Браузеру. Права администратора не нужны.
После обновления запустите ещё раз. Другую папку можно назвать в SCHAI_HOST_HOME.`,
			`Copies the program and the extension to a folder of your own, and registers them with every browser found:
Chrome, Chromium, Edge, Brave and Yandex Browser. It needs no administrator.
Run it again after an upgrade. SCHAI_HOST_HOME can name another folder.`),
		Example: examples(
			"schai-host install", tr("все найденные браузеры", "every browser that is found"),
			"schai-host install --dry-run", tr("только показать, что изменится", "only show what would change"),
			"schai-host install --user-data-dir ~/.config/vivaldi",
			tr("другой браузер на основе Chromium", "another browser built on Chromium"),
		),
		Args: cobra.NoArgs,
	}
	options := addInstallFlags(cmd)
	addDryRunFlag(cmd, options)
	cmd.Flags().StringArrayVar(&options.ExtensionIDs, "extension-id", nil, tr(
		"пускать к программе и расширение с этим `ID`, например из магазина; можно повторять",
		"let the extension with this `ID`, such as a store's, start the host too; may be repeated"))
	open := cmd.Flags().Bool("open", false, tr(
		"открыть в браузере страницу с оставшимися шагами", "open a page with the remaining steps in the browser"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		report, err := manifest.Install(*options)
		out := terminal{cmd.OutOrStdout()}
		printChanges(out, report, options.DryRun)
		if len(report.Browsers) > 0 && !options.DryRun {
			printInstalled(out, report)
		}
		if *open && !options.DryRun {
			if unseen := (welcome.Page{Report: report, Err: err, Lang: language()}).Show(); unseen != nil {
				err = errors.Join(err, errors.New(tr("страница не открылась: %v", "the page did not open: %v", unseen)))
			}
		}
		return failedIf(err)
	}
	return cmd
}

// addInstallFlags adds what install, uninstall and doctor have in common.
func addInstallFlags(cmd *cobra.Command) *manifest.Options {
	options := &manifest.Options{Lang: string(language())}
	cmd.Flags().StringArrayVar(&options.UserDataDirs, "user-data-dir", nil,
		tr("только браузер с этой папкой данных (`DIR`); можно повторять",
			"only the browser whose user data directory is `DIR`; may be repeated"))
	_ = cmd.MarkFlagDirname("user-data-dir") // Fails only for a flag that does not exist.
	return options
}

func addDryRunFlag(cmd *cobra.Command, options *manifest.Options) {
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false,
		tr("показать изменения, ничего не меняя", "show the changes and make none"))
}

func failedIf(err error) error {
	if err != nil {
		return exitWith(exitFailed, err)
	}
	return nil
}

// printChanges lists the changes, the extension's many files as one line for each action, and then the notes.
func printChanges(out io.Writer, report manifest.Report, dryRun bool) {
	if dryRun {
		fmt.Fprintln(out, tr("Пробный запуск: ничего не меняется.", "A dry run: nothing is changed."))
	}
	verbs := map[manifest.Action]string{
		manifest.Write:   tr("запись", "write"),
		manifest.Remove:  tr("удаление", "remove"),
		manifest.Restore: tr("возврат", "restore"),
	}
	folder := report.Extension + string(filepath.Separator)
	inFolder := map[manifest.Action]int{}
	for _, change := range report.Changes {
		if strings.HasPrefix(change.Place, folder) {
			inFolder[change.Action]++
		}
	}
	for _, change := range report.Changes {
		place := change.Place
		if strings.HasPrefix(place, folder) {
			count := inFolder[change.Action]
			if count == 0 {
				continue
			}
			delete(inFolder, change.Action)
			place = tr("%s (файлов: %d)", "%s (files: %d)", folder, count)
		}
		fmt.Fprintf(out, "  %-8s %s\n", verbs[change.Action], place)
	}
	for _, note := range report.Notes {
		fmt.Fprintln(out, tr("Внимание:", "Note:"), note)
	}
}

func printInstalled(out io.Writer, report manifest.Report) {
	browsers := strings.Join(report.Browsers, ", ")
	switch {
	case len(report.Changes) == 0:
		fmt.Fprintln(out, tr("Уже установлено для: %s.", "Already installed for %s.", browsers))
	case report.Upgraded:
		fmt.Fprintln(out, tr("\nОбновлено для: %s. Нажмите «Обновить» на карточке Schai в chrome://extensions.",
			"\nUpgraded for %s. Press Reload on the Schai card in chrome://extensions.", browsers))
	default:
		fmt.Fprintln(out, tr("\nУстановлено для: %s.", "\nInstalled for %s.", browsers))
	}
	printRecipes(out, report.Binary)
	paste := "Ctrl+L"
	if runtime.GOOS == "darwin" {
		paste = "Cmd+Shift+G"
	}
	fmt.Fprintln(out, tr(`
Остался один шаг, если он ещё не сделан: откройте chrome://extensions, включите «Режим разработчика»,
нажмите «Загрузить распакованное расширение» и выберите эту папку (%s, чтобы вставить путь):

  %s

Проверить: schai-host doctor`, `
One step is left, unless you have taken it before: open chrome://extensions, turn on "Developer mode",
press "Load unpacked" and choose this folder (%s lets you paste the path):

  %s

To check: schai-host doctor`, paste, report.Extension))
}

func printRecipes(out io.Writer, binary string) {
	fmt.Fprintln(out, tr("\nЧтобы в вашей вкладке работал клиент MCP, добавьте его строку и включите MCP в панели:",
		"\nTo let an MCP client work in your tab, add its line and switch MCP on in the panel:"))
	for _, recipe := range mcp.Recipes(binary, language()) {
		fmt.Fprintf(out, "\n  %s (%s)\n    %s\n", recipe.Client, recipe.Where, recipe.Line)
	}
}
