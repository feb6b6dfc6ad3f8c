package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// printable spells out the characters with which a page could command a terminal or reorder its text.
// Line breaks and tabs stay. The spelling is JSON's, so compact JSON keeps its meaning.
func printable(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return ciCommand.ReplaceAllString(out.String(), `$1\u005b`)
}

// ciCommand begins a command that GitHub Actions, Azure Pipelines or TeamCity takes from anywhere in a line of output.
var ciCommand = regexp.MustCompile(`(##[A-Za-z]*)\[`)

// terminal is a writer that makes all it is given printable. Each write must hold whole characters.
type terminal struct{ w io.Writer }

func (t terminal) Write(b []byte) (int, error) {
	if _, err := io.WriteString(t.w, printable(string(b))); err != nil {
		return 0, err
	}
	return len(b), nil
}

// printJSON writes value as one line that is safe for a terminal.
func printJSON(w io.Writer, value any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := terminal{w}.Write(line.Bytes())
	return err
}

// warn tells the person something on stderr.
func warn(cmd *cobra.Command, message string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "schai-host:", printable(message))
}

// agrees puts a question of yes or no to the person.
func agrees(cmd *cobra.Command, question string) bool {
	fmt.Fprint(cmd.ErrOrStderr(), question)
	answer, _ := bufio.NewReader(readerUntilDone(cmd.Context(), cmd.InOrStdin())).ReadString('\n') // no line is a no
	return isYes(answer)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
