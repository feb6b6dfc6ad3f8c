package secret

import (
	"strings"

	"schai.ru/schai-host/internal/text"
)

// bareCode finds six digits that are called a code and nothing more: «Код: 589913». A message gives a one-time code so,
// and a shop its article. Only the page around them tells which, since a shop shows prices and speaks of goods.
func (a announcement) bareCode(found spans) spans {
	if !a.inPage {
		return found
	}
	sp, ok := a.valueAfter(func(value string, l link) bool {
		return l >= adjacent && isSixDigits(value) && !isCounter(value)
	})
	if !ok || !a.isOnlyName(sp) || a.around()&(ordinaryCode|booking) != 0 || a.isAmongGoods() {
		return found
	}
	return append(found, sp)
}

// isCounter tells a running number, which is padded with zeros.
func isCounter(value string) bool { return strings.HasPrefix(withoutGaps(value), "00") }

// isOnlyName reports whether the noun and its value make up a sentence, with no word to say what the code is of.
func (a announcement) isOnlyName(value span) bool {
	before := strings.TrimRight(a.s[a.lineFrom:a.from], " ")
	after := strings.TrimLeft(a.s[value.to:endOfLine(a.s, value.to, 20)], " ")
	return equalsAny(a.s[a.from:a.to], "код", "code", "kod", "código", "codice") &&
		strings.Trim(a.s[a.to:value.from], " :-–—\n") == "" &&
		!isSpelled(lastRune(before)) && !isSpelled(firstRune(after))
}

func (a announcement) isAmongGoods() bool {
	const near = 1500
	passage := a.s[runeStart(a.s, max(a.from-near, 0)):runeStart(a.s, min(a.to+near, len(a.s)))]
	return len(text.Sums(passage)) > 0 || containsAny(strings.ToLower(passage),
		"в корзину", "в наличии", "артикул", "остаток", "характеристики", "to cart", "to basket", "in stock")
}
