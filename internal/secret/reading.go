package secret

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// reading is what one text says.
type reading struct {
	all   meaning
	head  meaning // what the text names: one of secrets or ordinaries, or nothing
	brief bool    // the head is so short a word that a generated class name could hold it by chance
}

// readProse reads words for people. They name the field first and explain afterwards ("Code sent to your phone",
// "Phone for the code"), except in compounds ("Email password").
func readProse(s string) reading { return read(s, false) }

// readName reads an identifier, which runs from the form to the field: "passwordForm.email", "user[password]".
// A UUID or a hash in it says nothing, though it may spell "2fa" by chance.
func readName(s string) reading {
	if strings.Count(s, "-") >= 4 {
		s = keyPatterns().hex.ReplaceAllString(strings.ReplaceAll(s, "_", "-"), " ") // to a regexp, "_" ends no word
	}
	for part := range strings.FieldsFuncSeq(s, func(r rune) bool { return r >= utf8.RuneSelf || !isAlnum(byte(r)) }) {
		if len(part) >= 8 && skip(part, 0, isHex) == len(part) && textureOf(part).digits > 1 {
			s = strings.Replace(s, part, " ", 1)
		}
	}
	return read(s, true)
}

func read(s string, isName bool) (got reading) {
	if s == "" {
		return got
	}
	var buffer [maxWords + 64]byte
	text, headEnd := normalise(buffer[:0], s, isName), 0
	for i := 0; i+3 <= len(text); i++ {
		t := terms().at(text[i:])
		if t == nil {
			continue
		}
		last := i + len(t.text) - 1
		wordEnd := last + bytes.IndexByte(text[last:], ' ')
		got.all |= t.means
		switch adjacent := i <= headEnd+1; {
		case t.means == user && got.all == user && wordEnd == len(text)-1:
			got.head = account
		case t.means == code && got.head == account && adjacent: // "phoneCode" is a country's, or one sent by text
			got.head = 0
		case t.means&(code|proof|recovery) != 0 && got.head == 0 && got.all&code != 0 && got.all&(proof|recovery) != 0:
			got.head, headEnd = oneTime, wordEnd
		case t.means&(secrets|ordinaries) != 0 && takesHead(got, t.means, isName, adjacent):
			got.head, got.brief, headEnd = t.means, wordEnd-i <= len(" pin"), wordEnd
		}
		i = last - 1 // a closing space also opens the next word
	}
	if got.head == 0 && got.all&card != 0 && got.all&ordinaries == 0 {
		got.head = partOfCard(got.all)
	}
	return got
}

// partOfCard joins words that no phrase foresaw: "код на обратной стороне карты".
func partOfCard(said meaning) meaning {
	switch {
	case said&(code|expiry) != 0:
		return cardDetail
	case said&number != 0:
		return cardNumber
	}
	return 0
}

// takesHead reports whether a later term names the field better than those before it.
func takesHead(got reading, later meaning, isName, adjacent bool) bool {
	switch {
	case later&(account|address) != 0 && got.all&(code|proof) != 0 && !isName: // only where a code was sent
		return false
	case got.head == 0:
		return true
	case got.head&secrets != 0 && later&secrets != 0:
		return got.head == cardNumber
	case isName:
		return true
	}
	return adjacent && (got.head == account && later&secrets != 0 || later == aside)
}
