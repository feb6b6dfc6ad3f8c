package saved

import (
	"cmp"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

// maxRows is how many rows a list has.
const maxRows = 1000

func errRows(l lang.Lang) error {
	return errors.New(l.F("в списке должно быть от 1 до %d строк", "a list has from 1 to %d rows", maxRows))
}

var (
	// separatorLine is how a file tells Excel its separator.
	separatorLine = regexp.MustCompile(`^"?sep=(.)"?[;,\t]*\n`)
	decimalComma  = regexp.MustCompile(`\d,\d`)
	// fence stands around a list that is copied from a chat.
	fence = regexp.MustCompile("(?m)^```\\w*$")
	// total begins a row that adds up the others.
	total = regexp.MustCompile(`^(?:итого|всего|(?:grand )?totals?):?$`)
	// bullet begins an item of a list that is pasted from a letter or a document.
	bullet = regexp.MustCompile(`^\s*(?:[-–—•*·]|\d{1,4}[.)])[ \t\x{A0}]+`)
)

// ReadList reads rows as people paste or save them: a value a line, or cells from a spreadsheet. A header says which
// column goes into which blank; without one they go in the blanks' order. header says whether the first row is one, or
// with nil leaves that to be told from its words.
func ReadList(pasted string, blanks []protocol.Blank, header *bool, l lang.Lang) (protocol.List, error) {
	pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\x1A", "").Replace(pasted)
	if len(blanks) == 0 {
		return protocol.List{}, errors.New(l.F("у поручения нет полей, которые мог бы заполнить список",
			"the errand has no blank for a list to fill"))
	}
	pasted = fence.ReplaceAllString(pasted, "")
	separator, err := separatorOf(pasted, blanks, l)
	if told := separatorLine.FindStringSubmatch(pasted); told != nil {
		pasted, separator, err = pasted[len(told[0]):], told[1], nil
	}
	if err != nil {
		return protocol.List{}, err
	}
	rows := cellsOf(withoutBullets(pasted), separator)
	list := arrange(rows, blanks, header)
	if row := overlong(rows, blanks); row != nil && list.Header != nil && separator != "\t" {
		return protocol.List{}, errors.New(l.F(
			"в строке «%s» больше ячеек, чем в заголовке: возьмите в кавычки значение, в котором есть «%s»",
			"the line %q has more cells than the header: put quotes around a value that has %q in it",
			text.Shorten(strings.Join(row, separator), maxName), separator))
	}
	if len(list.Rows) == 0 || len(list.Rows) > maxRows {
		return protocol.List{}, errRows(l)
	}
	return list, nil
}

// overlong finds a row with a value beyond the header's last cell. A separator within a value has shifted its cells.
func overlong(rows [][]string, blanks []protocol.Blank) []string {
	at := max(headerOf(rows, blanks), 0)
	for _, row := range rows[at:] {
		if width := len(rows[at]); len(row) > width && strings.Join(row[width:], "") != "" {
			return row
		}
	}
	return nil
}

// arrange finds the header among a table's rows, and the blank of each column.
func arrange(rows [][]string, blanks []protocol.Blank, header *bool) (list protocol.List) {
	rows = withoutEmptyColumns(rows)
	at := headerOf(rows, blanks)
	switch {
	case header != nil && !*header:
		at = -1
	case at < 0 && len(rows) > 0 && (header != nil || headsNumbers(rows)):
		at = 0
	}
	if list.Rows = rows[at+1:]; at >= 0 {
		list.Header, list.Columns = rows[at], columnsOf(rows[at], blanks)
		// Two lists that were joined have the header twice.
		list.Rows = slices.DeleteFunc(list.Rows, func(row []string) bool { return slices.Equal(row, list.Header) })
	}
	if last := len(list.Rows) - 1; last > 0 && total.MatchString(text.Fold(cmp.Or(list.Rows[last]...))) {
		list.Rows = list.Rows[:last]
	}
	if len(rows) > 0 && strings.Join(list.Columns, "") == "" {
		list.Columns = make([]string, len(rows[0]))
		for i := range min(len(blanks), len(list.Columns)) {
			list.Columns[i] = blanks[i].Name
		}
	}
	return list
}

func withoutBullets(pasted string) string {
	var items []string
	for line := range strings.Lines(pasted) {
		if strings.TrimSpace(line) != "" && !bullet.MatchString(line) {
			return pasted
		}
		items = append(items, bullet.ReplaceAllString(line, ""))
	}
	return strings.Join(items, "")
}

// separatorOf is "" if each line is one value. A comma or a semicolon is common within a value, so it parts cells only
// under a header, or where it does so in every line of a list for several blanks.
func separatorOf(pasted string, blanks []protocol.Blank, l lang.Lang) (string, error) {
	for _, separator := range []string{"\t", ";", ",", "|"} {
		rows := cellsOf(pasted, separator)
		if at := headerOf(rows, blanks); at >= 0 && len(rows[at]) > 1 {
			return separator, nil
		}
	}
	if strings.Contains(pasted, "\t") {
		return "\t", nil
	}
	if len(blanks) == 1 || headerOf(cellsOf(pasted, ""), blanks) >= 0 {
		return "", nil
	}
	for _, separator := range []string{";", "|", ","} {
		rows := cellsOf(pasted, separator)
		several := slices.IndexFunc(rows, func(row []string) bool { return len(row) > 1 })
		if several < 0 {
			continue
		}
		isEven := !slices.ContainsFunc(rows, func(row []string) bool { return len(row) != len(rows[several]) })
		if separator != "," || isEven && !decimalComma.MatchString(pasted) {
			return separator, nil
		}
		return "", errors.New(l.F(
			"непонятно, разделяет ли запятая столбцы в строке «%s»: добавьте первую строку с названиями полей "+
				"или разделите столбцы точкой с запятой",
			"it is unclear whether the comma parts columns in the line %q: add a first line with the blanks' names, "+
				"or part the columns with semicolons", text.Shorten(strings.Join(rows[several], ","), maxName)))
	}
	return "", nil
}

// cellsOf gives the rows that are not empty. Excel puts quotes around a cell with a line break, but pastes any other
// with its own quotes bare, and then no cell is in quotes.
func cellsOf(pasted, separator string) [][]string {
	if separator == "" {
		separator = "\t"
	}
	reader := csv.NewReader(strings.NewReader(pasted))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = []rune(separator)[0], -1, separator != "\t"
	rows, err := reader.ReadAll()
	if err != nil {
		for line := range strings.Lines(pasted) {
			rows = append(rows, strings.Split(line, separator))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.TrimSpace(text.CleanLines(cell))
			if len(row[i]) > 2 && strings.HasPrefix(row[i], `="`) && strings.HasSuffix(row[i], `"`) {
				row[i] = row[i][2 : len(row[i])-1] // ="007" keeps Excel from dropping the zeros
			}
		}
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" })
}

// withoutEmptyColumns also gives all the rows one length.
func withoutEmptyColumns(rows [][]string) [][]string {
	var used []bool
	for _, row := range rows {
		for i, cell := range row {
			if i == len(used) {
				used = append(used, false)
			}
			used[i] = used[i] || cell != ""
		}
	}
	even := make([][]string, len(rows))
	for n, row := range rows {
		for i, isUsed := range used {
			if isUsed && i < len(row) {
				even[n] = append(even[n], row[i])
			} else if isUsed {
				even[n] = append(even[n], "")
			}
		}
	}
	return even
}

// headerOf finds the row that names the most blanks, among the first few: a title may stand above it. It is -1 if none
// names any.
func headerOf(rows [][]string, blanks []protocol.Blank) int {
	const reach = 10
	best, most := -1, 0
	for i, row := range rows[:min(reach, len(rows))] {
		named := len(slices.DeleteFunc(columnsOf(row, blanks), func(name string) bool { return name == "" }))
		if named > most && (i == 0 || named > 1 || named == len(blanks) && len(rows) > i+1) {
			best, most = i, named
		}
	}
	return best
}

// NamesABlank reports whether a header says where any column goes. If it does not, it may be no header.
func NamesABlank(header []string, blanks []protocol.Blank) bool {
	return strings.Join(columnsOf(header, blanks), "") != ""
}

func columnsOf(header []string, blanks []protocol.Blank) []string {
	columns := make([]string, len(header))
	for _, same := range []func(a, b word) bool{equal, alike} {
		for i, cell := range header {
			for _, b := range blanks {
				words := wordsOf(cell)
				if columns[i] == "" && words != nil && !slices.Contains(columns, b.Name) &&
					slices.EqualFunc(words, wordsOf(b.Name), same) {
					columns[i] = b.Name
				}
			}
		}
	}
	return columns
}

// headsNumbers reports whether the first row has words above a column of numbers or dates.
func headsNumbers(rows [][]string) bool {
	for i, cell := range rows[0] {
		if hasLetter(cell) && !hasDigit(cell) && len(rows) > 1 &&
			!slices.ContainsFunc(rows[1:], func(row []string) bool { return hasLetter(row[i]) || !hasDigit(row[i]) }) {
			return true
		}
	}
	return false
}
