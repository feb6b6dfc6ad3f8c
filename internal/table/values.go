package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// kind is what a column's cells are compared as.
type kind int

const (
	words kind = iota
	numbers
	dates
)

// values are the cells of a column, read as what most of them are.
type values struct {
	kind    kind
	decimal decimalSign
	order   dateOrder
	// doubtful is a cell that could be read in two ways.
	doubtful string
	cells    []string
	// amounts has each cell's number, or its date in seconds. It is NaN for one that has none.
	amounts []amount
}

func valuesOf(cells []string) *values {
	v := &values{kind: dates, cells: cells}
	v.order, v.doubtful = orderIn(cells)
	if !mostAre(cells, func(cell string) bool { _, ok := dateIn(cell, v.order); return ok }) {
		v.kind = numbers
		if v.decimal, v.doubtful = decimalIn(cells); !v.areNumbers() {
			return &values{cells: cells}
		}
	}
	v.readAll()
	return v
}

func (v *values) readAll() {
	v.amounts = make([]amount, len(v.cells))
	for i, cell := range v.cells {
		v.amounts[i], _ = v.read(cell)
	}
}

// areNumbers tells amounts from names that have a number in them, such as a model's: beside amounts stand the same few
// words.
func (v *values) areNumbers() bool {
	const fewWordings = 4
	var wordings []string
	return mostAre(v.cells, func(cell string) bool {
		before, _, after, _ := numberIn(cell)
		if _, ok := amountIn(cell, v.decimal); !ok {
			return false
		}
		if wording := strings.Trim(before, "-−+ ") + after; !slices.Contains(wordings, wording) {
			wordings = append(wordings, wording)
		}
		hasOnlyUnit := before == "" && !strings.Contains(strings.TrimSpace(after), " ")
		return len(wordings) <= fewWordings || hasOnlyUnit || text.Sums(cell) != nil
	})
}

// areNames reports whether the numbers are parts of names, as in «подъезд 3» and "#12".
func (v *values) areNames() bool {
	return v.kind == numbers && mostAre(v.cells, func(cell string) bool {
		before, _, _, _ := numberIn(cell)
		before = strings.Trim(text.Fold(before), "-−+~≈ ")
		isLeadIn := slices.Contains([]string{"", "от", "до", "from"}, before) || strings.ContainsAny(before, "(:★")
		return !isLeadIn && text.Sums(cell) == nil
	})
}

// read gives the value of a text, and for a date how many seconds it lasts.
func (v *values) read(cell string) (_ amount, length float64) {
	if v.kind == dates {
		if p, ok := dateIn(cell, v.order); ok {
			return amount{value: float64(p.start.Unix())}, p.length.Seconds()
		}
	} else if a, ok := amountIn(cell, v.decimal); ok {
		return a, 0
	}
	return amount{value: math.NaN()}, 0
}

// unread counts the cells that say something, but have no value.
func (v *values) unread() (n int) {
	for i, a := range v.amounts {
		if math.IsNaN(a.value) && !isBlank(v.cells[i]) {
			n++
		}
	}
	return n
}

// caveats say where the reading of a column may mislead.
func (v *values) caveats(name string, l lang.Lang) (notes []string) {
	if n := v.unread(); n > 0 {
		notes = append(notes, l.F("В столбце %s не разобрано ячеек: %d. Они не входят в сравнения и итоги.",
			"In the column %s, %d cells have no value to compare or add up, and were passed over.",
			snapshot.Quoted(name), n))
	}
	if v.doubtful != "" {
		a, _ := v.read(v.doubtful)
		notes = append(notes, l.F("В столбце %s запись %s можно понять двояко; она прочитана как %s.",
			"In the column %s, %s can be read in two ways; it was taken for %s.",
			snapshot.Quoted(name), snapshot.Quoted(v.doubtful), v.spelled(a.value)))
	}
	return notes
}

func (v *values) spelled(value float64) string {
	if v.kind == dates {
		return strings.TrimSuffix(time.Unix(int64(value), 0).UTC().Format("2006-01-02 15:04"), " 00:00")
	}
	const precision = 1e4 // adding fractions leaves an error far below it
	return strconv.FormatFloat(math.Round(value*precision)/precision+0, 'f', -1, 64)
}

// total sums up the values of one unit.
type total struct {
	unit             string
	count            int
	sum, least, most float64
}

// totals adds up some rows, each unit apart. Words for one thing, such as «день» and «дней», count as one unit, but no
// two currencies or measures do.
func (v *values) totals(rows []int) (totals []total) {
	for _, row := range rows {
		a := v.amounts[row]
		if math.IsNaN(a.value) {
			continue
		}
		at := slices.IndexFunc(totals, func(t total) bool { return areOneUnit(t.unit, a.unit) })
		if at < 0 {
			at, totals = len(totals), append(totals, total{unit: a.unit, least: a.value, most: a.value})
		}
		t := &totals[at]
		t.count, t.sum, t.least, t.most = t.count+1, t.sum+a.value, min(t.least, a.value), max(t.most, a.value)
	}
	return totals
}

func areOneUnit(a, b string) bool {
	const stem = 4
	isDays := func(unit string) bool { return unit == "день" || unit == "дня" || unit == "дней" }
	start := a[:text.Offset(a, stem)]
	return a == b || a+"s" == b || a == b+"s" || isDays(a) && isDays(b) || start != a && strings.HasPrefix(b, start) ||
		len([]rune(a)) == stem && strings.HasPrefix(b, a)
}
