// Package values spells a value for a field, and tells whether the field took it. It is pure. [Same] says what counts
// as the same value, and [Choice] what counts as a choice made.
package values

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"schai.ru/schai-host/internal/text"
)

// Same reports whether a field that was given want, and now holds have, says the same thing. The value is read as the
// first of these that it can be, and only its spelling may differ:
//
//   - an e-mail address: its domain in its own letters, or in Punycode;
//   - a date: any spelling of that day, and of its time if it has one;
//   - a long number, such as a phone's or a passport's: any grouping, and a country's prefix put in, taken out or
//     respelled;
//   - an amount: any grouping, decimal sign or unit;
//   - text: letter case, ё and kinds of space. A mask may add signs and spaces, but nothing that was given may be lost.
func Same(want, have string) bool {
	want, have = strings.TrimSpace(want), strings.TrimSpace(have)
	if slices.Equal(lines(want), lines(have)) {
		return true
	}
	if strings.Count(want, "@") == 1 && strings.Contains(have, "xn--") {
		return text.Fold(withUnicodeDomain(want)) == text.Fold(withUnicodeDomain(have))
	}
	if when, ok := ParseMoment(want); ok && when.HasDay {
		return when.shownIn(have, false)
	}
	if isLongNumber(want) && isLongNumber(have) && sameLongNumber(want, have) {
		return true
	}
	if same, sure := sameAmount(want, have); sure {
		return same
	}
	if want == "" { // an empty mask: +7 (___) ___-__-__
		return len(Essence(have)) <= len("375") && strings.ContainsAny(have, "_+")
	}
	return len(lines(want)) == 1 && len(lines(have)) == 1 && keepsAll(text.Fold(want), text.Fold(have))
}

func withUnicodeDomain(address string) string {
	name, domain, _ := strings.Cut(address, "@")
	domain, _ = idna.ToUnicode(domain) // what is no Punycode stays as it is
	return name + "@" + domain
}

// lines folds the lines that are not blank. Editors differ in how many breaks stand between two paragraphs.
func lines(words string) (folded []string) {
	for line := range strings.Lines(words) {
		if line = text.Fold(line); line != "" {
			folded = append(folded, line)
		}
	}
	return folded
}

// keepsAll reports whether have is want with only signs and spaces added. A code, which has digits, may also lose its
// spaces, unless that joins two short numbers. Words take no signs at all: there no mask is at work.
func keepsAll(want, have string) bool {
	numerals := len(Digits(want))
	if numerals == 0 && strings.Contains(want, " ") || Essence(want) != Essence(have) ||
		Essence(want) == "" || strings.Contains(want, "@") {
		return false
	}
	if numerals >= len("123456") || !regexp.MustCompile(`\d \d`).MatchString(want) {
		want = strings.ReplaceAll(want, " ", "")
	}
	for _, r := range want {
		var found bool
		if _, have, found = strings.Cut(have, string(r)); !found {
			return false
		}
	}
	return true
}

// Digits keeps only those.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// Essence is what a mask leaves alone: the letters, digits and emoji.
func Essence(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '+' {
			return -1
		}
		return r
	}, text.Fold(words))
}
