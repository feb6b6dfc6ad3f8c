// Package cases plays a case, which is a folder of pages with a case.json, against a real host in a real browser.
// Find them with [In], and call [Case.Play]. testdata/cases/README.md describes the format.
//
// The steps are those of package script, whose player finds their elements and checks their replies. This package adds
// what a script cannot have: the pages, the person, and what passes on the wire.
package cases

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"schai.ru/schai-host/internal/harness"
	"schai.ru/schai-host/internal/script"
)

// A Case is a folder with a case.json and its pages.
type Case struct {
	Group, Name string
	Files       fs.FS
}

// In lists the folders GROUP/NAME that hold a case.json.
func In(folders fs.FS) (cases []Case) {
	files, _ := fs.Glob(folders, "*/*/case.json") // fails only for a malformed pattern
	for _, file := range files {
		dir := path.Dir(file)
		inside, _ := fs.Sub(folders, dir) // fails only for a malformed path
		cases = append(cases, Case{path.Dir(dir), path.Base(dir), inside})
	}
	return cases
}

// Is reports whether the case has that name: GROUP/NAME, or GROUP for all of a group.
func (c Case) Is(name string) bool { return name == c.Group || name == c.Group+"/"+c.Name }

// DefaultSettings reports whether the case is for a host without [harness.GoAhead].
func (c Case) DefaultSettings() bool {
	p, _ := c.read(0) // Play reports a case that does not load
	return p.DefaultSettings
}

// plan is a case.json.
type plan struct {
	About           string
	Start           string
	Headers         map[string]map[string]string
	DefaultSettings bool `json:"default_settings"`
	Steps           []step
	Secrets         []string
	NeverRequested  []string `json:"never_requested"`
}

// A step is a script's step with what happens around its call, or something that the person does.
type step struct {
	script.Step
	Until     int
	Meanwhile *struct {
		AfterMS         int `json:"after_ms"`
		Requested, Tool string
		Args            harness.Args
	}
	Person *deed
	// Answer is what the person does when the call asks them, as it then must unless Optional is set.
	Answer *struct {
		deed
		Allow, Stop, Optional bool
		Truth                 string
	}

	// truths are the scripts that must give true in the page.
	truths []string
}

// A deed is what the person does and then waits for, in this order.
type deed struct {
	Open, Eval, Dialog string
	Await, Requested   string
	SleepMS            int `json:"sleep_ms"`
}

// read refuses what it does not know, since a misspelt key would be a check that never runs.
func (c Case) read(port int) (p plan, err error) {
	source, err := fs.ReadFile(c.Files, "case.json")
	if err != nil {
		return p, err
	}
	filled := strings.NewReplacer(
		"{{page}}", harness.Site+"/"+c.Name+"/", "{{port}}", strconv.Itoa(port), "{{more}}", script.More,
	).Replace(string(bytes.TrimPrefix(source, []byte("\uFEFF"))))
	if err := script.Decode([]byte(filled), &p); err != nil {
		return p, err
	}
	if len(p.Steps) == 0 {
		return p, errors.New("no steps")
	}
	player := new(wire).player()
	for n := range p.Steps {
		if err := p.Steps[n].prepare(n, player); err != nil {
			return p, fmt.Errorf("step %d: %w", n, err)
		}
	}
	return p, nil
}

func (s *step) prepare(number int, player *script.Player) error {
	s.Number, s.truths = number, s.Expect.Texts["truth"]
	delete(s.Expect.Texts, "truth")
	s.Expect.Max = harness.Scaled(s.Expect.Max)
	switch {
	case (s.Tool == "") == (s.Person == nil):
		return errors.New("it needs either tool or person")
	case s.Person != nil && s.Expect.Texts != nil:
		return errors.New("only a tool's step can expect")
	case slices.Contains(s.truths, ""):
		return errors.New("an empty truth")
	case s.Args == nil:
		s.Args = script.Args{}
	}
	return player.Prepare(&s.Step)
}

// load reads the case's plan and puts its files on the web.
func (c Case) load(web *harness.Web) (plan, error) {
	p, err := c.read(web.Port())
	if err != nil {
		return p, fmt.Errorf("case.json: %w", err)
	}
	return p, fs.WalkDir(c.Files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(c.Files, file)
		web.FileWithHeaders("/"+c.Name+"/"+file, string(content), p.Headers[file])
		return err
	})
}
