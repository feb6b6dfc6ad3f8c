package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/junit"
)

// suite plays scripts, each in a session of its own, and reports on them all.
type suite struct {
	cmd     *cobra.Command
	flags   *sessionFlags
	printer runner // each script gets a copy
	// before, junit and screenshots are the paths that the flags of those names give.
	before, junit, screenshots string
}

func (s *suite) addFlags() {
	flags := s.cmd.Flags()
	flags.StringVar(&s.before, "before", "", tr(
		"выполнять шаги из `ФАЙЛА` перед каждым сценарием, например для входа",
		"play the steps of `FILE` before each script, such as to log in"))
	flags.StringVar(&s.junit, "junit", "", tr(
		"записать итог в `ФАЙЛ` как JUnit XML", "write the outcome to `FILE` as JUnit XML"))
	flags.StringVar(&s.screenshots, "screenshots", "test-results", tr(
		"`ПАПКА` для снимка экрана после неудачного шага; пустая — без снимков",
		"`DIR` for a screenshot of a step that fails; empty for none"))
}

// run plays the scripts that the arguments name, or else stdin. One that fails does not stop the others.
func (s *suite) run(args []string, options host.Options) error {
	// A wrong path is found before any step has acted, and an earlier report cannot pass for this run's.
	if err := s.writeJUnit(nil); err != nil {
		return err
	}
	files, first, err := s.read(args)
	if err != nil {
		return err
	}
	options.Diagnoses = true
	var cases []junit.Case
	var failed []string
	status, shots := exitOK, screenshots{dir: s.screenshots}
	for _, file := range files {
		if len(files) > 1 && !s.printer.asJSON {
			fmt.Fprintf(terminal{s.printer.out}, "══ %s\n", file.path)
		}
		var played junit.Case
		played, err = s.play(scriptFile{file.path, chained(first, file.steps)}, options, &shots)
		cases = append(cases, played)
		if err != nil && len(files) > 1 && s.cmd.Context().Err() == nil {
			failed, status = append(failed, file.path), max(status, report(s.cmd.ErrOrStderr(), err))
			err = nil
		}
	}
	if err == nil && len(files) > 1 {
		err = s.sumUp(len(files), failed, status)
	}
	return errors.Join(err, s.writeJUnit(cases))
}

// read checks all the files before any is played. first are the steps of --before.
func (s *suite) read(args []string) (files []scriptFile, first iter.Seq2[placedStep, error], err error) {
	if len(args) == 0 || slices.Equal(args, []string{"-"}) {
		files = []scriptFile{{"stdin", stepsIn("stdin", readerUntilDone(s.cmd.Context(), s.cmd.InOrStdin()))}}
	} else if files, err = readScripts(args); err != nil {
		return nil, nil, err
	}
	if s.before != "" {
		if first, err = readScript(s.before); err != nil {
			return nil, nil, err
		}
		files = slices.DeleteFunc(files, func(file scriptFile) bool { return isSameFile(file.path, s.before) })
	}
	switch {
	case len(files) == 0:
		return nil, nil, errNoSteps()
	case len(files) > 1 && s.flags.record != "":
		return nil, nil, usageError("%s", tr("--record записывает один сценарий, а их здесь %d",
			"--record keeps one script, and here are %d", len(files)))
	}
	return files, first, nil
}

// chained gives the steps of first, which may be nil, and then those of second.
func chained(first, second iter.Seq2[placedStep, error]) iter.Seq2[placedStep, error] {
	return func(yield func(placedStep, error) bool) {
		if first != nil {
			for step, err := range first {
				if !yield(step, err) {
					return
				}
			}
		}
		second(yield)
	}
}

func (s *suite) play(file scriptFile, options host.Options, shots *screenshots) (junit.Case, error) {
	ctx, start := s.cmd.Context(), time.Now()
	played := junit.Case{Name: file.path}
	if ctx.Err() != nil {
		played.Outcome = junit.Skipped
		return played, ctx.Err()
	}
	var output bytes.Buffer
	r := s.printer
	if s.junit != "" {
		r.out = io.MultiWriter(r.out, &output)
	}
	r.shoot = func(ctx context.Context, session *host.Session) (path string, err error) {
		played.Attachment, err = shots.keep(ctx, session, file.path)
		return played.Attachment, err
	}
	err := r.inSession(s.flags, options, func() error {
		err := r.playAll(ctx, file.steps)
		played.Output = r.session.Scrub(output.String()) // a secret may have become known since it was printed
		return err
	})
	played.Time = time.Since(start)
	if err != nil {
		played.Outcome, played.Message = junit.Failed, printable(err.Error())
		if status := report(io.Discard, err); status != exitFailed && status != exitRefused {
			played.Outcome = junit.Broken
		}
	}
	return played, err
}

func (s *suite) sumUp(scripts int, failed []string, status int) error {
	if failed != nil {
		summary := tr("не выполнено сценариев: %d из %d", "%d of %d scripts failed", len(failed), scripts)
		return exitWith(status, errors.New(summary+"\n  "+strings.Join(failed, "\n  ")))
	}
	if s.printer.asJSON {
		return nil
	}
	_, err := fmt.Fprintln(s.printer.out, tr("✓ Все сценарии выполнены: %d", "✓ All scripts held: %d", scripts))
	return err
}

func (s *suite) writeJUnit(cases []junit.Case) error {
	if s.junit == "" {
		return nil
	}
	switch err := junit.Write(s.junit, "schai-host", cases); {
	case errors.Is(err, junit.ErrOtherFile):
		return usageError("%s", tr("%s уже существует, и это не отчёт JUnit: укажите в --junit другое имя",
			"%s exists and is not a JUnit report: give --junit another name", s.junit))
	case err != nil:
		return usageError("--junit: %w", err)
	}
	return nil
}
