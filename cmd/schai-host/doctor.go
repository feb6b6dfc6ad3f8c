package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/manifest"
)

func newDoctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: tr("Проверить установку", "Check the installation"),
		Long: tr(`Проверяет каждое звено, от манифеста в браузере до ответа установленной программы, и говорит, как исправить
неполадку. Ничего не меняет. Код выхода 1, если есть ошибка.`,
			`Checks every link, from the browser's manifest to an answer from the installed program, and names the fix
for each fault. It changes nothing. The exit status is 1 if there is a fault.`),
		Example: examples("schai-host doctor", tr("когда панель не видит программу", "when the panel cannot reach the host")),
		Args:    cobra.NoArgs,
	}
	options := addInstallFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, tr("вывести JSON", "print JSON"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		findings := append(manifest.Diagnose(cmd.Context(), *options), checkSettings())
		if !*asJSON {
			printFindings(terminal{cmd.OutOrStdout()}, findings)
		} else if err := printJSON(cmd.OutOrStdout(), findings); err != nil {
			return err
		}
		if slices.ContainsFunc(findings, func(f manifest.Finding) bool { return f.Level == manifest.Fault }) {
			return exitWith(exitFailed, nil)
		}
		return nil
	}
	return cmd
}

func checkSettings() manifest.Finding {
	if _, err := loadSettings(); err != nil {
		return manifest.Finding{Level: manifest.Fault, Text: err.Error(), Fix: tr("исправьте файл настроек", "correct the settings file")}
	}
	return manifest.Finding{Level: manifest.OK, Text: tr("настройки в порядке", "the settings are in order")}
}

func printFindings(out io.Writer, findings []manifest.Finding) {
	labels := map[manifest.Level]string{
		manifest.OK:      "ok",
		manifest.Warning: tr("внимание", "warning"),
		manifest.Fault:   tr("ОШИБКА", "FAULT"),
	}
	for _, finding := range findings {
		fmt.Fprintf(out, "%-8s %s\n", labels[finding.Level], finding.Text)
		if finding.Fix != "" {
			fmt.Fprintf(out, "%-8s %s %s\n", "", tr("что делать:", "fix:"), finding.Fix)
		}
	}
}
