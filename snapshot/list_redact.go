package snapshot

import (
	"strings"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
)

// The lengths to which the parts of a list are cut, after redaction.
const (
	maxCell   = 2000
	maxColumn = 60
	maxLink   = 2000
)

// redactList lays the rows out in lines, as a page has them, so that they lose the secrets that a page would: a table
// has a line for each row, under its headers, and a card a line for each part.
func (r *Reader) redactList(raw *rawList, frame string) *List {
	doc := &document{Fields: raw.Fields, secret: r.Secrets(raw.Key, raw.Fields)}
	list := &List{
		ListPlace: raw.ListPlace, Document: Node{Frame: frame, Document: raw.Key},
		URL: r.ScrubURL(raw.URL), Origin: raw.Origin, Columns: raw.Columns,
	}
	names := make([]string, len(raw.Columns))
	for i, column := range raw.Columns {
		names[i] = column.Name
	}
	var lines [][]string // redacted in place
	for _, lead := range raw.Lead {
		lines = append(lines, []string{lead})
	}
	lines = append(lines, names)
	for _, row := range raw.Rows {
		cells := make([]string, len(raw.Columns))
		for _, cell := range row.Cells {
			cells[cell.Column] = doc.cellText(cell)
		}
		list.Rows = append(list.Rows, ListRow{Number: row.Number, Cells: cells})
		if !raw.Cards {
			lines = append(lines, cells)
			continue
		}
		for _, cell := range row.Cells {
			lines = append(lines, cells[cell.Column:cell.Column+1])
		}
	}
	r.redactCells(doc, lines)
	for i, name := range names {
		column := &list.Columns[i]
		column.Name, column.Kind = text.Shorten(name, maxColumn), r.Scrub(text.Clean(column.Kind))
	}
	for i, row := range raw.Rows {
		list.Rows[i].Link = r.ownLink(row)
		if raw.Cards {
			r.redactAcross(list.Rows[i].Cells)
		}
	}
	for _, remark := range raw.Remarks {
		list.Remarks = append(list.Remarks, r.Scrub(text.Clean(remark)))
	}
	list.Title = r.ScrubTitle(raw.Title)
	return list
}

// redactAcross withholds the parts of a card that are a secret only side by side, as the groups of a card's number are.
func (r *Reader) redactAcross(cells []string) {
	const group = 4
	var line strings.Builder
	for _, cell := range cells {
		if len(cell) > group && cell[0] >= '0' && cell[0] <= '9' { // two longer numbers are not one
			line.WriteString(" |")
		}
		if cell != "" {
			line.WriteString(" " + cell)
		}
	}
	plain := line.String()
	clean := r.vault.Text(plain)
	for i, cell := range cells {
		if clean != plain && cell != "" && strings.Count(clean, cell) < strings.Count(plain, cell) {
			cells[i] = secret.Mark
		}
	}
}

func (d *document) cellText(cell rawCell) string {
	words := cell.Text
	for _, field := range cell.Fields {
		switch {
		case d.isSecret(field):
			return secret.Mark
		case !strings.Contains(words, d.Fields[field].Value):
			words += " " + d.Fields[field].Value
		}
	}
	return words
}

// redactCells redacts in place the cells that make up each line of a document.
func (r *Reader) redactCells(doc *document, lines [][]string) {
	for _, cells := range lines {
		for i, cell := range cells {
			cells[i] = unbarred(strings.Join(strings.Fields(text.Clean(cell)), " "))
		}
		doc.Lines = append(doc.Lines, rawLine{Text: strings.Join(cells, " | ")})
	}
	short := shortSecrets{doc.shortValues(), r.vault.LearnText(doc.text()), r.vault.LearnText(doc.unmarkedText())}
	stage := redactor{vault: &r.vault, short: map[*document]shortSecrets{doc: short}}
	for n, line := range stage.texts(doc) {
		cells := lines[n]
		if line != doc.Lines[n].Text {
			keepUnchanged(cells, strings.Split(line, "|"))
		}
		for i, cell := range cells {
			cells[i] = text.Shorten(cell, maxCell)
		}
	}
}

// keepUnchanged puts the redacted cells in the place of a line's own. A secret that ran over several has taken the bars
// between them along, and then all but the unchanged ones at each end are withheld.
func keepUnchanged(cells, redacted []string) {
	for i := range redacted {
		redacted[i] = strings.TrimSpace(redacted[i])
	}
	if len(cells) == len(redacted) {
		copy(cells, redacted)
		return
	}
	for len(redacted) > 1 && len(cells) > 1 && cells[0] == redacted[0] {
		cells, redacted = cells[1:], redacted[1:]
	}
	for len(redacted) > 1 && len(cells) > 1 && cells[len(cells)-1] == redacted[len(redacted)-1] {
		cells, redacted = cells[:len(cells)-1], redacted[:len(redacted)-1]
	}
	for i := range cells {
		cells[i] = secret.Mark
	}
}

// ownLink is the first link of a row that only leads somewhere. One that deletes or pays is not the row's address.
func (r *Reader) ownLink(row rawRow) string {
	for _, link := range row.Links {
		step := consent.Step{Control: consent.Control{Role: "link", Name: link.Name}}
		if len(link.Name) >= longestJudged || !consent.MayRisk(link.Name) || consent.Judge(step) == "" {
			return text.Shorten(r.vault.Link(link.Name, text.Clean(link.Address)), maxLink)
		}
	}
	return ""
}

// Sheet is the rows of a CSV, or of one sheet of a workbook. It is redacted.
type Sheet struct {
	Name string
	Rows [][]string
}

// Sheets reads the rows of a file.
func (r *Reader) Sheets(f *File) (sheets []Sheet) {
	var lines [][]string
	for i, line := range f.Lines {
		if line.Heading || i == 0 {
			sheets = append(sheets, Sheet{})
		}
		cells, sheet := strings.Split(line.Text, "|"), &sheets[len(sheets)-1]
		if lines = append(lines, cells); line.Heading {
			sheet.Name = r.ScrubTitle(line.Text)
		} else {
			sheet.Rows = append(sheet.Rows, cells)
		}
	}
	r.redactCells(&document{}, lines)
	return sheets
}
