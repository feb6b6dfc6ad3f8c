package saved

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/text"
)

// The model's answer is never stored. It only tells where on the pages the answer stood, so that a run can show what
// stands there now.

// maxFindings is how many places of one page are shown. An answer that draws on more is about the whole page.
const maxFindings = 4

// excerpt says what a read shows: each line that has the words which it finds, with so many lines after it. A read that
// finds nothing in particular shows the page's text.
type excerpt struct {
	After int `json:"after,omitempty"`
}

// finding is a line that the answer has drawn on, with the lines above it, the nearest last.
type finding struct {
	line  string
	above []string
	// facts are the words of the answer that the line has, and the task has not.
	facts []word
}

// findingsOf finds, for each move of an errand that only reads, the lines after it that hold the answer's facts.
func findingsOf(moves []*move, answer string, t task) map[*move][]finding {
	found := map[*move][]finding{}
	facts := slices.DeleteFunc(wordsOf(answer), func(w word) bool {
		isName := isCapitalised(w.of(answer)) && !w.opensSentence(answer)
		return !hasDigit(w.folded) && !isName || w.isAmong(t.words)
	})
	subject := wordsOf(t.text + "\n" + answer)
	for _, m := range slices.Backward(moves) {
		if m.writes() || m.table != nil {
			break
		}
		candidates := candidatesIn(strings.Split(m.after.text(), "\n"), facts, subject)
		for len(facts) > 0 {
			best := bestLine(candidates)
			if best.facts == nil {
				break
			}
			best.facts = slices.Clone(best.facts)
			found[m] = append(found[m], best)
			isFound := func(w word) bool { return slices.Contains(best.facts, w) }
			facts = slices.DeleteFunc(facts, isFound)
			for i := range candidates {
				candidates[i].facts = slices.DeleteFunc(candidates[i].facts, isFound)
			}
		}
	}
	return found
}

// candidate is a line that has some of the facts.
type candidate struct {
	finding
	// shared is how many words of it, and of the line above it, are on the subject. No more than three are counted.
	shared int
}

// candidatesIn finds the lines that have any of the facts. The subject is the answer's and the person's words.
func candidatesIn(lines []string, facts, subject []word) (candidates []candidate) {
	const above, mostShared = 3, 3
	for i, line := range lines {
		words := wordsOf(line)
		c := candidate{finding: finding{line: line, above: lines[max(i-above, 0):i]}}
		for _, fact := range facts {
			if fact.isAmong(words) {
				c.facts = append(c.facts, fact)
			}
		}
		if c.facts == nil {
			continue
		}
		for _, w := range wordsOf(strings.Join(lines[max(i-1, 0):i+1], " ")) {
			if c.shared < mostShared && !hasDigit(w.folded) && w.isTelling() && w.isAmong(subject) {
				c.shared++
			}
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// bestLine picks the line with the most of the facts, and then with the most of the answer's and the person's words. A
// small number alone says too little: the line, or one just above it, must be on the subject.
func bestLine(candidates []candidate) (best finding) {
	bestScore := 0
	for _, c := range candidates {
		weight := 0
		for _, fact := range c.facts {
			weight += len([]rune(fact.folded))
		}
		if score := weight*2 + c.shared; score > bestScore && (weight > 3 || weight > 0 && c.shared > 0) {
			best, bestScore = c.finding, score
		}
	}
	return best
}

// readings are the steps that show the answer after a move. If no place for it is known, the last page is shown.
func (d *deriver) readings(m *move, isLast bool) (steps []step) {
	for _, f := range d.findings[m] {
		anchor, after := d.anchor(f)
		if anchor == "" || len(d.findings[m]) > maxFindings {
			return []step{{Tool: script.Read, Show: &excerpt{}}}
		}
		if i := slices.IndexFunc(steps, func(s step) bool { return s.Args["find"] == string(anchor) }); i >= 0 {
			steps[i].Show.After = max(steps[i].Show.After, after)
		} else {
			args := script.Args{"find": string(anchor)}
			steps = append(steps, step{Tool: script.Read, Args: args, Show: &excerpt{after}})
		}
	}
	answers := func(m *move) bool { return m.writes() || m.showsTable }
	if isLast && len(d.findings) == 0 && !slices.ContainsFunc(d.moves, answers) {
		return []step{{Tool: script.Read, Show: &excerpt{}}}
	}
	return steps
}

// anchor is what the line of a finding is found by, and how many lines below that it stands. It is the thing that the
// person asked about, or else a label. It has none of the facts, which may be others next time.
func (d *deriver) anchor(f finding) (anchor pattern, after int) {
	lines := append(slices.Clone(f.above), f.line)
	slices.Reverse(lines)
	for after, line := range lines {
		if after > 0 && strings.Contains(f.line, "| ") { // a row is never found by its neighbour
			break
		}
		for cell := range strings.SplitSeq(line, "|") {
			cell = strings.TrimSpace(cell)
			isSubject := func(e echo) bool {
				return d.task.isParticular(e.said) || e.words == len(wordsOf(cell)) && strings.Contains(line, "| ")
			}
			if marks := d.naming(cell, isSubject); marks != nil && !isSmall(marks[0].value) {
				return placeOf(marks[0].Name), after
			}
		}
		if label := labelOf(line, f.facts); label != "" && !strings.Contains(line, "| ") {
			return literally(label), after
		}
	}
	return "", 0
}

// labelOf is the first run of a line's words that has neither a fact nor a number.
func labelOf(line string, facts []word) string {
	var run []word
	for _, w := range wordsOf(line) {
		isFact := hasDigit(w.folded) || slices.ContainsFunc(facts, func(fact word) bool { return alike(fact, w) })
		if isFact && slices.ContainsFunc(run, word.isTelling) {
			break
		}
		if run = append(run, w); isFact {
			run = nil
		}
	}
	if !slices.ContainsFunc(run, word.isTelling) {
		return ""
	}
	return beginning(spanOf(run).of(line))
}

// of cuts the excerpt out of what a read has found. A table's row comes with the table's first row.
func (e excerpt) of(found, sought string) string {
	const most = 4000
	if sought == "" {
		return text.Shorten(found, most)
	}
	lines := strings.Split(found, "\n")
	keep := make([]bool, len(lines))
	for i, line := range lines {
		if !has(line, sought) {
			continue
		}
		top := i
		for top > 0 && strings.Contains(line, "| ") && strings.Contains(lines[top-1], "| ") {
			top--
		}
		keep[top] = true
		for n := i; n <= min(i+e.After, len(lines)-1); n++ {
			keep[n] = true
		}
	}
	var kept []string
	for i, line := range lines {
		if keep[i] {
			kept = append(kept, line)
		}
	}
	return text.Shorten(strings.Join(kept, "\n"), most)
}
