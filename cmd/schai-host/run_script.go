package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/saved"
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
				if saved.Is([]byte(line.Text)) {
					err = errors.New(tr("сохранённое поручение запускается отдельно: schai-host run ФАЙЛ",
						"a saved errand is run by itself: schai-host run FILE"))
				}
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
	if steps == nil {
		return nil, fmt.Errorf("%s: %w", path, errNoSteps())
	}
	return func(yield func(placedStep, error) bool) {
		for _, step := range steps {
			if !yield(step, nil) {
				return
			}
		}
	}, nil
}

func errNoSteps() error {
	return usageError("%s", tr("нет ни одного шага; как их писать, покажет schai-host run --help",
		"there are no steps; schai-host run --help shows how to write them"))
}

// scriptFile is a script that has been read whole.
type scriptFile struct {
	path  string
	steps iter.Seq2[placedStep, error]
}

// readScripts reads the files that the arguments name, and those in the folders among them.
func readScripts(args []string) (files []scriptFile, err error) {
	var paths []string
	for _, arg := range args {
		found, err := scriptsAt(arg)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			continue
		}
		steps, err := readScript(path)
		if err != nil {
			return nil, err
		}
		files = append(files, scriptFile{path, steps})
	}
	return files, nil
}

// scriptsAt lists the scripts in a folder and below it, by name. Any other path stands for itself.
func scriptsAt(path string) (found []string, _ error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{filepath.Clean(path)}, nil //nolint:nilerr // opening it says what is wrong
	}
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir() && (extension == ".jsonl" || extension == ".txt"):
			found = append(found, filepath.Join(path, name))
		}
		return nil
	})
	if err != nil {
		return nil, usageError("%s: %w", path, err)
	}
	if found == nil {
		return nil, usageError("%s", tr("в папке %s нет файлов .jsonl и .txt", "%s has no .jsonl or .txt file", path))
	}
	return found, nil
}
