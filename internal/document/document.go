// Package document turns a file into lines of text. Call [Read]: it has a child process parse the file, under a cap on
// memory and time, so that no file can stall or end the host. The program's main function must call [UseParser] first.
// The parsers are in package parse. Nothing here is redacted.
package document

import (
	"path"
	"slices"
	"strings"
	"time"
)

// The limits of a file; docs/tools.md states each of them.
const (
	MaxBytes      = 50 << 20
	MaxUnpacked   = 250 << 20
	MaxPages      = 2000
	MaxCharacters = 8_000_000
	maxMemory     = 1 << 30
	// After maxTime a parser hands over what it has read so far. After grace more it is ended.
	maxTime = 90 * time.Second
	grace   = 10 * time.Second
)

// File is what a site has sent. Type is its Content-Type.
type File struct {
	Name, Type string
	Data       []byte
}

// Kind is a file's format.
type Kind string

// The kinds that are read.
const (
	PDF   Kind = "PDF"
	CSV   Kind = "CSV"
	XLSX  Kind = "XLSX"
	DOCX  Kind = "DOCX"
	Plain Kind = "TXT"
)

// Text is what a person would see of a file.
type Text struct {
	Kind  Kind
	Lines []Line
	// Pages counts those of a PDF, and Scanned those of them that are pictures with no text.
	Pages, Scanned int
	// Rows counts the rows of a CSV or a workbook that are not empty, headers included.
	Rows int
	// Partial tells that reading stopped at the limit of characters or of time.
	Partial bool
}

// Line is a paragraph, a line of a page, or a table's row with " | " between its cells.
type Line struct {
	Text    string
	Heading bool
}

// Error says why a file has no text to give.
type Error string

func (e Error) Error() string { return string(e) }

// The reasons.
const (
	ErrScan        Error = "the file holds only pictures"
	ErrLocked      Error = "the file needs a password"
	ErrBroken      Error = "the file is broken"
	ErrEncoding    Error = "the file is in an encoding that is not read"
	ErrEmpty       Error = "the file is empty"
	ErrUnsupported Error = "the file is of another kind"
	ErrTooLarge    Error = "the file has too many bytes"
	ErrTooLong     Error = "the file has too many pages"
	ErrTooHeavy    Error = "the file takes too much memory or time"
	ErrNoParser    Error = "the parser cannot be started"
)

var (
	extensions = []string{".pdf", ".csv", ".tsv", ".txt", ".log", ".md", ".xlsx", ".xlsm", ".docx", ".xls", ".doc"}
	mediaTypes = []string{
		"application/pdf", "application/x-pdf", "application/csv", "text/csv", "text/comma-separated-values",
		"text/tab-separated-values", "text/plain", "application/vnd.ms-excel",
		"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		"application/vnd.openxmlformats-officedocument.wordprocessingml.document",
	}
)

// MediaType returns a Content-Type without its parameters.
func MediaType(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// MayRead reports whether a file is worth fetching. Sites name and type their files loosely, so either sign will do,
// and its content has the last word.
func MayRead(name, contentType string) bool {
	extension, mediaType := strings.ToLower(path.Ext(name)), MediaType(contentType)
	return slices.Contains(extensions, extension) || slices.Contains(mediaTypes, mediaType) ||
		extension == "" && mediaType == "application/octet-stream"
}
