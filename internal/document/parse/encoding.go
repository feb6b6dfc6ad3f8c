package parse

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// encodingOf trusts chardet, except among the Cyrillic code pages: it takes a list in capitals, as 1С writes them, for
// KOI8-R, and ordinary prose in Windows-1251 for the Mac's.
func encodingOf(data []byte) encoding.Encoding {
	const sure = 0.8
	guess := chardet.Detect(data)
	if guess.Charset == "UTF-8-SIG" || utf8.Valid(data) && !bytes.Contains(data, []byte{0}) {
		return unicode.UTF8
	}
	guessed, _ := lookup.LookupEncoding(guess.Charset)
	isLatin := slices.Contains([]string{"ISO-8859-1", "Windows-1250", "Windows-1252", "Windows-1254"}, guess.Charset)
	if guessed != nil && (isLatin || guess.Confidence >= sure && guessed != charmap.MacintoshCyrillic) {
		return guessed
	}
	pages := []encoding.Encoding{charmap.Windows1251, charmap.CodePage866, charmap.MacintoshCyrillic}
	return slices.MaxFunc(pages, func(a, b encoding.Encoding) int { return russianIn(data, a) - russianIn(data, b) })
}

// russianIn counts the Russian letters and marks that the data has in an encoding.
func russianIn(data []byte, page encoding.Encoding) (count int) {
	text, _ := page.NewDecoder().Bytes(data)
	for _, r := range string(text) {
		if r >= 'А' && r <= 'я' || strings.ContainsRune("Ёё№«»„“”–—…•\u00A0", r) {
			count++
		}
	}
	return count
}
