package parse

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"schai.ru/schai-host/internal/document"
)

// sample is how much of a text is looked at to tell its form.
const sample = 64 << 10

var (
	// markup begins a web page or the like, whose source holds what a person does not see.
	markup = pattern(`(?i)^\s*(<(!doctype|html|head|meta|body|table|\?xml)\b|\{\\rtf)`)
	// separatorLine is how a file tells Excel its separator.
	separatorLine = pattern(`^"?sep=(.)"?[;,\t]*\n`)
	decimalComma  = pattern(`\d,\d`)
)

// pattern compiles an expression on first use, so that the host's start does not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// readPlain reads a CSV or any other text.
func readPlain(file document.File, out *output) error {
	decoded, err := Decode(file.Data)
	if err != nil {
		return err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "", "\x1A", "").Replace(decoded)
	start := text[:min(len(text), sample)]
	if isBinary(start) || markup().MatchString(start) {
		return document.ErrUnsupported
	}
	if told := separatorLine().FindStringSubmatch(start); told != nil {
		return readCSV(text[len(told[0]):], []rune(told[1])[0], out)
	}
	extension, mediaType := extensionOf(file), document.MediaType(file.Type)
	isTable := extension == ".csv" || extension == ".tsv" || extension == ".xls" ||
		strings.Contains(mediaType, "csv") || strings.Contains(mediaType, "separated") ||
		strings.Contains(mediaType, "excel")
	// Excel and 1С also save a table as .txt, with tabs.
	if separator, share := separatorOf(start); isTable || separator == '\t' && share > 0.5 {
		return readCSV(text, separator, out)
	}
	out.Kind = document.Plain
	for line := range strings.Lines(text) {
		if out.add(document.Line{Text: line}); out.Partial {
			break
		}
	}
	return nil
}

func isBinary(text string) bool {
	controls := 0
	for _, r := range text {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			controls++
		}
	}
	return controls*50 > len(text)
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// separatorOf picks the separator that gives the greatest share of the rows the same number of cells.
func separatorOf(text string) (best rune, share float64) {
	const clearly = 1.5
	best = ';'
	// A comma is common within a cell too, so it must do clearly better than those before it.
	for _, separator := range "\t;,|" {
		if s := evenShare(text, separator); s > share*clearly && (separator != ',' || !hasOnlyDecimalCommas(text)) {
			best, share = separator, s
		}
	}
	return best, share
}

func evenShare(text string, separator rune) float64 {
	rows, _ := newCSVReader(text, separator).ReadAll()
	ofWidth, most := map[int]int{}, 0
	for _, row := range rows {
		if len(row) > 1 {
			ofWidth[len(row)]++
			most = max(most, ofWidth[len(row)])
		}
	}
	return float64(most) / float64(max(len(rows), 1))
}

// hasOnlyDecimalCommas tells one column of sums from a table.
func hasOnlyDecimalCommas(text string) bool {
	for line := range strings.Lines(text) {
		if commas := strings.Count(line, ","); commas > 1 || commas == 1 && !decimalComma().MatchString(line) {
			return false
		}
	}
	return true
}

func readCSV(text string, separator rune, out *output) error {
	out.Kind = document.CSV
	reader := newCSVReader(text, separator)
	for !out.Partial {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		for i, cell := range cells { // ="007" is how an export keeps Excel from dropping the zeros
			if len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`) {
				cells[i] = cell[2 : len(cell)-1]
			}
		}
		out.addRow(cells)
	}
	return nil
}
