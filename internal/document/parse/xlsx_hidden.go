package parse

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// hiddenCells is what a person does not see of a sheet. Excelize tells that only of a sheet that it holds whole in
// memory, which a large one would not fit. Rows and columns count from 1.
type hiddenCells struct {
	rows, columns map[int]bool
	// cells has, by row, the runs of cells that are illegible or lie under a merged one.
	cells map[int][]columnRun
}

type columnRun struct{ first, last int }

func hiddenCellsOf(archive fs.FS, sheet string, illegibleStyles []bool) (*hiddenCells, error) {
	part, err := archive.Open(sheet)
	if err != nil {
		return nil, err
	}
	defer part.Close()
	h := &hiddenCells{map[int]bool{}, map[int]bool{}, map[int][]columnRun{}}
	row, column := 0, 0
	for decoder := xml.NewDecoder(part); ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return h, nil
		}
		if err != nil {
			return nil, err
		}
		switch tag, _ := token.(xml.StartElement); tag.Name.Local {
		case "col":
			last := min(number(tag.Attr, "max"), excelize.MaxColumns)
			for i := max(number(tag.Attr, "min"), 1); i <= last; i++ {
				h.columns[i] = isFolded(tag.Attr, "width")
			}
		case "row":
			if row, column = max(number(tag.Attr, "r"), row+1), 0; isFolded(tag.Attr, "ht") {
				h.rows[row] = true
			}
		case "c":
			named, _, _ := excelize.CellNameToCoordinates(attribute(tag.Attr, "r"))
			column = max(named, column+1)
			if style := number(tag.Attr, "s"); style >= 0 && style < len(illegibleStyles) && illegibleStyles[style] {
				h.cells[row] = append(h.cells[row], columnRun{column, column})
			}
		case "mergeCell":
			h.merge(attribute(tag.Attr, "ref"), row)
		}
	}
}

// isFolded reports whether a row or a column is hidden, or has no size.
func isFolded(attributes []xml.Attr, sizeName string) bool {
	size, err := strconv.ParseFloat(attribute(attributes, sizeName), 64)
	hidden, _ := strconv.ParseBool(attribute(attributes, "hidden"))
	return hidden || err == nil && size < 0.1
}

// merge hides all of a range such as A1:C2 but its first cell.
func (h *hiddenCells) merge(cells string, lastRow int) {
	from, to, _ := strings.Cut(cells, ":")
	left, top, _ := excelize.CellNameToCoordinates(from)
	right, bottom, _ := excelize.CellNameToCoordinates(to)
	h.cells[top] = append(h.cells[top], columnRun{left + 1, right})
	for row := top + 1; row <= min(bottom, lastRow); row++ {
		h.cells[row] = append(h.cells[row], columnRun{left, right})
	}
}

// takeOut returns what shows of a row.
func (h *hiddenCells) takeOut(row int, cells []string) (shown []string) {
	if h.rows[row] {
		return nil
	}
	for i, cell := range cells {
		column := i + 1
		if slices.ContainsFunc(h.cells[row], func(r columnRun) bool { return r.first <= column && column <= r.last }) {
			cell = ""
		}
		if !h.columns[column] {
			shown = append(shown, cell)
		}
	}
	return shown
}

func attribute(attributes []xml.Attr, name string) string {
	for _, a := range attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// number returns 0 for an attribute that is missing or is no number.
func number(attributes []xml.Attr, name string) int {
	n, _ := strconv.Atoi(attribute(attributes, name))
	return n
}
