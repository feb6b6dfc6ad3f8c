package table

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Choice is what a model wants of a table, as it has written it. docs/tools.md has the grammar.
type Choice struct{ Where, Group, Sort, Columns string }

// choosing is a choice on its way. Its errors and its notes are for the model.
type choosing struct {
	*Table
	l lang.Lang
	// rows are the indexes of those that are left, in their order.
	rows   []int
	values map[int]*values
	notes  []string
}

func (t *Table) choosing(l lang.Lang) *choosing {
	c := &choosing{Table: t, l: l, rows: make([]int, len(t.Rows)), values: map[int]*values{}}
	for i := range c.rows {
		c.rows[i] = i
	}
	return c
}

// Choose filters, groups, sorts and narrows a table, in that order. Its notes say where that may mislead.
func (t *Table) Choose(choice Choice, l lang.Lang) (_ *Table, notes []string, err error) {
	c := t.choosing(l)
	for _, stage := range []struct {
		given string
		apply func(string) error
	}{{choice.Where, c.filter}, {choice.Group, c.group}, {choice.Sort, c.sort}, {choice.Columns, c.narrow}} {
		if strings.TrimSpace(stage.given) == "" {
			continue
		}
		if err := stage.apply(stage.given); err != nil {
			return nil, nil, err
		}
	}
	chosen := *c.Table
	chosen.ID, chosen.Of, chosen.Choice = "", cmp.Or(t.Of, t.ID), choice.after(t.Choice, l)
	chosen.Rows = make([]Row, len(c.rows))
	for i, row := range c.rows {
		chosen.Rows[i] = c.Rows[row]
	}
	return &chosen, c.notes, nil
}

// after words a choice that was made from an earlier one.
func (c Choice) after(earlier string, l lang.Lang) string {
	parts := []string{earlier, c.Where}
	if c.Group != "" {
		parts = append(parts, l.F("итоги по: %s", "totals by: %s", c.Group))
	}
	if c.Sort != "" {
		parts = append(parts, l.F("порядок: %s", "order: %s", c.Sort))
	}
	if c.Columns != "" {
		parts = append(parts, l.F("столбцы: %s", "columns: %s", c.Columns))
	}
	return text.Shorten(text.Clean(strings.Join(slices.DeleteFunc(parts, isBlank), "; ")), 300)
}

func (c *choosing) valuesOf(column int) *values {
	if c.values[column] == nil {
		c.values[column] = valuesOf(c.cellsOf(column))
		c.notes = append(c.notes, c.values[column].caveats(c.Columns[column], c.l)...)
	}
	return c.values[column]
}

// column finds the one that has a name, or the only one whose name has those words.
func (c *choosing) column(name string) (int, error) {
	name = text.Fold(unquoted(name))
	var partly []int
	for i, own := range c.Columns {
		if own = text.Fold(own); own == name {
			return i, nil
		} else if name != "" && strings.Contains(own, name) {
			partly = append(partly, i)
		}
	}
	if len(partly) == 1 {
		return partly[0], nil
	}
	return 0, errors.New(c.l.F("Столбца %s нет. Есть такие: %s.", "There is no column %s. The columns are: %s.",
		snapshot.Quoted(text.Shorten(name, 60)), quotedList(c.Columns)))
}

// names parts a list at its commas, but not at one within a column's name, as in «Вес, г».
func (c *choosing) names(list string) (names []string) {
	parts := strings.Split(strings.ReplaceAll(list, ";", ","), ",")
	mostParts := 1 // of one name
	for _, own := range c.Columns {
		mostParts = max(mostParts, strings.Count(own, ",")+1)
	}
	for len(parts) > 0 {
		n := min(len(parts), mostParts)
		for ; n > 1; n-- {
			name, _ := direction(strings.Join(parts[:n], ","))
			name = text.Fold(unquoted(name))
			if slices.ContainsFunc(c.Columns, func(own string) bool { return text.Fold(own) == name }) {
				break
			}
		}
		if name := strings.Join(parts[:n], ","); strings.TrimSpace(name) != "" {
			names = append(names, name)
		}
		parts = parts[n:]
	}
	return names
}

func unquoted(s string) string { return strings.Trim(s, " \"'`«»“”") }

// direction reads "-Price" and "Price desc". Its sign is that of the order.
func direction(key string) (name string, sign int) {
	key = strings.TrimSpace(key)
	name, isMinus := strings.CutPrefix(key, "-")
	name, isDesc := strings.CutSuffix(strings.ToLower(name), " desc")
	if isMinus || isDesc {
		return name, -1
	}
	return strings.TrimSuffix(name, " asc"), 1
}

