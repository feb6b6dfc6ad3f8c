package script

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"schai.ru/schai-host/internal/lang"
)

// word is a part of a typed command.
type word struct {
	// raw is the word as typed, and gap the space before it.
	raw, gap string
}

// split parts a command at the spaces outside double quotes. A quote opens only at the start of a word
// or after "=", and only if it is closed later, so 27" and it's need no care.
func split(line string) []word {
	var words []word
	for {
		rest := strings.TrimLeftFunc(line, unicode.IsSpace)
		if rest == "" {
			return words
		}
		end := indexOutsideQuotes(rest, unicode.IsSpace)
		words = append(words, word{raw: rest[:end], gap: line[:len(line)-len(rest)]})
		line = rest[end:]
	}
}

// indexOutsideQuotes returns where the first rune that stops is, or len(text).
func indexOutsideQuotes(text string, stops func(rune) bool) int {
	skipTo := 0
	for i, r := range text {
		switch {
		case i < skipTo:
		case stops(r):
			return i
		case r == '"' && (i == 0 || text[i-1] == '='):
			skipTo = i + quotedLength(text[i:])
		}
	}
	return len(text)
}

// quotedLength is the length of the quoted string that text starts with, or 0.
func quotedLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}

// unquote strips the quotes from a text that is one quoted string. Inside them, \" \\ and \n are escapes.
func unquote(text string) string {
	if text == "" || quotedLength(text) != len(text) {
		return text
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n").Replace(text[1 : len(text)-1])
}

// spelling is what the words say: as typed, less the quotes if they enclose it all.
func spelling(words []word) string {
	var typed strings.Builder
	for i, w := range words {
		if i > 0 {
			typed.WriteString(w.gap)
		}
		typed.WriteString(w.raw)
	}
	return unquote(typed.String())
}

// checkTypography refuses what a word processor makes of quotes and of "--", since it would be typed into the page.
// Inside straight quotes both are text, and so are «these», which Russian text is full of.
func checkTypography(words []word, l lang.Lang) error {
	for i, w := range words {
		option, dashed := strings.CutPrefix(strings.ReplaceAll(strings.ReplaceAll(w.raw, "–", "—"), "—-", "—"), "—")
		if name, _, _ := strings.Cut(option, "="); dashed && isOption(name) {
			return errors.New(l.F("замените длинное тире перед %s двумя дефисами",
				"replace the long dash before %s with two hyphens", name))
		}
		_, value, _ := strings.Cut(w.raw, "=")
		opens := func(text string) bool { return strings.IndexAny(text, "“”„") == 0 }
		if !strings.HasPrefix(w.raw, `"`) &&
			(opens(w.raw) && i <= 2 || opens(value) || opens(w.raw) && strings.HasPrefix(words[i-1].raw, "--")) {
			return errors.New(l.F(`замените типографские кавычки на прямые ("); `+
				`если они часть текста, возьмите его в прямые целиком`,
				`replace the curly quotes with straight ones ("); `+
					`if they belong to the text, put all of it in straight ones`))
		}
	}
	return nil
}

func isOption(name string) bool {
	return slices.ContainsFunc(verbs(), func(v verb) bool {
		return slices.Contains(strings.Fields(strings.ReplaceAll(v.options, "=", "")), name)
	})
}
