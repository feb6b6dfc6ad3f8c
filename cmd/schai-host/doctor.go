package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/model"
	"schai.ru/schai-host/internal/settings"
	"schai.ru/schai-host/manifest"
)

func newDoctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: tr("Проверить установку", "Check the installation"),
		Long: tr(
			`Проверяет каждое звено, от манифеста в браузере до ответа установленной программы, и говорит, как исправить
неполадку. Без вашего согласия ничего не меняет. Код выхода 1, если есть ошибка.

С --self-test вместо этого несколько минут разыгрывает в вашем браузере сценарии: инструменты, защита, согласие.
Профиль временный, сайты подставные, сеть не нужна. Отчёт можно отправить разработчикам.`,
			`Checks every link, from the browser's manifest to an answer from the installed program, and names the fix
for each fault. It changes nothing unless you agree. The exit status is 1 if there is a fault.

With --self-test it spends a few minutes playing cases in your browser instead: the tools, the guard and consent.
The profile is a throwaway, the sites are mocks, and no network is used. The report can be sent to the developers.`),
		Example: examples(
			"schai-host doctor", tr("когда панель не видит программу", "when the panel cannot reach the host"),
			"schai-host doctor --self-test", tr("работает ли она в вашем браузере", "whether it works in your browser"),
		),
		Args: cobra.NoArgs,
	}
	options, selfTest := addInstallFlags(cmd), addSelfTestFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, tr("вывести JSON", "print JSON"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := selfTest.checkFlags(); err != nil {
			return err
		}
		var findings []manifest.Finding
		report := func(found ...manifest.Finding) {
			if findings = append(findings, found...); !*asJSON {
				printFindings(terminal{cmd.OutOrStdout()}, found)
			}
		}
		if !selfTest.wanted {
			report(append(manifest.Diagnose(cmd.Context(), *options), checkSettings()...)...)
			if !*asJSON && isTerminal(cmd.InOrStdin()) {
				if err := offerToRemoveGo(cmd); err != nil {
					return err
				}
			}
		} else if err := selfTest.run(report); err != nil {
			return err
		}
		if *asJSON {
			if err := printJSON(cmd.OutOrStdout(), findings); err != nil {
				return err
			}
		}
		if slices.ContainsFunc(findings, func(f manifest.Finding) bool { return f.Level == manifest.Fault }) {
			return exitWith(exitFailed, nil)
		}
		return nil
	}
	return cmd
}

func checkSettings() []manifest.Finding {
	loaded, err := loadSettings()
	if err != nil {
		return []manifest.Finding{
			{Level: manifest.Fault, Text: err.Error(), Fix: tr("исправьте файл настроек", "correct the settings file")},
		}
	}
	state := manifest.Finding{Level: manifest.OK, Text: tr("настройки в порядке", "the settings are in order")}
	if loaded.Consent.GoUnattended {
		state = manifest.Finding{Level: manifest.Warning, Text: tr(
			`when_unattended = "go": вне панели Schai агент может платить и удалять, не спрашивая вас`,
			`when_unattended = "go": outside the Schai panel the agent may pay and erase without asking you`,
		), Fix: tr("удалите эту строку из %s", "remove that line from %s", settings.Path())}
	}
	return []manifest.Finding{state, checkModel(loaded.Model.Over(os.Getenv))}
}

// offerToRemoveGo asks, since the person may not know of the line: an older panel's switch wrote it.
func offerToRemoveGo(cmd *cobra.Command) error {
	if loaded, _ := loadSettings(); !loaded.Consent.GoUnattended { // a fault in the file has been reported
		return nil
	}
	if !agrees(cmd, tr(
		`Удалить строку when_unattended = "go"? Наберите «да» или «нет»: `,
		`Remove the line when_unattended = "go"? Type yes or no: `)) {
		return nil
	}
	err := settingsFile.Update(func(d *settings.Document, _ settings.Settings) error {
		d.Unset("when_unattended")
		return nil
	})
	if failure, ok := errors.AsType[*settings.Error](err); ok {
		return exitWith(exitFailed, errors.New(failure.In(language())))
	}
	if err == nil {
		_, err = fmt.Fprintln(cmd.ErrOrStderr(), tr("Строка удалена.", "The line is removed."))
	}
	return err
}

// checkModel only warns, since MCP clients and scripts need no model. It sends the service nothing.
func checkModel(config model.Config) manifest.Finding {
	service, err := model.Open(config, language())
	if err != nil {
		text := tr("чат в панели и ask не заработают без модели", "the panel's chat and ask have no model to work with")
		fix := strings.Join(append([]string{err.Error()}, technical(err)...), " ")
		return manifest.Finding{Level: manifest.Warning, Text: text, Fix: fix}
	}
	service.Close()
	return manifest.Finding{Level: manifest.OK, Text: tr(
		"выбрана модель %s; отвечает ли её сервис, не проверялось",
		"the model is %s; its service has not been asked", config.Model)}
}

func printFindings(out io.Writer, findings []manifest.Finding) {
	labels := map[manifest.Level]string{
		manifest.OK:      "ok",
		manifest.Warning: tr("внимание", "warning"),
		manifest.Fault:   tr("ОШИБКА", "FAULT"),
	}
	for _, finding := range findings {
		fmt.Fprintf(out, "%-8s %s\n", labels[finding.Level], strings.ReplaceAll(finding.Text, "\n", "\n         "))
		if finding.Fix != "" {
			fmt.Fprintf(out, "%-8s %s %s\n", "", tr("что делать:", "fix:"), finding.Fix)
		}
	}
}
