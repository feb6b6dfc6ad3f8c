package secret

import (
	"iter"
	"strings"
)

const (
	minCode     = 4
	minGiftCode = 8
	maxCode     = 48
)

// codesIn yields each word of Latin letters and digits in s[from:to]. Hyphens join words, and so does a space between
// like groups: "482 913".
func codesIn(s string, from, to int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for i := from; i < to; i++ {
			if !isAlnum(s[i]) || i > 0 && isAlnum(s[i-1]) {
				continue
			}
			end := codeEnd(s[:min(len(s), to+maxCode)], i)
			if !yield(i, end) {
				return
			}
			i = end
		}
	}
}

func codeEnd(s string, from int) int {
	if end := boxedEnd(s, from); end > from {
		return end
	}
	end := skip(s, from, isAlnum)
	first := s[from:end]
	for end+1 < len(s) && isAlnum(s[end+1]) {
		next := s[end+1 : skip(s, end+1, isAlnum)]
		joint := s[from+len(first)] // one code has one kind
		if s[end] != joint || joint != '-' && (joint != ' ' || !areLikeGroups(first, next)) {
			break
		}
		end += 1 + len(next)
	}
	return end
}

// boxGap is what a reading puts between cells, and between two numbers in boxes of their own.
const boxGap = " | "

// boxedEnd finds the end of a code that is drawn in like boxes, as "4 | 8 | 1 | 5", "K 7 | 2 F" and "481 | 516" are.
// It returns from if there is none.
func boxedEnd(s string, from int) int {
	const widestBox = 3
	end := skip(s, from, isAlnum)
	width := end - from
	fits := func(box string) bool {
		return len(box) == width && (isNumber(box, 1, widestBox) || width == 1 && !isLower(box[0]))
	}
	if !fits(s[from:end]) {
		return from
	}
	characters := width
	for {
		rest, isParted := strings.CutPrefix(s[end:], boxGap)
		if !isParted && width == 1 {
			rest, isParted = strings.CutPrefix(rest, " ")
		}
		if !isParted || !fits(rest[:skip(rest, 0, isAlnum)]) {
			break
		}
		end, characters = len(s)-len(rest)+width, characters+width
	}
	const pageNumbers = "123456789"
	if characters < minCode || strings.Contains(pageNumbers, withoutGaps(s[from:end])) {
		return from
	}
	return end
}

func withoutGaps(code string) string {
	return strings.Join(strings.FieldsFunc(code, func(r rune) bool { return strings.ContainsRune(" |-", r) }), "")
}

func isSixDigits(value string) bool {
	return lookOf(value) == codeLike && isNumber(withoutGaps(value), 6, 6)
}

func areLikeGroups(a, b string) bool {
	if len(a) != len(b) || len(a) > 5 {
		return false
	}
	if isNumber(a, 1, 5) {
		return isNumber(b, 1, 5)
	}
	isJumbled := !isCapitals(a) && !isPlainWord(a) && len(a) >= 4
	return len(a) >= 3 && (hasDigit(a) || isJumbled) && !isPlainWord(b)
}

func isCapitals(s string) bool { return skip(s, 0, func(c byte) bool { return !isLower(c) }) == len(s) }

// look is how much a word looks like a code.
type look int

const (
	notCode  look = iota
	wordLike      // SAVE20, QXZPLM, tidy-lamp-river: a code only if it is plainly called one
	codeLike
)

func lookOf(word string) look {
	if strings.Contains(word, " ") && boxedEnd(word, 0) == len(word) {
		word = withoutGaps(word)
	}
	t := textureOf(word)
	switch n := len(word) - t.other; {
	case n < minCode || n > maxCode:
		return notCode
	case t.digits == n:
		if hasUnevenGroups(word) {
			return notCode
		}
		return codeLike
	case t.digits == 0:
		if n >= 6 && (t.lower == 0 && isUnspeakable(word) || t.lower > 0 && t.upper > 2 && isDrawn(word)) {
			return codeLike
		}
		if t.lower == 0 && n >= 6 || t.upper == 0 && t.other >= 2 && n >= 12 {
			return wordLike
		}
		return notCode
	case t.switches >= 2, t.hex && n >= 6, t.lower == 0 && t.other > 0:
		return codeLike
	case isDigit(word[0]) && t.digits < minCode && t.lower > 0: // 6-digit, 10min
		return notCode
	case t.lower+t.upper >= 3:
		return wordLike
	}
	return codeLike
}

