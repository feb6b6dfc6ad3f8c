package actions

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"schai.ru/schai-host/snapshot"
)

// Whether a field took what it was given.

// parseNumber reads a number as people write it: with spaces between its thousands, and a comma or a point.
func parseNumber(text string) (float64, bool) {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "−", "-")
	if strings.Contains(text, ".") || strings.Count(text, ",") > 1 {
		text = strings.ReplaceAll(text, ",", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) && !strings.ContainsAny(text, "xX_")
}

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// essence is what a mask leaves alone: the letters, digits and emoji.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '+' {
			return -1
		}
		return r
	}, snapshot.Fold(text))
}

// national returns a phone number without its country's prefix, if the text is a Russian or an American one.
func national(text string) (number string, ok bool) {
	number = digits(text)
	if len(number) == 11 && strings.IndexByte("781", number[0]) >= 0 {
		number = number[1:]
	}
	return number, len(number) == 10 && essence(text) == digits(text)
}

// took reports whether a field that was given want and now holds have has taken it. A mask may change the
// punctuation, the case and a phone's prefix, and add a unit; it may not drop or change anything else.
func took(want, have string) bool {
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
	if essence(want) == "" {
		return want == "" && len(essence(have)) <= len("375") && strings.ContainsAny(have, "_+") // an empty mask
	}
	// Among words a lost sign is a lost part of the text, so there signs may only be added.
	return essence(want) == essence(have) && (essence(want) == digits(want) || isSubsequence(want, have))
}

func countLines(text string) (lines int) {
	for line := range strings.Lines(text) {
		lines += count(strings.TrimSpace(line) != "")
	}
	return lines
}

// samePhone allows for a country's prefix that a mask has put in, taken out or rewritten.
func samePhone(want, have string) bool {
	a, isPhone := national(want)
	if b, ok := national(have); ok {
		return isPhone && a == b
	}
	prefix, ends := strings.CutSuffix(digits(have), digits(want))
	return ends && len(digits(want)) >= len("291234567") && essence(want) == digits(want) && strings.HasPrefix(have, "+") && len(prefix) <= len("375")
}

// sameAmount compares two numbers, of which the second may have a unit. sure is false if they may be something else, such as codes.
func sameAmount(want, have string) (same, sure bool) {
	a, ok := parseNumber(want)
	if !ok || strings.HasPrefix(want, "+") || strings.HasPrefix(want, "0") && a >= 1 || len(digits(want)) > 15 {
		return false, false
	}
	amount := strings.TrimFunc(have, func(r rune) bool { return !unicode.IsDigit(r) && r != '-' && r != '−' })
	b, ok := parseNumber(amount)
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
