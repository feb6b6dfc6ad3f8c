package parse

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"schai.ru/schai-host/internal/document"
)

// readXLSX reads each sheet that is not hidden, under its name.
func readXLSX(data []byte, archive fs.FS, main string, out *output) error {
	out.Kind = document.XLSX
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		// With a lower limit for a part, it would be unpacked to the disk.
		UnzipSizeLimit: document.MaxUnpacked, UnzipXMLSizeLimit: document.MaxUnpacked,
		// These follow the reader's own locale, and by default would put the month first.
		ShortDatePattern: "yyyy-mm-dd", LongDatePattern: "yyyy-mm-dd", LongTimePattern: "hh:mm:ss",
	})
	if err != nil {
		return err
	}
	defer book.Close()
	links, err := linksOf(archive, main)
	if err != nil {
		return err
	}
	illegible := illegibleStyles(book)
	ungroupDigits(book)
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		at := slices.IndexFunc(links, func(l link) bool { return l.ID == sheet.ID && l.kind() == "worksheet" })
		if at < 0 || sheet.State != "" && sheet.State != "visible" || out.isFull() {
			continue
		}
		hidden, err := hiddenCellsOf(archive, links[at].Target, illegible)
		if err != nil {
			return err
		}
		if err := readSheet(book, sheet.Name, hidden, out); err != nil {
			return err
		}
	}
	return nil
}

func readSheet(book *excelize.File, name string, hidden *hiddenCells, out *output) error {
	rows, err := book.Rows(name)
	if err != nil {
		return err
	}
	defer rows.Close()
	out.mark(document.Line{Text: squeeze(name), Heading: true})
	for row := 1; !out.Partial && rows.Next(); row++ {
		cells, err := rows.Columns()
		if err != nil {
			return err
		}
		out.addRow(hidden.takeOut(row, cells))
	}
	return rows.Error()
}

// illegibleStyles tells for each style whether its text is too small, has the colour of its cell, or is not printed.
func illegibleStyles(book *excelize.File) (illegible []bool) {
	for id := 0; ; id++ {
		style, err := book.GetStyle(id)
		if err != nil {
			return illegible
		}
		isBlank := style.CustomNumFmt != nil && *style.CustomNumFmt == ";;;"
		illegible = append(illegible, isBlank || style.Font != nil && !isLegibleFont(book, style.Font, style.Fill))
	}
}

func isLegibleFont(book *excelize.File, font *excelize.Font, fill excelize.Fill) bool {
	if font.Size > 0 && font.Size < minPoints {
		return false
	}
	paper, knowsPaper := white, fill.Pattern == 0 && fill.Type != "gradient"
	if fill.Pattern == 1 && len(fill.Color) > 0 {
		paper, knowsPaper = hexShade(fill.Color[0])
	}
	colour := book.GetBaseColor(font.Color, font.ColorIndexed, font.ColorTheme)
	if _, isHex := hexShade(colour); !isHex || !knowsPaper {
		return true
	}
	ink, _ := hexShade(excelize.ThemeColor(colour[len(colour)-6:], font.ColorTint))
	return ink.showsOn(paper)
}

// ungroupDigits takes the separator of thousands out of the number formats. It would be a comma, and to most of our
// readers 3,350 is three and a bit.
func ungroupDigits(book *excelize.File) {
	const whole, withCents = 1, 2
	ungrouped := map[int]int{
		3: whole, 37: whole, 38: whole, 41: whole, 42: whole,
		4: withCents, 39: withCents, 40: withCents, 43: withCents, 44: withCents,
	}
	styles := book.Styles
	if styles == nil || styles.CellXfs == nil {
		return
	}
	if styles.NumFmts != nil {
		for _, format := range styles.NumFmts.NumFmt {
			format.FormatCode = strings.ReplaceAll(format.FormatCode, "#,#", "##")
			delete(ungrouped, format.NumFmtID)
		}
	}
	for _, style := range styles.CellXfs.Xf {
		if id := style.NumFmtID; id != nil && ungrouped[*id] != 0 {
			*id = ungrouped[*id]
		}
	}
}
