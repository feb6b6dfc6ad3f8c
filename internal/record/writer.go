package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/private"
)

// ErrOtherFile is why [Create] refuses a path that holds something other than a recording.
var ErrOtherFile = errors.New("the file exists and is not a recording")

// Writer appends to a recording. It is for use from one goroutine at a time.
type Writer struct {
	// Earlier is the new name of the recording that was at the path before, if there was one.
	Earlier string
	// OnFailure, if set, is told at once why the recording has stopped.
	OnFailure func(error)
	// Origin, if set, gives [Entry.Script] for each exchange.
	Origin func() json.RawMessage

	file    *os.File
	encoder *json.Encoder
	started time.Time
	steps   int
	err     error
}

// Create starts a recording that only its owner can read. Nothing is overwritten: an earlier
// recording at path gets a number, as in run.1.jsonl. Create fills in the header's format and time.
func Create(path string, header Header) (*Writer, error) {
	earlier, err := makeRoom(path)
	if err != nil {
		return nil, err
	}
	file, err := private.Create(path)
	if err != nil {
		return nil, err
	}
	w := &Writer{Earlier: earlier, file: file, encoder: json.NewEncoder(file), started: time.Now()}
	w.encoder.SetEscapeHTML(false)
	header.Format, header.Version, header.Started = formatName, formatVersion, w.started.UTC().Format(time.RFC3339)
	if err := w.encoder.Encode(header); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return w, nil
}

// makeRoom frees path, and returns the name under which the recording that was there now lies.
func makeRoom(path string) (string, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", ErrOtherFile
	case info.Size() == 0: // As mktemp leaves it.
		return "", os.Remove(path)
	case !isRecording(path):
		return "", ErrOtherFile
	}
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, extension), n, extension)
		if _, err := os.Lstat(name); err != nil {
			return name, os.Rename(path, name)
		}
	}
}

// Add writes one exchange as one line, at once, so that a crash loses none before it.
// After a failure it writes no more, and [Writer.Close] reports why.
func (w *Writer) Add(exchange host.Exchange) {
	if w.err != nil {
		return
	}
	w.steps++
	entry := Entry{
		Step:    w.steps,
		Elapsed: time.Since(w.started).Milliseconds(),
		Method:  exchange.Method,
		Trace:   exchange.Trace,
		Err:     exchange.Err,
	}
	entry.Params = exchange.Params
	if w.Origin != nil {
		entry.Script = w.Origin()
	}
	if entry.Inventory != nil {
		entry.Inventory = entry.Inventory.Trimmed(keptText)
	}
	if exchange.Err == nil {
		entry.Result, w.err = json.Marshal(exchange.Result)
	}
	if w.err == nil {
		w.err = w.encoder.Encode(entry)
	}
	if w.err != nil && w.OnFailure != nil {
		w.OnFailure(w.err)
	}
}

// Close ends the recording, and returns the first failure to write it.
func (w *Writer) Close() error { return errors.Join(w.err, w.file.Close()) }
