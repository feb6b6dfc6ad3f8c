package secret

import (
	"regexp"
	"strings"
	"sync"
)

const (
	minCard = 14
	maxCard = 19
)

// findCards adds the card numbers in s: whole groups of digits that together have an issuer's prefix, that issuer's
// length and a right check digit.
func findCards(found spans, s string) spans {
	for i := 0; i+minCard <= len(s); {
		if !isDigit(s[i]) && s[i] != '%' {
			i++
			continue
		}
		c, width := byteAt(s, i)
		if !isDigit(c) {
			i += width
			continue
		}
		isFraction := i >= 2 && s[i-1] == '.' && s[i-2] == '0' && (i == 2 || !isDigit(s[i-3]))
		near, far := s[max(i-60, 0):i], s[max(i-80, 0):i]
		if end := cardEnd(s, i, false); end > 0 && !isFraction && !isTableRow(s, i, end) && !namesOtherNumber(near) {
			found = found.add(i, end)
		} else if end := cardEnd(s, i, true); end > 0 && cardWords().MatchString(far) && !namesOtherNumber(near) {
			found = found.add(i, end)
		}
		for i += width; i < len(s) && isDigit(s[i]); {
			i++
		}
	}
	return found
}

// cardEnd returns where the card number that starts at i ends, or 0 if there is none. anyGroups allows for groups of
// any size.
func cardEnd(s string, i int, anyGroups bool) (end int) {
	var digits [maxCard]byte
	n, group, gaps, last := 0, 0, 0, i
	for gaps <= 3 {
		r, width := rune(0), 0
		if i < len(s) {
			r, width = runeAt(s, i, true)
			r = fold(r)
		}
		i += width
		if r >= '0' && r <= '9' {
			if n == maxCard {
				break
			}
			digits[n] = byte(r)
			n, group, gaps, last = n+1, group+1, 0, i
			continue
		}
		if gaps == 0 && isCard(digits[:n]) {
			end = last
		}
		// Only the last group may be short: prices and telephone numbers come in threes and twos.
		if r != gap || group < 4 && gaps == 0 && !anyGroups {
			break
		}
		group, gaps = 0, gaps+1
	}
	return end
}

func isCard(digits []byte) bool {
	if len(digits) < minCard || !isIssued(digits) {
		return false
	}
	sum := 0
	for i, c := range digits {
		d := int(c - '0')
		if (len(digits)-i)%2 == 0 {
			d = d*2%10 + d/5
		}
		sum += d
	}
	return sum%10 == 0
}

// isIssued reports whether a payment system gives out numbers of this prefix and length.
func isIssued(digits []byte) bool {
	prefix, n := 0, len(digits)
	for _, c := range digits[:4] {
		prefix = prefix*10 + int(c-'0')
	}
	in := func(low, high int) bool { return prefix >= low && prefix <= high }
	switch {
	case in(2200, 2205), in(6200, 6299), in(6759, 6763), in(6390, 6390): // Mir, UnionPay, Maestro
		return n >= 16
	case in(4000, 4999): // Visa; its old 13 digits would be taken for bar codes
		return n == 16 || n == 19
	case in(3400, 3499), in(3700, 3799): // American Express
		return n == 15
	case in(3000, 3059), in(3600, 3699), in(3800, 3899): // Diners Club
		return n == 16 || n == 14 && !isParcel(digits)
	case in(2221, 2720), in(5000, 5899), in(3528, 3589), in(6000, 6799): // Mastercard, Maestro, JCB, Discover, RuPay
		return n == 16
	}
	switch prefix {
	case 8600, 9860, 9112, 9417, 9051, 9792, 9704: // Uzcard, Humo, Belkart, Elcart, ArCa, Troy, Napas
		return n == 16
	}
	return false
}

// isParcel reports whether 14 digits have the check digit of a Russian Post tracking number.
func isParcel(digits []byte) bool {
	sum := 0
	for i, c := range digits {
		sum += int(c-'0') * (3 - i%2*2)
	}
	return sum%10 == 0
}

// isTableRow reports whether the digits are a table's cells, and nothing around them speaks of a card. One row of
// four numbers in thirty has a card's prefix and check digit by chance.
func isTableRow(s string, from, to int) bool {
	const near = 300
	return strings.Contains(s[from:to], "|") && !cardWords().MatchString(s[max(from-near, 0):min(to+near, len(s))])
}

var cardWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)карт|card|visa|maestro|\bmir\b|МИР|cv[vc]|\b(0[1-9]|1[0-2]) ?/ ?[2-4]\d\b`)
})

// namesOtherNumber reports whether the last words of a text announce a long number that is no card's.
func namesOtherNumber(before string) bool {
	at := otherNumbers().FindStringIndex(before)
	return at != nil && !cardWords().MatchString(before[at[0]:])
}

var otherNumbers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(полис|омс|заказ|отправлени|трек|посылк|накладн|договор|билет|лицево|серийн|` +
		`imei|уин|policy|order|tracking|parcel|invoice|ticket|serial|reference)\pL*( ?[\pL]+){0,2}[ :№#|.*-]*$`)
})
