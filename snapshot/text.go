package snapshot

import (
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// leading returns as many of the first texts as have that many characters together.
func leading(texts []string, room int) []string {
	for i, text := range texts {
		if room -= utf8.RuneCountInString(text) + 1; room < 0 {
			return texts[:i]
		}
	}
	return texts
}

// pieces cuts a long line at spaces, so that a budget can end within it. Joined again, they are the line.
func pieces(words string) []string {
	const longest = 400
	var cut []string
	for len(words) > longest {
		end := text.Offset(words, longest)
		if end == len(words) {
			break
		}
		if space := strings.LastIndexByte(words[:end], ' '); space > end/2 {
			end = space
		}
		cut, words = append(cut, words[:end]), words[end:]
	}
	return append(cut, words)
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
