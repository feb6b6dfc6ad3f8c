// Package textfile reads files of one item a line. [Lines] yields the same lines whichever editor or
// shell saved the file: as UTF-8, as UTF-16 with a byte order mark, with any line ending, or with blank lines.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the length in bytes past which a line ends the reading with [ErrTooLong].
const MaxLine = 64 << 20

// ErrTooLong is worded for a person, who may have named the wrong file.
var ErrTooLong = errors.New("longer than 64 MiB")

// Line is a line that is not blank, without the space around it.
type Line struct {
	// Number counts from 1, blank lines included.
	Number int
	Text   string
}

// Lines yields each line as soon as it has arrived. A failure to read comes last, with its line's number.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		scanner.Buffer(nil, MaxLine)
		scanner.Split(splitter())
		number := 1
		for ; scanner.Scan(); number++ {
			// Joined files have a BOM in the middle, and DOS marks the end with Ctrl-Z.
			text := strings.TrimSpace(strings.Trim(scanner.Text(), "\uFEFF\x1a"))
			if text != "" && !yield(Line{number, text}, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{Number: number}, ErrTooLong)
		} else if err != nil {
			yield(Line{Number: number}, err)
		}
	}
}

// splitter ends a line at LF, CRLF or CR, without waiting to see what follows a CR.
func splitter() bufio.SplitFunc {
	afterCR, searched := false, 0 // a long line is offered again with each read, and is not searched again
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		from := max(start, searched)
		searched = len(data)
		if length := bytes.IndexAny(data[from:], "\r\n"); length >= 0 {
			end := from + length
			afterCR, searched = data[end] == '\r', 0
			return end + 1, data[start:end], nil
		}
		if atEOF && len(data) > start {
			searched = 0
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	}
}
