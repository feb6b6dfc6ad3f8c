package secret

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// meaning is a set of things that words may say of a field.
type meaning uint32

const (
	password meaning = 1 << iota
	pin
	oneTime    // a code that proves who the person is
	key        // tokens, recovery phrases, security answers
	cardNumber // the number of a payment card
	cardDetail // its security code or expiry

	account  // a user name, an email address, a telephone number
	address  // a postal address
	harmless // any other ordinary value
	aside    // something about a secret that is not one: its hint, its name

	// These decide nothing without the field's surroundings.
	code
	expiry
	datePart
	number
	payment
	proof  // the person is being verified
	signIn // signing in or up
	repeat
	neutral // hides the words that it holds: "forgot password"

	secrets    = password | pin | oneTime | key | cardNumber | cardDetail
	ordinaries = account | address | harmless | aside
)

// term is a phrase of the vocabulary, normalised, with a space at each end that must be the end of a word.
type term struct {
	text  string
	means meaning
}

// terms are keyed by their first three bytes, the longest first.
var terms = sync.OnceValue(func() map[[3]byte][]term {
	all := map[[3]byte][]term{}
	for means, list := range vocabulary() {
		for phrase := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
			if phrase = strings.TrimSpace(phrase); phrase == "" {
				continue
			}
			text := string(normalise(nil, phrase, false))
			if strings.HasPrefix(phrase, "*") {
				text = text[1:]
			}
			if strings.HasSuffix(phrase, "*") {
				text = text[:len(text)-1]
			}
			start := [3]byte([]byte(text))
			all[start] = append(all[start], term{text, means})
		}
	}
	for _, list := range all {
		slices.SortFunc(list, func(a, b term) int { return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.means, b.means)) })
	}
	return all
})

const maxWords = 400 // bytes of one text that are read

// normalise appends the words of s in lower case and without accents, with one space around each. Numbers are words
// of their own, and so are the humps of camelCase if humps is set.
func normalise(out []byte, s string, humps bool) []byte {
	out = append(out, ' ')
	var last rune
	for i, r := range s[:min(len(s), maxWords)] {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			if last != 0 && !unicode.IsMark(r) {
				out, last = append(out, ' '), 0
			}
			continue
		}
		startsHump := humps && unicode.IsUpper(r) && (unicode.IsLower(last) || i+2 < len(s) && isLower(s[i+1]) && isLower(s[i+2]))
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

// reading is what one text says.
type reading struct {
	all  meaning
	head meaning // what the text names: one of secrets or ordinaries, or nothing
}

// readProse reads words for people. They name the field first and explain afterwards ("Code sent to your phone",
// "Phone for the code"), except in compounds ("Email password").
func readProse(s string) reading { return read(s, false) }

// readName reads an identifier, which runs from the form to the field: "passwordForm.email", "user[password]".
func readName(s string) reading { return read(s, true) }

func read(s string, isName bool) (got reading) {
	if s == "" {
		return got
	}
	var buffer [maxWords + 64]byte
	text, vocabulary := normalise(buffer[:0], s, isName), terms()
	headEnd := 0
	for i := 0; i+3 <= len(text); i++ {
		if !utf8.RuneStart(text[i]) {
			continue
		}
		for _, t := range vocabulary[[3]byte(text[i:])] {
			end := i + len(t.text)
			if end > len(text) || string(text[i:end]) != t.text {
				continue
			}
			got.all |= t.means
			if t.means&(secrets|ordinaries) != 0 && takesHead(got, t.means, isName, i <= headEnd) {
				got.head, headEnd = t.means, end
			}
			i = end - 2 // a closing space also opens the next word
			break
		}
	}
	return got
}

// takesHead reports whether a later term names the field better than those before it.
func takesHead(got reading, later meaning, isName, adjacent bool) bool {
	switch {
	case later == account && got.all&code != 0 && !isName:
		return false
	case got.head == 0:
		return true
	case got.head&secrets != 0 && later&secrets != 0:
		return false
	case isName:
		return true
	}
	return adjacent && (got.head == account && later&secrets != 0 || later == aside)
}
