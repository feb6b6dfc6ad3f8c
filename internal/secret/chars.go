package secret

import (
	"unicode"
	"unicode/utf8"
)

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool    { return isDigit(c) || (c|0x20)-'a' < 6 }

// isNumber reports whether s is only digits, and between least and most of them.
func isNumber(s string, least, most int) bool {
	return len(s) >= least && len(s) <= most && skip(s, 0, isDigit) == len(s)
}

func unhex(c byte) byte {
	if isDigit(c) {
		return c - '0'
	}
	return (c | 0x20) - 'a' + 10
}

// byteAt reads the byte at i through up to four layers of percent-encoding. Its width is 1, and 2 more for each layer.
func byteAt(s string, i int) (c byte, width int) {
	c, width = s[i], 1
	for c == '%' && width < 9 && i+width+1 < len(s) && isHex(s[i+width]) && isHex(s[i+width+1]) {
		c = unhex(s[i+width])<<4 | unhex(s[i+width+1])
		width += 2
	}
	return c, width
}

// runeAt reads the character at i, which may be percent-encoded if decode is set.
func runeAt(s string, i int, decode bool) (r rune, width int) {
	if !decode || s[i] != '%' {
		return utf8.DecodeRuneInString(s[i:])
	}
	var bytes [utf8.UTFMax]byte
	n := 0
	for i+width < len(s) && !utf8.FullRune(bytes[:n]) {
		c, w := byteAt(s, i+width)
		if n > 0 && utf8.RuneStart(c) {
			break
		}
		bytes[n] = c
		n, width = n+1, width+w
	}
	r, _ = utf8.DecodeRune(bytes[:n])
	return r, width
}

// gap is what fold makes of the characters that pages put between the groups of a value.
const gap rune = -1

// fold gives the form in which characters are compared.
func fold(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		if isUpper(byte(r)) {
			return r | 0x20
		}
		if r <= ' ' || r == '-' || r == '+' || r == '.' || r == '_' || r == '|' {
			return gap
		}
		return r
	case r >= 'а' && r <= 'я':
		return r
	case r >= 'А' && r <= 'Я':
		return r + 'а' - 'А'
	case r >= '！' && r <= '～':
		return fold(r - '！' + '!')
	case r == '·' || r == '−' || unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || unicode.Is(unicode.Cf, r):
		return gap
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// appendFolded appends the folded characters of s, less its gaps, until key holds limit of them.
func appendFolded(key []rune, s string, decode bool, limit int) []rune {
	for i := 0; i < len(s) && len(key) < limit; {
		r, width := runeAt(s, i, decode)
		if r = fold(r); r != gap {
			key = append(key, r)
		}
		i += width
	}
	return key
}
