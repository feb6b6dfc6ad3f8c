package settings

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var plain = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// decode gives the text of a file in UTF-8, or in UTF-16 with a byte order mark, with plain newlines and spaces.
func decode(data []byte) string {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // its decoders replace what they cannot read
	return plain.Replace(string(data))
}
