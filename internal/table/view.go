package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

const (
	// maxDigest is how many characters of a view may sum up the columns.
	maxDigest = 2000
	// fewRows are shown with their links, and their cells are not cut.
	fewRows = 12
	// shownCell is how much is shown of a cell among more rows than that.
	shownCell = 160
)

// Window is the part of a table that a view shows.
type Window struct {
	Offset int
	// Rows and Characters bound it. With no Rows, the characters alone do.
	Rows, Characters int
	Links            bool
}

// View words a part of the table for a model, after some notes. As in a page's view, the site's words stand only in
// quotes or behind "> ". It also returns the rows that it shows.
func (t *Table) View(w Window, notes []string, l lang.Lang) (page *snapshot.Page, shown []Row) {
	summary := t.Summary(l)
	extent := strings.TrimSpace(summary.Note + " " + t.Extent.advice(cmp.Or(t.Of, t.ID), l))
	notes = slices.Concat([]string{extent}, notes)
	var digest []string
	if w.Offset == 0 && len(t.Rows) > 1 && summary.State != snapshot.Paused {
		c := t.choosing(l)
		digest = c.digest()
		isTold := func(note string) bool { return slices.Contains(notes, note) }
		notes = append(notes, slices.DeleteFunc(c.notes, isTold)...)
	}
	lines := []string{t.headline(l)}
	for _, note := range notes {
		lines = append(lines, "! "+note)
	}
	rest := t.Rows[min(w.Offset, len(t.Rows)):]
	rows := t.rowLines(rest[:min(len(rest), cmp.Or(w.Rows, len(rest)))], w, l)
	lines, shown = append(lines, digest...), rest[:len(rows)-1]
	for _, row := range rows {
		lines = append(lines, "> "+row)
	}
	if next := w.Offset + len(shown); next < len(t.Rows) {
		lines = append(lines, l.F("Показаны строки %d–%d из %d. Дальше: table=%s, offset=%d.",
			"Rows %d–%d of %d are shown. To read on: table=%s, offset=%d.", w.Offset+1, next, len(t.Rows), t.ID, next))
	}
	return &snapshot.Page{
		Snapshot: snapshot.Snapshot{
			URL: t.URL, Title: t.Title, Text: strings.Join(rows, "\n"), Settled: true,
			Headings: []string{}, Elements: []snapshot.Element{},
		},
		View: strings.Join(lines, "\n"), Notes: notes, Table: &summary,
	}, shown
}

func (t *Table) headline(l lang.Lang) string {
	if t.Of != "" {
		return l.F("Таблица %s, выбрана из %s (%s). Строк: %d.", "Table %s, chosen from %s (%s). Rows: %d.",
			t.ID, t.Of, snapshot.Quoted(t.Choice), len(t.Rows))
	}
	line := l.F("Таблица %s: %s. Строк: %d", "Table %s: %s. Rows: %d", t.ID, snapshot.Quoted(t.Title), len(t.Rows))
	if t.Extent.Pages > 1 {
		line += l.F(", страниц: %d", ", pages: %d", t.Extent.Pages)
	}
	return line + "."
}

// rowLines writes the header, and as many rows as fit: at least one, whose cells share the room if need be.
func (t *Table) rowLines(rows []Row, w Window, l lang.Lang) []string {
	longest, links := shownCell, w.Links
	if len(rows) <= fewRows && w.Rows == 0 {
		longest = w.Characters
	}
	links = (links || len(rows) <= fewRows) && t.hasLinks()
	header := strings.Join(t.Columns, " | ")
	if links {
		header += " | " + linkName(l)
	}
	lines, room := []string{text.Shorten(header, w.Characters/2)}, w.Characters
	room -= utf8.RuneCountInString(lines[0])
	for i, row := range rows {
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, text.Shorten(cell, longest))
		}
		if links {
			cells = append(cells, snapshot.Readable(row.Link))
		}
		line := strings.Join(cells, " | ")
		if i == 0 {
			line = text.Shorten(line, room-1)
		}
		if room -= utf8.RuneCountInString(line) + 1; room < 0 {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

func linkName(l lang.Lang) string { return l.F("Ссылка", "Link") }

// digest sums up each column that can be: its numbers, its dates, or its few values.
func (c *choosing) digest() (lines []string) {
	room := maxDigest
	for column, name := range c.Columns {
		facts := c.facts(column)
		if room -= utf8.RuneCountInString(name + facts); facts != "" && room >= 0 {
			lines = append(lines, snapshot.Quoted(name)+": "+facts)
		}
	}
	return lines
}

func (c *choosing) facts(column int) string {
	const fewValues, fewUnits, longestValue = 8, 4, 40
	var facts []string
	if v := c.valuesOf(column); v.kind != words && !v.areNames() {
		totals := v.totals(c.rows)
		for _, t := range totals {
			facts = append(facts, c.wordTotal(v, t, c.isCounter(column)))
		}
		if len(totals) > fewUnits {
			return ""
		}
		return strings.Join(facts, "; ")
	}
	groups := c.groups([]int{column})
	if len(groups) > fewValues || len(groups) == len(c.rows) {
		return ""
	}
	for _, rows := range groups {
		value := text.Shorten(c.Rows[rows[0]].Cells[column], longestValue)
		facts = append(facts, snapshot.Quoted(value)+" "+strconv.Itoa(len(rows)))
	}
	return strings.Join(facts, ", ")
}

func (c *choosing) wordTotal(v *values, t total, onlyRange bool) string {
	words := c.l.F("от %s до %s", "from %s to %s", v.spelled(t.least), v.spelled(t.most))
	if v.kind == numbers && !onlyRange {
		words += c.l.F(", сумма %s, среднее %s", ", sum %s, mean %s",
			v.spelled(t.sum), v.spelled(t.sum/float64(t.count)))
	}
	if t.unit != "" {
		words += " " + snapshot.Quoted(text.Shorten(t.unit, 20))
	}
	if t.count < len(c.rows) {
		words += c.l.F(" (строк: %d)", " (in %d rows)", t.count)
	}
	return words
}
