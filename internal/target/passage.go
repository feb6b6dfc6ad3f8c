package target

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Passage is a run of a text.
type Passage struct {
	text     string
	from, to int // in bytes
}

// EndOf is the empty passage at the end of a text.
func EndOf(whole string) Passage { return Passage{whole, len(whole), len(whole)} }

// Replaced returns the whole text, with other words in the place of the passage.
func (p Passage) Replaced(with string) string { return p.text[:p.from] + with + p.text[p.to:] }

// Mark has the script find the passage in the text that [page.ReadText] gave last, and select it if asked. It returns
// the element around it.
func (p Passage) Mark(in page.Caller, frame string, selects bool) (snapshot.Node, error) {
	units := func(end int) int { return len(utf16.Encode([]rune(p.text[:end]))) }
	request := page.Passage{From: units(p.from), To: units(p.to), Selects: selects}
	around, err := page.MarkPassage.Call(in, frame, request)
	return NodeOf(frame, around), err
}

// Passages finds words in a text, matching as page_read's find does. What scrub removes is not searched, so that a
// match cannot confirm a guess at a secret.
func Passages(whole, words string, scrub func(string) string) (found []Passage) {
	sought, rest := wordsPattern(words), 0
	for shown := range strings.SplitSeq(scrub(whole), secret.Mark) {
		shown = strings.Trim(shown, "\n")
		start := strings.Index(whole[rest:], shown)
		if start < 0 {
			continue
		}
		for _, match := range sought.FindAllStringIndex(shown, -1) {
			found = append(found, Passage{whole, rest + start + match[0], rest + start + match[1]})
		}
		rest += start + len(shown)
	}
	return found
}

// wordsPattern ignores letter case, ё, kinds of space, unseen characters, and the view's mark between cells.
func wordsPattern(words string) *regexp.Regexp {
	var parts []string
	for _, r := range text.Fold(words) {
		switch {
		case r == 'е':
			parts = append(parts, "[её]")
		case unicode.IsSpace(r):
			parts = append(parts, `[\s\p{Z}]+`)
		default:
			parts = append(parts, regexp.QuoteMeta(string(r)))
		}
	}
	const unseen, space = `\p{Cf}*`, `[\s\p{Z}]+`
	pattern := strings.ReplaceAll(strings.Join(parts, unseen), space+unseen+`\|`+unseen+space, `[\s\p{Z}|]+`)
	return regexp.MustCompile("(?i)" + pattern)
}

// CountError tells that words were found never, or more than once.
type CountError struct{ Found int }

func (e *CountError) Error() string { return fmt.Sprintf("the words are there %d times", e.Found) }

// Only returns the one passage that was found, or else a [*CountError].
func Only(found []Passage) (Passage, error) {
	if len(found) != 1 {
		return Passage{}, &CountError{len(found)}
	}
	return found[0], nil
}
