package secret

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

type patterns struct{ grouped, licence, hex, word *regexp.Regexp }

var keyPatterns = sync.OnceValue(func() patterns {
	return patterns{
		grouped: regexp.MustCompile(`\b([A-Z2-7]{4}[ -]?){4,16}\b|\b([a-z2-7]{4} ){3,15}[a-z2-7]{4}\b`),
		licence: regexp.MustCompile(`\b[A-Z\d]{4,6}(-[A-Z\d]{4,6}){2,7}\b`),
		hex:     regexp.MustCompile(`\b([\da-fA-F]{20,}|[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12})\b`),
		word:    regexp.MustCompile(`\pL+`),
	}
})

// keyText is the text in which the noun's key may stand. It is empty in a table's row, and where no word or run of
// groups could be a key, since patterns are slow on prose.
func (a announcement) keyText() string {
	text := a.after(320, 3)
	if strings.Count(a.s[a.lineFrom:a.lineTo], "|") > 1 {
		return ""
	}
	for from, to := range codesIn(text, 0, len(text)) {
		if word := text[from:to]; len(word) >= 4 && (hasDigit(word) || isCapitals(word)) {
			return text
		}
	}
	return ""
}

// groupedKey finds an authenticator's key in its groups.
func (a announcement) groupedKey(found spans) spans {
	text := a.keyText()
	for _, at := range keyPatterns().grouped.FindAllStringIndex(text, -1) {
		key := strings.TrimRight(text[at[0]:at[1]], " -")
		isKey := isCapitals(key) && len(key) >= 32
		if hasDigit(key) {
			isKey = strings.ContainsFunc(key, unicode.IsLetter)
		}
		if isKey && (a.name(1)&ordinaryCode == 0 || signsIn(text[:at[0]])&toldToEnter != 0) {
			found = append(found, span{a.to + at[0], a.to + at[0] + len(key)})
		}
	}
	return found
}

// hexKey finds a hexadecimal key, or a licence's.
func (a announcement) hexKey(found spans) spans {
	text := a.keyText()
	at := keyPatterns().hex.FindStringIndex(text)
	if at == nil {
		if at = keyPatterns().licence.FindStringIndex(text); at == nil || a.linkTo(a.to+at[0], a.to+at[1]) < onOwnLine {
			return found
		}
	}
	lead := a.s[max(a.from-24, a.lineFrom) : a.to+at[0]]
	last := strings.TrimRight(lastWords(lead, 1), ":")
	if signsIn(lead)&notKey != 0 || equalsAny(last, "id", "name") || strings.HasSuffix(lead, "/") {
		return found
	}
	return append(found, span{a.to + at[0], a.to + at[1]})
}

// column finds the keys or the passwords under a header.
func (a announcement) column(found spans) spans {
	least := minToken
	if containsAny(strings.ToLower(a.s[a.from:a.to]), "парол", "passw") {
		least = minValue
	}
	return a.cells(found, func(cell string) bool {
		t := textureOf(cell)
		return len(cell) >= least && t.digits > 0 && t.lower+t.upper > 0 &&
			!strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII })
	})
}

// digitColumn finds the PINs or the cards' codes under a header.
func (a announcement) digitColumn(found spans) spans {
	return a.cells(found, func(cell string) bool { return isNumber(cell, 3, 4) || isNumber(cell, 8, 8) })
}

// cells adds the first word of each cell below the noun's, if it fits.
func (a announcement) cells(found spans, fits func(string) bool) spans {
	const longestHeader = 60
	before, after := a.s[a.lineFrom:a.from], a.s[a.from:a.lineTo]
	n := strings.Count(before, "|")
	after, _, hasNext := strings.Cut(after, "|")
	header := a.s[a.lineFrom+strings.LastIndexByte(before, '|')+1 : a.from+len(after)]
	if n == 0 && !hasNext || len(header) > longestHeader || signsIn(header)&notKey != 0 ||
		containsAny(strings.ToLower(header), "name", " id") {
		return found
	}
	for from := a.lineTo + 1; from < len(a.s); {
		to := endOfLine(a.s, from, 4000)
		cells := strings.Split(a.s[from:to], "|")
		if len(cells) <= max(n, 1) || strings.Contains(cells[n], a.s[a.from:a.to]) { // it will be a header in its turn
			break
		}
		if cell, _, _ := strings.Cut(strings.TrimSpace(cells[n]), " "); fits(cell) {
			start := from + len(strings.Join(cells[:n], "|"))
			start += strings.Index(a.s[start:], cell)
			found = append(found, span{start, start + len(cell)})
		}
		from = to + 1
	}
	return found
}

// phrase finds a wallet's words after their heading, however they are numbered and laid out.
func (a announcement) phrase(found spans) spans {
	if a.name(2)&(wallet|backupName|secretName) == 0 {
		return found
	}
	text := a.after(1200, 60)
	var run spans
	for _, at := range append(keyPatterns().word.FindAllStringIndex(text, -1), []int{0, 0}) {
		if isPhraseLike(text[at[0]:at[1]]) {
			run = append(run, span{a.to + at[0], a.to + at[1]})
			continue
		}
		if len(run) >= minPhrase {
			found = append(found, span{run[0].from, run[len(run)-1].to})
		}
		run = nil
	}
	return found
}
