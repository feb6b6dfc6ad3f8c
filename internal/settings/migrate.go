package settings

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// migrate gives in UTF-8 the settings that the first release read as Windows-1251, or as UTF-16 with no byte order
// mark. It gives nil for a file that needs no converting, and for one that would not be good settings afterwards.
func migrate(data []byte) []byte {
	if isText(decode(data)) {
		return nil
	}
	var former encoding.Encoding = charmap.Windows1251
	switch bytes.IndexByte(data, 0) { // a file starts with an ASCII character
	case 0:
		former = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case 1:
		former = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	converted, err := former.NewDecoder().Bytes(data)
	if _, failure := parse(converted); err != nil || failure != nil || misread(converted) {
		return nil
	}
	return converted
}

func isText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// misread reports whether a value mixes alphabets, as münchen.de does when a file from a Western Windows is read as
// Windows-1251. It would close the wrong site. Headers and extra fields are the service's to judge.
func misread(converted []byte) bool {
	var values map[string]any
	_ = toml.Unmarshal([]byte(decode(converted)), &values) // it has been parsed
	if model, ok := values["model"].(map[string]any); ok {
		delete(model, "headers")
		delete(model, "extra")
	}
	return mixesAlphabets(fmt.Sprint(values))
}
