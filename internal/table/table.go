// Package table keeps the rows of a list outside a model's context. A [Gathering] joins what each page has shown into a
// [Table], and [OfSheet] makes one of a file. [Table.Choose] filters, sorts and groups, [Table.View] words a part for a
// model, and [Table.File] writes XLSX or CSV. All text comes here redacted, and nothing here touches a browser.
package table

import (
	"fmt"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// The limits of one table; docs/tools.md states them.
const (
	MaxRows    = 100_000
	MaxBytes   = 32 << 20
	maxColumns = 100
)

// Table is some rows under their columns. It does not change once it is made.
type Table struct {
	// ID is given by whoever keeps it. Of is the table that it was chosen from, and Choice says how.
	ID, Of, Choice string
	Source
	Columns []string
	Rows    []Row
	Extent  Extent
}

// Source is where rows came from.
type Source struct {
	Title, URL, Origin string
	// Private tells that some page of the list was not made for just anyone.
	Private bool
}

// Row has a cell for each column, and perhaps a link.
type Row = snapshot.TableRow

// Summary describes the table to a client.
func (t *Table) Summary(l lang.Lang) snapshot.Table {
	note := t.Extent.sentence(l)
	if t.Of != "" {
		note = l.F("Об исходной таблице: ", "Of the table that it is chosen from: ") + note
	}
	return snapshot.Table{
		ID: t.ID, Of: t.Of, Choice: t.Choice, Title: t.Title, URL: t.URL, Columns: append([]string{}, t.Columns...),
		Rows: len(t.Rows), Pages: t.Extent.Pages, State: t.Extent.state(), Note: note,
	}
}

// Scrubbed returns the table without the secrets that have become known since it was made.
func (t *Table) Scrubbed(scrub func(string) string) *Table {
	clean := *t
	clean.Title, clean.URL, clean.Choice = scrub(t.Title), scrub(t.URL), scrub(t.Choice)
	clean.Columns = scrubbedCells(t.Columns, scrub)
	clean.Rows = make([]Row, len(t.Rows))
	for i, row := range t.Rows {
		clean.Rows[i] = Row{Cells: scrubbedCells(row.Cells, scrub), Link: scrub(row.Link)}
	}
	return &clean
}

// scrubbedCells copies the cells only if one has a secret.
func scrubbedCells(cells []string, scrub func(string) string) []string {
	for i, cell := range cells {
		if clean := scrub(cell); clean != cell {
			cells = slices.Clone(cells)
			cells[i] = clean
		}
	}
	return cells
}

// Part returns the table with only the rows from an offset on that take about so many bytes, and at least one.
func (t *Table) Part(offset, bytes int) *Table {
	part := *t
	part.Rows = t.Rows[min(offset, len(t.Rows)):]
	for i, row := range part.Rows {
		if bytes -= sizeOf(row); bytes < 0 && i > 0 {
			part.Rows = part.Rows[:i]
			break
		}
	}
	return &part
}

func sizeOf(r Row) int {
	const around = 4 // what each cell costs besides its text
	size := len(r.Link) + around*(len(r.Cells)+1)
	for _, cell := range r.Cells {
		size += len(cell)
	}
	return size
}

func (t *Table) hasLinks() bool {
	return slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Link != "" })
}

func (t *Table) cellsOf(column int) []string {
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = row.Cells[column]
	}
	return cells
}

// distinctNames numbers the columns that have no name, or another's.
func distinctNames(names []string, l lang.Lang) []string {
	taken := map[string]bool{}
	for i, name := range names {
		if name == "" {
			name = l.F("Столбец %d", "Column %d", i+1)
		}
		names[i] = name
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = fmt.Sprintf("%s %d", name, n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}
