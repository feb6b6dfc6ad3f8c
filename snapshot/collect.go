package snapshot

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/page"
)

const (
	// maxFrames bounds the embedded frames that one reading enters, and maxFrameDepth their nesting.
	maxFrames     = 40
	maxFrameDepth = 6
)

// Source carries calls to the script in a page's frames.
type Source = page.Caller

// collect reads one frame. It is declared here, and not in package page, so that its unredacted result has a type which
// no other package can name.
var collect = page.DeclareLook[request, document]("collect")

// document is one frame as the script returns it. It is not redacted, and only redact reads its text.
type document struct {
	Key      string       `json:"key"`
	URL      string       `json:"url"`
	Origin   string       `json:"origin"`
	Title    string       `json:"title"`
	Lines    []rawLine    `json:"lines"`
	Elements []rawElement `json:"elements"`
	Fields   []rawField   `json:"fields"`
	Frames   []rawFrame   `json:"frames"`
	// Selection is what the person has selected, and SelectionField the index of the field that it is in.
	Selection      string `json:"selection"`
	SelectionField *int   `json:"selectionField"`
	Busy           bool   `json:"busy"`
	Signs          signs  `json:"signs"`
	Beyond         amount `json:"beyond"`
	// Retired are the ids of the elements that have gone since the last reading.
	Retired  []int            `json:"retired"`
	Audience consent.Audience `json:"audience"`

	frame  string
	secret []bool // which of Fields
	isNew  bool   // no reply has shown it
}

type rawLine struct {
	Text string `json:"text"`
	Rank rank   `json:"rank"`
	At   int    `json:"at"`
	// ID stays with the line's first node, and Part says which of that node's lines it starts with.
	ID      int  `json:"id"`
	Part    int  `json:"part"`
	Heading bool `json:"heading"`
	// Items are the numbers of list items, which the collector has written into Text.
	Items []string `json:"items"`
	// Joined tells that it is in one card with the line before.
	Joined bool `json:"joined"`
	// Fields are the indexes of the fields whose content it shows.
	Fields []int `json:"fields"`
}

type rawElement struct {
	Element
	ID    int      `json:"id"`
	At    int      `json:"at"`
	Rank  rank     `json:"rank"`
	Row   []string `json:"row"`
	Leads bool     `json:"leads"`
	Field *int     `json:"field"`
	// Closes tells that it ends the form of the last action, or one that the budget cuts short.
	Closes bool `json:"closes"`
	// Form and Cut are those of a control, but each document numbers its own forms.
	Form int  `json:"form"`
	Cut  bool `json:"cut"`
}

type rawField = page.Field

type rawFrame struct {
	ID   string `json:"id"`
	Rank rank   `json:"rank"`
	At   int    `json:"at"`
	// Backdrop is the colour that shows through it.
	Backdrop []float64 `json:"backdrop"`

	content *document // nil if it could not be read
}

// request is what collect is asked for. A zero amount asks for all.
type request struct {
	amount
	// Budget is what the reply will hold, if less than is collected.
	Budget   amount    `json:"budget"`
	Backdrop []float64 `json:"backdrop,omitzero"`
	// Sought lets a very large document give only the places where that text may stand, in place of all.
	Sought string `json:"sought,omitempty"`
	// FirstWillDo lets it stop after the first of them, if they are many.
	FirstWillDo bool `json:"firstWillDo,omitempty"`
	// ReadsOn tells that the reading is for further parts. Only a very large document then keeps to the amount.
	ReadsOn bool `json:"readsOn,omitempty"`
}

// collector reads a page's frames, those of one document side by side.
type collector struct {
	source  Source
	request request
	entered atomic.Int32
}

// read collects a frame and those within it. If they are too many, the best-ranked ones are read.
func (c *collector) read(frame rawFrame, depth int) (*document, error) {
	request := c.request
	request.Backdrop = frame.Backdrop
	collected, err := collect.Call(c.source, frame.ID, request)
	if err != nil {
		return nil, err
	}
	doc := &collected
	doc.frame = frame.ID
	if doc.Signs.PDF { // its frame is the browser's viewer
		return doc, nil
	}
	if err := doc.markRisks(c.source); err != nil {
		return nil, err
	}
	frames := make([]*rawFrame, len(doc.Frames))
	for i := range frames {
		frames[i] = &doc.Frames[i]
	}
	slices.SortStableFunc(frames, func(a, b *rawFrame) int { return cmp.Compare(a.Rank, b.Rank) })
	var children sync.WaitGroup
	for _, child := range frames {
		if depth >= maxFrameDepth || c.entered.Add(1) > maxFrames {
			doc.Signs.Partial = true
			break
		}
		children.Go(func() { child.content, _ = c.read(*child, depth+1) })
	}
	children.Wait()
	return doc, nil
}

// all returns the document and those within it.
func (d *document) all() []*document {
	docs := []*document{d}
	for _, frame := range d.Frames {
		if frame.content != nil {
			docs = append(docs, frame.content.all()...)
		}
	}
	return docs
}

func (d *document) isSecret(field int) bool { return field >= len(d.secret) || d.secret[field] }
