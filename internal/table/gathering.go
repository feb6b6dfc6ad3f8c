package table

import (
	"cmp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// Gathering joins the readings of a list. The zero value has no rows.
type Gathering struct {
	Source
	cards bool
	// columns stand in the order in which they were met, as the cells of rows do. order is theirs on the page.
	columns []snapshot.ListColumn
	order   []int

	rows           []gathered
	repeats, bytes int
	// onPage has the indexes of the present page's rows, by their numbers.
	onPage map[int]int
	// seen has the look of each row so far, and openings that of the first rows of each page with its number.
	seen, openings map[string]int
	opening        []string
	// hasTwins tells that one reading has had two rows that look the same, so that a look tells no row from another.
	hasTwins bool

	pages, pageNumber int
	first, last       stated
	flaw              Ending
}

type gathered struct {
	Row
	// repeat tells that it was met before.
	repeat bool
}

// Len is how many rows there are so far.
func (g *Gathering) Len() int { return len(g.rows) - g.repeats }

// Progress describes the table that is being gathered.
func (g *Gathering) Progress(id string) snapshot.Table {
	return snapshot.Table{
		ID: id, Title: g.Title, URL: g.URL, Columns: []string{},
		Rows: g.Len(), Pages: g.pages, State: snapshot.Gathering,
	}
}

// IsFull reports whether a table may hold no more.
func (g *Gathering) IsFull() bool { return len(g.rows) >= MaxRows || g.bytes >= MaxBytes }

// Lacks reports whether the page says that there are more rows than have been gathered.
func (g *Gathering) Lacks() bool { return g.last.rows > g.Len() }

// IsWhole reports whether the page says that there are no more.
func (g *Gathering) IsWhole() bool { return g.last.sure && g.last.rows == g.Len() }

// IsLater reports whether a reading is known to be of a later page than the first, or may be.
func IsLater(list *snapshot.List) bool {
	s := statedIn(list.Remarks)
	return cmp.Or(s.page, list.Page) != 1 && (!s.sure || s.from > 1)
}

// Add takes a reading, and returns how many of its rows are new.
func (g *Gathering) Add(list *snapshot.List) int {
	before, says := g.Len(), statedIn(list.Remarks)
	if !says.sure && list.Count > 0 {
		says.rows = list.Count
	}
	pageNumber := cmp.Or(says.page, list.Page)
	if g.pages == 0 {
		g.Title, g.URL, g.Origin, g.cards, g.first = list.Title, list.URL, list.Origin, list.Cards, says
		g.seen, g.openings = map[string]int{}, map[string]int{}
		if says.from > 1 && !list.Numbered || pageNumber > 1 {
			g.Miss(NotFromStart)
		}
	}
	if says.rows > 0 || says.pages > 0 {
		g.last = says
	}
	rows := g.aligned(list)
	looks := make([]string, len(rows))
	for i, row := range rows {
		looks[i] = lookOf(row)
	}
	shownAgain := 0
	if list.Turned || g.pages == 0 {
		shownAgain = g.turn(looks, cmp.Or(pageNumber, says.from))
	}
	if list.Skipped || list.Turned && g.pageNumber > 0 && pageNumber > g.pageNumber+1 {
		g.Miss(skipped)
	}
	g.pageNumber = pageNumber
	g.hasTwins = g.hasTwins || !areDistinct(looks)
	// A list that numbers its rows has told them apart itself.
	isTelling := !g.hasTwins && (list.Turned || !list.Numbered) && areIdentified(rows)
	for i, row := range rows {
		number := list.Rows[i].Number
		switch at, known := g.onPage[number]; {
		case i < shownAgain:
		case known:
			g.rows[at].update(row)
		case !g.IsFull():
			g.onPage[number] = len(g.rows)
			g.keep(row, looks[i], isTelling)
		}
	}
	return g.Len() - before
}

func (g *Gathering) keep(row Row, look string, isTelling bool) {
	repeat := isTelling && g.seen[look] > 0
	if repeat {
		g.repeats++
	}
	g.rows = append(g.rows, gathered{row, repeat})
	g.bytes += sizeOf(row)
	g.seen[look]++
}

// turn begins a page, and returns how many of its first rows are no news: the last page may lead to itself or to the
// first, and "show more" may load the same page with further rows. number tells pages apart, unless it is 0.
func (g *Gathering) turn(looks []string, number int) (shownAgain int) {
	opening, before := strings.Join(looks, "\n"), g.opening
	g.onPage, g.opening = map[int]int{}, looks
	if had, met := g.openings[opening]; met && had == number {
		return len(looks)
	}
	if len(before) > 0 && len(looks) > len(before) && slices.Equal(looks[:len(before)], before) {
		shownAgain = len(before)
	}
	g.openings[opening] = number
	g.pages++
	return shownAgain
}

// aligned puts the cells of a reading under the columns that are known, and adds the columns that are new.
func (g *Gathering) aligned(list *snapshot.List) []Row {
	places, after := make([]int, len(list.Columns)), -1
	for i, column := range list.Columns {
		at := slices.IndexFunc(g.columns, func(known snapshot.ListColumn) bool { return known.Key == column.Key })
		if at < 0 && len(g.columns) < maxColumns {
			at, g.columns = len(g.columns), append(g.columns, column)
			g.order = slices.Insert(g.order, slices.Index(g.order, after)+1, at)
		}
		if places[i] = at; at < 0 {
			g.Miss(Narrow)
			continue
		}
		column.Name = cmp.Or(g.columns[at].Name, column.Name)
		after, g.columns[at] = at, column
	}
	rows := make([]Row, len(list.Rows))
	for i, row := range list.Rows {
		rows[i] = Row{Cells: make([]string, len(g.columns)), Link: row.Link}
		for n, cell := range row.Cells {
			if places[n] >= 0 {
				rows[i].Cells[places[n]] = cell
			}
		}
	}
	return rows
}

// update takes a later sight of the row, in which a grid may have drawn only other columns.
func (r *gathered) update(later Row) {
	for i, cell := range r.Cells {
		later.Cells[i] = cmp.Or(later.Cells[i], cell)
	}
	r.Cells, r.Link = later.Cells, cmp.Or(r.Link, later.Link)
}

func lookOf(r Row) string { return r.Link + "|" + strings.TrimRight(strings.Join(r.Cells, "|"), "|") }

// areIdentified reports whether each row has something that is its own: a link, or a code in its first cell.
func areIdentified(rows []Row) bool {
	links, codes := make([]string, len(rows)), make([]string, len(rows))
	for i, row := range rows {
		first := cmp.Or(row.Cells...)
		if links[i] = row.Link; isCode(first) {
			codes[i] = first
		}
	}
	isOwn := func(marks []string) bool { return !slices.Contains(marks, "") && areDistinct(marks) }
	return isOwn(links) || isOwn(codes)
}

// isCode tells an order's number from a date or a sum.
func isCode(cell string) bool {
	_, isDate := dateIn(cell, dayFirst)
	isOneWord := !strings.ContainsAny(strings.TrimPrefix(cell, "№ "), " .,:")
	return isOneWord && !isDate && strings.ContainsAny(cell, "0123456789")
}

func areDistinct(texts []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(texts)))) == len(texts)
}

