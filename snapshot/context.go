package snapshot

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/text"
)

// addContexts tells apart the elements of one name by the lines of their rows, which have been redacted.
func addContexts(elements []control, rows [][]string) {
	namesakes := map[[2]string][]int{}
	for i, row := range rows {
		if row != nil {
			name := [2]string{elements[i].Role, elements[i].Name}
			namesakes[name] = append(namesakes[name], i)
		}
	}
	for _, group := range namesakes {
		cells := make([][]string, len(group))
		for n, i := range group {
			cells[n] = cellsOf(rows[i])
		}
		for n, context := range distinct(withoutShared(cells)) {
			elements[group[n]].Context = context
		}
	}
}

// cellsOf splits a row into its lines and cells, each of them once.
func cellsOf(row []string) (cells []string) {
	for _, text := range row {
		for cell := range strings.SplitSeq(text, " | ") {
			if cell = strings.Trim(cell, " |"); strings.ContainsFunc(cell, isTelling) && !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// isTelling is false for the brackets and separators that stand around a link.
func isTelling(r rune) bool { return !strings.ContainsRune(" []()|·•,.:;/-–—", r) }

// withoutShared joins the cells of each row, less those that all the rows have.
func withoutShared(rows [][]string) []string {
	counts := map[string]int{}
	for _, cell := range slices.Concat(rows...) {
		counts[cell]++
	}
	texts := make([]string, len(rows))
	for i, row := range rows {
		inEveryRow := func(cell string) bool { return len(rows) > 1 && counts[cell] == len(rows) }
		texts[i] = strings.Join(slices.DeleteFunc(row, inEveryRow), " · ")
	}
	return texts
}

// distinct shortens texts. Those that would then read alike lose their middles instead, up to where they differ.
func distinct(texts []string) []string {
	short := make([]string, len(texts))
	shared := map[string]string{} // the longest start of all the texts that are shortened alike
	for i, words := range texts {
		short[i] = text.Shorten(words, maxContext)
		if start, seen := shared[short[i]]; seen {
			words = commonStart(start, words)
		}
		shared[short[i]] = words
	}
	for i, words := range texts {
		const head = maxContext / 2
		start := shared[short[i]]
		if word := strings.LastIndexByte(start, ' '); start != words && word > text.Offset(words, head) {
			short[i] = text.Shorten(text.Shorten(words, head)+words[word:], maxContext)
		}
	}
	return short
}

func commonStart(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}
