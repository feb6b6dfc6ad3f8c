package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/demo"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/policy"
)

// watchPause lets a person follow the steps in the window.
const watchPause = 1500 * time.Millisecond

func newDemoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: tr("Показать работу на встроенном магазине", "Watch it work on a built-in shop"),
		Long: tr(`Ищет товар во встроенном магазине, заполняет форму, скрывает номер карты и отказывается платить.
Браузер настоящий, защита та же, что всегда, а каждый шаг сверяется с тем, что получил магазин.
Не нужны ни сеть, ни модель.`,
			`Searches a built-in shop, fills in a form, hides a card number and refuses to pay.
The browser is real, the guard is the usual one, and each step is held against what reached the shop.
It needs no network and no model.`),
		Example: examples(
			"schai-host demo", tr("напечатать каждый шаг", "print each step"),
			"schai-host demo --headed", tr("и смотреть в окне", "and watch it in a window"),
			"schai-host run --demo", tr("походить по магазину самому", "drive the shop yourself"),
		),
		Args: cobra.NoArgs,
	}
	flags := addLaunchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := flags.checkRoute(); err != nil {
			return err
		}
		// The person's settings are not read: the demo shows the guard as it ships.
		flags.demo = true
		options := host.Options{Lang: string(language()), Version: currentVersion(), Route: flags.route}
		options.Rules = func(string) (*policy.Policy, actions.Consent, error) {
			return nil, actions.Consent{GoUnattended: true}, nil // the tour is a script, and its shop is make-believe
		}
		return flags.withSession(options, func(session *host.Session) error {
			return playTour(cmd.Context(), terminal{cmd.OutOrStdout()},
				session, flags.shop.Tour(language()), flags.route.Headed)
		})
	}
	return cmd
}

func playTour(ctx context.Context, out io.Writer, session *host.Session, tour []demo.Stop, watched bool) error {
	player := &script.Player{Session: session, Lang: language()}
	for i, stop := range tour {
		step, err := script.Parse(stop.Command, language())
		if err != nil {
			return err
		}
		step.Expect.Error = script.Texts{string(stop.Refusal)}
		fmt.Fprintf(out, "── %d/%d. %s\n%s\n", i+1, len(tour), stop.Title, promptMark+stop.Command)
		result, err := player.Play(ctx, step)
		if err != nil {
			return stepError(err)
		}
		if err := printResult(out, result); err != nil {
			return err
		}
		if err := stop.Check(result); err != nil {
			return exitWith(exitFailed, err)
		}
		fmt.Fprintf(out, "✓ %s\n\n", stop.Claim)
		if watched {
			select {
			case <-time.After(watchPause):
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	heading := tr("Все шаги проверены (%d). Что дальше:", "All %d steps held. Next:", len(tour))
	_, err := fmt.Fprintf(out, "%s\n%s\n", heading, examples(
		"schai-host run --demo", tr("походить по этому магазину самому", "drive this shop yourself"),
		"schai-host read example.com", tr("прочесть настоящий сайт", "read a real site"),
		"schai-host install", tr("подключить к своему браузеру", "join your own browser"),
	))
	return err
}