func (c *choosing) sort(keys string) error {
	for _, key := range slices.Backward(c.names(keys)) {
		name, sign := direction(key)
		column, err := c.column(name)
		if err != nil {
			return err
		}
		isMissing, compare := c.valuesOf(column).ordering()
		slices.SortStableFunc(c.rows, func(a, b int) int {
			switch { // a cell with no value is last in either direction
			case isMissing(a) && isMissing(b):
				return 0
			case isMissing(a):
				return 1
			case isMissing(b):
				return -1
			}
			return sign * compare(a, b)
		})
	}
	return nil
}

func (v *values) ordering() (isMissing func(row int) bool, compare func(a, b int) int) {
	if v.kind != words && !v.areNames() {
		return func(row int) bool { return math.IsNaN(v.amounts[row].value) },
			func(a, b int) int { return cmp.Compare(v.amounts[a].value, v.amounts[b].value) }
	}
	collator, buffer := collate.New(language.Und, collate.Numeric, collate.IgnoreCase), &collate.Buffer{}
	keys := make([][]byte, len(v.cells))
	for i, cell := range v.cells {
		keys[i] = collator.KeyFromString(buffer, cell)
	}
	return func(row int) bool { return v.cells[row] == "" },
		func(a, b int) int { return bytes.Compare(keys[a], keys[b]) }
}

// group makes a row of each value of some columns, with how many rows have it and their sums. The largest is first.
func (c *choosing) group(list string) error {
	by, err := c.columns(list)
	if err != nil {
		return err
	}
	grouped := &Table{Source: c.Source, Extent: c.Extent, Columns: picked(c.Columns, by)}
	grouped.Columns = append(grouped.Columns, c.l.F("Строк", "Rows"))
	var summed []*values
	for column, name := range c.Columns {
		if !slices.Contains(by, column) && c.valuesOf(column).kind == numbers && !c.isCounter(column) {
			summed = append(summed, c.valuesOf(column))
			grouped.Columns = append(grouped.Columns, c.l.F("Сумма: %s", "Sum: %s", name))
		}
	}
	for _, rows := range c.groups(by) {
		cells := append(picked(c.Rows[rows[0]].Cells, by), strconv.Itoa(len(rows)))
		for _, v := range summed {
			var sums []string
			for _, t := range v.totals(rows) {
				sums = append(sums, strings.TrimSpace(v.spelled(t.sum)+" "+t.unit))
			}
			cells = append(cells, strings.Join(sums, " + "))
		}
		grouped.Rows = append(grouped.Rows, Row{Cells: cells})
	}
	notes := c.notes
	*c = *grouped.choosing(c.l)
	c.notes = notes
	return nil
}

func (c *choosing) groups(by []int) (groups [][]int) {
	places := map[string]int{}
	for _, row := range c.rows {
		key := text.Fold(strings.Join(picked(c.Rows[row].Cells, by), "|"))
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], row)
	}
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	return groups
}

// isCounter reports whether a column's numbers only name things, so that their sum means nothing.
func (c *choosing) isCounter(column int) bool {
	names := []string{"#", "№", "id", "n", "no", "номер", "код", "артикул", "№ п/п"}
	return slices.Contains(names, text.Fold(c.Columns[column])) || c.valuesOf(column).areNames()
}

func (c *choosing) narrow(list string) error {
	kept, err := c.columns(list)
	if err != nil {
		return err
	}
	narrowed := *c.Table
	narrowed.Columns, narrowed.Rows = picked(c.Columns, kept), make([]Row, len(c.Rows))
	for _, row := range c.rows {
		narrowed.Rows[row] = Row{Cells: picked(c.Rows[row].Cells, kept), Link: c.Rows[row].Link}
	}
	c.Table = &narrowed
	return nil
}

// columns reads a list of names. The link may be among them: it stays with its row anyway.
func (c *choosing) columns(list string) (columns []int, err error) {
	for _, name := range c.names(list) {
		column, err := c.column(name)
		if err == nil && !slices.Contains(columns, column) {
			columns = append(columns, column)
		} else if err != nil && !NamesLink(name) {
			return nil, err
		}
	}
	return columns, nil
}

// NamesLink reports whether a list of columns asks for the rows' links.
func NamesLink(list string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		return slices.Contains([]string{"link", "url", "ссылка"}, text.Fold(unquoted(name)))
	})
}

func picked(cells []string, columns []int) []string {
	some := make([]string, len(columns))
	for i, column := range columns {
		some[i] = cells[column]
	}
	return some
}

func quotedList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, one := range texts {
		quoted[i] = snapshot.Quoted(one)
	}
	return strings.Join(quoted, ", ")
}
