package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// announcement is a noun for a secret, where it stands in a text.
type announcement struct {
	s                string
	from, to         int // of the whole word that holds the noun
	lineFrom, lineTo int // of its line, as far as that matters
	// inPage tells that s is the text of a page, and not a name or a value that was taken out of one.
	inPage bool
}

func announcementAt(s string, from, to int, inPage bool) announcement {
	const longestWord, farthest = 40, 400
	for limit := from - longestWord; from > limit && isSpelled(lastRune(s[:from])); {
		from -= utf8.RuneLen(lastRune(s[:from]))
	}
	for limit := to + longestWord; to < limit && isSpelled(firstRune(s[to:])); {
		to += utf8.RuneLen(firstRune(s[to:]))
	}
	if to < len(s) && (s[to] == '1' || s[to] == '2') && skip(s, to, isAlnum) == to+1 { // CVV2, PIN1
		to++
	}
	return announcement{s, from, to, startOfLine(s, from, farthest), endOfLine(s, to, farthest), inPage}
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// firstIdeograph is where the scripts and the punctuation of East Asia begin, which put no spaces around a value.
const firstIdeograph = 0x2E80

// isSpelled reports whether r is a letter of a script that separates its words.
func isSpelled(r rune) bool { return r < firstIdeograph && unicode.IsLetter(r) }

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

func startOfLine(s string, at, most int) int {
	from := runeStart(s, max(at-most, 0))
	return from + strings.LastIndexByte(s[from:at], '\n') + 1
}

func endOfLine(s string, from, most int) int {
	end := min(from+most, len(s))
	if i := strings.IndexByte(s[from:end], '\n'); i >= 0 {
		return from + i
	}
	return max(from, runeStart(s, end))
}

// runeStart moves back to the start of a character.
func runeStart(s string, i int) int {
	for limit := max(i-utf8.UTFMax, 0); i > limit && i < len(s) && !utf8.RuneStart(s[i]); {
		i--
	}
	return i
}

// after is the text that follows the noun, as far as so many bytes and further lines.
func (a announcement) after(bytes, lines int) string {
	end := endOfLine(a.s, a.to, bytes)
	for ; lines > 0 && end < min(len(a.s), a.to+bytes); lines-- {
		end = endOfLine(a.s, end+1, a.to+bytes-end-1)
	}
	return a.s[a.to:end]
}

// around is all that the text near the noun mentions. "Sign in" on a short line of its own is a site's menu.
func (a announcement) around() (all sign) {
	const near = 240
	from := runeStart(a.s, max(a.from-near, 0))
	for line := range strings.Lines(a.s[from:min(a.to+near, len(a.s))]) {
		says := signsIn(line)
		isOwn := from <= a.from && a.from < from+len(line)
		if !isOwn && strings.Count(line, " ") < 2 && says&signingIn != 0 {
			says = 0
		}
		all, from = all|says, from+len(line)
	}
	return all
}

// name is what the noun's own word and so many words on each side of it mention. Punctuation and numbers end a name,
// and a preposition after the noun is not counted.
func (a announcement) name(words int) sign {
	inName := func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(" -'’()", r) }
	first := a.lineFrom + len(strings.TrimRightFunc(a.s[a.lineFrom:a.from], inName))
	last := a.lineTo - len(strings.TrimLeftFunc(a.s[a.to:a.lineTo], inName))
	from, to := a.from, a.to
	for range words {
		from = first + strings.LastIndexByte(strings.TrimRight(a.s[first:from], " "), ' ') + 1
	}
	for n := 0; n < words && to < last; {
		start := skip(a.s[:last], to, isSpace)
		to = skip(a.s[:last], start, func(c byte) bool { return c != ' ' })
		if !isPreposition(a.s[start:to]) {
			n++
		}
	}
	return signsIn(a.s[from:to])
}

func isSpace(c byte) bool { return c == ' ' }

// link is how a value is tied to its noun, from the loosest to the closest.
type link int

const (
	unlinked     link = iota
	inSentence        // "пин от карты 5821"
	onOwnLine         // on a line of its own, a little below
	adjacent          // "code 5821"
	introducedBy      // a colon, a dash or "is" stands before it, or it has the next line to itself
)

