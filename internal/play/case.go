package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// A Case is a folder with a case.json and its pages; testdata/cases/README.md describes it.
type Case struct {
	Group, Name string
	Files       fs.FS
}

// Cases lists the folders GROUP/NAME that hold a case.json.
func Cases(folders fs.FS) (cases []Case) {
	files, _ := fs.Glob(folders, "*/*/case.json") // fails only for a malformed pattern
	for _, file := range files {
		dir := path.Dir(file)
		inside, _ := fs.Sub(folders, dir) // fails only for a malformed path
		cases = append(cases, Case{path.Dir(dir), path.Base(dir), inside})
	}
	return cases
}

// DefaultSettings reports whether the case is for a host without [GoAhead].
func (c Case) DefaultSettings() bool {
	source, _ := fs.ReadFile(c.Files, "case.json") // Play reports a case that does not load
	s, _ := parseScript(source, c.Name, 0)
	return s.DefaultSettings
}

// script is a case.json.
type script struct {
	About           string
	Start           string
	Headers         map[string]map[string]string
	Steps           []step
	DefaultSettings bool `json:"default_settings"`
	Secrets         []string
	NeverRequested  []string `json:"never_requested"`
}

// A step is a call with what must come of it, or something that the person does.
type step struct {
	Tool      string
	Args      Args
	Expect    expectations
	Until     int
	Meanwhile *struct {
		AfterMS int `json:"after_ms"`
		Tool    string
		Args    Args
	}
	Person *deed
	// Answer is what the person does when the call asks them, as it then must unless Optional is set.
	Answer *struct {
		deed
		Allow, Stop, Optional bool
		Truth                 string
	}
}

type deed struct {
	Open, Eval string
	SleepMS    int `json:"sleep_ms"`
}

// parseScript refuses what it does not know, since a misspelt key would be a check that never runs.
func parseScript(source []byte, name string, port int) (script, error) {
	text := strings.NewReplacer("{{page}}", Site+"/"+name+"/", "{{port}}", strconv.Itoa(port)).Replace(string(source))
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "\uFEFF")))
	decoder.DisallowUnknownFields()
	var s script
	if err := decoder.Decode(&s); err != nil {
		return s, err
	}
	if decoder.More() {
		return s, errors.New("something follows the closing brace")
	}
	if len(s.Steps) == 0 {
		return s, errors.New("no steps")
	}
	for n, step := range s.Steps {
		if (step.Tool == "") == (step.Person == nil) {
			return s, fmt.Errorf("step %d needs either tool or person", n)
		}
		if step.Person != nil && len(step.Expect) > 0 {
			return s, fmt.Errorf("step %d: only a tool's step can expect", n)
		}
		if err := step.Expect.validate(); err != nil {
			return s, fmt.Errorf("step %d: %w", n, err)
		}
	}
	return s, nil
}

// load reads the case's script and puts its files on the web.
func (c Case) load(web *Web) (script, error) {
	source, err := fs.ReadFile(c.Files, "case.json")
	if err != nil {
		return script{}, err
	}
	s, err := parseScript(source, c.Name, web.Port())
	if err != nil {
		return s, fmt.Errorf("case.json: %w", err)
	}
	return s, fs.WalkDir(c.Files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(c.Files, file)
		web.addFile("/"+c.Name+"/"+file, string(content), s.Headers[file])
		return err
	})
}
