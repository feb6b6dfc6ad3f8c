package protocol

import "encoding/json"

// Blank is a value that a saved errand takes.
type Blank struct {
	Name string `json:"name"`
	// Example is its value when the errand was saved, and is used if no other is given. A blank with none needs one.
	Example string `json:"example,omitempty"`
}

// SavedErrand describes one.
type SavedErrand struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Task is the person's words, with each blank as {{its name}}.
	Task   string  `json:"task"`
	Blanks []Blank `json:"blanks"`
	// Site is where it begins, and Steps say in words what it does.
	Site  string   `json:"site"`
	Steps []string `json:"steps"`
	// Writes tells that it changes something on a site.
	Writes bool `json:"writes"`
	// File is the errand as it is stored, and List how far its last list has got. Only saved.get gives these two.
	File string        `json:"file,omitempty"`
	List *ListProgress `json:"list,omitempty"`
	// Problem says why the file cannot be read. Only the id and the name are then set.
	Problem string `json:"problem,omitempty"`
}

// SavedErrands is the result of saved.list.
type SavedErrands struct {
	Errands []SavedErrand `json:"errands"`
}

// SaveParams save the errand that has just ended.
type SaveParams struct {
	// Name is the start of the task by default.
	Name string `json:"name,omitempty"`
	// Replace is the id of the saved errand whose steps it mends.
	Replace string `json:"replace,omitempty"`
	// Hide are words that must not be stored, such as a password that the person has typed.
	Hide []string `json:"hide,omitempty"`
}

// AddParams store an errand that was exported.
type AddParams struct {
	File string `json:"file"`
}

// SavedID names a saved errand.
type SavedID struct {
	ID string `json:"id"`
}

// RenameParams give a saved errand another name.
type RenameParams struct {
	SavedID
	Name string `json:"name"`
}

// RowsParams have a pasted list read for a saved errand.
type RowsParams struct {
	SavedID
	Text string `json:"text"`
	// Header says whether the first row is one. By default that is told from its words.
	Header *bool `json:"header,omitempty"`
}

// List is the rows for which an errand runs.
type List struct {
	// Columns name the blank that each cell goes into. A column with "" is passed over.
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	// Header is the row that was taken for one.
	Header []string `json:"header,omitempty"`
	// FromPage tells that the cells are a page's words, as a gathered table's are, and not the person's.
	FromPage bool `json:"from_page,omitempty"`
}

// SavedRun has ask play a saved errand, with no model.
type SavedRun struct {
	// ID names a stored errand. File is the text of any other.
	ID   string `json:"id,omitempty"`
	File string `json:"file,omitempty"`
	// Values fill the blanks that List has no column for.
	Values map[string]string `json:"values,omitempty"`
	List   *List             `json:"list,omitempty"`
	// GoOn takes up the stored list, in place of List. Anew forgets how far that has got.
	GoOn bool `json:"go_on,omitempty"`
	Anew bool `json:"anew,omitempty"`
}

// ListProgress is how far a list has got.
type ListProgress struct {
	// Columns name all of the errand's blanks.
	Columns []string  `json:"columns"`
	Rows    []ListRow `json:"rows"`
	// FromPage names the columns that hold a page's words.
	FromPage []string `json:"from_page,omitempty"`
}

// ListRow is one of a list's, and what has come of it.
type ListRow struct {
	Values []string `json:"values"`
	State  RowState `json:"state"`
	// Text is what the page showed, or why the row was not done.
	Text string `json:"text,omitempty"`
}

// RowState says whether a row is done.
type RowState string

// The states of a row. Going on with a list takes only those that are waiting or have failed.
const (
	RowWaiting RowState = "waiting"
	RowRunning RowState = "running"
	RowDone    RowState = "done"
	RowFailed  RowState = "failed" // nothing was sent
	RowUnsure  RowState = "unsure" // something was sent, or may have been, and the row did not end as it should
)

// RowNews is the notification "row": one of a list's rows has begun or ended.
type RowNews struct {
	// ID is that of the ask.
	ID json.RawMessage `json:"id"`
	// Number counts from 1, up to Of.
	Number int `json:"row"`
	Of     int `json:"of"`
	ListRow
}
