package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/manifest"
)

func newUninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: tr("Удалить то, что записал install", "Remove what install wrote"),
		Long: tr(`Удаляет ровно то, что записал install. Настройки, сохранённые поручения и записи сеансов остаются.
Если сохранены ключи от сервисов моделей, предлагает удалить и их.`,
			`Removes exactly what install wrote. Settings, saved errands and recordings stay.
If keys to model services are stored, it offers to delete them too.`),
		Example: examples("schai-host uninstall --dry-run",
			tr("только показать, что будет удалено", "only show what would be removed")),
		Args: cobra.NoArgs,
	}
	options := addInstallFlags(cmd)
	addDryRunFlag(cmd, options)
	deleteKeys := cmd.Flags().Bool("delete-keys", false,
		tr("удалить и ключи от сервисов моделей, не спрашивая", "also delete the keys to model services, unasked"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		report, err := manifest.Uninstall(*options)
		out := terminal{cmd.OutOrStdout()}
		printChanges(out, report, options.DryRun)
		switch {
		case err != nil:
			return failedIf(err)
		case len(report.Changes) == 0:
			fmt.Fprintln(out, tr("Удалять нечего.", "There is nothing to remove."))
		case !options.DryRun:
			fmt.Fprintln(out, tr("\nОсталось убрать расширение Schai на странице chrome://extensions.",
				"\nOne step is left: remove the Schai extension on chrome://extensions."))
		}
		tellOfSavedErrands(out)
		return failedIf(settleKeys(cmd, *deleteKeys, options.DryRun))
	}
	return cmd
}

// tellOfSavedErrands says where they remain. They are the person's own work, as documents are.
func tellOfSavedErrands(out io.Writer) {
	if savedStore().IsEmpty() {
		return
	}
	fmt.Fprintln(out, tr("\nСохранённые поручения и их списки остаются в папке %s. Если они не нужны, удалите её.",
		"\nYour saved errands and their lists remain in %s. Delete that folder if you do not need them.",
		savedErrands()))
}

// settleKeys tells where the services' keys remain, and deletes them if the person has said so or says so now.
func settleKeys(cmd *cobra.Command, agreed, dryRun bool) error {
	files, out := settingsFile.KeyFiles(), terminal{cmd.OutOrStdout()}
	if len(files) == 0 {
		return nil
	}
	fmt.Fprintln(out, tr("\nКлючи от сервисов моделей хранятся здесь:", "\nYour keys to model services are kept in:"))
	for _, file := range files {
		fmt.Fprintln(out, " ", file)
	}
	if dryRun {
		return nil
	}
	if !agreed && isTerminal(cmd.InOrStdin()) {
		agreed = agrees(cmd, tr("Удалить ключи? Наберите «да» или «нет»: ", "Delete the keys? Type yes or no: "))
	}
	if !agreed {
		fmt.Fprintln(out, tr("Ключи остаются на компьютере. Удалить их: schai-host uninstall --delete-keys",
			"The keys remain on this computer. To delete them: schai-host uninstall --delete-keys"))
		return nil
	}
	err := settingsFile.DeleteKeys()
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		return errors.New(tr("удалены не все ключи: %s", "not every key was deleted: %s", failure.In(language())))
	}
	if err == nil {
		fmt.Fprintln(out, tr("Ключи удалены.", "The keys are deleted."))
	}
	return err
}
