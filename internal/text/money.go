package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// sumPattern matches a sum in one of four forms. The form's group is the sum itself, without the characters around it
// that show its words and its number to be whole. internal/page/js/base/text.js builds the same forms.
var sumPattern = sync.OnceValue(func() *regexp.Regexp {
	const space = `[ \x{A0}\x{2009}\x{202F}]?`
	anyOf := func(lists ...[]string) string { return `(?:` + strings.Join(slices.Concat(lists...), "|") + `)` }
	sign, number := anyOf(defined.Signs), defined.Number
	amount := number + `(?:` + space + anyOf(defined.Multipliers) + `)?` + space
	nameAfter := anyOf(defined.Names, defined.NamesAfterOnly, []string{`(?-i:` + anyOf(defined.NamesInCapitals) + `)`})
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		`(` + amount + sign + `)(?:$|\D)`,
		`(` + amount + nameAfter + `)(?:$|[^\p{L}\d])`,
		`(` + sign + space + number + `)(?:$|\D)`,
		`(?:^|[^\p{L}\d])(` + anyOf(defined.Names) + space + number + `)(?:$|\D)`,
	}, "|"))
})

// Sums returns the amounts of money in s as they are written, each with its currency: a sign, a code or a word,
// before or after it. "Итого: 1 290,50 руб., or $15" has "1 290,50 руб." and "$15".
func Sums(s string) []string {
	var sums []string
	for strings.ContainsAny(s, "0123456789") {
		match := sumPattern().FindStringSubmatchIndex(s)
		if match == nil {
			break
		}
		groups := slices.DeleteFunc(match[2:], func(offset int) bool { return offset < 0 })
		sums = append(sums, s[groups[0]:groups[1]])
		s = s[groups[1]:]
	}
	return sums
}
