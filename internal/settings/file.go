package settings

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"schai.ru/schai-host/internal/private"
)

const (
	maxSize = 4 << 20
	// editorPause is how long a file may be empty or missing while an editor saves it.
	editorPause = 200 * time.Millisecond
)

// File follows the file at [Path]. The zero value is ready, and safe for concurrent use.
type File struct {
	mu       sync.Mutex
	data     []byte // as last read
	settings Settings
	failure  *Error
	stream   bool // it is a pipe or the like, which gives its content only once
	migrated bool // data was converted from an older format, and is yet to be saved
}

// Read returns what the file says now. If it has vanished, its closed places and its consent stay as they were.
// The error is an [*Error].
func (f *File) Read() (Settings, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s, err := f.read()
	if f.migrated {
		_ = private.Update(Path(), f.stillMigrated) // a file that cannot be written is converted at each reading
	}
	return s, err
}

// stillMigrated reads the file again, since another host may have saved it meanwhile.
func (f *File) stillMigrated() ([]byte, error) {
	if _, err := f.read(); err != nil || !f.migrated {
		return nil, errors.New("the file has changed")
	}
	return f.data, nil
}

func (f *File) read() (Settings, error) {
	path := Path()
	f.migrated = false
	data, err := f.fetch(path)
	if len(data) == 0 && len(f.data) > 0 {
		time.Sleep(editorPause)
		data, err = f.fetch(path)
	}
	switch {
	case path == "" || errors.Is(err, fs.ErrNotExist):
		was := f.settings
		f.data, f.failure = nil, nil
		f.settings = Settings{Policy: was.Policy, Consent: was.Consent, NoLookup: was.NoLookup}
	case err != nil:
		return Settings{}, &Error{Path: path, cause: unreadable(err)}
	case len(data) > maxSize:
		return Settings{}, &Error{Path: path, cause: wording{"файл больше 4 МиБ", "the file is larger than 4 MiB"}}
	case f.data == nil || !bytes.Equal(data, f.data):
		if converted := migrate(data); converted != nil {
			data, f.migrated = converted, true
		}
		f.take(path, data)
	}
	if f.failure != nil {
		return Settings{}, f.failure
	}
	return f.settings, nil
}

func (f *File) fetch(path string) ([]byte, error) {
	if f.stream {
		return f.data, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if info, statErr := file.Stat(); err == nil && statErr == nil && len(data) <= maxSize {
		f.stream = !info.Mode().IsRegular()
	}
	return data, err
}

func (f *File) take(path string, data []byte) {
	s, failure := parse(data)
	if f.data, f.failure = data, failure; failure != nil {
		failure.Path = path
		return
	}
	for _, warning := range s.Warnings {
		warning.Path = path
	}
	if file := s.Model.Certificate; filepath.IsLocal(file) && !strings.HasPrefix(file, "~") {
		// A browser starts the host in a folder of its own choosing.
		s.Model.Certificate = filepath.Join(filepath.Dir(path), file)
	}
	f.settings = s
}

// An Edit changes a document, whose settings it is given.
type Edit func(d *Document, was Settings) error

// Preview returns the settings as [File.Update] would leave them, and stores nothing.
func (f *File) Preview(edit Edit) (Settings, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s, _, err := f.edited(edit)
	return s, err
}

// Update edits the file, which afterwards only its owner can read. It leaves a broken file alone, and refuses a change
// that would break it or earn a warning. Hosts that update it at once take turns.
func (f *File) Update(edit Edit) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	path := Path()
	var text string
	var refusal error
	err := private.Update(path, func() ([]byte, error) {
		_, text, refusal = f.edited(edit)
		return []byte(text), refusal
	})
	if refusal != nil {
		return refusal
	}
	if err != nil {
		return &Error{Path: path, cause: unwritable(err)}
	}
	f.take(path, []byte(text))
	return nil
}

func (f *File) edited(edit Edit) (Settings, string, error) {
	was, err := f.read()
	if err != nil {
		return Settings{}, "", err
	}
	d := Document{text: decode(f.data)}
	if err := edit(&d, was); err != nil {
		return Settings{}, "", err
	}
	d.text = plain.Replace(d.text)
	s, failure := parse([]byte(d.text))
	if failure != nil {
		return Settings{}, "", failure.refused()
	}
	for i, warning := range s.Warnings {
		if len(s.Warnings) > len(was.Warnings) && (i == len(was.Warnings) || warning.cause != was.Warnings[i].cause) {
			return Settings{}, "", warning.refused()
		}
	}
	return s, d.text, nil
}
