package parse

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/document"
)

// A PDF has no lines, columns or tables, only words at places. Distances here are in sizes of the type.
const (
	// sameLine is how far apart the baselines of one line may be.
	sameLine = 0.4
	// cellGap is wider than a space between words, and wordGap than one between letters.
	cellGap = 1.1
	wordGap = 0.45
	// headingSize is how much larger than most of its page a heading is.
	headingSize = 1.2
)

// word is a run of characters of one colour.
type word struct {
	text string
	box
	baseline, size float64
	// order is its place among the words of the page, as the file has them.
	order int
	// afterSpace tells that the file has a space before it, and isSlanted that it does not run with the other text.
	afterSpace, isSlanted bool
}

// goesOnAt reports whether a character in that place can be the word's next.
func (w word) goesOnAt(next box) bool {
	return next.left > w.left-w.size/2 && next.left < w.right+cellGap*w.size &&
		next.bottom > w.baseline-w.size && next.top < w.baseline+w.size/3
}

func (w word) isLevelWith(other word) bool {
	return math.Abs(w.baseline-other.baseline) <= sameLine*max(w.size, other.size)
}

func joinWords(words []word) string {
	var text strings.Builder
	for i, w := range words {
		if i > 0 && (w.afterSpace || math.Abs(w.left-words[i-1].right) > wordGap*w.size) {
			text.WriteByte(' ')
		}
		text.WriteString(w.text)
	}
	return text.String()
}

// layOut puts the words of a page into lines and rows, in reading order.
func layOut(words []word, page picture) (lines []document.Line) {
	if len(words) == 0 {
		return nil
	}
	bySize := slices.SortedFunc(slices.Values(words), func(a, b word) int { return cmp.Compare(a.size, b.size) })
	usualSize := bySize[len(bySize)/2].size
	for _, column := range columnsOf(words) {
		for _, r := range rowsOf(linesOf(column), page) {
			if len(r.cells) == 1 {
				lines = append(lines, document.Line{Text: r.cells[0].text, Heading: r.size > headingSize*usualSize})
			} else {
				lines = append(lines, document.Line{Text: joinCells(r.texts())})
			}
		}
	}
	return lines
}

// phrasesOf cuts words, in their order, wherever the next one does not follow on the same line.
func phrasesOf(words []word) (phrases [][]word) {
	start := 0
	for i, w := range words {
		isLast := i == len(words)-1
		if isLast || !w.isLevelWith(words[i+1]) || words[i+1].left-w.right > cellGap*max(w.size, words[i+1].size) {
			phrases, start = append(phrases, words[start:i+1]), i+1
		}
	}
	return phrases
}

// columnsOf cuts the words where a column of prose ends, and the file goes on at the top of the next.
func columnsOf(words []word) (columns [][]word) {
	const rise = 4
	phrases, start := phrasesOf(words), 0
	isProse := func(from, to, wordsInLine int) bool {
		return from >= 0 && to <= len(phrases) && len(slices.Concat(phrases[from:to]...)) >= (to-from)*wordsInLine
	}
	for i := 1; i < len(phrases); i++ {
		last, next := phrases[i-1][len(phrases[i-1])-1], phrases[i][0]
		if next.left <= last.right || next.baseline > last.baseline-rise*last.size {
			continue
		}
		// A table's long cell ends so too. It is not as wide and tall as a column, nor followed by more prose.
		if isProse(i-5, i, 4) && isProse(i, i+5, 4) || isProse(i-20, i, 6) {
			columns, start = append(columns, slices.Concat(phrases[start:i]...)), i
		}
	}
	return append(columns, slices.Concat(phrases[start:]...))
}

// linesOf groups words by their baselines, from the top down and from left to right.
func linesOf(words []word) (lines [][]word) {
	phrases := phrasesOf(words)
	slices.SortStableFunc(phrases, func(a, b []word) int { return cmp.Compare(a[0].baseline, b[0].baseline) })
	for len(phrases) > 0 {
		n := 1
		for n < len(phrases) && phrases[n][0].isLevelWith(phrases[0][0]) {
			n++
		}
		line := slices.Concat(phrases[:n]...)
		slices.SortStableFunc(line, func(a, b word) int { return cmp.Compare(a.left, b.left) })
		lines, phrases = append(lines, line), phrases[n:]
	}
	return lines
}
