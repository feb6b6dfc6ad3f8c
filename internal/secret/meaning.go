package secret

import (
	"bytes"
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
	digit
	ordinalWord // one of the words of a phrase
	question    // a security question
	answer
	user // an account, or just the form that the field is in: "login"
	expiry
	datePart
	number
	card
	payment
	proof  // the person is being verified
	signIn // signing in or up
	repeat
	recovery // "forgot password", which is no name for a password
	neutral  // only hides the shorter terms that it holds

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
