package main

import (
	"encoding/json"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/frames"
	"schai.ru/schai-host/manifest"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve",
		Short: tr("Отвечать панели или программе по протоколу native messaging",
			"Answer a panel or a program over native messaging"),
		Long: tr(`Отвечает на кадры native messaging на stdin и stdout, пока stdin не закроется.
После schai-host install браузер запускает эту команду сам. Протокол описан в docs/protocol.md.`,
			`Answers native-messaging frames on stdin and stdout until stdin closes.
After schai-host install, the browser starts this by itself. docs/protocol.md has the protocol.`),
		Example: examples(
			"schai-host serve", tr("в своём браузере без окна", "in a headless browser of its own"),
			"schai-host serve --cdp http://127.0.0.1:9222",
			tr("в видимой вкладке запущенного браузера", "in the visible tab of a running browser"),
			"schai-host serve --relay", tr("через панель, без открытого порта", "through a panel, with no port open"),
		),
		Args: cobra.NoArgs,
	}
	flags := addSessionFlags(cmd)
	cmd.Flags().BoolVar(&flags.route.Relay, "relay", false, tr(
		"работать со вкладкой через того, кто нас запустил", "reach the tab through the program that started us"))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// Another program may pass on a model's calls by name, so only the extension is offered the settings.
		flags.ownPanel = len(os.Args) > 1 && manifest.IsExtension(os.Args[1])
		options, err := flags.options()
		if err != nil {
			if flags.route.Relay {
				refuseFirstRequest(cmd.InOrStdin(), cmd.OutOrStdout(), err)
			}
			return err
		}
		if isTerminal(cmd.InOrStdin()) {
			warn(cmd, tr(
				"serve ждёт двоичные кадры от программы. "+
					"Чтобы вводить шаги самому, нажмите Ctrl-C и запустите schai-host run",
				"serve waits for binary frames from a program. "+
					"To type steps yourself, press Ctrl-C and start schai-host run"))
		}
		return flags.withSession(options, func(session *host.Session) error {
			ended := make(chan error, 1)
			go func() { ended <- session.Serve(cmd.InOrStdin(), cmd.OutOrStdout()) }()
			select {
			case err := <-ended:
				return err
			case <-cmd.Context().Done():
				return cmd.Context().Err()
			}
		})
	}
	return cmd
}

// refuseFirstRequest tells a panel why the host cannot start, since nobody reads the stderr of a
// browser's child. The host then exits, so the panel's next try reads the settings afresh.
func refuseFirstRequest(in io.Reader, out io.Writer, cause error) {
	ids := make(chan json.RawMessage, 1)
	go func() { ids <- firstRequestID(in) }()
	var id json.RawMessage
	select {
	case id = <-ids:
	case <-time.After(2 * time.Second):
	}
	if id == nil {
		return
	}
	frame, _ := frames.Encode(map[string]any{"id": id, "error": actions.Error{
		Code: actions.Internal,
		Message: tr("Хост не может начать работу: %v. Исправьте это и повторите.",
			"The host cannot start: %v. Mend that, then try again.", cause),
	}})
	// If this fails, stderr is all that is left, and the caller writes there.
	_, _ = out.Write(frame)
}

// firstRequestID passes over notifications. It returns nil if no request comes.
func firstRequestID(in io.Reader) json.RawMessage {
	for {
		frame, err := frames.Read(in)
		if err != nil {
			return nil
		}
		var request struct{ ID json.RawMessage }
		if json.Unmarshal(frame, &request) == nil && request.ID != nil {
			return request.ID
		}
	}
}
