package secret

import "strings"

// texture is what a string of ASCII is made of.
type texture struct {
	lower, upper, digits, other int
	readable                    int // characters in runs that could be words or numbers
	switches                    int // between letters and digits
	longest                     int // run of letters and digits
	hex                         bool
}

func textureOf(s string) texture {
	t, run := texture{hex: true}, 0
	for i := 0; i < len(s); {
		from := i
		switch c := s[i]; {
		case isDigit(c):
			i = skip(s, i, isDigit)
			t.digits += i - from
		case isLower(c):
			i = skip(s, i, isLower)
			t.lower += i - from
		case isUpper(c):
			i = skip(s, i, isUpper)
			t.upper += i - from
		default:
			t.other, run, i = t.other+1, 0, i+1
			continue
		}
		part := s[from:i]
		t.hex = t.hex && skip(part, 0, isHex) == len(part)
		if run > 0 && isDigit(s[from-1]) != isDigit(part[0]) {
			t.switches++
		}
		if isReadable(part) {
			t.readable += len(part)
			if run > 0 && isLower(part[0]) && isUpper(s[from-1]) {
				t.readable++
			}
		}
		run += len(part)
		t.longest = max(t.longest, run)
	}
	return t
}

func skip(s string, i int, is func(byte) bool) int {
	for i < len(s) && is(s[i]) {
		i++
	}
	return i
}

// isReadable reports whether a run of digits, or of letters in one case, could be a number or a word.
func isReadable(part string) bool {
	if isDigit(part[0]) {
		return len(part) >= 4
	}
	vowels := 0
	for i := range len(part) {
		if strings.IndexByte("aeiouy", part[i]|0x20) >= 0 {
			vowels++
		}
	}
	return vowels*5 >= len(part) && (len(part) >= 4 || len(part) == 3 && isLower(part[0]))
}

// isRandom reports whether word is plainly a token with no other sign of it. Hexadecimal is not: far more often it is
// a commit, a checksum or an id.
func isRandom(word string) bool {
	if len(word) < minRandom {
		return false
	}
	t := textureOf(word)
	if t.hex || t.longest < 12 || t.other*6 > len(word) || t.readable*100 > (len(word)-t.other)*55 {
		return false
	}
	if min(t.lower, t.upper)*7 >= len(word) {
		return t.digits > 0 || len(word) >= 32
	}
	return t.longest >= 32 && t.switches >= 8
}

// isOpaque reports whether word could be a token, given another sign that it is one: it is no word, slug or number.
func isOpaque(word string) bool {
	t := textureOf(word)
	switch {
	case t.hex:
		return t.longest >= 10 && t.lower+t.upper > 0 && t.digits > 0
	case t.longest < 10:
		return false
	case t.longest >= 20 && t.digits > 0, t.switches >= 3:
		return true
	}
	return min(t.lower, t.upper) >= 3 && t.readable*2 < len(word)-t.other
}
