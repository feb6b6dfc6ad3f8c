package main

import (
	"errors"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"schai.ru/schai-host/internal/lang"
)

// language is that of --lang, or else the system's. The flag is read ahead of cobra, because the
// commands are built with their help already translated.
var language = sync.OnceValue(func() lang.Lang {
	var chosen languageFlag
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.BoolP("help", "h", false, "")
	flags.Var(&chosen, "lang", "")
	_ = flags.Parse(os.Args[1:]) // Cobra reports what is wrong.
	if chosen == "" {
		return lang.System()
	}
	return lang.Lang(chosen)
})

// tr formats the Russian or the English wording, whichever the person reads.
func tr(ru, en string, args ...any) string { return language().F(ru, en, args...) }

func addLanguageFlag(root *cobra.Command) {
	root.PersistentFlags().Var(new(languageFlag), "lang",
		tr("язык сообщений и описаний страниц (по умолчанию как в системе)",
			"language of messages and views (default: the system's)"))
	// Fails only for a flag that does not exist.
	_ = root.RegisterFlagCompletionFunc("lang",
		cobra.FixedCompletions([]string{"ru", "en"}, cobra.ShellCompDirectiveNoFileComp))
}

// languageFlag is a flag that takes only a language that we speak.
type languageFlag lang.Lang

func (f *languageFlag) String() string { return string(*f) }

func (*languageFlag) Type() string { return "ru|en" }

func (f *languageFlag) Set(value string) error {
	if l := lang.Lang(value); l != lang.RU && l != lang.EN {
		return errors.New("ru | en")
	}
	*f = languageFlag(value)
	return nil
}
