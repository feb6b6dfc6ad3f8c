package actions

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/timeout"
	"schai.ru/schai-host/snapshot"
)

// maxReadings is how many files keep their text: the one over the page, and those that the page shows.
const maxReadings = 4

// errStillParsing means that a file's text was not ready within the call.
var errStillParsing = errors.New("the file is still being read")

// reading is a file on its way to text. Parsing may outlast the call that began it.
type reading struct {
	// of is the *tab.File that lies over the page, or the key of the document that shows it.
	of   any
	key  string
	file tab.File // less its data
	stop context.CancelFunc

	done chan struct{} // closed once the next two are set
	text *document.Text
	err  error
}

// readings are the last files of a session.
type readings struct {
	mu   sync.Mutex
	list []*reading
}

func (rs *readings) find(what any) *reading {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if i := slices.IndexFunc(rs.list, func(r *reading) bool { return r.of == what }); i >= 0 {
		return rs.list[i]
	}
	return nil
}

func (rs *readings) withKey(key string) *reading {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return rs.list[slices.IndexFunc(rs.list, func(r *reading) bool { return r.key == key })]
}

// begin takes a file's data, and starts to parse it.
func (rs *readings) begin(what any, file *tab.File) *reading {
	ctx, stop := context.WithCancel(context.Background())
	r := &reading{of: what, key: rand.Text(), file: *file, stop: stop, done: make(chan struct{}), err: file.Err}
	content := file.File
	r.file.Data = nil
	go func() {
		defer close(r.done)
		if r.err == nil {
			r.text, r.err = document.Read(ctx, content)
		}
	}()
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.list = append(rs.list, r); len(rs.list) > maxReadings {
		rs.list[0].stop()
		rs.list = slices.Delete(rs.list, 0, 1)
	}
	return r
}

// forget drops the texts, and ends the parsers that still run.
func (rs *readings) forget() {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.list {
		r.stop()
		<-r.done
	}
	rs.list = nil
}

// await waits for the text for as long as leaves the call time to answer.
func (c *call) await(r *reading) (*document.Text, error) {
	const atLeast = 1500 * time.Millisecond // the person may have taken long over a question
	select {
	case <-r.done:
		return r.text, r.err
	case <-c.ctx.Done():
	case <-time.After(max(time.Until(c.start.Add(timeout.Parse)), atLeast)):
	}
	return nil, errStillParsing
}

// openFile has the rest of the call read the file that lies over the page, if one does and it has text.
func (c *call) openFile() error {
	file, err := c.visit.File()
	if file == nil || err != nil {
		return err
	}
	r := c.readings.find(file)
	if r == nil {
		r = c.readings.begin(file, file)
		file.Data = nil // only its text is kept
	}
	text, err := c.await(r)
	c.notes = append(c.notes, c.wordFile(r.file, text, err, overPage))
	switch {
	case err == nil:
		c.file = &snapshot.File{Key: r.key, URL: file.URL, Origin: file.Origin, Name: file.Name, Lines: text.Lines}
	case !errors.Is(err, errStillParsing):
		c.visit.CloseFile()
	}
	return c.visit.Err()
}

// showNewFile answers with the file that the call has brought, in place of the page.
func (c *call) showNewFile() error {
	if !c.visit.HasNewFile() {
		return nil
	}
	c.file = nil
	if err := c.openFile(); err != nil || c.file == nil {
		return err
	}
	c.reply = wholePage
	return c.look()
}

// source is what the call reads: a file, or else the page with the PDFs that it shows.
func (c *call) source() snapshot.Source {
	if c.file != nil {
		return c.file
	}
	return snapshot.Viewers{Source: c.visit, Open: c.openViewed}
}

func (c *call) openViewed(frame, key, address string) (name string, lines []document.Line) {
	c.viewing.Lock() // one at a time, so that a page cannot start many parsers
	defer c.viewing.Unlock()
	if c.viewed == nil {
		c.viewed = map[string]string{}
	}
	if _, known := c.viewed[key]; !known && len(c.viewed) >= maxReadings-1 {
		return "", []document.Line{{Text: "[not read]"}}
	}
	r := c.readings.find(key)
	if r == nil {
		file := c.visit.ViewedFile(frame, address)
		if c.visit.Err() != nil { // the file is not to blame, and is fetched again next time
			return "", nil
		}
		r = c.readings.begin(key, file)
	}
	text, err := c.await(r)
	place := inTab
	if frame != "" {
		place = inPage
	}
	if c.viewed[key] = c.wordFile(r.file, text, err, place); err != nil {
		return r.file.Name, []document.Line{{Text: "[not read]"}}
	}
	return r.file.Name, text.Lines
}