// isUnspeakable tells drawn capitals from a word or a promo code: they have no vowel, or one in two like halves.
func isUnspeakable(capitals string) bool {
	first, second, _ := strings.Cut(capitals, "-")
	vowels := len(capitals) - len(strings.Map(withoutVowel, capitals))
	return vowels == 0 || len(first) == len(second) && vowels == 1
}

func withoutVowel(r rune) rune {
	if strings.ContainsRune("AEIOUY", r) {
		return -1
	}
	return r
}

// hasUnevenGroups tells a date or a phone's number from a code, whose groups of digits are alike.
func hasUnevenGroups(digits string) bool {
	first := skip(digits, 0, isDigit)
	for i := first; i < len(digits); i += first + 1 {
		if skip(digits, i+1, isDigit) != i+1+first {
			return true
		}
	}
	return false
}

// valueAfter returns the value that is tied to the noun most closely, of those that fit.
func (a announcement) valueAfter(fits func(value string, l link) bool) (best span, found bool) {
	const bytes, lines = 400, 5
	closest := unlinked
	for from, to := range codesIn(a.s, a.to, a.to+len(a.after(bytes, lines))) {
		value := a.s[from:to]
		if !fits(value, introducedBy) { // as most words do not, however they are tied
			continue
		}
		l := a.linkTo(from, to)
		if l <= closest || !fits(value, l) || isPartOfOther(a.s, from, to) {
			continue
		}
		if l == inSentence && a.isOtherValue(from) || l < introducedBy && isYear(value) {
			continue
		}
		if best, closest = (span{from, to}), l; l >= adjacent {
			break
		}
	}
	return best, closest != unlinked
}

// isOtherValue reports whether the word before a value calls it something else. In «код разблокировки телефона 5509»
// that word only ends the secret's name.
func (a announcement) isOtherValue(from int) bool {
	word := lastWords(a.s[a.to:from], 1)
	endsName := equalsAny(word, "телефона", "договора", "счета", "счёта") && a.name(1)&secretName != 0
	return followsOther(a.s[:from]) && !endsName
}

// valueBefore returns the code that opens the noun's sentence, as in "4821 is your code", or has the line above it.
func (a announcement) valueBefore() (sp span, found bool) {
	const bytes = 90
	for from, to := range codesIn(a.s, max(a.from-bytes, 0), a.from) {
		value := a.s[from:to]
		if to <= a.from && lookOf(value) == codeLike && !isYear(value) && a.leadsToNoun(from, to) &&
			!isPartOfOther(a.s, from, to) {
			sp, found = span{from, to}, true
		}
	}
	return sp, found
}

func (a announcement) leadsToNoun(from, to int) bool {
	between := strings.TrimLeft(a.s[to:a.from], " ")
	word, _, _ := strings.Cut(between, " ")
	opensLine := from == 0 || a.s[from-1] == '\n'
	switch {
	case endsSentence(between), strings.Contains(between, "|"):
		return false
	case strings.Contains(between, "\n"):
		return opensLine && strings.LastIndexByte(between, '\n') == 0 && !a.isLabelledOther(from)
	case opensLine && strings.Count(between, " ") <= 2: // "4821 ваш код"
		return true
	case !opensLine && followsOther(a.s[:from]):
		return false
	}
	return strings.ContainsRune("—–-是为", firstRune(between)) || isCopula(word) ||
		equalsAny(word, "как", "as", "als", "como", "comme")
}

// isLabelledOther reports whether the line above a place names it as something else.
func (a announcement) isLabelledOther(at int) bool {
	return at > 0 && isLabelOfOther(a.s[startOfLine(a.s, at-1, 200):at-1])
}

