package parse

import (
	"math"
	"slices"
)

var (
	numeric = pattern(`^[-+−(]?[\d\s.,]*\d[\d\s.,]*[%)]?$`)
	// listMark is the bullet or the number of a list's item.
	listMark = pattern(`^([^\pL\d]|(\d+\.)+|\d+\)|\pL[.)])$`)
)

// row is a line of a page, or the several lines of a table's row.
type row struct {
	cells []cell
	// rules are the vertical lines around its cells, in a table that has them.
	rules []float64
	// The baselines are those of its first and its last line.
	firstBaseline, baseline, size float64
}

type cell struct {
	text        string
	left, right float64
	// first and last are the places of its words in the file, in a table with no lines.
	first, last int
}

func areNumbers(a, b cell) bool {
	return numeric().MatchString(a.text) && numeric().MatchString(b.text)
}

func (r *row) texts() (texts []string) {
	for _, c := range r.cells {
		texts = append(texts, c.text)
	}
	return texts
}

// rowsOf cuts lines into cells, keeps each cell in its column, and joins the lines of a cell that wraps.
func rowsOf(lines [][]word, page picture) []*row {
	var rows []*row
	for _, line := range lines {
		r := cut(line, page.verticalRules(line))
		if n := len(rows); n > 0 && r.rules != nil && rows[n-1].wrapsInto(r, page) {
			rows[n-1].join(r)
		} else {
			rows = append(rows, r)
		}
	}
	var all []*row
	for len(rows) > 0 {
		n := unruledTableLength(rows)
		all, rows = append(all, align(rows[:n])...), rows[n:]
	}
	return all
}

// cut makes the cells of a line: between its rules if it has some, or else at its wide gaps.
func cut(line []word, rules []float64) *row {
	first, last := line[0], line[len(line)-1]
	r := &row{firstBaseline: first.baseline, baseline: first.baseline, size: min(first.size, last.size)}
	parts := func(x float64) bool { return first.left < x && x < last.left }
	if len(rules) < 3 && !slices.ContainsFunc(rules, parts) { // a frame around the text makes no table
		phrases := phrasesOf(line)
		if len(phrases) == 2 && listMark().MatchString(joinWords(phrases[0])) {
			phrases = [][]word{line}
		}
		for _, phrase := range phrases {
			from, to := phrase[0], phrase[len(phrase)-1]
			r.cells = append(r.cells, cell{joinWords(phrase), from.left, to.right, from.order, to.order})
		}
		return r
	}
	r.rules = rules
	edges := slices.Clone(rules)
	if first.left < edges[0] {
		edges = slices.Insert(edges, 0, first.left)
	}
	if last.left > edges[len(edges)-1] {
		edges = append(edges, last.right+1)
	}
	for i, right := range edges[1:] {
		n := 0
		for n < len(line) && line[n].left < right {
			n++
		}
		r.cells, line = append(r.cells, cell{text: joinWords(line[:n]), left: edges[i], right: right}), line[n:]
	}
	return r
}

// wrapsInto reports whether the next line of a ruled table belongs to this row.
func (r *row) wrapsInto(next *row, page picture) bool {
	const slack, farthest = 3, 2.6
	isNear := func(a, b float64) bool { return math.Abs(a-b) <= slack }
	if len(r.cells) != len(next.cells) || !slices.EqualFunc(r.rules, next.rules, isNear) ||
		next.baseline-r.baseline > farthest*r.size {
		return false
	}
	repeated := 0
	for i, c := range r.cells {
		between := box{c.left + slack, c.right - slack, r.baseline + 1, next.baseline - next.size/2}
		// Some tables have no lines between their rows. A number does not wrap, and nor do all the cells at once.
		if page.hasHorizontalRule(between) || areNumbers(c, next.cells[i]) {
			return false
		}
		if c.text != "" && next.cells[i].text != "" {
			repeated++
		}
	}
	return repeated < len(r.cells) || r.isBoxedWith(next, page)
}

