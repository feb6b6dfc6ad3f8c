package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/agent"
	"schai.ru/schai-host/internal/demo"
	"schai.ru/schai-host/internal/record"
	"schai.ru/schai-host/internal/route/chrome"
	"schai.ru/schai-host/internal/setup"
)

// sessionFlags are the flags of every command that works in a browser.
type sessionFlags struct {
	command      *cobra.Command
	route        actions.Route
	allowOrigins []string
	record       string
	saveTo       string
	demo         bool
	// ownPanel says that the Schai extension has started the host.
	ownPanel bool
	// scripted says that every step is the person's own, so that none waits for their consent.
	scripted bool
	// origin, if it is set, tells a recording for which line of a script a call is being made.
	origin func() json.RawMessage
	// shop is what --demo serves, while the session lasts.
	shop *demo.Server
}

// addBrowserFlags gives cmd the flags that name a browser to start.
func addBrowserFlags(cmd *cobra.Command) *sessionFlags {
	f := &sessionFlags{command: cmd}
	flags := cmd.Flags()
	flags.StringVar(&f.route.Browser, "browser", "", tr(
		"`ПУТЬ` к браузеру (по умолчанию Chrome, Chromium, Edge или Яндекс Браузер)",
		"`PATH` of the browser (default: Chrome, Chromium, Edge or Yandex Browser)"))
	flags.StringArrayVar(&f.route.Flags, "browser-flag", nil, tr(
		"передать браузеру `ФЛАГ`; можно повторять", "pass `FLAG` to the browser; may be repeated"))
	return f
}

// addLaunchFlags gives cmd the flags for a session in a browser of its own.
func addLaunchFlags(cmd *cobra.Command) *sessionFlags {
	f := addBrowserFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.route.Headed, "headed", false, tr("показать окно браузера", "show the browser's window"))
	flags.StringVar(&f.record, "record", "",
		tr("записать сеанс в `ФАЙЛ` для replay", "record the session in `FILE`, for replay"))
	return f
}

// addSessionFlags gives cmd the flags that choose a browser, loosen the guard for a dev server, and record.
func addSessionFlags(cmd *cobra.Command) *sessionFlags {
	f := addLaunchFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.route.Profile, "profile", "", tr(
		"`ПАПКА` профиля, в котором сохраняются входы на сайты", "`DIR` of a profile that keeps logins"))
	flags.StringVar(&f.route.CDP, "cdp", "", tr(
		"подключиться к запущенному браузеру: `АДРЕС` вида http://127.0.0.1:9222 или ws://…",
		"attach to a running browser at `URL`, such as http://127.0.0.1:9222 or ws://…"))
	flags.StringArrayVar(&f.allowOrigins, "allow-origin", nil, tr(
		"открыть один локальный `АДРЕС`, например http://localhost:3000; можно повторять",
		"open one local `ORIGIN`, such as http://localhost:3000; may be repeated"))
	flags.BoolVar(&f.demo, "demo", false, tr(
		"вместо интернета дать браузеру встроенный магазин, %s",
		"give the browser the built-in shop, %s, in place of the web", demo.Site(language())))
	flags.StringVar(&f.saveTo, "save-to", "", tr(
		"`ПАПКА` для сохранённых таблиц (по умолчанию Schai в «Загрузках»)",
		"`DIR` for saved tables (default: Schai, in Downloads)"))
	_ = cmd.MarkFlagDirname("save-to")
	_ = cmd.MarkFlagDirname("profile") // Fails only for a flag that does not exist.
	return f
}

// preferWindow makes a launched browser visible and its profile lasting, so that logins are kept,
// unless there is no display or the flags say otherwise. --headed=false and --profile="" do.
func (f *sessionFlags) preferWindow() {
	if f.route.CDP != "" || !chrome.HasDisplay() {
		return
	}
	if !f.command.Flags().Changed("headed") {
		f.route.Headed = true
	}
	dir, err := chrome.LastingProfile(f.route.Browser)
	if err == nil && !f.demo && !f.command.Flags().Changed("profile") {
		f.route.Profile = dir
	}
}

