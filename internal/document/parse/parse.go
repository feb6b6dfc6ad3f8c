// Package parse reads PDF, XLSX, DOCX, CSV and plain text as a person would see them. Give [File] to
// [document.UseParser]: it is meant to run in a process of its own, and does not guard against a library's panic.
package parse

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/document"
)

// How files begin. Old Office files are compound files, and so is a new one that has a password.
var (
	pdfMark      = []byte("%PDF-")
	zipMark      = []byte("PK\x03\x04")
	compoundMark = []byte("\xD0\xCF\x11\xE0")
	lockedStream = []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00")
)

// File reads a file by its content, whatever its name says.
func File(ctx context.Context, file document.File) (*document.Text, error) {
	out := &output{ctx: ctx}
	if err := read(file, out); err != nil {
		return nil, err
	}
	switch {
	case out.hasWords:
		return &out.Text, nil
	case out.Partial:
		return nil, document.ErrTooHeavy
	case out.Scanned > 0:
		return nil, document.ErrScan
	}
	return nil, document.ErrEmpty
}

func read(file document.File, out *output) error {
	const pdfMarkWithin = 1024
	data := file.Data
	switch {
	case len(data) == 0:
		return document.ErrEmpty
	case bytes.HasPrefix(data, zipMark):
		return readOffice(data, out)
	case bytes.Contains(data[:min(len(data), pdfMarkWithin)], pdfMark):
		return readPDF(data, out)
	case bytes.HasPrefix(data, compoundMark) && bytes.Contains(data, lockedStream):
		return document.ErrLocked
	case bytes.HasPrefix(data, compoundMark):
		return document.ErrUnsupported
	case slices.Contains([]string{".pdf", ".xlsx", ".docx"}, extensionOf(file)):
		return document.ErrBroken
	}
	return readPlain(file, out)
}

func extensionOf(file document.File) string { return strings.ToLower(path.Ext(file.Name)) }

func readOffice(data []byte, out *output) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	var unpacked uint64 // package zip refuses a part that outgrows its declared size
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, document.MaxUnpacked+1); unpacked > document.MaxUnpacked {
			return document.ErrTooLarge
		}
	}
	links, err := linksOf(archive, "")
	if err != nil {
		return err
	}
	for _, link := range links {
		switch isMain := link.kind() == "officeDocument"; {
		case isMain && strings.HasPrefix(link.Target, "word/"):
			return readDOCX(archive, link.Target, out)
		case isMain && strings.HasPrefix(link.Target, "xl/") && path.Ext(link.Target) == ".xml":
			return readXLSX(data, archive, link.Target, out)
		}
	}
	return document.ErrUnsupported
}

// link leads from one part of an Office file to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func (l link) kind() string { return path.Base(l.Type) }

// linksOf lists the links of a part, or with "" those of the whole file. Their targets are paths from its root.
func linksOf(archive fs.FS, part string) ([]link, error) {
	folder, name := path.Split(part)
	var list struct{ Relationship []link }
	if err := decodePart(archive, folder+"_rels/"+name+".rels", &list); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for i, l := range list.Relationship {
		target, isAbsolute := strings.CutPrefix(l.Target, "/")
		if !isAbsolute {
			target = path.Join(folder, target)
		}
		list.Relationship[i].Target = target
	}
	return list.Relationship, nil
}

func decodePart(archive fs.FS, name string, into any) error {
	part, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer part.Close()
	return xml.NewDecoder(part).Decode(into)
}

// output gathers the lines of a file, up to the limits.
type output struct {
	document.Text
	ctx        context.Context
	characters int
	hasWords   bool // of the file's own, besides our marks
}

// isFull reports whether reading must stop. Call it only while there is more to read.
func (o *output) isFull() bool {
	o.Partial = o.Partial || o.characters >= document.MaxCharacters || o.ctx.Err() != nil
	return o.Partial
}

func (o *output) add(line document.Line) {
	if line.Text = squeeze(line.Text); line.Text == "" || o.isFull() {
		return
	}
	if room := document.MaxCharacters - o.characters; utf8.RuneCountInString(line.Text) > room {
		line.Text, o.Partial = string([]rune(line.Text)[:room]), true
	}
	o.Lines, o.hasWords = append(o.Lines, line), true
	o.characters += utf8.RuneCountInString(line.Text) + 1
}

// mark adds a line of our own.
func (o *output) mark(line document.Line) { o.Lines = append(o.Lines, line) }

// addRow adds a row of a sheet, unless it is empty.
func (o *output) addRow(cells []string) {
	if row := joinCells(cells); row != "" && !o.isFull() {
		o.Rows++
		o.add(document.Line{Text: row})
	}
}

// joinCells writes a row as a page's table has it. A bar within a cell is broken, or it would shift the columns.
func joinCells(cells []string) string {
	var row []string
	filled := 0
	for i, cell := range cells {
		if row = append(row, strings.ReplaceAll(squeeze(cell), "|", "¦")); row[i] != "" {
			filled = i + 1
		}
	}
	return squeeze(strings.Join(row[:filled], " | "))
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }
