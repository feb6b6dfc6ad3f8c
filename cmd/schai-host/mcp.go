package main

import (
	"io"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/mcp"
)

func newMCPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: tr("Дать инструменты клиенту MCP", "Serve the tools to an MCP client"),
		Long: tr(`Сервер MCP на stdin и stdout для Claude Desktop, Cursor, VS Code и других клиентов.
Браузер запускается при первом вызове; если есть экран, то с окном и с профилем, который помнит входы.
Строки для настройки клиентов есть в docs/mcp.md.`,
			`An MCP server on stdin and stdout, for Claude Desktop, Cursor, VS Code and other clients.
The browser starts on the first call; where there is a display, with a window and a profile that keeps logins.
docs/mcp.md has the lines to paste into each client.`),
		Example: examples(
			"schai-host mcp", tr("в своём браузере", "in a browser of its own"),
			"schai-host mcp --cdp http://127.0.0.1:9222", tr("в видимой вкладке запущенного браузера", "in the visible tab of a running browser"),
		),
		Args: cobra.NoArgs,
	}
	flags := addSessionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		flags.preferWindow()
		options, err := flags.options()
		if err != nil {
			return err
		}
		if isTerminal(cmd.InOrStdin()) {
			warn(cmd, tr(
				"mcp ждёт сообщений от клиента MCP: эту команду запускает он (см. docs/mcp.md). Выход: Ctrl-C",
				"mcp waits for an MCP client, which is what should start it (see docs/mcp.md). Ctrl-C ends it"))
		}
		questions := make(chan actions.Question, 16) // one is open at a time; the rest is room for those that have ended unread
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