// options joins the flags and the settings file.
func (f *sessionFlags) options() (host.Options, error) {
	options := host.Options{Lang: string(language()), Version: currentVersion(), Route: f.route}
	if err := f.checkRoute(); err != nil {
		return options, err
	}
	loaded, err := loadSettings()
	if f.ownPanel {
		// The panel shows a broken file's fault, and no tool works until that is mended.
		options.Settings = setup.Service{File: &settingsFile, Getenv: os.Getenv}
	} else if err != nil {
		return options, err
	}
	live := &rules{allowOrigins: f.allowOrigins, scripted: f.scripted}
	if err := live.update(loaded); err != nil {
		return options, usageError("--allow-origin %w", err)
	}
	f.allowOrigins, options.Rules = live.source.AllowOrigins, live.current
	options.SaveTo = cmp.Or(f.saveTo, filepath.Join(xdg.UserDirs.Download, "Schai"))
	options.Route.ReleaseAfter, options.Lookup = loaded.ReleaseAfter, live.lookUp
	options.Agent, options.SavedErrands = agent.New(agentConfig), savedErrands()
	return options, nil
}

func findNothing(context.Context, string) ([]netip.Addr, error) { return nil, nil }

// checkRoute refuses flags that would have no effect, or not the one intended.
func (f *sessionFlags) checkRoute() error {
	route := f.route
	launches := route.Headed || route.Browser != "" || route.Profile != "" || len(route.Flags) > 0
	switch scheme, _, _ := strings.Cut(route.CDP, "://"); {
	case route.Relay && route.CDP != "":
		return usageError("%s", tr("нужно что-то одно: --relay или --cdp", "give either --relay or --cdp"))
	case f.demo && (route.Relay || route.CDP != "" || route.Profile != ""):
		return usageError("%s", tr(
			"--demo запускает свой браузер с временным профилем и не сочетается с --cdp, --relay и --profile",
			"--demo launches a browser on a temporary profile, so it does not go with --cdp, --relay or --profile"))
	case launches && (route.Relay || route.CDP != ""):
		return usageError("%s", tr(
			"--headed, --browser, --browser-flag и --profile нужны для запуска своего браузера: "+
				"с --cdp и --relay они не действуют",
			"--headed, --browser, --browser-flag and --profile are for launching a browser: "+
				"they do nothing with --cdp or --relay"))
	case f.command.Flags().Changed("cdp") && !slices.Contains([]string{"http", "https", "ws", "wss"}, scheme):
		return usageError("%s", tr("--cdp принимает адрес вида http://127.0.0.1:9222 или ws://…",
			"--cdp takes an address such as http://127.0.0.1:9222 or ws://…"))
	case slices.ContainsFunc(route.Flags, func(flag string) bool { return !strings.HasPrefix(flag, "-") }):
		return usageError("%s", tr("--browser-flag принимает флаг целиком: --browser-flag=--disable-gpu",
			"--browser-flag takes the whole flag: --browser-flag=--disable-gpu"))
	}
	return nil
}

// withSession runs use on a new session, recorded if --record asks for it, and closes all that it opened.
func (f *sessionFlags) withSession(options host.Options, use func(*host.Session) error) (err error) {
	if f.record != "" {
		recording, startErr := f.startRecording()
		if startErr != nil {
			return startErr
		}
		options.Record, recording.Origin = recording.Add, f.origin
		recording.OnFailure = func(cause error) {
			warn(f.command, tr("запись остановлена, а сеанс продолжается без неё: %v",
				"the recording has stopped, and the session goes on without it: %v", cause))
		}
		defer func() {
			if closeErr := recording.Close(); closeErr != nil {
				err = errors.Join(err,
					fmt.Errorf("%s: %w", tr("запись неполна", "the recording is incomplete"), closeErr))
			}
		}()
	}
	if f.demo {
		if f.shop, err = demo.Start(); err != nil {
			return err
		}
		defer f.shop.Close()
		options.Route.Flags = slices.Concat(f.shop.BrowserFlags(), options.Route.Flags)
		options.Lookup = findNothing
	}
	session := host.New(options)
	defer session.Close()
	return use(session)
}

func (f *sessionFlags) startRecording() (*record.Writer, error) {
	recording, err := record.Create(f.record, record.Header{Host: currentVersion(), AllowOrigins: f.allowOrigins})
	switch {
	case errors.Is(err, record.ErrOtherFile):
		return nil, usageError("%s", tr(
			"%s уже существует, и это не запись: укажите в --record другое имя",
			"%s exists and is not a recording: give --record another name", f.record))
	case err != nil:
		return nil, usageError("%s: %w", tr("не удалось начать запись", "cannot start the recording"), err)
	case recording.Earlier != "":
		warn(f.command, tr("прежняя запись сохранена как %s", "the earlier recording is kept as %s", recording.Earlier))
	}
	return recording, nil
}
