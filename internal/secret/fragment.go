package secret

import (
	"strings"
	"unicode/utf8"
)

// Shorter likenesses between a piece of text and a remembered value are chance.
const (
	minWithin  = 3
	minOverlap = 4
)

// findParts adds the start of s if a remembered value ends with it, the end of s if one starts with it, and all of s
// if one holds it.
func (m *memory) findParts(found spans, s string) spans {
	if len(m.entries) == 0 {
		return found
	}
	found = m.findPartsAs(found, s, false)
	if strings.IndexByte(s, '%') >= 0 {
		found = m.findPartsAs(found, s, true)
	}
	return found
}

func (m *memory) findPartsAs(found spans, s string, decode bool) spans {
	// An ellipsis at either end only says that the text was cut there.
	from, to := len(s)-len(strings.TrimLeft(s, "… \n")), len(strings.TrimRight(s, "… \n"))
	if from >= to {
		return found
	}
	// An overlap that holds a whole piece is found by the index, but for up to maxPiece characters at its edge.
	const reach = 2 * maxPiece
	var headBuffer, endBuffer [reach * utf8.UTFMax]byte
	var head, end = headBuffer[:0], endBuffer[:0]
	var headEnds, starts [reach]int
	var chars [reach]rune
	n := 0
	for i := from; i < to; {
		r, width := runeAt(s[:to], i, decode)
		if r = fold(r); r != gap {
			if n < reach {
				head, headEnds[n] = utf8.AppendRune(head, r), i+width
			}
			chars[n%reach], starts[n%reach] = r, i
			n++
		}
		i += width
	}
	if n < minWithin {
		return found
	}
	for i := max(0, n-reach); i < n; i++ {
		end = utf8.AppendRune(end, chars[i%reach])
	}
	first, last := string(head), string(end)
	for _, e := range m.entries {
		for _, key := range e.keys {
			if strings.Contains(key, first) {
				found = found.add(from, headEnds[min(n, reach)-1])
			} else if shared := overlap(key, first); shared > 0 {
				found = found.add(from, headEnds[shared-1])
			}
			if n > reach && strings.Contains(key, last) {
				found = found.add(starts[n%reach], to)
			} else if shared := overlap(last, key); shared > 0 {
				found = found.add(starts[(n-shared)%reach], to)
			}
		}
	}
	return found
}

// overlap counts the characters of the longest end of a that b starts with, if there are minOverlap or more.
func overlap(a, b string) int {
	if len(b) < minOverlap {
		return 0
	}
	for a = a[max(0, len(a)-len(b)):]; ; a = a[1:] {
		i := strings.Index(a, b[:minOverlap])
		if i < 0 {
			return 0
		}
		if a = a[i:]; strings.HasPrefix(b, a) {
			if n := utf8.RuneCountInString(a); n >= minOverlap {
				return n
			}
			return 0
		}
	}
}
