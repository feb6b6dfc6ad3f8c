package consent

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// phraseList finds any of its phrases in a text that is [spaced].
type phraseList []phrase

// phrase is compiled and tried only when a text has one of its openings, as few texts do.
type phrase struct {
	openings []string
	pattern  func() *regexp.Regexp
}

// phrases reads a list. In a phrase, * ends a word in any way, ~ stands for up to three words, (a|b) is a choice, and
// ^ and $ are the ends of the text.
func phrases(list string) (all phraseList) {
	for _, text := range split(list) {
		all = append(all, phrase{openings(text), sync.OnceValue(func() *regexp.Regexp { return anyOf([]string{text}) })})
	}
	return all
}

func (l phraseList) MatchString(text string) bool {
	return slices.ContainsFunc(l, func(p phrase) bool {
		return slices.ContainsFunc(p.openings, func(start string) bool { return strings.Contains(text, start) }) && p.pattern().MatchString(text)
	})
}

func split(list string) []string {
	all := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\n' })
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

func anyOf(list []string) *regexp.Regexp {
	spell := strings.NewReplacer("*", `\S*`, " ~ ", ` (\S+ ){0,3}`, " ^", "^ ", "$ ", " $")
	return regexp.MustCompile(spell.Replace(" " + strings.Join(list, " | ") + " "))
}

// openings lists the letters with which a match of the phrase may begin.
func openings(text string) []string {
	starts := []string{strings.TrimPrefix(text, "^")}
	if inside, chooses := strings.CutPrefix(starts[0], "("); chooses {
		choices, rest, _ := strings.Cut(inside, ")")
		if strings.Contains(choices, "(") || strings.HasPrefix(rest, "?") {
			return []string{""}
		}
		starts = strings.Split(choices, "|")
	}
	for i, start := range starts {
		if end := strings.IndexAny(start, " *([$?"); end >= 0 {
			if start[end] == '?' {
				_, optional := utf8.DecodeLastRuneInString(start[:end])
				end -= optional
			}
			start = start[:end]
		}
		starts[i] = " " + start
	}
	return starts
}
