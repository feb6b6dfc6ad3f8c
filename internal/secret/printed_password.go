package secret

import (
	"iter"
	"strings"
	"unicode"
)

// password finds the password that the noun announces.
func (a announcement) password(found spans) spans {
	rest := a.s[a.to:]
	if rest != "" && strings.IndexByte("0123456789/_.?&%]@", rest[0]) >= 0 && !strings.HasPrefix(rest, ". ") {
		return found // a part of an address or of a name
	}
	for from, to := range wordsIn(a.s, a.to, a.to+len(a.after(240, 2))) {
		if end := from + len("abcd efgh ijkl mnop"); end <= len(a.s) && isAppPassword(a.s[from:end]) {
			if a.linkTo(from, end) == introducedBy && a.name(1)&aboutIt == 0 && !isSpelled(firstRune(a.s[end:])) {
				return append(found, span{from, end})
			}
		}
		if a.isPassword(from, to) {
			return append(found, span{from, to})
		}
	}
	if sp, ok := a.valueBefore(); ok && a.name(2)&(secretName|yours) != 0 && sp.from >= a.lineFrom {
		return append(found, sp)
	}
	return a.quotedPassword(found)
}

// quotedPassword finds a drawn word in quotes anywhere in the noun's sentence, whose order differs between languages.
func (a announcement) quotedPassword(found spans) spans {
	const reach, shortest = 120, 8
	for from, to := range codesIn(a.s, max(a.from-reach, 0), min(a.to+reach, len(a.s))) {
		if from < a.to && a.from < to {
			continue // the noun itself
		}
		if to-from < shortest || !strings.ContainsRune(`«"“„「`, lastRune(a.s[:from])) ||
			!strings.ContainsRune(`»"”“」`, firstRune(a.s[to:])) {
			continue
		}
		between := a.s[min(to, a.to):max(from, a.from)]
		if isDrawn(a.s[from:to]) && !endsSentence(strings.ReplaceAll(between, "\n", " ")) && a.name(1)&aboutIt == 0 {
			found = append(found, span{from, to})
		}
	}
	return found
}

// isDrawn reports whether a word is more likely to have been drawn by lot than to be someone's name with a number.
func isDrawn(word string) bool {
	t := textureOf(word)
	return t.other == 0 && (t.switches >= 3 || t.readable*2 < len(word))
}

// wordsIn yields what stands between the spaces of s[from:to], less the quotes and the punctuation around it.
func wordsIn(s string, from, to int) iter.Seq2[int, int] {
	separates := func(r rune) bool { return unicode.IsSpace(r) || r >= firstIdeograph }
	return func(yield func(from, to int) bool) {
		for i := from; i < to; {
			rest := strings.TrimLeftFunc(s[i:to], separates)
			start := to - len(rest)
			if i = to; strings.ContainsFunc(rest, separates) {
				i = start + strings.IndexFunc(rest, separates)
			}
			word := strings.TrimLeft(s[start:i], `:=«"'“„(`)
			start = i - len(word)
			if word = strings.TrimRight(word, `.,;:»"'”)`); word != "" && !yield(start, start+len(word)) {
				return
			}
		}
	}
}

func isAppPassword(s string) bool {
	for i := range len(s) {
		if isGap := i%5 == 4; isGap && (s[i] != s[4] || s[i] != ' ' && s[i] != '-') || !isGap && !isLower(s[i]) {
			return false
		}
	}
	return !containsAny(s, "your", "that", "this", "with", "must", "have", "will")
}

// isPassword judges one word. The less it looks like a password, the closer it must be tied to the noun.
func (a announcement) isPassword(from, to int) bool {
	least := a.linkNeeded(from, to)
	if least == unlinked {
		return false
	}
	l := a.linkTo(from, to)
	if l < least || l == onOwnLine && a.name(2)&(secretName|yours) == 0 || l < introducedBy && isYear(a.s[from:to]) {
		return false
	}
	if l == inSentence && (a.s[from-1] == '(' || signsIn(lastWords(a.s[a.to:from], 1))&aboutIt != 0) {
		return false // a remark, or an example
	}
	return a.name(2)&aboutIt == 0 || a.name(1)&secretName != 0 || isCopula(lastWords(a.s[a.to:from], 2))
}

