package snapshot

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/secret"
)

const (
	// maxFrames bounds the embedded frames that one reading enters, and maxFrameDepth their nesting.
	maxFrames     = 40
	maxFrameDepth = 6
)

// Script returns the function that installs the collector, which a [Source] must call in the isolated world of each frame.
func Script() string { return page.Installer }

// Source calls the collector's functions in a frame; the main frame is "". It refuses frames that are closed to the agent.
type Source interface {
	Run(frame, function string, argument, result any) error
	// Look is Run, after the script has been told of click listeners, closed shadow roots and frames.
	Look(frame, function string, argument, result any) error
}

// document is one frame as internal/page/js/read/collect.js returns it. It is not redacted, and only redact reads its text.
type document struct {
	Key            string
	URL, Origin    string
	Title          string
	Lines          []rawLine
	Elements       []rawElement
	Fields         []rawField
	Frames         []rawFrame
	Selection      string
	SelectionField *int
	Busy           bool
	Signs          signs
	Beyond         amount
	Retired        []int

	frame  string
	secret []bool // which of Fields
	fresh  bool   // no reply has shown it
}

type rawLine struct {
	Text         string
	Rank         rank
	At, ID, Part int
	Heading      bool
	Fields       []int
}

type rawElement struct {
	Element
	ID, At int
	Rank   rank
	Row    []string
	Leads  bool
	Field  *int
}

type rawField struct {
	secret.Field
	Key int
}

type rawFrame struct {
	ID   string
	Rank rank
	At   int
	// Backdrop is the colour that shows through it.
	Backdrop []float64

	content *document // nil if it could not be read
}

// request is what internal/page/js/read/collect.js is asked for. A zero amount asks for all.
type request struct {
	amount
	// Budget is what the reply will hold, if less than is collected.
	Budget   amount    `json:"budget"`
	Backdrop []float64 `json:"backdrop,omitzero"`
	// Sought lets a very large document give only the places where that text may stand, in place of all.
	Sought string `json:"sought,omitempty"`
	// FirstWillDo lets it stop after the first of them, if they are many.
	FirstWillDo bool `json:"firstWillDo,omitempty"`
}

// collector reads a page's frames, those of one document side by side.
type collector struct {
	source  Source
	request request
	judges  bool // it marks the controls that would raise a question
	entered atomic.Int32
}

// read collects a frame and those within it. If they are too many, the best-ranked ones are read.
func (c *collector) read(frame rawFrame, depth int) (*document, error) {
	doc := &document{frame: frame.ID}
	request := c.request
	request.Backdrop = frame.Backdrop
	if err := c.source.Look(frame.ID, "collect", request, doc); err != nil {
		return nil, err
	}
	if doc.Signs.PDF { // its frame is the browser's viewer
		return doc, nil
	}
	if c.judges {
		if err := doc.markRisks(c.source); err != nil {
			return nil, err
		}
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
