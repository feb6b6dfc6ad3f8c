package main

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/route/chrome"
)

func newLoginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: tr("login [АДРЕС]", "login [URL]"),
		Short: tr("Войти на сайты в профиле, которым пользуется агент",
			"Log in to sites in the profile that the agent uses"),
		Long: tr(`Открывает постоянный профиль команд ask и mcp в обычном окне, без отладчика и без агента.
Google и некоторые другие сайты не дают войти в браузере, которым управляет программа.`,
			`Opens the lasting profile of ask and mcp in an ordinary window, with no debugger and no agent.
Google and some other sites refuse to sign in a browser that a program drives.`),
		Example: examples(
			"schai-host login ozon.ru", tr("войти и закрыть браузер", "log in, then quit the browser"),
			"schai-host login --profile work", tr("другой профиль", "another profile"),
		),
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := addBrowserFlags(cmd)
	profile := cmd.Flags().String("profile", "", tr("`ПАПКА` другого профиля", "`DIR` of another profile"))
	_ = cmd.MarkFlagDirname("profile") // Fails only for a flag that does not exist.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := flags.checkRoute(); err != nil {
			return err
		}
		address, err := loginAddress(args)
		if err == nil && *profile == "" {
			*profile, err = chrome.LastingProfile(flags.route.Browser)
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(terminal{cmd.ErrOrStderr()}, tr(
			"Войдите на нужные сайты, отметив «Запомнить меня», и закройте браузер. Профиль: %s",
			`Log in to the sites that you need, with "Remember me" ticked, then quit the browser. The profile: %s`,
			*profile))
		options := chrome.Options{
			Path: flags.route.Browser, Profile: *profile, Flags: flags.route.Flags, Lang: language(),
		}
		return chrome.Login(cmd.Context(), options, address)
	}
	return cmd
}

// loginAddress lets nothing but a site's address onto the browser's command line.
func loginAddress(args []string) (string, error) {
	if len(args) == 0 {
		return "", nil
	}
	address := strings.TrimSpace(args[0])
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", usageError("%s",
			tr("нужен адрес сайта, например ozon.ru", "give a site's address, such as example.com"))
	}
	return address, nil
}
