package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/script"
)

func newReadCommand() *cobra.Command {
	var (
		find        string
		all, asJSON bool
	)
	cmd := &cobra.Command{
		Use:   tr("read [АДРЕС]", "read [URL]"),
		Short: tr("Напечатать страницу так, как её видит модель", "Print a page as a model sees it"),
		Example: examples(
			"schai-host read example.com", tr("начало страницы", "the page's first view"),
			"schai-host read example.com --all", tr("всю, по частям", "all of it, part by part"),
			tr("schai-host read example.com --find цена", "schai-host read example.com --find price"),
			tr("только места с этим словом", "only what is around the matches"),
			"schai-host read --cdp http://127.0.0.1:9222",
			tr("видимую вкладку запущенного браузера", "the visible tab of a running browser"),
		),
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := addSessionFlags(cmd)
	cmd.Flags().StringVar(&find, "find", "",
		tr("показать только места, где есть `ТЕКСТ`", "show only what is around `TEXT`"))
	cmd.Flags().BoolVar(&all, "all", false, tr("напечатать и все следующие части", "print every further part too"))
	cmd.Flags().BoolVar(&asJSON, "json", false,
		tr("печатать ответы в JSON, по одному в строке", "print the replies as JSON, one a line"))

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var steps []script.Step
		switch {
		case len(args) == 1 && strings.TrimSpace(args[0]) != "":
			steps = append(steps, script.Step{Tool: script.Open, Args: script.Args{"url": args[0]}})
		case len(args) == 1 || flags.route.CDP == "":
			return usageError("%s",
				tr("укажите адрес: schai-host read example.com", "give an address: schai-host read example.com"))
		}
		if find != "" || len(steps) == 0 {
			steps = append(steps, script.Step{Tool: script.Read, Args: script.Args{"find": find}})
		}
		options, err := flags.options()
		if err != nil {
			return err
		}
		return flags.withSession(options, func(session *host.Session) error {
			return readPage(cmd, session, steps, all, asJSON)
		})
	}
	return cmd
}

// readPage plays steps and prints the last one's page, and with all, every further part of it.
func readPage(cmd *cobra.Command, session *host.Session, steps []script.Step, all, asJSON bool) error {
	const mostParts = 1000 // A page may grow as fast as it is read.
	out, player := cmd.OutOrStdout(), &script.Player{Session: session, Lang: language()}
	for i := 0; i < len(steps); i++ {
		result, err := player.Play(cmd.Context(), steps[i])
		switch {
		case err != nil:
			if asJSON {
				_ = printJSON(out, map[string]any{"error": result.Err}) // The error goes to stderr in any case.
			}
			return stepError(err)
		case i < len(steps)-1:
			// These notes, such as one of an HTTP error, do not come again with the matches.
			for _, note := range result.Page.Notes {
				warn(cmd, note)
			}
			continue
		case asJSON:
			err = printJSON(out, result.Page)
		default:
			_, err = fmt.Fprintln(terminal{out}, result.Page.View)
		}
		if err != nil {
			return err
		}
		if all && result.Page.Snapshot.More != nil && len(steps) < mostParts {
			steps = append(steps, script.Step{Tool: script.Read, Args: script.Args{"offset": script.More}})
		}
	}
	return nil
}
