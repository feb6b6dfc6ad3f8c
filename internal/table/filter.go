package table

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

var filterForms = sync.OnceValue(func() (forms struct{ joint, operator *regexp.Regexp }) {
	forms.joint = regexp.MustCompile(`[;\n]| AND | && `)
	forms.operator = regexp.MustCompile(`!=|<>|>=|<=|==|!~|[=<>~≥≤≠]`)
	return forms
})

var sameOperators = map[string]string{"<>": "!=", "≠": "!=", "==": "=", "≥": ">=", "≤": "<="}

// filter keeps the rows that meet every condition.
func (c *choosing) filter(conditions string) error {
	for _, condition := range filterForms().joint.Split(conditions, -1) {
		if strings.TrimSpace(condition) == "" {
			continue
		}
		holds, err := c.test(condition)
		if err != nil {
			return err
		}
		c.rows = slices.DeleteFunc(c.rows, func(row int) bool { return !holds(row) })
	}
	return nil
}

// test reads "column operator value", where the value may be several with | between them. Words alone are looked for
// in the whole row.
func (c *choosing) test(condition string) (holds func(row int) bool, err error) {
	at := filterForms().operator.FindStringIndex(condition)
	if at == nil {
		sought := strings.Split(text.Fold(condition), "|")
		return func(row int) bool {
			line := text.Fold(strings.Join(c.Rows[row].Cells, " "))
			has := func(words string) bool { return strings.Contains(line, unquoted(words)) }
			return slices.ContainsFunc(sought, has)
		}, nil
	}
	column, err := c.column(condition[:at[0]])
	if err != nil {
		return nil, err
	}
	operator, rest := condition[at[0]:at[1]], condition[at[1]:]
	if same, has := sameOperators[operator]; has {
		operator = same
	}
	if c.hasCondition(rest) { // as a value it would match nothing, and that would pass for an answer
		return nil, errors.New(c.l.F(
			"В where условия разделяет «;», а варианты одного значения «|»: Цена > 100; Статус = Новый|Оплачен.",
			`In where, ";" parts the conditions, and "|" the choices of one value: Price > 100; Status = New|Paid.`))
	}
	operator, isNegated := strings.CutPrefix(operator, "!")
	var tests []func(int) bool
	for value := range strings.SplitSeq(rest, "|") {
		test, err := c.comparison(column, operator, unquoted(value))
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return func(row int) bool {
		return isNegated != slices.ContainsFunc(tests, func(test func(int) bool) bool { return test(row) })
	}, nil
}

// hasCondition reports whether a text has a column's name before an operator.
func (c *choosing) hasCondition(value string) bool {
	at := filterForms().operator.FindStringIndex(value)
	return at != nil && slices.ContainsFunc(c.Columns, func(name string) bool {
		return strings.HasSuffix(text.Fold(unquoted(value[:at[0]])), text.Fold(name))
	})
}

func (c *choosing) comparison(column int, operator, value string) (func(row int) bool, error) {
	folded := text.Fold(value)
	cell := func(row int) string { return text.Fold(c.Rows[row].Cells[column]) }
	if operator == "~" {
		return func(row int) bool { return strings.Contains(cell(row), folded) }, nil
	}
	v := c.valuesOf(column)
	if _, err := strconv.Atoi(value); err != nil && operator == "=" && v.areNames() {
		v = &values{} // «дом 3» is not «корпус 3»
	}
	if v.kind == words && operator != "=" {
		v = c.forced(column, value)
	}
	wanted, length := v.wanted(value)
	switch {
	case !math.IsNaN(wanted):
	case operator == "=":
		c.noteAbsence(column, value)
		return func(row int) bool { return cell(row) == folded || value == "" && isBlank(cell(row)) }, nil
	default:
		return nil, errors.New(c.l.F(
			"Столбец %s нельзя сравнить с %s: нужны числа или даты (2026-03-08). "+
				"Для текста есть =, !=, ~ (содержит) и !~.",
			"The column %s cannot be compared with %s: that takes numbers or dates (2026-03-08). "+
				"For text there are =, !=, ~ (contains) and !~.",
			snapshot.Quoted(c.Columns[column]), snapshot.Quoted(value)))
	}
	return func(row int) bool {
		have := v.amounts[row].value
		isSame := have == wanted || have > wanted && have < wanted+length // a day lasts until the next
		return isSame && strings.Contains(operator, "=") ||
			!isSame && (have < wanted && operator[0] == '<' || have > wanted && operator[0] == '>')
	}, nil
}

// wanted reads a condition's value. A model writes 1.500 for one and a half, whatever the column does.
func (v *values) wanted(value string) (_, length float64) {
	if v.kind == words {
		return math.NaN(), 0
	}
	reader := *v
	if !strings.Contains(value, ",") && !slices.Contains(v.cells, value) {
		reader.decimal = decimalPoint
	}
	a, length := reader.read(value)
	return a.value, length
}

// forced reads a column of mixed cells as what it is compared with, unless none of them is that.
func (c *choosing) forced(column int, value string) *values {
	v := &values{kind: numbers, cells: c.cellsOf(column)}
	v.decimal, v.doubtful = decimalIn(v.cells)
	if _, isDate := dateIn(value, dayFirst); isDate {
		v.kind = dates
		v.order, v.doubtful = orderIn(v.cells)
	}
	if v.readAll(); !slices.ContainsFunc(v.amounts, func(a amount) bool { return !math.IsNaN(a.value) }) {
		return &values{}
	}
	c.notes = append(c.notes, v.caveats(c.Columns[column], c.l)...)
	return v
}

// noteAbsence keeps a value that is spelled otherwise from passing for one that no row has.
func (c *choosing) noteAbsence(column int, value string) {
	const few = 8
	folded := text.Fold(value)
	if value == "" || slices.ContainsFunc(c.Rows, func(r Row) bool { return text.Fold(r.Cells[column]) == folded }) {
		return
	}
	var commonest []string
	for _, rows := range c.choosing(c.l).groups([]int{column}) {
		if len(commonest) < few {
			commonest = append(commonest, text.Shorten(c.Rows[rows[0]].Cells[column], 40))
		}
	}
	c.notes = append(c.notes, c.l.F("В столбце %s нет ячейки %s; часть текста ищет ~. Есть, например: %s.",
		"No cell of the column %s is %s; ~ finds a part of a text. It has, for example: %s.",
		snapshot.Quoted(c.Columns[column]), snapshot.Quoted(text.Shorten(value, 60)), quotedList(commonest)))
}
