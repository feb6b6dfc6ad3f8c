package snapshot

import (
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
)

// The lengths to which the parts of a list are cut, after redaction.
const (
	maxCell   = 2000
	maxColumn = 60
	maxLink   = 2000
)

// Like collect, these are declared here so that no other package can name what they return.
var (
	findList = page.DeclareLook[listSought, listFound]("findList")
	readList = page.Declare[listRequest, rawList]("readList")
)

type listSought struct {
	// ID is an element in the list, and Words are some of its words, folded. With neither, the main list is sought.
	ID    int    `json:"id"`
	Words string `json:"words"`
}

type listFound struct {
	// Shape is how the script knows the list again on another page. It is empty if there is no list.
	Shape string  `json:"shape"`
	Score float64 `json:"score"`
}

type listRequest struct {
	ListStep
	// Token tells one gathering from the next.
	Token string `json:"token"`
	Shape string `json:"shape"`
}

// ListStep is what has been done to a list since it was last read.
type ListStep struct {
	// Pressed is "next" or "more" after such a control was clicked, and "top" after scrolling to the start.
	Pressed string `json:"pressed"`
	// Anew has the rows that were read before count as unread.
	Anew bool `json:"anew"`
	// Next is the id of the control that leads on, if the model has named one.
	Next int `json:"next"`
}

type rawList struct {
	ListPlace
	Key     string       `json:"key"`
	URL     string       `json:"url"`
	Origin  string       `json:"origin"`
	Title   string       `json:"title"`
	Shape   string       `json:"shape"`
	Columns []ListColumn `json:"columns"`
	Rows    []rawRow     `json:"rows"`
	Fields  []rawField   `json:"fields"`
	// Lead is the text just before the list, which may announce that its rows are secrets.
	Lead []string `json:"lead"`
	// Remarks are the short lines with numbers around it, the nearest first.
	Remarks []string `json:"remarks"`
}

type rawRow struct {
	Number int       `json:"number"`
	Cells  []rawCell `json:"cells"`
	// Links are those that may be the row's own, the likeliest first.
	Links []struct {
		Name    string `json:"name"`
		Address string `json:"address"`
	} `json:"links"`
}

type rawCell struct {
	Column int    `json:"column"`
	Text   string `json:"text"`
	// Fields are the indexes of the fields in it.
	Fields []int `json:"fields"`
}

// ListPlace is how a list stands on its page, and what leads on from there.
type ListPlace struct {
	// Cards tells that its rows have no cells of their own, so that their parts were lined up by their markup.
	Cards bool `json:"cards"`
	// Turned tells that this is another page of it, and Scrolled that the page's start is out of sight and so unread.
	Turned   bool `json:"turned"`
	Scrolled bool `json:"scrolled"`
	// Below tells that there are rows to scroll to, and Beside that there are columns.
	Below  bool `json:"below"`
	Beside bool `json:"beside"`
	// Skipped tells that some rows were scrolled past before they were drawn.
	Skipped bool `json:"skipped"`
	// Numbered tells that the page numbers its rows, and Count is how many its markup says that there are.
	Numbered bool `json:"numbered"`
	Count    int  `json:"count"`
	// Page is the number that its pager marks, or 0. Last tells that it has none after that.
	Page int  `json:"page"`
	Last bool `json:"last"`
	// These are the ids of its controls, or 0. Back leads towards the first page. Doubtful may lead to the next page, or
	// to the next step of a form.
	Next     int `json:"next"`
	More     int `json:"more"`
	Back     int `json:"back"`
	Doubtful int `json:"doubtful"`
}

// List is the rows that a page has drawn since it was last read. It is redacted.
type List struct {
	ListPlace
	// Document is the one that holds the list. Its ID is 0.
	Document           Node
	URL, Origin, Title string
	Columns            []ListColumn
	Rows               []ListRow
	Remarks            []string
}

// ListColumn is a column, or a part that cards share.
type ListColumn struct {
	// Key is the same on each page.
	Key string `json:"key"`
	// Name is its header, if it has one.
	Name string `json:"name"`
	// Kind is "title" for a card's heading, "group" for the heading over some rows, or else a word of its class.
	Kind string `json:"kind"`
}

// ListRow has a cell for each of its list's columns.
type ListRow struct {
	// Number stays with the row for as long as the page is not turned. A row that has changed comes again.
	Number int
	Cells  []string
	Link   string
}

// Listing follows one list from page to page.
type Listing struct {
	reader              *Reader
	token, shape, frame string
}

// FindList finds the list that holds a node or some words, or else the main list of the page that was just read. It
// returns nil if there is none.
func (r *Reader) FindList(source Source, read *Inventory, within Node, words string) (*Listing, error) {
	frames := slices.Sorted(maps.Keys(read.frames))
	if within.ID != 0 {
		frames = []string{within.Frame}
	}
	var best listFound
	listing := &Listing{reader: r, token: rand.Text()}
	for _, frame := range frames {
		found, err := findList.Call(source, frame, listSought{within.ID, text.Fold(words)})
		if err != nil && frame == "" {
			return nil, err
		}
		if found.Score > best.Score {
			best, listing.shape, listing.frame = found, found.Shape, frame
		}
	}
	if best.Shape == "" {
		return nil, nil
	}
	return listing, nil
}

// Frame is the one in which the list was last seen.
func (l *Listing) Frame() string { return l.frame }

// Read returns the rows that are new on the page that was just read, or nil if that has no such list.
func (l *Listing) Read(source Source, read *Inventory, step ListStep) (*List, error) {
	frames := []string{l.frame}
	if _, stays := read.frames[l.frame]; !stays {
		frames = slices.Sorted(maps.Keys(read.frames))
	}
	for _, frame := range frames {
		raw, err := readList.Call(source, frame, listRequest{step, l.token, l.shape})
		if err != nil {
			return nil, err
		}
		if raw.Shape != "" {
			l.shape, l.frame = raw.Shape, frame
			return l.reader.redactList(&raw, frame), nil
		}
	}
	return nil, nil
}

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
	}
	for _, remark := range raw.Remarks {
		list.Remarks = append(list.Remarks, r.Scrub(text.Clean(remark)))
	}
	list.Title = r.ScrubTitle(raw.Title)
	return list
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
