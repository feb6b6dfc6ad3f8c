package values

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// amountForm is a sign, a whole part that may be grouped, and a fraction. Its submatches are those three, less the
// groups' sign.
var amountForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-−]?)(\d*|[1-9]\d{0,2}(?:(?: \d{3})+|(?:,\d{3})+|(?:\.\d{3})+|(?:['’]\d{3})+))` +
		`(?:[.,](\d*))?$`)
})

// readings returns the numbers that a text may mean: two for 1,500, which is 1.5 in Russia and 1500 in America.
func readings(words string) (numbers []float64) {
	words = text.Fold(words)
	parts := amountForm().FindStringSubmatch(words)
	if parts == nil || Digits(words) == "" {
		return nil
	}
	if point := words[max(len(words)-len(parts[3])-1, 0):][:1]; parts[3] != "" && strings.Contains(parts[2], point) {
		return nil // one sign cannot be both
	}
	spellings := []string{Digits(parts[2]) + "." + parts[3]}
	whole := parts[2]
	if len(parts[3]) == 3 && whole == Digits(whole) && len(whole) <= 3 && whole != "" && whole[0] != '0' {
		spellings = append(spellings, whole+parts[3])
	}
	for _, spelling := range spellings {
		number, _ := strconv.ParseFloat(spelling, 64)
		if parts[1] != "" {
			number = -number
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// ParseNumber reads a number as people write it, unless it can be read in two ways. A lone point is a decimal one.
func ParseNumber(text string) (number float64, ok bool) {
	if number, err := strconv.ParseFloat(text, 64); err == nil && !strings.ContainsAny(strings.ToLower(text), "xn_") {
		return number, true
	}
	if numbers := readings(text); len(numbers) == 1 {
		return numbers[0], true
	}
	return 0, false
}

// IsAmbiguous reports whether a text can be read as two numbers.
func IsAmbiguous(text string) bool { return len(readings(text)) > 1 && strings.Contains(text, ",") }

// sameAmount compares two numbers, of which the second may have a unit. sure is false if they may be codes.
func sameAmount(want, have string) (same, sure bool) {
	shown := strings.TrimFunc(have, func(r rune) bool { return !unicode.IsDigit(r) && r != '-' && r != '−' })
	unit := strings.Replace(have, shown, "", 1)
	a, ok := ParseNumber(want)
	switch {
	case IsAmbiguous(want):
		return shown == want, true
	case !ok || strings.HasPrefix(want, "+") || strings.HasPrefix(want, "0") && a >= 1 || len(Digits(want)) > 15:
		return false, false
	case strings.Contains(have, "."+shown) || strings.Contains(have, ","+shown):
		shown = "." + shown
	}
	numbers := readings(shown)
	if slices.Contains(numbers, a) {
		return utf8.RuneCountInString(unit) <= len("kilograms"), true
	}
	// The same digits with the point elsewhere are another number.
	return false, numbers != nil && strings.ContainsAny(shown, ".,-−") || strings.ContainsAny(want, ".,-")
}

// isLongNumber reports whether a text is nine digits or more, with nothing but the signs that group them.
func isLongNumber(text string) bool {
	rest := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || r == '(' || r == ')' {
			return -1
		}
		return r
	}, strings.TrimPrefix(text, "+"))
	return len(rest) >= len("291234567") && rest == Digits(rest) && !strings.HasPrefix(text, "-")
}

// National returns a phone number without its country's prefix, if the text is a Russian or an American one.
func National(text string) (number string, ok bool) {
	number = Digits(text)
	if len(number) == 11 && strings.IndexByte("781", number[0]) >= 0 && !strings.HasPrefix(text, "+8") {
		number = number[1:]
	}
	return number, len(number) == 10 && isLongNumber(text) && (number != Digits(text) || !strings.HasPrefix(text, "+"))
}

func sameLongNumber(want, have string) bool {
	a, isPhone := National(want)
	if b, ok := National(have); ok && isPhone {
		country := func(text, national string) string {
			return strings.Replace(strings.TrimSuffix(Digits(text), national), "8", "7", 1)
		}
		ours, theirs := country(want, a), country(have, b)
		return a == b && (ours == theirs || ours == "" || theirs == "")
	}
	prefix, ends := strings.CutSuffix(Digits(have), Digits(want))
	return ends && (prefix == "" ||
		strings.HasPrefix(have, "+") && !strings.HasPrefix(want, "+") && len(prefix) <= len("375"))
}