// linkTo says how the value at s[from:to], which follows the noun, is tied to it.
func (a announcement) linkTo(from, to int) link {
	const farthest = 130
	between := a.s[a.to:from]
	lead := strings.TrimRight(between, " «\"'“„[(【「*")
	if strings.Contains(between, "\n") {
		rest := strings.TrimLeft(a.s[to:endOfLine(a.s, to, farthest)], " .»\"'”")
		switch {
		case !strings.HasSuffix(lead, "\n") || rest != "" && signsIn(rest)&copyButton == 0:
			return unlinked
		case strings.Contains(strings.TrimRight(lead, "\n"), "\n") || endsSentence(strings.TrimRight(lead, "\n")):
			if line := strings.TrimRight(lead, "\n"); isLabelOfOther(line[strings.LastIndexByte(line, '\n')+1:]) {
				return unlinked
			}
			return onOwnLine
		}
		return introducedBy
	}
	switch _, afterComma, _ := strings.Cut(between, ", "); {
	case len(between) > farthest, strings.HasPrefix(a.s[to:], ":") && !strings.HasSuffix(lead, ":"):
		return unlinked
	case strings.Count(between, "|") > 1, signsIn(afterComma)&(otherValue|ordinaryCode) != 0:
		return unlinked
	case endsSentence(between):
		isPointedAt := signsIn(lastWords(lead, 3))&pointsAtIt != 0 ||
			equalsAny(lastWords(lead, 1), "новый:", "новий:", "временный:", "one:")
		if strings.HasSuffix(lead, ":") && isPointedAt {
			return inSentence
		}
		return unlinked
	case introduces(lead):
		return introducedBy
	case strings.Trim(lead, " )") == "":
		return adjacent
	}
	return inSentence
}

func endsSentence(s string) bool {
	return containsAny(s, ". ", "! ", "? ", "。", "！") || strings.HasSuffix(s, ".")
}

// isLabelOfOther reports whether a line names the value below it as something else, as "Order number" does.
func isLabelOfOther(line string) bool {
	const longestLabel = 50
	says := signsIn(line)
	return len(line) <= longestLabel && says&(otherValue|ordinaryCode) != 0 && says&(secretName|pointsAtIt) == 0
}

// introduces reports whether a text ends as one does just before a value.
func introduces(lead string) bool {
	return strings.ContainsRune(":：=|—–-→为是為はは는은", lastRune(lead)) || isCopula(lastWords(lead, 1)) ||
		isCopula(lastWords(lead, 2))
}

func lastWords(s string, n int) string {
	from := len(s)
	for ; n > 0; n-- {
		from = strings.LastIndexAny(strings.TrimRight(s[:from], " "), " \n") + 1
	}
	return strings.TrimRight(s[from:], " ")
}

// isPartOfOther reports whether s[from:to] belongs to a date, a time, a sum, an address, or a phone's or an order's
// number.
func isPartOfOther(s string, from, to int) bool {
	const near = 40
	before, after := s[max(from-near, 0):from], s[to:min(to+near, len(s))]
	if len(after) > 1 && strings.IndexByte(".:/,-@", after[0]) >= 0 && isAlnum(after[1]) {
		return true
	}
	if n := len(before); n > 1 && (strings.IndexByte("./,-@_", before[n-1]) >= 0 && isAlnum(before[n-2]) ||
		before[n-1] == ':' && isDigit(before[n-2])) {
		return true
	}
	before, after = strings.TrimRight(before, " "), strings.TrimLeft(after, " ")
	unit, _, _ := strings.Cut(after, " ")
	return strings.ContainsRune("№#$€£+•*…", lastRune(before)) || strings.ContainsRune("₽$€£₸₴₺%元", firstRune(after)) ||
		isSpelled(firstRune(unit)) && signsIn(unit[:endOfLine(unit, 0, near)])&(measure|minutes) != 0
}

// followsOther reports whether the word before a value that nothing introduces calls it something else.
func followsOther(before string) bool {
	word := lastWords(before[max(len(before)-60, 0):], 1)
	return isPreposition(word) || signsIn(word)&(otherValue|ordinaryCode|notKey) != 0
}

func isYear(s string) bool { return isNumber(s, 4, 4) && (s[:2] == "19" || s[:2] == "20") }

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
