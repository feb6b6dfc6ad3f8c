package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
)

// commands lists the subcommands in the order in which the help shows them.
func commands() []*cobra.Command {
	return []*cobra.Command{
		// For a person at a terminal.
		newDemoCommand(),
		newReadCommand(),
		newRunCommand(),
		newReplayCommand(),
		newAskCommand(),
		newSavedCommand(),

		// For other programs.
		newServeCommand(),
		newMCPCommand(),

		// Setting up.
		newInstallCommand(),
		newUninstallCommand(),
		newDoctorCommand(),
		newLoginCommand(),
		newPolicyCommand(),

		newVersionCommand(),
	}
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false

	root := &cobra.Command{
		Use: "schai-host",
		Long: tr(`schai-host даёт модели работать во вкладке браузера: читать страницу, нажимать, вводить текст.
В банки и локальную сеть он не ходит, пароли и номера карт не показывает.

Коды выхода: 0 готово, 1 шаг или проверка не удались, 2 ошибка в команде или файле,
3 отказ защиты или нет согласия, 4 сбой, 130 прервано.`,
			`schai-host lets a model work in a browser tab: read the page, click and type.
It keeps out of banks and the local network, and never shows a password or a card number.

Exit statuses: 0 done, 1 a step or a check did not hold, 2 a mistake in the command or a file,
3 refused by the guard or declined, 4 a fault, 130 interrupted.`),
		Example: examples(
			"schai-host demo", tr("посмотреть в деле: без сети и без модели",
				"watch it work: needs no network and no model"),
			"schai-host read example.com", tr("страница глазами модели", "a page as a model sees it"),
			"schai-host run --headed", tr("управлять браузером вручную", "drive a browser by hand"),
			"schai-host install", tr("подключить к своему браузеру", "join your own browser"),
		),
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addLanguageFlag(root)
	root.AddCommand(commands()...)
	translateHelp(root)
	return root
}

// execute runs the command that args name, prints its error, and returns the exit status.
func execute(ctx context.Context, args []string) int {
	if len(args) > 0 && strings.HasPrefix(args[0], "chrome-extension://") {
		// A browser started us. What else it passes, such as --parent-window, is of no use here.
		args = []string{"serve", "--relay"}
	}
	explainDoubleClick(args)
	root := newRootCommand()
	root.SetArgs(args)
	started := false
	noteStart(root, &started)

	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		return exitInterrupted
	case !started:
		err = usageError("%s\n%s", translateUsage(err),
			tr("Справка: %s --help", "See: %s --help", command.CommandPath()))
	}
	return report(root.ErrOrStderr(), err)
}

// explainDoubleClick keeps the console open, with a word on what to do, if Windows's Explorer has started the program.
// A shortcut that names a command runs it.
func explainDoubleClick(args []string) {
	cobra.MousetrapHelpText, cobra.MousetrapDisplayDuration = "", 0 // Zero waits for Enter.
	if len(args) == 0 {
		cobra.MousetrapHelpText = tr(`Это программа для командной строки. Щёлкните правой кнопкой в её папке, `+
			`выберите «Открыть в Терминале» и введите:

  .\schai-host install

Чтобы закрыть это окно, нажмите Enter.
`, `This is a command-line program. Right-click in its folder, choose "Open in Terminal", and type:

  .\schai-host install

To close this window, press Enter.
`)
	}
}

// noteStart has every command set started as it begins: an error before that is cobra's, about usage.
func noteStart(command *cobra.Command, started *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
	}
	for _, child := range command.Commands() {
		noteStart(child, started)
	}
}
