package table

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// amount is the number in a cell. Only those of one unit are added up.
type amount struct {
	value float64
	unit  string
}

// decimalSign is the one that a column writes before a fraction. It decides whether 1,500 is 1.5 or 1500.
type decimalSign byte

const (
	decimalComma decimalSign = ','
	decimalPoint decimalSign = '.'
)

var amountForms = sync.OnceValue(func() (forms struct{ number, struck, ambiguous *regexp.Regexp }) {
	forms.number = regexp.MustCompile(`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?\b|\d+(?:[.,]\d+)*`)
	forms.struck = regexp.MustCompile(`~~.*?~~`)
	forms.ambiguous = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	return forms
})

// scales are the words after a number that multiply it, with the unit that is left.
var scales = map[string]amount{
	"тыс": {1e3, ""}, "k": {1e3, ""}, "млн": {1e6, ""}, "million": {1e6, ""}, "млрд": {1e9, ""}, "bn": {1e9, ""},
	"б": {1, "B"}, "b": {1, "B"}, "байт": {1, "B"}, "байта": {1, "B"}, "bytes": {1, "B"},
	"кб": {1 << 10, "B"}, "kb": {1 << 10, "B"}, "киб": {1 << 10, "B"}, "kib": {1 << 10, "B"},
	"мб": {1 << 20, "B"}, "mb": {1 << 20, "B"}, "миб": {1 << 20, "B"}, "mib": {1 << 20, "B"},
	"гб": {1 << 30, "B"}, "gb": {1 << 30, "B"}, "гиб": {1 << 30, "B"}, "gib": {1 << 30, "B"},
}

// unstruck drops crossed-out words, such as an old price.
func unstruck(cell string) string {
	if !strings.Contains(cell, "~~") {
		return cell
	}
	return strings.TrimSpace(amountForms().struck.ReplaceAllString(cell, ""))
}

// numberIn cuts a cell around its only sum of money, or else around its only number.
func numberIn(cell string) (before, number, after string, ok bool) {
	if standing := unstruck(cell); standing != "" {
		cell = standing
	}
	cell = strings.Trim(cell, "~")
	found := amountForms().number.FindAllStringIndex(cell, 2)
	if len(found) == 2 {
		sums := text.Sums(cell)
		if len(sums) != 1 || strings.ContainsAny(cell, "–—") { // a range has no one value
			return "", "", "", false
		}
		at := strings.Index(cell, sums[0])
		if sign, size := utf8.DecodeLastRuneInString(cell[:at]); sign == '−' || sign == '-' {
			at -= size
		}
		cell = cell[at : strings.Index(cell, sums[0])+len(sums[0])]
		found = amountForms().number.FindAllStringIndex(cell, 2)
	}
	if len(found) != 1 {
		return "", "", "", false
	}
	return cell[:found[0][0]], cell[found[0][0]:found[0][1]], cell[found[0][1]:], true
}

// amountIn reads a cell such as «1 290,50 ₽», "$1,290.50", «−15 %» or «2,4 МБ».
func amountIn(cell string, decimal decimalSign) (amount, bool) {
	before, number, after, ok := numberIn(cell)
	if !ok {
		return amount{}, false
	}
	value, ok := valueOf(number, decimal)
	before, after = strings.TrimSpace(before), text.Fold(after)
	isBracketed := before == "(" && after == ")" && strings.ContainsAny(number, ".,") // as accountants write a loss
	if sign, _ := utf8.DecodeRuneInString(before); strings.ContainsRune("-−–", sign) || isBracketed ||
		strings.HasSuffix(before, "$-") || strings.HasSuffix(before, " -") || strings.HasSuffix(before, "−") {
		value = -value
	}
	a := amount{value: value}
	word, rest, _ := strings.Cut(after, " ")
	if scale, scales := scales[strings.Trim(word, ".()")]; scales {
		a, after = amount{value * scale.value, scale.unit}, rest
	}
	a.unit += unitOf(before, after)
	return a, ok
}

// unitOf is the currency's sign on either side of a number, or else the word after it.
func unitOf(before, after string) string {
	for _, sign := range before + after[:text.Offset(after, 1)] {
		if sign == '%' || unicode.Is(unicode.Sc, sign) {
			return string(sign)
		}
	}
	word, _, _ := strings.Cut(after, " ")
	if word = strings.Trim(word, ".,;:()[]"); word == "" && text.Sums(before+" 1") != nil {
		word = text.Fold(before[strings.LastIndexByte(before, ' ')+1:])
	}
	if word == "р" || word == "rub" || strings.HasPrefix(word, "руб") {
		return "₽"
	}
	return word
}

func valueOf(number string, decimal decimalSign) (float64, bool) {
	const mostDigits = 15 // a longer one is a code, and would lose its last digits
	if sign, told := decimalOf(number); told {
		decimal = sign
	}
	whole, fraction, _ := strings.Cut(number, string(decimal))
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r < '0' || r > '9' })
	for _, group := range groups[min(1, len(groups)):] {
		if len(group) != 3 {
			return 0, false
		}
	}
	digits := strings.Join(groups, "")
	value, err := strconv.ParseFloat(digits+"."+fraction, 64)
	return value, err == nil && len(digits) <= mostDigits
}

// decimalOf tells the decimal sign from one number, if that can be read in only one way.
func decimalOf(number string) (sign decimalSign, told bool) {
	last := strings.LastIndexAny(number, ".,")
	if last < 0 || amountForms().ambiguous.MatchString(number) {
		return 0, false
	}
	if strings.Count(number, number[last:last+1]) > 1 { // it groups thousands
		return decimalComma + decimalPoint - decimalSign(number[last]), true
	}
	return decimalSign(number[last]), true
}

// decimalIn tells a column's decimal sign. If only numbers such as 1,500 have a sign, doubtful is one of those: it is
// then taken for thousands in money, which has no three decimals, and for a fraction in anything else.
func decimalIn(cells []string) (sign decimalSign, doubtful string) {
	sign = decimalComma
	for _, cell := range cells {
		if !strings.ContainsAny(cell, ".,") {
			continue
		}
		_, number, _, _ := numberIn(cell)
		if told, ok := decimalOf(number); ok {
			return told, ""
		}
		if doubtful == "" && amountForms().ambiguous.MatchString(number) {
			doubtful, sign = cell, decimalSign(number[len(number)-4])
			if text.Sums(cell) != nil {
				sign = decimalComma + decimalPoint - sign
			}
		}
	}
	return sign, doubtful
}
