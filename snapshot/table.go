package snapshot

import "strings"

// Table describes rows that the host keeps. The rows themselves are asked for apart.
type Table struct {
	// ID names it for as long as the conversation lasts, as in t1.
	ID string `json:"id"`
	// Of is the gathered table that it was chosen from, and Choice says how.
	Of     string `json:"of,omitempty"`
	Choice string `json:"choice,omitempty"`
	// Title and URL are those of the list's first page, or of the file.
	Title   string     `json:"title"`
	URL     string     `json:"url"`
	Columns []string   `json:"columns"`
	Rows    int        `json:"rows"`
	Pages   int        `json:"pages"`
	State   TableState `json:"state"`
	// Note tells the person how it is known to be complete, or why it is not.
	Note string `json:"note,omitempty"`
}

// TableRow has a cell for each column. Link is its own address, if it has one.
type TableRow struct {
	Cells []string `json:"cells"`
	Link  string   `json:"link,omitempty"`
}

// TableState says whether a table has all of its list's rows.
type TableState string

// A paused table has run out of one call's time, and the next call may go on with it.
const (
	Gathering TableState = "gathering"
	Paused    TableState = "paused"
	Complete  TableState = "complete"
	Partial   TableState = "partial"
)

// Quoted puts words that have been redacted in quotes that they cannot close, as a view does.
func Quoted(words string) string { return quote(words) }

// Readable spells an address that has been redacted as a view does.
func Readable(address string) string { return readable(address) }

// unbarred keeps a cell's own bar from passing for the one between cells.
func unbarred(cell string) string { return strings.ReplaceAll(cell, "|", "¦") }
