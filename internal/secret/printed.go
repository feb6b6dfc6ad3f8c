package secret

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A secret that a page prints has no look of its own. It is known by the noun that announces it, such as "password"
// or "code". One quick pass finds the nouns, and only the text around one is read with care.

// printedKind is a kind of secret: its nouns, and how to find the value that one announces.
type printedKind struct {
	// nouns match whole words in any case, except at an end with a star.
	nouns string
	find  []func(announcement, spans) spans
	// covers is how many bytes after a noun need no second search, where a search is slow and looks far ahead.
	covers int
}

type finders = []func(announcement, spans) spans

var printedKinds = [...]printedKind{
	{nouns: passwordNouns, find: finders{announcement.password, announcement.column}},
	{nouns: pinNouns, find: finders{announcement.pin, announcement.digitColumn}},
	{nouns: cardCodeNouns, find: finders{announcement.cardCode, announcement.digitColumn}},
	{nouns: codeNouns, find: finders{announcement.code, announcement.bareCode}},
	{nouns: pointerNouns, find: finders{announcement.unnamedCode}},
	{nouns: checkNouns, find: finders{announcement.loneCode}},
	{nouns: purposeNouns, find: finders{announcement.toEnter}, covers: 120},
	{nouns: warningNouns, find: finders{announcement.unnamed}, covers: 120},
	{nouns: credentialNouns, find: finders{announcement.credentials}},
	{nouns: keyNouns, find: finders{announcement.column, announcement.digitKey}},
	{nouns: keyNouns + "," + passwordNouns, find: finders{announcement.hexKey}, covers: 120},
	{nouns: keyNouns + "," + passwordNouns + "," + codeNouns, find: finders{announcement.backups}, covers: 30},
	{nouns: keyNouns + "," + codeNouns, find: finders{announcement.groupedKey}, covers: 120},
	{nouns: phraseNouns, find: finders{announcement.phrase}, covers: 120},
}

// findPrinted adds the secrets that the words around them announce.
func findPrinted(found spans, s string, isPage bool) spans {
	index := nouns()
	var covered [len(printedKinds)]int
	for i := 0; i+3 <= len(s); i++ {
		slot := slotOf(s[i:])
		if !index.used[slot] {
			continue
		}
		for _, n := range index.bySlot[slot] {
			if i < covered[n.kind] || !n.isAt(s, i) || isInAddress(s, i, i+len(n.text)) {
				continue
			}
			a, kind := announcementAt(s, i, i+len(n.text), isPage), &printedKinds[n.kind]
			for _, find := range kind.find {
				found = find(a, found)
			}
			covered[n.kind] = max(a.to, min(a.to+kind.covers, a.lineTo))
		}
	}
	return found
}

// isInAddress reports whether a word is a step or a parameter of an address, which has rules of its own.
func isInAddress(s string, from, to int) bool {
	return from > 0 && to < len(s) && strings.IndexByte("/?&", s[from-1]) >= 0 && strings.IndexByte("/?=", s[to]) >= 0
}

type noun struct {
	text               string
	kind               int
	openStart, openEnd bool
}

func (n noun) isAt(s string, i int) bool {
	end := i + len(n.text)
	if end > len(s) || !strings.EqualFold(s[i:end], n.text) {
		return false
	}
	return (n.openStart || !isSpelled(lastRune(s[:i]))) && (n.openEnd || !isSpelled(firstRune(s[end:])))
}

const nounSlots = 1 << 14

// nounIndex holds the nouns by a hash of their first three letters.
type nounIndex struct {
	used   [nounSlots]bool
	bySlot map[uint][]noun
}

// slotOf hashes the start of s, which has three bytes or more. Of a Cyrillic letter only the second byte tells much.
func slotOf(s string) uint {
	a, b, c := s[0], s[1], s[2]
	if a&0xFC == 0xD0 && len(s) >= 6 {
		a, b, c = b, s[3], s[5]
	}
	return (uint(a)*1021 + uint(b)*67 + uint(c)) % nounSlots
}

var nouns = sync.OnceValue(func() *nounIndex {
	index := &nounIndex{bySlot: map[uint][]noun{}}
	for kind := range printedKinds {
		for phrase := range phrasesOf(printedKinds[kind].nouns) {
			text := strings.Trim(phrase, "*")
			n := noun{text, kind, phrase[0] == '*', phrase[len(phrase)-1] == '*'}
			first, width := utf8.DecodeRuneInString(text)
			capitalised := string(unicode.ToUpper(first)) + text[width:]
			for _, spelling := range []string{text, capitalised, strings.ToUpper(text)} {
				slot := slotOf(spelling)
				index.used[slot], index.bySlot[slot] = true, append(index.bySlot[slot], n)
			}
		}
	}
	return index
})
