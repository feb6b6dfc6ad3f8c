// Package text holds the one definition each of how texts are compared ([Fold]), cut ([Shorten]) and searched for
// money ([Sums]). The letters and the currencies are in definitions.json, which the page script is bundled with too.
package text

import (
	_ "embed"
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"
)

//go:embed definitions.json
var definitionsJSON []byte

// definitions are shared with the page script, so each pattern keeps to the syntax that Go and JavaScript share.
type definitions struct {
	// SameLetters maps a small letter to the one that it is compared as.
	SameLetters map[string]string `json:"sameLetters"`
	// Number is an amount with its groups and its fraction.
	Number string `json:"number"`
	// WordCharacters are those that a name must not touch, as a class: digits, and the alphabets of the names.
	WordCharacters string `json:"wordCharacters"`
	// Multipliers may stand between an amount and its currency, as in «2 млн ₽».
	Multipliers []string `json:"multipliers"`
	// Signs stand on either side of an amount, and may touch a word.
	Signs []string `json:"signs"`
	// Names are whole words, on either side of an amount.
	Names []string `json:"names"`
	// NamesAfterOnly mean something else before a number, as «р. 5» and "Euro 2024" do.
	NamesAfterOnly []string `json:"namesAfterOnly"`
	// NamesInCapitals follow an amount, and are ordinary words in small letters.
	NamesInCapitals []string `json:"namesInCapitals"`
}

var defined = func() (d definitions) {
	if err := json.Unmarshal(definitionsJSON, &d); err != nil {
		panic(err)
	}
	return d
}()

var sameLetters = func() map[rune]rune {
	letters := map[rune]rune{}
	for from, to := range defined.SameLetters {
		letters[[]rune(from)[0]] = []rune(to)[0]
	}
	return letters
}()

// Clean removes what a person does not see, but a model or a terminal might: control characters, direction marks,
// zero-width and tag characters. Every kind of space becomes a plain one, and so does a line break.
func Clean(s string) string { return clean(s, false) }

// CleanLines is [Clean] for a text that keeps its line breaks.
func CleanLines(s string) string { return clean(s, true) }

func clean(s string, keepBreaks bool) string {
	var last rune
	return strings.Map(func(r rune) rune {
		before := last
		last = r
		switch {
		case r >= ' ' && r < 0x7F, r >= 0x400 && r < 0x460, r == '\n' && keepBreaks:
			return r
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200D' && before > 0x2000 && before != r, r == '\uFE0F' && before != r: // within an emoji
			return r
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Variation_Selector):
			return -1
		}
		return r
	}, s)
}

// Fold spells s as the tools match it: letter case, ё and е, and kinds and runs of space make no difference.
func Fold(s string) string {
	return strings.Map(FoldRune, strings.Join(strings.Fields(Clean(s)), " "))
}

// FoldRune spells one letter as [Fold] does.
func FoldRune(r rune) rune {
	r = unicode.ToLower(r)
	if r < utf8.RuneSelf || r >= 'а' && r <= 'я' { // nearly every letter, and the look-up is the slow part
		return r
	}
	if same, ok := sameLetters[r]; ok {
		return same
	}
	return r
}

// Shorten cuts s to at most limit characters, the last of which is then an ellipsis.
func Shorten(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	return strings.TrimRight(s[:Offset(s, limit-1)], " ") + "…"
}

// Offset returns the byte at which the nth character starts, counting from zero, or len(s) if there are fewer.
func Offset(s string, n int) int {
	for i := range s {
		if n <= 0 {
			return i
		}
		n--
	}
	return len(s)
}