// codeKind is what the words say of the code that a noun names.
type codeKind int

const (
	notSecret codeKind = iota
	giftCode           // secret if it is long
	nearSignIn
	namedSecret
)

// kindOfCode lets the nearest words decide: "промокод для входа" is ordinary, and "код входа для заказа" is not.
func (a announcement) kindOfCode() codeKind {
	const wholeName = 3
	if containsAny(strings.ToLower(lastWords(a.s[a.lineFrom:a.from], 1)), "секретн", "контрольн", "secret") {
		return namedSecret
	}
	for _, words := range [...]int{0, 1, wholeName} {
		switch name := a.name(words); {
		case name&(ordinaryCode|booking) != 0 && name&(secretName|giftName) == 0:
			return notSecret
		case name&(secretName|backupName) != 0 && name&ordinaryCode == 0:
			return namedSecret
		case name&confirmation != 0:
			if signsIn(a.s[a.lineFrom:a.lineTo])&booking != 0 && a.around()&signingIn == 0 {
				return notSecret
			}
			return namedSecret
		case name&giftName != 0:
			return giftCode
		case name&ordinaryCode != 0:
			return notSecret
		}
	}
	switch around := a.around(); {
	case around&(secretName|signingIn) != 0, signsIn(a.s[a.to:a.lineTo])&minutes != 0 && around&ordinaryCode == 0:
		return nearSignIn
	case around&(ordinaryCode|booking) == 0 && (around&confirmation != 0 || a.name(2)&(yours|pointsAtIt) != 0):
		return nearSignIn
	case around&giftName != 0:
		return giftCode
	}
	return notSecret
}

// code finds a one-time code or a gift card's.
func (a announcement) code(found spans) spans {
	var kind codeKind
	weighed := false // the words are read only once there is a value to judge
	fits := func(value string, l link) bool {
		shape := lookOf(value)
		if shape == notCode {
			return false
		}
		if !weighed {
			kind, weighed = a.kindOfCode(), true
		}
		switch kind {
		case namedSecret:
			return shape == codeLike || l == introducedBy || l == adjacent && hasDigit(value)
		case nearSignIn:
			return shape == codeLike
		case giftCode:
			return len(value) >= minGiftCode && (shape == codeLike || l == introducedBy && !hasDigit(value))
		}
		return false
	}
	after, isAfter := a.valueAfter(fits)
	if isAfter && a.linkTo(after.from, after.to) >= adjacent {
		return append(found, after)
	}
	if before, ok := a.valueBefore(); ok && fits(a.s[before.from:before.to], inSentence) {
		return append(found, before)
	}
	if isAfter {
		return append(found, after)
	}
	return found
}

// unnamedCode finds what a letter about signing in, or about a gift card, tells the reader to enter.
func (a announcement) unnamedCode(found spans) spans {
	sp, ok := a.valueAfter(func(value string, l link) bool { return l != inSentence && lookOf(value) == codeLike })
	if !ok || signsIn(a.s[a.to:sp.from])&otherValue != 0 {
		return found
	}
	name, value := a.name(2), a.s[sp.from:sp.to]
	if name&(ordinaryCode|booking) != 0 {
		return found
	}
	var isSecret bool
	switch isDigits := len(withoutGaps(value)) <= 9 && isDigit(value[0]); {
	case name&pointsAtIt == 0: // "Your verification number"
		isSecret = isDigits && (name&yours != 0 || len(value) >= minValue) && a.name(1)&secretName != 0
	case isDigits:
		isSecret = a.around()&(secretName|signingIn|confirmation) != 0
	default:
		isSecret = len(value) >= minGiftCode && a.around()&giftName != 0
	}
	if isSecret {
		return append(found, sp)
	}
	return found
}

