package snapshot

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"schai.ru/schai-host/internal/secret"
)

const (
	// maxFrames bounds the embedded frames that one reading enters, and maxFrameDepth their nesting.
	maxFrames     = 40
	maxFrameDepth = 6
)

//go:embed js/*.js
var scripts embed.FS

// Script returns the collector, which a [Source] must have installed in the isolated world of each frame.
func Script() string {
	var script strings.Builder
	names, _ := fs.Glob(scripts, "js/*.js")
	for _, name := range names {
		source, _ := scripts.ReadFile(name)
		script.Write(source)
	}
	return script.String()
}

// Source calls the collector's functions in a frame; the main frame is "". It refuses frames that are closed to the agent.
type Source interface {
	Run(frame, function string, argument, result any) error
	// Look is Run, after the script has been told of click listeners, closed shadow roots and frames.
	Look(frame, function string, argument, result any) error
}

// document is one frame as js/collect.js returns it. It is not redacted, and only redact reads its text.
type document struct {
	Key            string
	URL            string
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

	content *document // nil if it could not be read
}

// collect reads a frame and those within it, which are read side by side.
func collect(source Source, budget amount) (*document, error) {
	var mu sync.Mutex
	entered := 0
	var read func(frame string, depth int) (*document, error)
	read = func(frame string, depth int) (*document, error) {
		doc := &document{frame: frame}
		if err := source.Look(frame, "collect", budget, doc); err != nil {
			return nil, err
		}
		var children sync.WaitGroup
		for i := range doc.Frames {
			mu.Lock()
			entered++
			tooMany := entered > maxFrames
			mu.Unlock()
			if tooMany || depth >= maxFrameDepth {
				doc.Signs.Partial = true
				break
			}
			if !doc.Signs.PDF { // its frame is the browser's viewer
				children.Go(func() { doc.Frames[i].content, _ = read(doc.Frames[i].ID, depth+1) })
			}
		}
		children.Wait()
		return doc, nil
	}
	return read("", 0)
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
