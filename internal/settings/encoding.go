package settings

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

var (
	plain = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")
	// anyLine matches a line with its ending, whichever system wrote it.
	anyLine = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n|$)`)
)

// encodingOf tells which of Notepad's encodings a file is in. Bytes in no Unicode encoding are taken for Windows-1251,
// the "ANSI" of a Russian Windows.
func encodingOf(data []byte) encoding.Encoding {
	switch zero := bytes.IndexByte(data, 0); {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zero == 1:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zero == 0:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case !utf8.Valid(data):
		return charmap.Windows1251
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return utf.UTF8BOM
	}
	return utf.UTF8
}

// decode turns a file into UTF-8 with plain newlines and spaces, and says whether its encoding was a guess.
func decode(data []byte) (text string, guessed bool, err error) {
	from := encodingOf(data)
	data, err = from.NewDecoder().Bytes(data)
	return plain.Replace(string(data)), from == charmap.Windows1251, err
}

// encodeLike undoes [decode] for an edited text: its lines get the endings and spaces that they had in the old file.
// So does the encoding, unless the text would not be read back from it; it is then UTF-8.
func encodeLike(old []byte, text string) []byte {
	to := encodingOf(old)
	was, _ := to.NewDecoder().Bytes(old) // it has been decoded before
	newline, spelled := "", map[string]string{}
	for _, line := range anyLine.FindAllStringSubmatch(string(was), -1) {
		newline, spelled[plain.Replace(line[0])] = cmp.Or(newline, line[1]), line[0]
	}
	var restored []byte
	for line := range strings.Lines(text) {
		restored = append(restored, cmp.Or(spelled[line], strings.Replace(line, "\n", cmp.Or(newline, "\n"), 1))...)
	}
	if data, err := to.NewEncoder().Bytes(restored); err == nil {
		if again, _, _ := decode(data); again == text {
			if _, failure := parse(data); failure == nil {
				return data
			}
		}
	}
	return restored
}

// looksMisread reports whether a word mixes Latin letters with others, as münchen does when a file
// from a Western Windows is read as Windows-1251. Such a name would silently close the wrong site.
func looksMisread(value string) bool {
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }) {
		if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) &&
			strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(unicode.Cyrillic, r) }) {
			return true
		}
	}
	return false
}