// isBoxedWith reports whether lines run close above this row and below the next.
func (r *row) isBoxedWith(next *row, page picture) bool {
	const slack = 3
	left, right := r.cells[0].left+slack, r.cells[0].right-slack
	return page.hasHorizontalRule(box{left, right, r.firstBaseline - 2*r.size, r.firstBaseline - r.size/2}) &&
		page.hasHorizontalRule(box{left, right, next.baseline + 1, next.baseline + 4*next.size})
}

// join adds a line that has the same cells.
func (r *row) join(next *row) {
	for i, c := range next.cells {
		if own := &r.cells[i]; own.text == "" {
			own.text, own.first, own.last = c.text, c.first, c.last
		} else if c.text != "" {
			own.text, own.last = own.text+" "+c.text, c.last
		}
	}
	r.baseline = next.baseline
}

// unruledTableLength counts the first rows that may be one table with no lines. It is at least 1.
func unruledTableLength(rows []*row) int {
	const farthest, mostWrapped = 3.5, 12
	end := 1
	if len(rows[0].cells) < 2 || rows[0].rules != nil {
		return end
	}
	for i := 1; i < len(rows) && i < end+mostWrapped; i++ {
		gap := rows[i].baseline - rows[i-1].baseline
		if rows[i].rules != nil || gap > farthest*rows[i].size {
			break
		}
		if len(rows[i].cells) > 1 || i == end && gap < 1.5*rows[i].size {
			end = i + 1
		}
	}
	return end
}

// align gives the rows of a table with no lines their empty cells, and joins to a row the lines that are closer to it
// than rows are to one another.
func align(rows []*row) (aligned []*row) {
	const closer = 0.9
	columns := slices.Clone(slices.MaxFunc(rows, func(a, b *row) int { return len(a.cells) - len(b.cells) }).cells)
	pitch, full := math.Inf(1), 0
	for i, r := range rows {
		if len(r.cells) < len(columns) {
			continue
		}
		for j, c := range r.cells {
			columns[j].left, columns[j].right = min(columns[j].left, c.left), max(columns[j].right, c.right)
		}
		if full++; i > 0 {
			pitch = min(pitch, r.baseline-rows[i-1].baseline)
		}
	}
	if len(columns) < 2 || full < 2 && len(rows) < 3 {
		return rows
	}
	var above *row // the last one, if it stands in the columns
	for _, r := range rows {
		cells, fits := place(r.cells, columns)
		line := &row{cells: cells, baseline: r.baseline, size: r.size}
		isClose := above != nil && full > 1 && r.baseline-above.baseline < closer*pitch
		switch {
		case !fits:
			aligned, above = append(aligned, r), nil
		case above != nil && (isClose && !line.hasNumber() || above.runsOnInto(line)):
			above.join(line)
		default:
			aligned, above = append(aligned, line), line
		}
	}
	for _, r := range aligned {
		filled := slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.text == "" })
		if len(filled) == 1 && !r.hasNumber() { // a caption, or the text after the table
			r.cells = filled
		}
	}
	return aligned
}

func (r *row) hasNumber() bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return numeric().MatchString(c.text) })
}

// runsOnInto reports whether the file writes the next line as a part of this row: wherever both have a cell, the words
// of one follow straight on those of the other. A table that is written by columns does that too, in all of its cells.
func (r *row) runsOnInto(next *row) bool {
	shared := 0
	for i, c := range next.cells {
		own := r.cells[i]
		if own.text == "" || c.text == "" {
			continue
		}
		if shared++; c.first != own.last+1 || areNumbers(own, c) {
			return false
		}
	}
	return shared > 0 && shared < len(r.cells)
}

// place puts each cell into the column that it is nearest to. It fails if two would share one, or one would span two.
func place(cells, columns []cell) (placed []cell, fits bool) {
	if len(cells) == len(columns) {
		return cells, true
	}
	placed = make([]cell, len(columns))
	for _, c := range cells {
		best, overlapped := 0, 0
		overlap := func(i int) float64 { return min(c.right, columns[i].right) - max(c.left, columns[i].left) }
		for i := range columns {
			if overlap(i) > overlap(best) {
				best = i
			}
			if overlap(i) > 0 {
				overlapped++
			}
		}
		if placed[best].text != "" || overlapped > 1 && len(cells) == 1 {
			return nil, false
		}
		placed[best] = c
	}
	return placed, true
}
