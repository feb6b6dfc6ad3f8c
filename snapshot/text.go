package snapshot

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// clean removes what a person does not see, but a model or a terminal might: control characters, direction marks,
// zero-width and tag characters. Every kind of space becomes a plain one; line breaks stay only if asked for.
func clean(text string, keepBreaks bool) string {
	var last rune
	return strings.Map(func(r rune) rune {
		before := last
		last = r
		switch {
		case r >= ' ' && r < 0x7F, r >= 0x400 && r < 0x460, r == '\n' && keepBreaks:
			return r
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200D' && before > 0x2000 && before != r, r == '\uFE0F' && before != r: // within an emoji
			return r
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Variation_Selector):
			return -1
		}
		return r
	}, text)
}

// Fold spells text as the tools match it: letter case, ё and е, and kinds of space make no difference.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r = unicode.ToLower(r); r == 'ё' {
			return 'е'
		}
		return r
	}, strings.Join(strings.Fields(clean(text, false)), " "))
}

// shorten cuts text to at most limit characters, the last of which is then an ellipsis.
func shorten(text string, limit int) string {
	if len(text) <= limit || utf8.RuneCountInString(text) <= limit {
		return text
	}
	return strings.TrimRight(text[:offsetOf(text, limit-1)], " ") + "…"
}

// leading returns as many of the first texts as have that many characters together.
func leading(texts []string, room int) []string {
	for i, text := range texts {
		if room -= utf8.RuneCountInString(text) + 1; room < 0 {
			return texts[:i]
		}
	}
	return texts
}

// offsetOf returns the byte at which the nth character starts.
func offsetOf(text string, n int) int {
	for i := range text {
		if n--; n < 0 {
			return i
		}
	}
	return len(text)
}

// pieces cuts a long line at spaces, so that a budget can end within it. Joined again, they are the line.
func pieces(text string) []string {
	const longest = 400
	var cut []string
	for len(text) > longest {
		end := offsetOf(text, longest)
		if end == len(text) {
			break
		}
		if space := strings.LastIndexByte(text[:end], ' '); space > end/2 {
			end = space
		}
		cut, text = append(cut, text[:end]), text[end:]
	}
	return append(cut, text)
}

// quote puts a page's words in quotes that they cannot close, on a line that they cannot end.
func quote(text string) string {
	return `"` + escape(text) + `"`
}

func escape(text string) string {
	if !strings.ContainsAny(text, "\"\\\n") {
		return text
	}
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text)
}
