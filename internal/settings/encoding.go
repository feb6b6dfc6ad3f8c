package settings

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// decode turns whatever Notepad saves into UTF-8 with plain newlines and spaces. Bytes in no Unicode
// encoding are taken for Windows-1251, the "ANSI" of a Russian Windows, and guessed is then true.
func decode(data []byte) (text string, guessed bool, err error) {
	var from encoding.Encoding
	switch zero := bytes.IndexByte(data, 0); {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zero == 1:
		from = utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zero == 0:
		from = utf.UTF16(utf.BigEndian, utf.UseBOM)
	case utf8.Valid(data):
		from = utf.UTF8BOM
	default:
		from, guessed = charmap.Windows1251, true
	}
	data, err = from.NewDecoder().Bytes(data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data)), guessed, err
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