// linkNeeded is the loosest link at which a word is taken for the password, or unlinked if it can be none.
func (a announcement) linkNeeded(from, to int) link {
	word := a.s[from:to]
	if len(word) < minCode || len(word) > 64 || isPlace(word) || strings.ContainsAny(word, "•●") {
		return unlinked
	}
	rest := strings.TrimLeft(a.s[to:endOfLine(a.s, to, 8)], `»"'”)`)
	if !strings.ContainsFunc(word, unicode.IsLetter) {
		if lookOf(word) != codeLike || strings.ContainsAny(word, "./:") || isPartOfOther(a.s, from, to) {
			return unlinked
		}
	} else if !isMixed(word) {
		if (rest == "" || rest == ".") && a.mayBePlainPassword(from, word) {
			return introducedBy
		}
		return unlinked
	}
	next, _, _ := strings.Cut(strings.TrimLeft(a.s[a.to:from], " "), " ")
	saysWhatFor := equalsAny(next, "от", "к", "для", "від", "for") // "пароль от роутера …"
	endsClause := rest == "" || rest[0] == '.' || rest[0] == ','
	isItsOwn := len(word) >= minValue && (endsClause || a.name(1)&secretName != 0 && isDrawn(word))
	if (saysWhatFor || isItsOwn) && !a.isOtherValue(from) {
		return inSentence
	}
	return adjacent
}

// isPlace knows a web or a mail address.
func isPlace(word string) bool {
	name, domain, _ := strings.Cut(word, "@")
	return containsAny(word, "://", "%20") || strings.HasPrefix(word, "www.") ||
		name != "" && strings.Contains(domain, ".") && isLetter(domain[len(domain)-1])
}

// isMixed reports whether a word has letters together with digits or symbols, or capitals in odd places.
func isMixed(word string) bool {
	word = strings.TrimRight(word, "!?")
	if len([]rune(word)) < minValue {
		return false
	}
	if count, rest, _ := strings.Cut(word, "-"); isNumber(count, 1, 3) && !hasDigit(rest) { // 8-значный
		return false
	}
	t := textureOf(word)
	return t.digits > 0 || strings.ContainsAny(word, "!@#$%^&*") ||
		t.other == 0 && t.lower > 0 && t.upper > 1 && t.readable*3 < len(word)*2
}

// mayBePlainPassword reports whether a word of letters alone may be the password, and not a remark on it.
func (a announcement) mayBePlainPassword(from int, word string) bool {
	// After "is" there usually comes a remark: "Your password is incorrect".
	afterColon := strings.HasSuffix(strings.TrimRight(a.s[a.to:from], " «\"'“\n"), ":")
	if !afterColon && strings.Count(word, "-") < 2 && (a.name(1)&secretName == 0 || strings.HasSuffix(word, "ed")) {
		return false
	}
	if !afterColon && strings.Contains(a.s[a.to:from], "\n") {
		return false
	}
	if equalsAny(word, "required", "optional", "none", "hidden", "weak", "medium", "strong", "enabled", "disabled",
		"changed", "change", "never", "show", "reset", "string", "erforderlich", "obligatoire", "obligatoria",
		"incorrect", "invalid", "wrong", "correct", "below", "ready", "missing", "empty") {
		return false
	}
	isLatin := skip(word, 0, func(c byte) bool { return isLetter(c) || c == '-' }) == len(word)
	isAnswer := containsAny(strings.ToLower(a.s[a.from:a.to]), " слово", " word", "answer", "ответ")
	return isLatin && (isLower(word[0]) || a.name(3)&(secretName|yours) != 0) || isAnswer
}
