package saved

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
)

// word is a word, a number or a sign of some text.
type word struct {
	folded string
	span
}

// span is a part of a text, in bytes.
type span struct{ from, to int }

func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }
func (s span) of(words string) string   { return words[s.from:s.to] }

func spanOf(words []word) span { return span{words[0].from, words[len(words)-1].to} }

var (
	// A number keeps its fraction, and a date or a time its parts, so that 5 is not found in 1,5 or in 5.03.2027.
	wordPattern = regexp.MustCompile(`\d{4}-\d\d-\d\d|\d+(?:[.,:]\d+)+|[\pL\pM\d]+`)
	wordOrSign  = regexp.MustCompile(wordPattern.String() + `|[^\s\pZ]`)
	number      = regexp.MustCompile(`^\s*\d+(?:[.,]\d+)?\s*$`)
)

// wordsOf splits a text into its words and numbers.
func wordsOf(s string) (all []word) {
	for _, at := range wordPattern.FindAllStringIndex(s, -1) {
		all = append(all, word{text.Fold(s[at[0]:at[1]]), span{at[0], at[1]}})
	}
	return all
}

// spaced spells a text with a space after each word and each sign.
func spaced(s string) string {
	return strings.Join(append(wordOrSign.FindAllString(text.Fold(s), -1), ""), " ")
}

func isNumber(s string) bool  { return number.MatchString(s) }
func hasDigit(s string) bool  { return strings.ContainsFunc(s, unicode.IsDigit) }
func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func isCapitalised(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first)
}

// fillers are the words of three letters or more that name nothing.
var fillers = strings.Fields(`для под над при без про что как это или все мне мой его уже еще
	the and for with from that this are was not its has you our`)

// isTelling is false for a preposition and the like.
func (w word) isTelling() bool {
	return hasDigit(w.folded) || utf8.RuneCountInString(w.folded) >= 3 && !slices.Contains(fillers, w.folded)
}

// opensSentence reports whether only spaces and signs stand between a word of a text and the start of its sentence.
func (w word) opensSentence(s string) bool {
	isBetween := func(r rune) bool { return strings.ContainsRune(" \t\n\f\r", r) || unicode.IsPunct(r) }
	end := len(strings.TrimRightFunc(s[:w.from], isBetween))
	return end == 0 || strings.ContainsAny(s[end:w.from], ".!?\n")
}

func equal(a, b word) bool { return a.folded == b.folded }

// endings are those of Russian nouns and adjectives, and the English plural's.
var endings = append(strings.Fields(`а я у ю е ы и о ь й ой ей ом ем ам ям ах ях ов ев ью ия ию ии ие ий ый ая яя ое ее
	ые ую юю ым им ых их ого его ому ему ами ями ыми ими ией ием s es`), "")

// numerals are the numbers that people write in words.
var numerals = func() map[string]string {
	all := map[string]string{}
	for line := range strings.SplitSeq(`1 один одна одну одно one; 2 два две двух two; 3 три трех three;
		4 четыре четырех four; 5 пять пяти five; 6 шесть шести six; 7 семь семи seven; 8 восемь восьми eight;
		9 девять девяти nine; 10 десять десяти ten; 1.5 полтора полторы; 0.5 полчаса`, ";") {
		spellings := strings.Fields(line)
		for _, spelling := range spellings {
			all[spelling] = spellings[0]
		}
	}
	return all
}()

// alike reports whether two words are forms of one: «Казань» and «Казани», 3 and «три», 1.5 and 1,5.
func alike(a, b word) bool {
	x, y := strings.ReplaceAll(a.folded, ",", "."), strings.ReplaceAll(b.folded, ",", ".")
	if x == y || numerals[x] == y || numerals[y] == x {
		return true
	}
	const shortestStem = 3
	if len(x) < shortestStem || !strings.HasPrefix(y, x[:shortestStem]) { // most pairs, and the endings are slow to try
		return false
	}
	return !hasDigit(x) && slices.ContainsFunc(endings, func(ending string) bool {
		stem, ends := strings.CutSuffix(x, ending)
		rest, starts := strings.CutPrefix(y, stem)
		return ends && starts && utf8.RuneCountInString(stem) >= shortestStem && slices.Contains(endings, rest)
	})
}

