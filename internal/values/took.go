// Package values spells a value for a field, and tells whether the field took it. It is pure: start with [Took].
package values

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"schai.ru/schai-host/snapshot"
)

// ParseNumber reads a number as people write it: with spaces between its thousands, and a comma or a point.
func ParseNumber(text string) (float64, bool) {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "−", "-")
	if strings.Contains(text, ".") || strings.Count(text, ",") > 1 {
		text = strings.ReplaceAll(text, ",", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) && !strings.ContainsAny(text, "xX_")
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
func Essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '+' {
			return -1
		}
		return r
	}, snapshot.Fold(text))
}

// National returns a phone number without its country's prefix, if the text is a Russian or an American one.
func National(text string) (number string, ok bool) {
	number = Digits(text)
	if len(number) == 11 && strings.IndexByte("781", number[0]) >= 0 {
		number = number[1:]
	}
	return number, len(number) == 10 && Essence(text) == Digits(text)
}

// Took reports whether a field that was given want and now holds have has taken it. A mask may change the
// punctuation, the case and a phone's prefix, and add a unit; it may not drop or change anything else.
func Took(want, have string) bool {
	if snapshot.Fold(want) == snapshot.Fold(have) {
		return countLines(want) == countLines(have)
	}
	if day, hasDay, _, ok := parseMoment(want); ok && hasDay {
		return showsDate(have, day)
	}
	if samePhone(want, have) {
		return true
	}
	if same, sure := sameAmount(want, have); sure {
		return same
	}
	if Essence(want) == "" {
		return want == "" && len(Essence(have)) <= len("375") && strings.ContainsAny(have, "_+") // an empty mask
	}
	// Among words a lost sign is a lost part of the text, so there signs may only be added.
	return Essence(want) == Essence(have) && (Essence(want) == Digits(want) || isSubsequence(want, have))
}

func countLines(text string) (lines int) {
	for line := range strings.Lines(text) {
		lines += min(len(strings.TrimSpace(line)), 1)
	}
	return lines
}

// samePhone allows for a country's prefix that a mask has put in, taken out or rewritten.
func samePhone(want, have string) bool {
	a, isPhone := National(want)
	if b, ok := National(have); ok {
		return isPhone && a == b
	}
	prefix, ends := strings.CutSuffix(Digits(have), Digits(want))
	return ends && len(Digits(want)) >= len("291234567") && Essence(want) == Digits(want) && strings.HasPrefix(have, "+") && len(prefix) <= len("375")
}

// sameAmount compares two numbers, of which the second may have a unit. sure is false if they may be something else, such as codes.
func sameAmount(want, have string) (same, sure bool) {
	a, ok := ParseNumber(want)
	if !ok || strings.HasPrefix(want, "+") || strings.HasPrefix(want, "0") && a >= 1 || len(Digits(want)) > 15 {
		return false, false
	}
	amount := strings.TrimFunc(have, func(r rune) bool { return !unicode.IsDigit(r) && r != '-' && r != '−' })
	b, ok := ParseNumber(amount)
	if ok && a == b {
		return true, true
	}
	// The same digits with the point elsewhere are another number.
	return false, strings.ContainsAny(want, ".,-") || ok && strings.ContainsAny(amount[max(len(amount)-3, 0):], ".,")
}

func isSubsequence(part, whole string) bool {
	whole = snapshot.Fold(whole)
	for _, r := range snapshot.Fold(part) {
		if r == ' ' || r == '-' {
			continue
		}
		_, rest, found := strings.Cut(whole, string(r))
		if !found {
			return false
		}
		whole = rest
	}
	return true
}

// MatchOption finds an option by its text, or else the only one that starts with that text as whole words.
func MatchOption(options []string, wanted string) int {
	wanted = snapshot.Fold(wanted)
	if i := slices.IndexFunc(options, func(option string) bool { return snapshot.Fold(option) == wanted }); i >= 0 || wanted == "" {
		return i
	}
	found := -1
	for i, option := range options {
		rest, starts := strings.CutPrefix(snapshot.Fold(option), wanted)
		if !starts || !strings.HasPrefix(rest, ", ") && !strings.HasPrefix(rest, " (") && !strings.HasPrefix(rest, " — ") {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}

// IsBefore compares two numbers, or two ISO dates or times. A limit that is not set is before and after nothing.
func IsBefore(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	if errA == nil && errB == nil {
		return x < y
	}
	return a != "" && len(a) == len(b) && a < b
}

// ShowsChoice reports whether a custom list holds the options that were picked. It may shorten them or add to them,
// and where it shows only a count, it must have marked them while it was open.
func ShowsChoice(shown string, options, marked []string) bool {
	shown = snapshot.Fold(shown)
	return !slices.ContainsFunc(options, func(option string) bool {
		folded := snapshot.Fold(option)
		return !strings.Contains(shown, folded) && (shown == "" || !strings.Contains(folded, shown)) && !slices.Contains(marked, option)
	})
}
