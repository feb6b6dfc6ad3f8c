package rig

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// RunCases plays the cases of testdata/cases over the route, all in one browser, as subtests named group/case.
// With groups named, it plays only those. docs/testing.md describes a case.
func RunCases(t *testing.T, route Route, groups ...string) {
	t.Helper()
	all := os.DirFS(filepath.Join(Root(t), "testdata", "cases"))
	files, err := fs.Glob(all, "*/*/case.json")
	files = slices.DeleteFunc(files, func(file string) bool {
		group, _, _ := strings.Cut(file, "/")
		return len(groups) > 0 && !slices.Contains(groups, group)
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases in groups %q (%v)", groups, err)
	}
	web := NewWeb(t)
	browser := route.Launch(t, web)
	for i, file := range files {
		folder := path.Dir(file)
		held := t.Run(folder, func(t *testing.T) { playCase(t, route, browser, all, folder) })
		if !held && i+1 < len(files) { // whatever went wrong must not fail the next case too
			browser.Close()
			browser = route.Launch(t, web)
		}
	}
}

// script is a case.json.
type script struct {
	About          string
	Start          string
	Headers        map[string]map[string]string
	Steps          []step
	Secrets        []string
	NeverRequested []string `json:"never_requested"`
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

// loadCase reads the folder's script and puts its files on the web.
func loadCase(web *Web, all fs.FS, folder string) (script, error) {
	name := path.Base(folder)
	source, err := fs.ReadFile(all, folder+"/case.json")
	if err != nil {
		return script{}, err
	}
	s, err := parseScript(source, name, web.Port())
	if err != nil {
		return s, fmt.Errorf("%s/case.json: %w", folder, err)
	}
	return s, fs.WalkDir(all, folder, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(all, file)
		inner := strings.TrimPrefix(file, folder+"/")
		web.addFile("/"+name+"/"+inner, string(content), s.Headers[inner])
		return err
	})
}
