package parse

import (
	"encoding/xml"
	"io/fs"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/document"
)

// node is an element of a Word file. Its methods accept nil, for one that is missing.
type node struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []*node    `xml:",any"`
	Text       string     `xml:",chardata"`
}

// all returns the children of that name.
func (n *node) all(name string) (found []*node) {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.XMLName.Local == name {
			found = append(found, child)
		}
	}
	return found
}

// at follows a path of first children.
func (n *node) at(path ...string) *node {
	for _, name := range path {
		found := n.all(name)
		if found == nil {
			return nil
		}
		n = found[0]
	}
	return n
}

func (n *node) get(name string) string {
	if n == nil {
		return ""
	}
	return attribute(n.Attributes, name)
}

func (n *node) value() string { return n.get("val") }

func (n *node) number() int {
	if n == nil {
		return 0
	}
	return number(n.Attributes, "val")
}

func (n *node) isOn() bool {
	return n != nil && !slices.Contains([]string{"0", "false", "off"}, n.value())
}

// wordFile reads the paragraphs and tables of a DOCX.
type wordFile struct {
	styles wordStyles
	lists  wordLists
	// used has the ids of the headers and footers that sections show, and the notes to which the text refers.
	used map[string]bool
}

// readDOCX reads the headers, the body, the notes and the footers, with tracked changes taken as accepted.
func readDOCX(archive fs.FS, main string, out *output) error {
	out.Kind = document.DOCX
	links, err := linksOf(archive, main)
	if err != nil {
		return err
	}
	body, parts := &node{}, map[string]*node{}
	if err := decodePart(archive, main, body); err != nil {
		return err
	}
	for _, l := range links {
		switch l.kind() {
		case "styles", "numbering", "footnotes", "endnotes", "header", "footer":
			part := &node{}
			if err := decodePart(archive, l.Target, part); err != nil {
				return err
			}
			parts[l.kind()], parts[l.ID] = part, part
		case "image":
			out.Scanned = 1
		}
	}
	w := wordFile{newWordStyles(parts["styles"]), newWordLists(parts["numbering"]), map[string]bool{}}
	page := surroundings{paper: white}
	lines := w.blocks(body, page)
	margins := func(kind string) (lines []document.Line) {
		for _, l := range links {
			if l.kind() == kind && w.used[l.ID] {
				lines = append(lines, w.blocks(parts[l.ID], page)...)
			}
		}
		return slices.Compact(lines)
	}
	for _, kind := range []string{"footnote", "endnote"} {
		for _, note := range parts[kind+"s"].all(kind) {
			if mark := noteMark(kind, note); w.used[mark] {
				lines = append(lines, document.Line{Text: mark + " " + joinLines(w.blocks(note, page))})
			}
		}
	}
	for _, line := range slices.Concat(margins("header"), lines, margins("footer")) {
		out.add(line)
	}
	if out.hasWords {
		out.Scanned = 0
	}
	return nil
}

func noteMark(kind string, n *node) string { return "[" + kind + " " + n.get("id") + "]" }

// isUnshown tells what has been deleted or moved away, and the copy of a drawing that is kept for old programs.
func isUnshown(n *node) bool {
	return slices.Contains([]string{"del", "moveFrom", "Fallback"}, n.XMLName.Local)
}

// blocks returns the lines of all the paragraphs and tables within an element.
func (w *wordFile) blocks(parent *node, around surroundings) (lines []document.Line) {
	for _, n := range parent.Children {
		switch name := n.XMLName.Local; {
		case isUnshown(n):
		case name == "p":
			lines = append(lines, w.paragraph(n, around)...)
		case name == "tbl":
			lines = append(lines, w.table(n, around)...)
		case name == "headerReference", name == "footerReference":
			w.used[n.get("id")] = true
		case name == "wsp", name == "shape", name == "rect": // a text box, which has a fill of its own
			lines = append(lines, w.blocks(n, surroundings{paper: unknownPaper})...)
		default:
			lines = append(lines, w.blocks(n, around)...)
		}
	}
	return lines
}

func (w *wordFile) table(table *node, around surroundings) (lines []document.Line) {
	const mostColumns = 63
	around = w.styles.inTable(table.at("tblPr"), around)
	for _, row := range wrapped(table, "tr") {
		if row.at("trPr", "del") != nil {
			continue
		}
		cells := slices.Repeat([]string{""}, min(max(row.at("trPr", "gridBefore").number(), 0), mostColumns))
		for _, cell := range wrapped(row, "tc") {
			content := joinLines(w.blocks(cell, around.shaded(cell.at("tcPr", "shd"))))
			if merge := cell.at("tcPr", "vMerge"); merge != nil && merge.value() != "restart" {
				content = "↑"
			}
			cells = append(cells, content)
			for range min(cell.at("tcPr", "gridSpan").number(), mostColumns) - 1 {
				cells = append(cells, "")
			}
		}
		lines = append(lines, document.Line{Text: joinCells(cells)})
	}
	return lines
}

// wrapped is [node.all], and looks into content controls too.
func wrapped(parent *node, name string) (found []*node) {
	for _, n := range parent.Children {
		switch n.XMLName.Local {
		case name:
			found = append(found, n)
		case "sdt", "sdtContent", "customXml":
			found = append(found, wrapped(n, name)...)
		}
	}
	return found
}

func joinLines(lines []document.Line) string {
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(line.Text + " ")
	}
	return all.String()
}

// paragraph returns the lines of a paragraph, and then those of the text boxes that hang on it.
func (w *wordFile) paragraph(p *node, around surroundings) (lines []document.Line) {
	own := p.at("pPr")
	around = w.styles.inParagraph(own, around)
	var words strings.Builder
	var boxes []document.Line
	var walk func(parent *node)
	walk = func(parent *node) {
		for _, n := range parent.Children {
			switch name := n.XMLName.Local; {
			case isUnshown(n), name == "r" && !w.styles.shows(n.at("rPr"), around):
			case name == "r" && (n.at("rPr", "strike").isOn() || n.at("rPr", "dstrike").isOn()):
				words.WriteString("~~")
				walk(n)
				words.WriteString("~~")
			case name == "t":
				words.WriteString(n.Text)
			case name == "tab", name == "ptab":
				words.WriteString(" ")
			case name == "br", name == "cr":
				words.WriteString("\n")
			case name == "noBreakHyphen":
				words.WriteString("-")
			case name == "footnoteReference", name == "endnoteReference":
				mark := noteMark(strings.TrimSuffix(name, "Reference"), n)
				w.used[mark] = true
				words.WriteString(" " + mark)
			case name == "drawing", name == "pict", name == "sectPr":
				boxes = append(boxes, w.blocks(n, around)...)
			default:
				walk(n)
			}
		}
	}
	walk(p)
	label := w.lists.next(w.styles.ofParagraph(own, "numPr", "numId"), w.styles.ofParagraph(own, "numPr", "ilvl"))
	if strings.TrimSpace(words.String()) == "" {
		return boxes
	}
	const bodyLevel = 9
	level := w.styles.ofParagraph(own, "outlineLvl")
	for line := range strings.Lines(label + " " + strings.ReplaceAll(words.String(), "~~~~", "")) {
		lines = append(lines, document.Line{Text: line, Heading: level != nil && level.number() < bodyLevel})
	}
	return append(lines, boxes...)
}
