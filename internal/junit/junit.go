// Package junit writes the outcome of some scripts as the JUnit XML that CI services show. Call [Write].
package junit

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"schai.ru/schai-host/internal/private"
)

// ErrOtherFile is why [Write] refuses a path that holds something other than a report.
var ErrOtherFile = errors.New("the file exists and is not a JUnit report")

// Outcome is how a case has ended.
type Outcome int

// The outcomes.
const (
	Passed  Outcome = iota
	Failed          // a check did not hold
	Broken          // it could not be run to its end
	Skipped         // it was not begun
)

// Case is one script.
type Case struct {
	// Name is its path.
	Name    string
	Time    time.Duration
	Outcome Outcome
	// Message says why it has not passed, first of all in its first line.
	Message string
	Output  string
	// Attachment is the path of a file that goes with it.
	Attachment string
}

type suite struct {
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Errors   int        `xml:"errors,attr"`
	Skipped  int        `xml:"skipped,attr"`
	Time     string     `xml:"time,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Name      string    `xml:"name,attr"`
	ClassName string    `xml:"classname,attr"`
	Time      string    `xml:"time,attr"`
	Skipped   *struct{} `xml:"skipped"`
	Error     *fault    `xml:"error"`
	Failure   *fault    `xml:"failure"`
	Output    string    `xml:"system-out,omitempty"`
}

type fault struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Write puts a report of one suite at path, in place of an earlier report.
func Write(path, name string, cases []Case) error {
	if old, err := os.ReadFile(path); err == nil && len(old) > 0 && !bytes.Contains(old, []byte("<testsuite")) {
		return ErrOtherFile
	}
	encoded, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   suite    `xml:"testsuite"`
	}{Suite: suiteOf(name, cases)}, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return private.Export(path, fmt.Appendf(nil, "%s%s\n", xml.Header, encoded))
}

func suiteOf(name string, cases []Case) suite {
	s := suite{Name: name, Tests: len(cases)}
	var total time.Duration
	for _, c := range cases {
		total += c.Time
		// In the output, this mark has Jenkins and GitLab publish the file that it names. A page must not write one.
		const mark = "[[ATTACHMENT|"
		output := strings.ReplaceAll(c.Output, mark, "[ [ATTACHMENT|")
		if c.Attachment != "" {
			output += mark + filepath.ToSlash(c.Attachment) + "]]\n"
		}
		written := testCase{Name: filepath.ToSlash(c.Name), ClassName: name, Time: seconds(c.Time), Output: output}
		first, _, _ := strings.Cut(c.Message, "\n")
		switch why := (&fault{first, c.Message}); c.Outcome {
		case Passed:
		case Failed:
			written.Failure, s.Failures = why, s.Failures+1
		case Broken:
			written.Error, s.Errors = why, s.Errors+1
		case Skipped:
			written.Skipped, s.Skipped = &struct{}{}, s.Skipped+1
		}
		s.Cases = append(s.Cases, written)
	}
	s.Time = seconds(total)
	return s
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