// occurrences finds each place where the words of part stand in a row.
func occurrences(all, part []word, same func(a, b word) bool) (found []span) {
	for i := 0; len(part) > 0 && i+len(part) <= len(all); i++ {
		if slices.EqualFunc(all[i:i+len(part)], part, same) {
			found = append(found, spanOf(all[i:i+len(part)]))
		}
	}
	return found
}

// isAmong reports whether one of the words is a form of this one.
func (w word) isAmong(words []word) bool {
	return slices.ContainsFunc(words, func(other word) bool { return alike(other, w) })
}

// has reports whether a text has the words of part in a row, whatever signs are between them.
func has(s, part string) bool { return occurrences(wordsOf(s), wordsOf(part), equal) != nil }

// task is the person's words.
type task struct {
	text  string
	words []word
	// particulars are where it names one thing among many: in quotes, with a digit or an @, or with a capital letter
	// that does not just begin a sentence.
	particulars []span
}

var (
	quoted = regexp.MustCompile(`«([^«»]+)»|"([^"]+)"|[“„]([^“”„]+)[”“]`)
	code   = regexp.MustCompile(`[\pL\d._+-]+@[\pL\d.-]*\pL|\+\d[\d ()-]{8,}\d|(?:[\pL\d]+[-/.,:])*\pL*\d[\pL\d]*`)
)

func newTask(said string) task {
	t := task{text: said, words: wordsOf(said)}
	add := func(s span) {
		if !slices.ContainsFunc(t.particulars, s.overlaps) {
			t.particulars = append(t.particulars, s)
		}
	}
	for _, at := range quoted.FindAllStringIndex(said, -1) {
		_, first := utf8.DecodeRuneInString(said[at[0]:])
		_, last := utf8.DecodeLastRuneInString(said[:at[1]])
		add(span{at[0] + first, at[1] - last})
	}
	for _, at := range code.FindAllStringIndex(said, -1) {
		add(span{at[0], at[1]})
	}
	for _, w := range t.words {
		if !isCapitalised(w.of(said)) || w.opensSentence(said) || utf8.RuneCountInString(w.folded) < 2 {
			continue
		}
		last := len(t.particulars) - 1
		if last >= 0 && t.particulars[last].to == w.from-1 && said[w.from-1] == ' ' &&
			!slices.ContainsFunc(t.particulars, w.overlaps) && !hasDigit(t.particulars[last].of(said)) {
			t.particulars[last].to = w.to
		} else {
			add(w.span)
		}
	}
	return t
}

// says finds each place where the person has said all of a text, in any form of its words.
func (t task) says(s string) []span { return occurrences(t.words, wordsOf(s), alike) }

// echo is the words that some text shares with the task: where they are in that text, and where the person said them.
type echo struct {
	in, said span
	words    int
}

// echoIn finds the longest run of words in a text that the person has said too. It begins and ends with a telling word,
// unless the person's are a particular.
func (t task) echoIn(s string) (best echo) {
	words := wordsOf(s)
	tells := make([]bool, len(t.words))
	for j, w := range t.words {
		tells[j] = w.isTelling() || t.isParticular(w.span)
	}
	// runs[j] is how many words, from words[i] and t.words[j] on, are alike and end with a telling one.
	runs := make([]int, len(t.words)+1)
	for i, own := range slices.Backward(words) {
		for j, said := range t.words {
			rest := runs[j+1] // still that of words[i+1]
			runs[j] = 0
			if (rest > 0 || tells[j]) && alike(own, said) {
				runs[j] = rest + 1
			}
			if n := runs[j]; n > 0 && tells[j] {
				if run := (echo{spanOf(words[i : i+n]), spanOf(t.words[j : j+n]), n}); run.beats(best) {
					best = run
				}
			}
		}
	}
	return best
}

// beats reports whether an echo is longer than another, or as long and earlier in its text.
func (e echo) beats(other echo) bool {
	length, others := e.in.to-e.in.from, other.in.to-other.in.from
	return length > others || length == others && e.in.from < other.in.from
}

func (t task) isParticular(s span) bool { return slices.ContainsFunc(t.particulars, s.overlaps) }
