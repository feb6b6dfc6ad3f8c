package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/site"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// The formats of a file, which are also its extensions.
const (
	XLSX = "xlsx"
	CSV  = "csv"
)

// File writes the table with its links as the last column. Every cell is text, so that no page can have a spreadsheet
// run a formula, and so that 007 stays 007.
func (t *Table) File(format string, l lang.Lang) ([]byte, error) {
	records := make([][]string, 0, len(t.Rows)+1)
	hasLinks := t.hasLinks()
	for _, row := range slices.Concat([]Row{{Cells: t.Columns, Link: linkName(l)}}, t.Rows) {
		record := slices.Clone(row.Cells)
		if hasLinks {
			record = append(record, row.Link)
		}
		for i, cell := range record {
			record[i] = text.Clean(cell)
		}
		records = append(records, record)
	}
	if format == CSV {
		return writeCSV(records)
	}
	return writeXLSX(records, l)
}

// FileName has none of the page's words but its site's name. It tells if rows may be missing.
func (t *Table) FileName(format string) string {
	name := strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, site.Of(t.URL).Bare())
	name = "schai-" + name[:min(len(name), 60)] + "-" + time.Now().Format(time.DateOnly)
	if t.Extent.state() != snapshot.Complete {
		name += "-partial"
	}
	return name + "." + format
}

// Save writes the table to a new file in a folder, and returns its path. It replaces nothing, and follows no link.
func (t *Table) Save(folder, format string, l lang.Lang) (string, error) {
	data, err := t.File(format, l)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return "", err
	}
	name := t.FileName(format)
	stem := strings.TrimSuffix(name, "."+format)
	for n := 2; ; n++ {
		path := filepath.Join(folder, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			name = stem + "-" + strconv.Itoa(n) + "." + format
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}

func writeXLSX(records [][]string, l lang.Lang) ([]byte, error) {
	const textFormat = 49
	book, sheet := excelize.NewFile(), l.F("Таблица", "Table")
	defer book.Close()
	plain, plainErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	style, boldErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err := errors.Join(plainErr, boldErr, book.SetSheetName(book.GetSheetName(0), sheet)); err != nil {
		return nil, err
	}
	writer, err := book.NewStreamWriter(sheet)
	if err != nil {
		return nil, err
	}
	err = writer.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	for column := range records[0] {
		err = errors.Join(err, writer.SetColWidth(column+1, column+1, widthOf(records, column)))
	}
	for row := 0; row < len(records) && err == nil; row++ {
		cells := make([]any, len(records[row]))
		for i, cell := range records[row] {
			cells[i] = excelize.Cell{StyleID: style, Value: cell}
		}
		err, style = writer.SetRow("A"+strconv.Itoa(row+1), cells), plain
	}
	var out bytes.Buffer
	if err = errors.Join(err, writer.Flush()); err == nil {
		err = book.Write(&out)
	}
	return out.Bytes(), err
}

func widthOf(records [][]string, column int) float64 {
	const narrowest, widest, margin = 6, 60, 2
	width := narrowest
	for _, record := range records {
		width = max(width, min(utf8.RuneCountInString(record[column]), widest))
	}
	return float64(width + margin)
}

var csvForms = sync.OnceValue(func() (forms struct{ converted, afterComma *regexp.Regexp }) {
	month := strings.Join(months, "|")
	forms.converted = regexp.MustCompile(`(?i)^(\PL|(true|false|истина|ложь)$|(` + month + `)[ ./-]*\d)`)
	forms.afterComma = regexp.MustCompile(`,("*[=+@-])`)
	return forms
})

// writeCSV writes what Russian Excel opens with a double click: UTF-8 with its mark, and semicolons. A CSV has no
// types, so a tab goes before each cell that a spreadsheet would take for a formula, a number or a date. An Excel that
// parts cells at commas must find no formula after one either.
func writeCSV(records [][]string) ([]byte, error) {
	forms := csvForms()
	for _, record := range records {
		for i, cell := range record {
			if strings.Contains(cell, ",") {
				record[i] = forms.afterComma.ReplaceAllString(cell, ", $1")
			}
			if forms.converted.MatchString(cell) {
				record[i] = "\t" + record[i]
			}
		}
	}
	out := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(out)
	writer.Comma, writer.UseCRLF = ';', true
	err := writer.WriteAll(records)
	return out.Bytes(), err
}
