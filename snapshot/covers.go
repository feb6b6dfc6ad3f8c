package snapshot

import (
	"errors"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
)

// ErrZoomed means that a pinch has magnified the page, so that its boxes do not match a picture of it.
var ErrZoomed = errors.New("the page is magnified")

// readScreen is declared here for the same reason as collect.
var readScreen = page.DeclareLook[page.None, screen]("readScreen")

// Box is a part of the screen, in CSS pixels.
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

// screen is what one frame draws. It is not redacted.
type screen struct {
	Key    string  `json:"key"`
	Width  float64 `json:"width"`
	Zoomed bool    `json:"zoomed"`
	Lines  []struct {
		Runs []run `json:"runs"`
	} `json:"lines"`
	Fields     []rawField   `json:"fields"`
	FieldBoxes []Box        `json:"fieldBoxes"`
	Frames     []drawnFrame `json:"frames"`
}

// run is a text node.
type run struct {
	Text  string `json:"text"`
	Boxes []Box  `json:"boxes"`
}

type drawnFrame struct {
	ID  string `json:"id"`
	Box Box    `json:"box"`
	// X and Y are where its document begins, unless it is Transformed.
	X           float64 `json:"x"`
	Y           float64 `json:"y"`
	Transformed bool    `json:"transformed"`
}

// Covers lists what to paint over in a picture of the screen: secret fields, the words that a reply would withhold, and
// the frames that cannot be read. It also gives the screen's width.
func (r *Reader) Covers(source Source) (covers []Box, width float64, err error) {
	whole, err := r.readWhole(source, Budget{}) // a secret on the screen may be known as one only from elsewhere
	if err != nil {
		return nil, 0, err
	}
	drawn, err := readScreen.Call(source, "", page.None{})
	if err == nil && drawn.Zoomed {
		err = ErrZoomed
	}
	if err != nil {
		return nil, 0, err
	}
	c := coverer{reader: r, source: source, short: whole.short}
	return c.within(drawn, 0), drawn.Width, nil
}

type coverer struct {
	reader  *Reader
	source  Source
	short   []string
	entered int
}

func (c *coverer) within(drawn screen, depth int) (covers []Box) {
	for i, isSecret := range c.reader.Secrets(drawn.Key, drawn.Fields) {
		if value := text.CleanLines(drawn.Fields[i].Value); isSecret || c.redacted(value) != value {
			covers = append(covers, drawn.FieldBoxes[i])
		}
	}
	lines := make([]string, len(drawn.Lines))
	for i, l := range drawn.Lines {
		lines[i] = wordsOf(l.Runs)
	}
	for i, redacted := range strings.Split(c.redacted(strings.Join(lines, "\n")), "\n")[:len(lines)] {
		if redacted != lines[i] {
			covers = append(covers, withheld(drawn.Lines[i].Runs, redacted)...)
		}
	}
	for _, frame := range drawn.Frames {
		covers = append(covers, c.inFrame(frame, depth+1)...)
	}
	return covers
}

func (c *coverer) redacted(words string) string {
	return c.reader.vault.Without(c.reader.vault.Text(words), c.short)
}

func (c *coverer) inFrame(frame drawnFrame, depth int) []Box {
	if c.entered++; frame.ID == "" || depth > maxFrameDepth || c.entered > maxFrames {
		return []Box{frame.Box}
	}
	drawn, err := readScreen.Call(c.source, frame.ID, page.None{})
	if err != nil {
		return []Box{frame.Box}
	}
	covers := c.within(drawn, depth)
	if frame.Transformed && len(covers) > 0 {
		return []Box{frame.Box}
	}
	for i, b := range covers {
		covers[i] = Box{
			max(b.Left+frame.X, frame.Box.Left), max(b.Top+frame.Y, frame.Box.Top),
			min(b.Right+frame.X, frame.Box.Right), min(b.Bottom+frame.Y, frame.Box.Bottom),
		}
	}
	return covers
}

func wordsOf(runs []run) string {
	var words strings.Builder
	for _, r := range runs {
		words.WriteString(r.Text)
	}
	return strings.Join(strings.Fields(text.Clean(words.String())), " ")
}

// withheld gives the boxes of a line's runs, less those at its ends that redaction has left as they were.
func withheld(runs []run, redacted string) (boxes []Box) {
	from, to := 0, len(runs)
	for from < to && strings.HasPrefix(redacted, wordsOf(runs[:from+1])) {
		from++
	}
	for to > from+1 && strings.HasSuffix(redacted, wordsOf(runs[to-1:])) {
		to--
	}
	for _, r := range runs[from:to] {
		boxes = slices.Concat(boxes, r.Boxes)
	}
	return boxes
}
