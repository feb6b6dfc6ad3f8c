package main

import (
	"io"
	"iter"

	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/textfile"
)

// placedStep is a step, and where it is written.
type placedStep struct {
	script.Step
	source string
	line   int
}

func (s placedStep) place() string { return tr("%s, строка %d", "%s, line %d", s.source, s.line) }

// stepsIn parses lines as they come. Its errors are for the person, and name the line.
func stepsIn(source string, in io.Reader) iter.Seq2[placedStep, error] {
	return func(yield func(placedStep, error) bool) {
		for line, err := range textfile.Lines(in) {
			step := placedStep{source: source, line: line.Number}
			if err == nil {
				if script.IsComment(line.Text) {
					continue
				}
				step.Step, err = script.Parse(line.Text, language())
			}
			if err != nil {
				err = usageError("%s: %w", step.place(), err)
			}
			if !yield(step, err) {
				return
			}
		}
	}
}

// readScript reads a whole file first, so that a mistake in it is found before any step has acted.
func readScript(path string) (iter.Seq2[placedStep, error], error) {
	file, err := openInput(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var steps []placedStep
	for step, err := range stepsIn(path, file) {
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return func(yield func(placedStep, error) bool) {
		for _, step := range steps {
			if !yield(step, nil) {
				return
			}
		}
	}, nil
}
