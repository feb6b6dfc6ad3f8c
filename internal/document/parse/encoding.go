package parse

import (
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	return string(text), err
}
