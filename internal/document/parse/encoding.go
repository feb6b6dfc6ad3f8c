package parse

import (
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"schai.ru/schai-host/internal/document"
)

// Decode has chardet choose among the encodings that Excel and 1С save in. Left to all that it knows, it takes a list
// in capitals for KOI8-R, and a short text for the old Mac's Cyrillic.
func Decode(data []byte) (string, error) {
	if utf8.Valid(data) { // chardet takes a short text with an emoji for CP866
		return strings.TrimPrefix(string(data), "\uFEFF"), nil
	}
	detector := probe.NewCharSetGroupProbe(consts.UnknownLangFilter, []probe.Probe{
		probe.NewUTF8Probe(),
		probe.NewSingleByteCharSetProbe(probe.NewWindows1251RussianModel(), false, nil),
		probe.NewSingleByteCharSetProbe(probe.NewIBM866RussianModel(), false, nil),
	})
	detector.Feed(data)
	encoding, err := htmlindex.Get(detector.CharSetName())
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	if isGarbled(text) {
		return "", document.ErrEncoding
	}
	return string(text), err
}

var (
	nonASCIIWord = pattern(`\pL*[^\PL\x00-\x7F]\pL*`)
	mixedWord    = pattern(`[a-zA-Z]\p{Cyrillic}|\p{Cyrillic}[a-zA-Z]`)
)

// isGarbled tells a Western text that was read as Russian: many of its words mix two alphabets, as «Mьller» does. It
// is refused, since a chardet that knows the Western code page too takes «5 шт» among Latin names for that.
func isGarbled(text []byte) bool {
	words := nonASCIIWord().FindAll(text[:min(len(text), sample)], -1)
	garbled := 0
	for _, word := range words {
		if mixedWord().Match(word) {
			garbled++
		}
	}
	return garbled*3 > len(words)
}
