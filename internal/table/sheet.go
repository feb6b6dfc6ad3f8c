package table

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
)

// totalLabel begins a row that adds up the others. internal/page/js/list/cells.js leaves out the same rows.
var totalLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((итого|всего|подытог)( по .*)?|(sub|grand )?totals?):?$`)
})

// OfSheet makes a table of a file's rows. The title above its header and the totals are left out. isCut tells that the
// file was not read to its end.
func OfSheet(source Source, rows [][]string, isCut bool, l lang.Lang) *Table {
	t := &Table{Source: source, Extent: Extent{Ending: wholeFile}}
	width := 0
	for _, cells := range rows {
		width = max(width, len(cells))
	}
	if isCut {
		t.Extent.Ending = cutFile
	} else if width > maxColumns {
		t.Extent.Ending = Narrow
	}
	width = min(width, maxColumns)
	fitted := func(cells []string) []string {
		full := make([]string, width)
		copy(full, cells)
		return full
	}
	var header []string
	if rows = rows[firstFull(rows):]; len(rows) > 0 && isHeader(rows[0]) {
		header, rows = rows[0], rows[1:]
	}
	t.Columns = distinctNames(fitted(header), l)
	for _, cells := range rows {
		if len(t.Rows) == MaxRows {
			t.Extent.Ending = Full
			break
		}
		if !slices.Equal(cells, header) && !totalLabel().MatchString(text.Fold(cmp.Or(cells...))) {
			t.Rows = append(t.Rows, Row{Cells: fitted(cells)})
		}
	}
	t.Extent.Rows = len(t.Rows)
	return t
}

// firstFull is the first row that has more than half as many cells filled as the fullest one near the top.
func firstFull(rows [][]string) int {
	const top = 30
	filled := func(cells []string) int { return len(slices.DeleteFunc(slices.Clone(cells), isBlank)) }
	most := 0
	for _, cells := range rows[:min(top, len(rows))] {
		most = max(most, filled(cells))
	}
	return max(slices.IndexFunc(rows, func(cells []string) bool { return 2*filled(cells) > most }), 0)
}

// isHeader tells names from data, which has numbers or dates. Years may head columns, and so may any values beside an
// empty corner.
func isHeader(cells []string) bool {
	values := 0
	for _, cell := range cells {
		_, isDate := dateIn(cell, dayFirst)
		a, isAmount := amountIn(cell, decimalComma)
		isYear := len(cell) == len("2026") && a.value >= 1900 && a.value <= 2100
		if isDate || isAmount && !isYear && (a.unit == "" || text.Sums(cell) != nil) {
			values++
		}
	}
	return values == 0 || cells[0] == "" && values == len(cells)-1
}
