package consent

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// vocabulary finds any of its phrases in a text that is [spaced]. It is read on first use.
type vocabulary struct {
	source string
	once   sync.Once
	// byOpening holds each phrase under the first two letters with which it may begin, or under "" if it may begin
	// with any.
	byOpening map[string][]phrase
}

// phrase is compiled and tried only when a text has its opening, as few texts do.
type phrase struct {
	opening string
	pattern func() *regexp.Regexp
}

// phrases makes a vocabulary of a list, parted by commas and line breaks. In a phrase, * ends a word in any way, ~
// stands for up to three words, (a|b) is a choice, ¤ is a sum of money, and ^ and $ are the ends of the text.
func phrases(list string) *vocabulary { return &vocabulary{source: list} }

func (v *vocabulary) index() {
	v.byOpening = map[string][]phrase{}
	for _, source := range v.list() {
		pattern := sync.OnceValue(func() *regexp.Regexp { return compile(source) })
		for _, opening := range openings(source) {
			key := firstTwo(opening)
			v.byOpening[key] = append(v.byOpening[key], phrase{opening, pattern})
		}
	}
}

func (v *vocabulary) list() []string {
	all := strings.FieldsFunc(v.source, func(r rune) bool { return r == ',' || r == '\n' })
	for i := range all {
		all[i] = spellPhrase(strings.TrimSpace(all[i]))
	}
	return slices.DeleteFunc(all, func(source string) bool { return source == "" })
}

func (v *vocabulary) foundIn(spacedText string) bool {
	v.once.Do(v.index)
	var tried []*regexp.Regexp
	matches := func(rest string, candidates []phrase) bool {
		for _, p := range candidates {
			if !strings.HasPrefix(rest, p.opening) || slices.Contains(tried, p.pattern()) {
				continue
			}
			if p.pattern().MatchString(spacedText) {
				return true
			}
			tried = append(tried, p.pattern())
		}
		return false
	}
	for _, rest, _ := strings.Cut(spacedText, " "); rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		if matches(rest, v.byOpening[""]) || matches(rest, v.byOpening[firstTwo(rest)]) {
			return true
		}
	}
	return false
}

// firstTwo returns the first two characters of s, or "" if it has fewer.
func firstTwo(s string) string {
	_, first := utf8.DecodeRuneInString(s)
	_, second := utf8.DecodeRuneInString(s[first:])
	if second == 0 {
		return ""
	}
	return s[:first+second]
}

func compile(source string) *regexp.Regexp {
	spell := strings.NewReplacer("*", `\S*`, " ~ ", ` (\S+ ){0,3}`, " ^", "^ ", "$ ", " $")
	return regexp.MustCompile(spell.Replace(" " + source + " "))
}

// openings lists the letters with which a match of the phrase may begin.
func openings(source string) []string {
	starts := []string{strings.TrimPrefix(source, "^")}
	if inside, chooses := strings.CutPrefix(starts[0], "("); chooses {
		choices, rest, _ := strings.Cut(inside, ")")
		if strings.Contains(choices, "(") || strings.HasPrefix(rest, "?") {
			return []string{""}
		}
		starts = strings.Split(choices, "|")
	}
	for i, start := range starts {
		end := strings.IndexAny(start, " *([$?")
		if end < 0 {
			continue
		}
		if start[end] == '?' {
			_, optional := utf8.DecodeLastRuneInString(start[:end])
			end -= optional
		}
		starts[i] = start[:end]
	}
	return starts
}

// spellPhrase writes a phrase's letters as [spaced] writes a text's.
func spellPhrase(source string) string {
	var out strings.Builder
	afterHan := false
	for _, r := range source {
		if isHan(r) && afterHan {
			out.WriteByte(' ')
		}
		afterHan = isHan(r)
		out.WriteRune(foldLetter(r))
	}
	return out.String()
}

// spaced puts a text in lower case, with one space around each word. A Chinese character counts as a word, a sum of
// money becomes ¤, a sum of nothing ¤0, and each character that masks a card's digit •.
func spaced(s string) string {
	out := []byte{' '}
	for _, sum := range text.Sums(s) {
		before, after, _ := strings.Cut(s, sum)
		out = append(appendSpaced(out, before), "¤"...)
		if isZero(sum) {
			out = append(out, '0')
		}
		out, s = append(out, ' '), after
	}
	return string(appendSpaced(out, s))
}

// spacedWords is [spaced] for where sums do not matter, and is several times as quick.
func spacedWords(s string) string { return string(appendSpaced([]byte{' '}, s)) }

// appendSpaced takes and returns a text that ends in a space.
func appendSpaced(out []byte, s string) []byte {
	for _, r := range s {
		switch {
		case isHan(r):
			out = endWord(utf8.AppendRune(endWord(out), r))
		case isLetterOrDigit(r):
			out = utf8.AppendRune(out, foldLetter(r))
		case strings.ContainsRune("•*·●∙", r):
			out = append(endWord(out), "• "...)
		case r < utf8.RuneSelf || !unicode.In(r, unicode.Cf, unicode.Mn):
			out = endWord(out)
		}
	}
	return endWord(out)
}

func endWord(out []byte) []byte {
	if out[len(out)-1] == ' ' {
		return out
	}
	return append(out, ' ')
}

func isHan(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

func isZero(sum string) bool { return !strings.ContainsAny(sum, "123456789") }

// foldLetter also drops the dot that tells Turkish's two i apart, since their capitals do not keep it.
func foldLetter(r rune) rune {
	if r == 'ı' {
		return 'i'
	}
	return text.FoldRune(r)
}
