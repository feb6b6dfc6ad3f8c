package record

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/textfile"
)

// Read calls visit for each entry in turn, and stops at its first error. If the recording breaks off
// inside its last line, as after a crash, cutAt is that line's number and the rest is read as usual.
func Read(r io.Reader, l lang.Lang, visit func(Header, *Entry) error) (cutAt int, err error) {
	var header Header
	for line, err := range textfile.Lines(r) {
		switch {
		case err != nil:
			return 0, errors.New(l.F("строка %d не читается: %v", "line %d cannot be read: %v", line.Number, err))
		case cutAt != 0:
			return 0, damaged(l, cutAt)
		case header.Format == "":
			if header, err = readHeader(line.Text, l); err != nil {
				return 0, err
			}
		case !json.Valid([]byte(line.Text)):
			cutAt = line.Number
		default:
			entry, err := readEntry(line, l)
			if err != nil {
				return 0, err
			}
			if err := visit(header, entry); err != nil {
				return 0, err
			}
		}
	}
	if header.Format == "" {
		return 0, errors.New(l.F("файл пуст: записи делает флаг --record",
			"the file is empty: recordings are made with --record"))
	}
	return cutAt, nil
}

func readHeader(line string, l lang.Lang) (Header, error) {
	var header Header
	// What does not fit is skipped, so that a newer header still gives its version.
	err := json.Unmarshal([]byte(line), &header)
	switch {
	case header.Format == formatName && header.Version > formatVersion:
		return header, errors.New(l.F(
			"формат записи версии %d, а этот schai-host читает версию %d: обновите его",
			"the recording's format is version %d, and this schai-host reads version %d: update it",
			header.Version, formatVersion))
	case header.Format == formatName && (err != nil || header.Version < 1):
		return header, errors.New(l.F(
			"заголовок записи повреждён: version должна быть целым числом, а host и started — строками",
			"the recording's header is damaged: version must be a whole number, and host and started strings"))
	case header.Format != formatName:
		return header, errors.New(l.F(
			"это не запись schai-host: в первой строке нет её заголовка. Записи делает флаг --record",
			"this is not a schai-host recording: its first line is not a recording's header. "+
				"Recordings are made with --record"))
	}
	return header, nil
}

func readEntry(line textfile.Line, l lang.Lang) (*Entry, error) {
	if !utf8.ValidString(line.Text) {
		return nil, errors.New(l.F("строка %d не в UTF-8: сохраните файл в этой кодировке",
			"line %d is not UTF-8: save the file in that encoding", line.Number))
	}
	var entry Entry
	if json.Unmarshal([]byte(line.Text), &entry) == nil && entry.Step > 0 && (entry.Result != nil || entry.Err != nil) {
		return &entry, nil
	}
	if startsRecording(line.Text) {
		return nil, errors.New(l.F("в строке %d начинается другая запись: разделите файл",
			"another recording starts at line %d: split the file there", line.Number))
	}
	return nil, damaged(l, line.Number)
}

func damaged(l lang.Lang, line int) error {
	return errors.New(l.F("строка %d повреждена: удалите её, чтобы прочесть остальные",
		"line %d is damaged: delete it to read the others", line))
}

func startsRecording(line string) bool {
	var header struct{ Format string }
	return json.Unmarshal([]byte(line), &header) == nil && header.Format == formatName
}

// isRecording reports whether the file at path is a recording of any version.
func isRecording(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	for line, err := range textfile.Lines(file) {
		return err == nil && startsRecording(line.Text)
	}
	return false
}
