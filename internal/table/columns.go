package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// column is one of a gathered table, while its name and its worth are being decided.
type column struct {
	snapshot.ListColumn
	cells []string
}

// nameColumns names the columns that have no header, and drops those that say nothing.
func (t *Table) nameColumns(found []snapshot.ListColumn, cards bool, l lang.Lang) {
	var kept []column
	label := ""
	for i, one := range found {
		c := column{one, t.cellsOf(i)}
		sole, isConstant := c.constant()
		switch {
		case sole == "" && c.Name == "":
			continue
		case isConstant && cards && strings.HasSuffix(sole, ":"):
			label = strings.TrimSpace(strings.TrimSuffix(sole, ":"))
			continue
		case isConstant && c.Name == "" && (c.Kind == "group" || len(t.Rows) > 1 && c.onlyRepeats(sole)):
			continue
		}
		if c.Name = cmp.Or(c.Name, label); c.Name == "" {
			c.Name = cmp.Or(c.takeLabel(), c.guessName(l))
		}
		label = ""
		// Cards put one thing in several places, such as a price with a discount and one without.
		at := slices.IndexFunc(kept, func(other column) bool { return cards && c.completes(other) })
		if at < 0 {
			kept = append(kept, c)
			continue
		}
		for row, cell := range c.cells {
			kept[at].cells[row] += cell
		}
	}
	for _, c := range kept {
		t.Columns = append(t.Columns, c.Name)
	}
	t.Columns = distinctNames(t.Columns, l)
	for row := range t.Rows {
		t.Rows[row].Cells = t.Rows[row].Cells[:len(kept)]
		for i, c := range kept {
			t.Rows[row].Cells[i] = c.cells[row]
		}
	}
}

// constant returns the text that all the cells have, apart from the empty ones.
func (c column) constant() (sole string, isConstant bool) {
	sole = cmp.Or(c.cells...)
	return sole, !slices.ContainsFunc(c.cells, func(cell string) bool { return cell != "" && cell != sole })
}

// onlyRepeats tells a button, or a word such as "by" that joins a card's parts, from a value that all rows have.
func (c column) onlyRepeats(sole string) bool {
	first, _ := utf8.DecodeRuneInString(sole)
	isSmallWord := unicode.IsLower(first) && !strings.Contains(sole, " ")
	return c.Kind == "control" || isSmallWord && !slices.Contains(c.cells, "")
}

func (c column) completes(other column) bool {
	if c.Name == "" || c.Name != other.Name {
		return false
	}
	for row, cell := range c.cells {
		if cell != "" && other.cells[row] != "" {
			return false
		}
	}
	return true
}

// takeLabel takes a start such as "Price: " out of the cells, if they all have it.
func (c column) takeLabel() string {
	const longest = 60
	label, _, isLabelled := strings.Cut(cmp.Or(c.cells...), ": ")
	lacksIt := func(cell string) bool { return cell != "" && !strings.HasPrefix(cell, label+": ") }
	if !isLabelled || len(label) > longest || c.Kind == "title" || slices.ContainsFunc(c.cells, lacksIt) {
		return ""
	}
	for row, cell := range c.cells {
		c.cells[row] = strings.TrimPrefix(cell, label+": ")
	}
	return label
}

func (c column) guessName(l lang.Lang) string {
	const longestValue = 60
	isPrice := func(cell string) bool { return len(cell) < longestValue && text.Sums(cell) != nil }
	isStruck := func(cell string) bool { return unstruck(cell) == "" }
	isDate := func(cell string) bool { _, ok := dateIn(cell, dayFirst); return ok && len(cell) < longestValue }
	switch {
	case c.Kind == "title":
		return l.F("Название", "Title")
	case c.Kind == "group":
		return l.F("Группа", "Group")
	case mostAre(c.cells, isPrice) && mostAre(c.cells, isStruck):
		return l.F("Старая цена", "Old price")
	case mostAre(c.cells, isPrice):
		return l.F("Цена", "Price")
	case mostAre(c.cells, isDate):
		return l.F("Дата", "Date")
	case c.Kind == "control":
		return ""
	}
	return c.Kind
}

// mostAre reports whether a test holds for four in five of the cells that say something. It tries a sample.
func mostAre(cells []string, test func(string) bool) bool {
	const sample = 200
	filled := slices.DeleteFunc(slices.Clone(cells), isBlank)
	tried, passed := 0, 0
	for i := 0; i < len(filled); i += len(filled)/sample + 1 {
		if tried++; test(filled[i]) {
			passed++
		}
	}
	return tried > 0 && passed*5 >= tried*4
}

// isBlank also takes a dash for nothing.
func isBlank(cell string) bool { return strings.Trim(cell, "-–— ") == "" || cell == "NULL" }
