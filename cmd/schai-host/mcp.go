package main

import (
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/mcp"
	"schai.ru/schai-host/manifest"
)

func newMCPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: tr("Дать инструменты клиенту MCP", "Serve the tools to an MCP client"),
		Long: tr(`Сервер MCP на stdin и stdout для Claude Desktop, Cursor, VS Code и других клиентов.
С --extension работает в вашей вкладке, пока в панели Schai включён MCP. Без него запускает браузер
при первом вызове; если есть экран, то с окном и с профилем, который помнит входы.
Строки для настройки клиентов печатает schai-host install.`,
			`An MCP server on stdin and stdout, for Claude Desktop, Cursor, VS Code and other clients.
With --extension it works in your own tab, while MCP is on in the Schai panel. Without it, a browser starts
on the first call; where there is a display, with a window and a profile that keeps logins.
schai-host install prints the lines to paste into each client.`),
		Example: examples(
			"schai-host mcp --extension",
			tr("в вашем браузере, через панель Schai", "in your own browser, through the Schai panel"),
			"schai-host mcp", tr("в своём браузере", "in a browser of its own"),
			"schai-host mcp --cdp http://127.0.0.1:9222",
			tr("в видимой вкладке запущенного браузера", "in the visible tab of a running browser"),
		),
		Args: cobra.NoArgs,
	}
	flags := addSessionFlags(cmd)
	extension := cmd.Flags().Bool("extension", false, tr(
		"работать в вашей вкладке через панель Schai", "work in your own tab, through the Schai panel"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *extension {
			return serveThroughExtension(cmd)
		}
		flags.preferWindow()
		options, err := flags.options()
		if err != nil {
			return err
		}
		warnOfTerminal(cmd)
		// One is open at a time. The rest is room for those that have ended unread.
		questions := make(chan actions.Question, 16)
		options.Notify = func(_ string, params any) {
			if q, ok := params.(actions.Question); ok {
				questions <- q
			}
		}
		return flags.withSession(options, func(session *host.Session) error {
			server := mcp.Server{Session: session, Lang: language(), Version: options.Version, Questions: questions}
			return server.Serve(cmd.Context(), io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout())
		})
	}
	return cmd
}

// serveThroughExtension passes each call to the browser's host. The settings that apply are that host's.
func serveThroughExtension(cmd *cobra.Command) error {
	var idle string
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && flag.Name != "extension" && flag.Name != "help" {
			idle = flag.Name
		}
	})
	if idle != "" {
		return usageError("%s", tr(
			"--%s не действует с --extension: браузером и защитой тогда ведает панель",
			"--%s does nothing with --extension: the browser and the guard are then the panel's", idle))
	}
	home, err := manifest.Home(string(language()))
	if err != nil {
		return usageError("%w", err)
	}
	warnOfTerminal(cmd)
	session := mcp.NewExtension(home, language())
	defer session.Close()
	server := mcp.Server{Session: session, Lang: language(), Version: currentVersion(), Introduce: session.Introduce}
	return server.Serve(cmd.Context(), io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout())
}

func warnOfTerminal(cmd *cobra.Command) {
	if isTerminal(cmd.InOrStdin()) {
		warn(cmd, tr(
			"mcp ждёт сообщений от клиента MCP: эту команду запускает он (см. docs/mcp.md). Выход: Ctrl-C",
			"mcp waits for an MCP client, which is what should start it (see docs/mcp.md). Ctrl-C ends it"))
	}
}
