package snapshot

import (
	"unicode/utf8"

	file "schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/page"
)

// File is a PDF or another file as a [Source]. So it is redacted, searched and cut into parts as a page is.
type File struct {
	// Key tells it from every other document.
	Key               string
	URL, Origin, Name string
	Lines             []file.Line
}

// Look answers collect, the only function that looks.
func (f *File) Look(_ string, _ page.Name, argument, result any) error {
	doc := result.(*document)
	*doc = document{Key: f.Key, URL: f.URL, Origin: f.Origin, Title: f.Name}
	f.fill(doc, argument.(request))
	return nil
}

// Run answers [page.ReadVersion]. A file has no controls, so nothing else is asked of it.
func (f *File) Run(_ string, _ page.Name, _, result any) error {
	*result.(*page.Version) = page.Version{Key: f.Key, Unchanged: true}
	return nil
}

// fill gives a document as many lines as are asked for, and some more, so that the cut comes after redaction.
func (f *File) fill(doc *document, asked request) {
	const screen, margin = 1500, 1000
	before := 0
	for i, l := range f.Lines {
		size := utf8.RuneCountInString(l.Text) + 1
		line := rawLine{Text: l.Text, Heading: l.Heading, Rank: rankBelow, At: i, ID: i}
		if before < screen {
			line.Rank = rankScreen
		}
		if asked.Characters == 0 || asked.ReadsOn || before < asked.Characters+margin {
			doc.Lines = append(doc.Lines, line)
		} else {
			doc.Beyond.Characters += size
		}
		before += size
	}
}

// Viewers is a page whose frames may show PDFs in the browser's viewer. Their text is read in the viewer's place.
type Viewers struct {
	Source
	// Open returns the lines of the PDF in a frame, whose document has that key. It is called from several goroutines.
	Open func(frame, key, address string) (name string, lines []file.Line)
}

// Look collects a frame.
func (v Viewers) Look(frame string, function page.Name, argument, result any) error {
	err := v.Source.Look(frame, function, argument, result)
	if doc, collected := result.(*document); err == nil && collected && doc.Signs.PDF {
		shown := File{}
		shown.Name, shown.Lines = v.Open(frame, doc.Key, doc.URL)
		*doc = document{Key: doc.Key, URL: doc.URL, Origin: doc.Origin, Title: shown.Name}
		shown.fill(doc, argument.(request))
	}
	return err
}
