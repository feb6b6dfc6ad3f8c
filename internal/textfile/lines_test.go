package textfile

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func TestEveryEditorGivesTheSameLines(t *testing.T) {
	const clean = "open ё\n\nclick 😀\n"
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"clean":         clean,
		"BOM":           "\uFEFF" + clean,
		"CRLF":          "open ё\r\n\r\nclick 😀\r\n",
		"CR":            "open ё\r\rclick 😀\r",
		"no last break": strings.TrimSpace(clean),
		"spaces":        "  open ё\t\n \u00a0\nclick 😀 \n\n\x1a",
		"UTF-16LE":      utf16(unicode.LittleEndian),
		"UTF-16BE":      utf16(unicode.BigEndian),
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []Line
			for line, err := range Lines(r) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, line)
			}
			if want := []Line{{1, "open ё"}, {3, "click 😀"}}; !slices.Equal(got, want) {
				t.Errorf("%s: got %v", name, got)
			}
		}
	}
}

func TestFailureToReadIsReported(t *testing.T) {
	var last error
	for _, err := range Lines(io.MultiReader(strings.NewReader("one\n"), iotest.ErrReader(io.ErrNoProgress))) {
		last = err
	}
	if !errors.Is(last, io.ErrNoProgress) {
		t.Errorf("got %v", last)
	}
}

// endless is a line that never ends.
type endless struct{}

func (endless) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = 'a'
	}
	return len(b), nil
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	var last error
	for _, err := range Lines(io.MultiReader(strings.NewReader("read\n"), endless{})) {
		last = err
	}
	if !errors.Is(last, ErrTooLong) {
		t.Errorf("it ended with %v", last)
	}
}
