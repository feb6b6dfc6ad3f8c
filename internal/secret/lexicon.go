package secret

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// term is a phrase of a vocabulary, normalised, with a space at each end that must be the end of a word.
type term[M ~uint32] struct {
	text  string
	means M
}

// lexicon holds terms by their first three bytes, the longest first.
type lexicon[M ~uint32] map[[3]byte][]term[M]

// phrasesOf yields the phrases of a list, which commas and line breaks separate.
func phrasesOf(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for phrase := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
			if phrase = strings.TrimSpace(phrase); phrase != "" && !yield(phrase) {
				return
			}
		}
	}
}

func newLexicon[M ~uint32](vocabulary map[M]string) lexicon[M] {
	all := lexicon[M]{}
	for means, list := range vocabulary {
		for phrase := range phrasesOf(list) {
			text := string(normalise(nil, phrase, false))
			if strings.HasPrefix(phrase, "*") {
				text = text[1:]
			}
			if strings.HasSuffix(phrase, "*") {
				text = text[:len(text)-1]
			}
			start := [3]byte([]byte(text))
			all[start] = append(all[start], term[M]{text, means})
		}
	}
	for _, list := range all {
		slices.SortFunc(list, func(a, b term[M]) int {
			return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.means, b.means))
		})
	}
	return all
}

// at returns the longest term that a normalised text starts with, or nil.
func (l lexicon[M]) at(text []byte) *term[M] {
	if !utf8.RuneStart(text[0]) {
		return nil
	}
	list := l[[3]byte(text)]
	for i := range list {
		if t := &list[i]; len(t.text) <= len(text) && string(text[:len(t.text)]) == t.text {
			return t
		}
	}
	return nil
}

// mentions returns the meanings of all the terms in s.
func (l lexicon[M]) mentions(s string) (all M) {
	var buffer [maxWords + 64]byte
	text := normalise(buffer[:0], s, false)
	for i := 0; i+3 <= len(text); i++ {
		if t := l.at(text[i:]); t != nil {
			all |= t.means
			i += len(t.text) - 2 // a closing space also opens the next word
		}
	}
	return all
}

const maxWords = 400 // bytes of one text that are read

// normalise appends the words of s in lower case and without accents, with one space around each. Numbers are words
// of their own, and so are the humps of camelCase if humps is set.
func normalise(out []byte, s string, humps bool) []byte {
	out = append(out, ' ')
	var last rune
	for i, r := range s[:min(len(s), maxWords)] {
		if r == '#' || r == '№' {
			out, last = append(bytes.TrimSuffix(out, []byte(" ")), " nr "...), 0
			continue
		}
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			if last != 0 && !unicode.IsMark(r) {
				out, last = append(out, ' '), 0
			}
			continue
		}
		startsHump := humps && unicode.IsUpper(r) &&
			(unicode.IsLower(last) || i+2 < len(s) && isLower(s[i+1]) && isLower(s[i+2]))
		if last != 0 && (startsHump || unicode.IsDigit(r) != unicode.IsDigit(last)) {
			out = append(out, ' ')
		}
		last = r
		if r >= 'À' && r < 'Ѐ' || r >= 'Ḁ' && r <= 'ỿ' || r == 'ё' || r == 'Ё' {
			if parts := norm.NFD.PropertiesString(s[i:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
		}
		out = utf8.AppendRune(out, unicode.ToLower(r))
	}
	if last != 0 {
		out = append(out, ' ')
	}
	return out
}
