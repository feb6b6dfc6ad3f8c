package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// reach is how many bytes on either side of a number may hold its currency.
const reach = 48

// sumParts are the number of a sum, and the currency before or after it. The group of the last two is what belongs to
// the sum, without the character that shows it to end there. They are tried only beside a number, since one pattern for
// a whole sum takes several times as long. internal/page/js/base/text.js finds the same forms.
var sumParts = sync.OnceValue(func() (parts struct{ number, before, after *regexp.Regexp }) {
	const space = `[ \x{A0}\x{2009}\x{202F}]?`
	anyOf := func(lists ...[]string) string { return `(?:` + strings.Join(slices.Concat(lists...), "|") + `)` }
	sign, multiplier := anyOf(defined.Signs), `(?:`+space+anyOf(defined.Multipliers)+`)?`+space
	nameAfter := anyOf(defined.Names, defined.NamesAfterOnly, []string{`(?-i:` + anyOf(defined.NamesInCapitals) + `)`})
	outsideWord := `[^` + defined.WordCharacters + `]`
	parts.number = regexp.MustCompile(`^(` + defined.Number + `)(?:$|\D)`)
	parts.before = regexp.MustCompile(`(?i)^(?:\pL*(` + sign + space + `)|(` + anyOf(defined.Names) + space + `))$`)
	parts.after = regexp.MustCompile(
		`(?i)^(?:(` + multiplier + sign + `)(?:$|\D)|(` + multiplier + nameAfter + `)(?:$|` + outsideWord + `))`)
	return parts
})

// Sums returns the amounts of money in s as they are written, each with its currency: a sign, a code or a word,
// before or after it. "Итого: 1 290,50 руб., or $15" has "1 290,50 руб." and "$15".
func Sums(s string) (sums []string) {
	for {
		start := strings.IndexAny(s, "0123456789")
		if start < 0 {
			return sums
		}
		parts := sumParts()
		end := start + len(groupOf(parts.number, s[start:]))
		if currency := groupOf(parts.before, lastWord(s[:start])); currency != "" {
			sums = append(sums, s[start-len(currency):end])
		} else if currency := groupOf(parts.after, s[end:min(end+reach, len(s))]); currency != "" {
			sums = append(sums, s[start:end+len(currency)])
			end += len(currency)
		}
		s = s[end:]
	}
}

// lastWord is the letters and currency signs with which s ends, and a full stop and a space after them.
func lastWord(s string) string {
	s = s[max(len(s)-reach, 0):]
	word := strings.TrimSuffix(strings.TrimRightFunc(s, unicode.IsSpace), ".")
	before := strings.TrimRightFunc(word, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Sc) })
	return s[len(before):]
}

func groupOf(pattern *regexp.Regexp, s string) string {
	if s == "" {
		return ""
	}
	if groups := pattern.FindStringSubmatch(s); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}