// Miss notes that a part of the list is out of reach, however the gathering ends.
func (g *Gathering) Miss(flaw Ending) { g.flaw = cmp.Or(g.flaw, flaw) }

// Table returns the rows so far, or with a limit only so many.
func (g *Gathering) Table(ending Ending, limit int, l lang.Lang) *Table {
	// If the page counts the repeats too, and always has, they are rows of their own.
	keepsRepeats := g.first.rows == g.last.rows && g.last.rows == len(g.rows)
	t := &Table{Source: g.Source, Extent: Extent{Pages: g.pages}}
	looks := map[string]bool{}
	for _, row := range g.rows {
		if row.repeat && !keepsRepeats {
			t.Extent.Repeats++
			continue
		}
		if limit > 0 && len(t.Rows) == limit {
			ending = AtLimit
			break
		}
		if looks[lookOf(row.Row)] {
			t.Extent.Twins++
		}
		looks[lookOf(row.Row)] = true
		cells := make([]string, len(g.order))
		for i, at := range g.order {
			if at < len(row.Cells) {
				cells[i] = row.Cells[at]
			}
		}
		t.Rows = append(t.Rows, Row{Cells: cells, Link: row.Link})
	}
	columns := make([]snapshot.ListColumn, len(g.order))
	for i, at := range g.order {
		columns[i] = g.columns[at]
	}
	t.nameColumns(columns, g.cards, l)
	t.Extent.Rows = len(t.Rows)
	t.Extent.Ending, t.Extent.Stated = g.judge(ending, len(t.Rows))
	return t
}

// judge checks an ending against what the page says.
func (g *Gathering) judge(ending Ending, rows int) (_ Ending, statedRows int) {
	says := g.last
	if says.rows < rows && !says.sure { // it counts something else
		says.rows = 0
	}
	isOver := says.rows > 0 && says.rows <= rows || says.rows == 0 && says.pages > 0 && says.page == says.pages
	foundNoMore := ending == Stuck || ending == Lost || ending == InDoubt
	if isOver && foundNoMore || ending == AtLimit && says.sure && says.rows == rows {
		ending = Ended
	}
	switch {
	case ending != Ended:
	case g.flaw == Narrow, g.flaw != Ended && says.rows != rows:
		ending = g.flaw
	case says.rows > rows, says.rows == 0 && says.page < says.pages:
		ending = short
	}
	return ending, says.rows
}
