package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/demo"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/textfile"
)

// promptMark differs from the "> " with which a view quotes the page.
const promptMark = "schai> "

// prompt plays the steps that the person types. A step that fails is reported, and the session goes on.
func (r *runner) prompt(cmd *cobra.Command, inShop bool) error {
	ctx, site := cmd.Context(), "example.com"
	if inShop {
		site = demo.Site(language())
	}
	fmt.Fprintln(cmd.ErrOrStderr(), tr(
		"Начните с open %s. Список команд: help. Выход: quit или %s.",
		"Start with: open %s. Type help for the commands, and quit or %s to leave.", site, endOfInput(runtime.GOOS)))

	for line, err := range typedLines(ctx, cmd.ErrOrStderr()) {
		switch word := strings.ToLower(line.Text); {
		case err != nil:
			return err
		case word == "quit" || word == "exit":
			return nil
		case word == "help" || word == "?":
			fmt.Fprintln(r.out, script.Commands(language()))
		case !script.IsComment(word):
			step, err := script.Parse(line.Text, language())
			if err == nil {
				err = r.play(ctx, placedStep{Step: step, line: line.Number})
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				fmt.Fprintln(terminal{cmd.ErrOrStderr()}, "✗", err)
			}
		}
	}
	return nil
}

// endOfInput names the keys that end the input in a terminal of that system.
func endOfInput(system string) string {
	if system == "windows" {
		return "Ctrl-Z, Enter"
	}
	return "Ctrl-D"
}

// showHandoff gives a person at the prompt the whole address that the guard refused, to go on alone.
func showHandoff(cmd *cobra.Command) func(string, any) {
	return func(_ string, params any) {
		if handoff, ok := params.(actions.Handoff); ok && handoff.Rule == "bank" && handoff.Method == http.MethodGet {
			fmt.Fprintln(terminal{cmd.ErrOrStderr()},
				tr("Эту страницу можно открыть самому:", "You can open this page yourself:"), handoff.URL)
		}
	}
}

// typedLines shows the prompt before each line that it reads from the terminal.
func typedLines(ctx context.Context, echo io.Writer) iter.Seq2[textfile.Line, error] {
	// The console of Windows edits lines and keeps their history by itself.
	if runtime.GOOS != "windows" && isTerminal(echo) && os.Getenv("TERM") != "dumb" {
		return editedLines(ctx, echo)
	}
	return func(yield func(textfile.Line, error) bool) {
		fmt.Fprint(echo, promptMark)
		for line, err := range textfile.Lines(readerUntilDone(ctx, os.Stdin)) {
			if !yield(line, err) {
				return
			}
			fmt.Fprint(echo, promptMark)
		}
	}
}

// editedLines reads lines with editing and history. The terminal is raw only while a line is typed.
func editedLines(ctx context.Context, echo io.Writer) iter.Seq2[textfile.Line, error] {
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, echo}, promptMark)

	readLine := func() (string, error) {
		fd := int(os.Stdin.Fd())
		before, err := term.MakeRaw(fd)
		if err != nil {
			return "", err
		}
		defer term.Restore(fd, before) //nolint:errcheck // Fails only if the terminal has gone.
		if width, height, err := term.GetSize(fd); err == nil && width > 0 {
			_ = editor.SetSize(width, height) // A failure to write recurs in ReadLine.
		}
		return unlessDone(ctx, editor.ReadLine)
	}
	return func(yield func(textfile.Line, error) bool) {
		for number := 1; ; number++ {
			text, err := readLine()
			if errors.Is(err, io.EOF) {
				fmt.Fprintln(echo)
				return
			}
			text = strings.TrimSpace(text)
			if (text != "" || err != nil) && !yield(textfile.Line{Number: number, Text: text}, err) {
				return
			}
		}
	}
}

// unlessDone waits for read, but not past the end of ctx: a read from a terminal cannot be cancelled.
func unlessDone(ctx context.Context, read func() (string, error)) (string, error) {
	var (
		text string
		err  error
	)
	done := make(chan struct{})
	go func() {
		text, err = read()
		close(done)
	}()
	select {
	case <-done:
		return text, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