// digitKey finds a one-time code that is called a key or a token.
func (a announcement) digitKey(found spans) spans {
	sp, ok := a.valueAfter(func(value string, _ link) bool {
		return isDigitCode(value, minValue) || isNumber(value, minValue, 16)
	})
	if !ok {
		return found
	}
	name := a.name(2) | signsIn(lastWords(a.s[a.lineFrom:a.from], 1))
	if name&(secretName|backupName) != 0 && name&ordinaryCode == 0 {
		return append(found, sp)
	}
	return found
}

// loneCode finds six digits that stand alone after a heading such as "Sign-in verification".
func (a announcement) loneCode(found spans) spans {
	sp, ok := a.valueAfter(func(value string, _ link) bool { return isSixDigits(value) })
	if !ok || sp.from < a.lineTo && a.s[a.to:sp.from] != ": " {
		return found
	}
	if name := a.name(2); name&(secretName|signingIn) != 0 && name&(ordinaryCode|booking) == 0 {
		return append(found, sp)
	}
	return found
}

// pin finds a card's or a phone's PIN. In English the word is also a verb, a contact of a plug and India's postcode.
func (a announcement) pin(found spans) spans {
	if before := strings.TrimRight(a.s[a.lineFrom:a.from], "-"); before != "" && isDigit(before[len(before)-1]) {
		return found
	}
	sp, ok := a.valueAfter(func(value string, _ link) bool {
		return isDigit(value[0]) && lookOf(value) == codeLike && strings.Trim(value, "0123456789 -|") == ""
	})
	if !ok {
		if sp, ok = a.valueBefore(); !ok {
			return found
		}
	}
	word := a.s[a.from:a.to]
	mayBePostcode := sp.to-sp.from == 6 && (equalsAny(word, "pincode") || equalsAny(a.after(5, 0), " code"))
	mayBeVerb := (word == "pin" || word == "Pin") && (sp.from < a.to || a.linkTo(sp.from, sp.to) != introducedBy)
	if (mayBePostcode || mayBeVerb) && a.around()&(ofCard|secretName|signingIn) == 0 && a.name(1)&yours == 0 {
		return found
	}
	return append(found, sp)
}

// cardCode finds the three or four digits on the back of a card.
func (a announcement) cardCode(found spans) spans {
	sp, ok := a.valueAfter(func(value string, l link) bool { return l != onOwnLine && isNumber(value, 3, 4) })
	if !ok {
		return found
	}
	// "On the back" is said of many things, and "оборот" is also turnover.
	if word := strings.ToLower(a.s[a.from:a.to]); containsAny(word, "оборот", "сторон", "сзади", "зворот", "back") {
		before := strings.ToLower(a.s[a.lineFrom:a.from])
		if a.around()&ofCard == 0 && !containsAny(before, "цифр", "код", "digit", "code") {
			return found
		}
	}
	return append(found, sp)
}

// backups finds a list of like codes after its heading, or one long key.
func (a announcement) backups(found spans) spans {
	text := a.after(1200, 24)
	if !hasDigit(text) && !strings.Contains(text, "-") {
		return found
	}
	if a.name(2)&backupName == 0 && !strings.Contains(strings.ToLower(a.s[a.lineFrom:a.to]), "одноразовые") {
		return found
	}
	const (
		minLength  = 6
		minKey     = len("ABCD-EFGH-IJKL-MNOP")
		nextInList = len("\n10. ") // no farther apart do two codes stand that have no third
	)
	alike := map[int]spans{} // by the length of the first group
	for from, to := range codesIn(a.s, a.to, a.to+len(text)) {
		code := a.s[from:to]
		group := skip(code, 0, isAlnum)
		isHalved := len(code) > 9 && len(code) == 2*group+1
		if len(code) < minLength || !isHalved && (lookOf(code) == notCode || !hasDigit(code) && len(code) < minKey) {
			continue
		}
		if len(code) >= minKey && (hasDigit(code) || isCapitals(code)) {
			found = append(found, span{from, to})
		}
		alike[group] = append(alike[group], span{from, to})
	}
	for _, codes := range alike {
		if len(codes) >= 3 || len(codes) == 2 && codes[1].from-codes[0].to <= nextInList {
			found = append(found, codes...)
		}
	}
	return found
}
