package agent

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// digest is a page's text, ranked for shrinking. What a comparison needs goes first: prices and
// what the task names, with the lines around them, then other numbers.
type digest struct {
	heading string
	lines   []string
	ranking []int // indexes of lines, the worthiest first
}

func newDigest(page *snapshot.Snapshot, wishes []string) digest {
	d := digest{heading: quote(lang.Shorten(page.Title, 80) + " — " + lang.Shorten(page.URL, 150)), lines: pieces(page.Text)}
	weights := weigh(d.lines, stems(strings.Join(wishes, " ")))
	if len(wishes) > 1 { // the newest question counts most
		for i, count := range mentions(d.lines, stems(wishes[0])) {
			weights[i] += 8 * count
		}
	}
	for i := range d.lines {
		d.ranking = append(d.ranking, i)
	}
	slices.SortStableFunc(d.ranking, func(a, b int) int { return weights[b] - weights[a] })
	return d
}

// within gives the page's title and address, and as much of its text as room takes.
func (d digest) within(room int) string {
	n := 0
	for ; n < len(d.ranking); n++ {
		if room -= lengthOf(d.lines[d.ranking[n]]) + len("\n> "); room < 0 {
			break
		}
	}
	out, next := []string{d.heading}, 0
	for _, i := range slices.Sorted(slices.Values(d.ranking[:n])) {
		mark := "> "
		if i > next {
			mark = "> … "
		}
		out, next = append(out, mark+d.lines[i]), i+1
	}
	return strings.Join(out, "\n")
}

// quote keeps a page's words on one line that cannot pass for ours.
func quote(text string) string { return "> " + strings.Join(strings.Fields(text), " ") }

func lengthOf(text string) int { return utf8.RuneCountInString(text) }

// pieces splits text into lines, and long lines between sentences. Only an endless sentence is cut between words.
func pieces(text string) []string {
	const enough, longest = 100, 500
	var lines []string
	for line := range strings.Lines(text) {
		words, first, length := strings.Fields(line), 0, 0
		for i, word := range words {
			words[i] = lang.Shorten(word, longest)
			length += lengthOf(words[i]) + 1
			if i == len(words)-1 || length > longest || length > enough && endsSentence(word, words[i+1]) {
				lines, first, length = append(lines, strings.Join(words[first:i+1], " ")), i+1, 0
			}
		}
	}
	return lines
}

// endsSentence takes a word of a letter or two before a full stop for an initial or an abbreviation.
func endsSentence(word, next string) bool {
	word = strings.TrimRight(word, `»")`)
	bare := strings.TrimRight(word, ".!?…")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(next, `«"(`))
	return bare != word && lengthOf(bare) > 2 && !unicode.IsLower(first) && !unicode.IsDigit(first)
}

// weigh gives each line its worth. A price shares it with the lines above, which name the thing,
// and counts for more where these name what the task does.
func weigh(lines, stems []string) []int {
	const nameLines = 2
	named := mentions(lines, stems)
	weights := make([]int, len(lines))
	for i, line := range lines {
		line = fold(line)
		weights[i] = 2 * named[i]
		if !strings.ContainsFunc(line, unicode.IsDigit) {
			continue
		}
		weights[i]++
		if !hasCurrency(line) {
			continue
		}
		first := i
		for first > max(0, i-nameLines) && !hasCurrency(fold(lines[first-1])) {
			first--
		}
		worth := 4 + 4*slices.Max(named[first:i+1])
		for j := first; j <= i; j++ {
			weights[j] = worth
		}
	}
	return weights
}

// mentions counts the stems in each line.
func mentions(lines, stems []string) []int {
	counts := make([]int, len(lines))
	for i, line := range lines {
		line = fold(line)
		for _, stem := range stems {
			if strings.Contains(line, stem) {
				counts[i]++
			}
		}
	}
	return counts
}

func hasCurrency(folded string) bool {
	return strings.ContainsFunc(folded, func(r rune) bool { return unicode.Is(unicode.Sc, r) }) ||
		slices.ContainsFunc([]string{" руб", " р.", " тг", " тенге", " грн", " сум ", " rub", " byn", " usd", " eur"},
			func(word string) bool { return strings.Contains(folded, word) })
}

// stems are the openings of a task's longer words, which match them in any case ending.
func stems(task string) []string {
	const shortest, longest, most = 4, 5, 50
	var found []string
	for word := range strings.FieldsFuncSeq(fold(task), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		if stem := string(letters[:min(len(letters), longest)]); len(letters) >= shortest && len(found) < most && !slices.Contains(found, stem) {
			found = append(found, stem)
		}
	}
	return found
}

func fold(text string) string { return strings.ReplaceAll(strings.ToLower(text), "ё", "е") }

// cutMiddle fits a view into room by whole lines, keeping its opening and its end.
func cutMiddle(l lang.Lang, view string, room int) string {
	letters := []rune(view)
	if len(letters) <= room {
		return view
	}
	head, tail := string(letters[:room/2]), string(letters[len(letters)-room/2:])
	if end := strings.LastIndexByte(head, '\n'); end > len(head)/2 {
		head = head[:end]
	}
	_, tail, _ = strings.Cut(tail, "\n") // the rest of a line would lose the mark of whose words it holds
	return head + "\n" + l.F(
		"[Середина не поместилась. Нужное ищи через page_read с find.]",
		"[The middle did not fit. Look for what you need with page_read and find.]") + "\n" + tail
}
