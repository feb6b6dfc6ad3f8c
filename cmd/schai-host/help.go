package main

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/internal/lang"
)

// examples lays out pairs of a command and what it does, for [cobra.Command.Example].
func examples(pairs ...string) string {
	width := 0
	for i := 0; i < len(pairs); i += 2 {
		width = max(width, utf8.RuneCountInString(pairs[i]))
	}
	var lines []string
	for i := 0; i+1 < len(pairs); i += 2 {
		lines = append(lines, fmt.Sprintf("  %-*s  # %s", width, pairs[i], pairs[i+1]))
	}
	return strings.Join(lines, "\n")
}

// translateHelp puts cobra's own share of the help into the person's language.
func translateHelp(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, tr("показать справку", "show this help"))
	root.Flags().Bool("version", false, tr("показать версию", "show the version"))
	if language() != lang.RU {
		return
	}
	// Not by SetUsageTemplate, which would link text/template in and make every session larger.
	english := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		var usage strings.Builder
		out := cmd.OutOrStderr()
		cmd.SetOut(&usage)
		err := english(cmd)
		cmd.SetOut(out)
		cmd.Print(strings.NewReplacer(
			"Usage:", "Запуск:",
			"Examples:", "Примеры:",
			"Available Commands:", "Команды:",
			"Global Flags:", "Общие флаги:",
			"Flags:", "Флаги:",
			"[flags]", "[флаги]",
			"[command]", "КОМАНДА",
			`Use "`, "Подробнее о команде: ",
			`" for more information about a command.`, "",
		).Replace(realign(usage.String())))
		return err
	})

	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short = "Справка по любой команде"
		case "completion":
			command.Short = "Напечатать скрипт автодополнения для bash, zsh, fish или PowerShell"
		}
	}
}

// realign mends the columns of the flags, which pflag measures in bytes.
func realign(usage string) string {
	var out strings.Builder
	for line := range strings.Lines(usage) {
		rest := strings.TrimLeft(line, " ")
		if flag, _, found := strings.Cut(rest, "  "); found && strings.HasPrefix(flag, "-") {
			line = strings.Replace(line, flag, flag+strings.Repeat(" ", len(flag)-utf8.RuneCountInString(flag)), 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// translateUsage words the commonest of cobra's complaints in the person's language.
func translateUsage(err error) string {
	text := strings.TrimSpace(err.Error())
	if language() != lang.RU {
		return text
	}
	return strings.NewReplacer(
		"unknown command", "неизвестная команда или лишний аргумент",
		"unknown flag", "неизвестный флаг",
		"unknown shorthand flag", "неизвестный флаг",
		"flag needs an argument", "флагу нужно значение",
		"invalid argument", "недопустимое значение",
		"Did you mean this?", "Может быть, имелось в виду:",
		"accepts at most", "аргументов может быть не больше",
		"accepts", "аргументов должно быть",
		" arg(s), received", ", а получено",
		`" for "`, `" для "`,
		`" flag:`, `":`,
	).Replace(text)
}
