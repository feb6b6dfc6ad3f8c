package snapshot

import (
	"crypto/rand"
	"maps"
	"slices"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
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
	// Unread tells that it has drawn more rows than one reading has had time for.
	Unread bool `json:"unread"`
	// Below tells that there are rows to scroll to, and Beside that there are columns.
	Below  bool `json:"below"`
	Beside bool `json:"beside"`
	// Drawn tells that no room is kept for rows between the last one and More.
	Drawn bool `json:"drawn"`
	// Skipped tells that some rows were scrolled past before they were drawn.
	Skipped bool `json:"skipped"`
	// Numbered tells that the page numbers its rows, and Count is how many its markup says that there are.
	Numbered bool `json:"numbered"`
	Count    int  `json:"count"`
	// Page is the number that its pager marks, or 0. Last tells that it has none after that.
	Page int  `json:"page"`
	Last bool `json:"last"`
	// These are the ids of its controls, or 0. Back leads towards the first page. Doubtful may lead to the next page,
	// or to the next step of a form.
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
