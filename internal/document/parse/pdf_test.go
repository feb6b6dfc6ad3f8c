package parse

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/document"
)

// pdfOf makes a file with a page for each content stream. PDFium finds the objects without a table of them.
func pdfOf(trailer string, pages ...string) []byte {
	var kids, objects strings.Builder
	for i, content := range pages {
		id := 3 + 2*i
		fmt.Fprintf(&kids, "%d 0 R ", id)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n", id, id+1)
		fmt.Fprintf(&objects, "%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", id+1, len(content), content)
	}
	return fmt.Appendf(nil, `%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 595 842]
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/ExtGState<</Clear<</ca 0>>>>>>>> endobj
%strailer <</Root 1 0 R%s>>`, &kids, len(pages), &objects, trailer)
}

func put(x, y int, words string) string {
	return fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, y, words)
}

// The pages share one file, since each file starts PDFium anew.
func TestPDF(t *testing.T) {
	apart := func(content string) string { return "q " + content + " Q\n" }
	hidden := "BT /F 20 Tf 50 810 Td (Invoice) Tj ET\n" + put(50, 780, "Seen by all who look") +
		apart("1 g "+put(50, 760, "white")+put(60, 780, "white over black")) +
		put(50, 740, "blacked out") + "45 735 90 16 re f\n" +
		put(50, 720, "covered") + apart("1 g 45 715 90 16 re f") +
		apart("3 Tr "+put(70, 780, "unpainted")) + apart("/Clear gs "+put(50, 700, "clear")) +
		apart("0 0 9 9 re W n "+put(50, 680, "clipped")) + put(700, 660, "off the page") +
		"BT /F 1 Tf 50 640 Td (tiny) Tj ET\n" + "45 615 90 16 re f\n" + apart("1 g "+put(50, 620, "White on black"))

	cells := put(55, 785, "Item") + put(155, 785, "Discount") + put(255, 785, "Sum") +
		put(55, 765, "Roofing") + put(55, 753, "sheets") + put(255, 759, "12 800") +
		put(55, 733, "Nails") + put(155, 733, "5%") + put(255, 733, "350")
	rules := "0.5 w 50 725 300 75 re 150 725 100 75 re 50 747 300 32 re S\n"

	var columns string
	var prose []string
	for column := range 2 {
		for line := range 6 {
			prose = append(prose, fmt.Sprintf("Line %d of the column %d", line, column))
			columns += put(50+250*column, 780-12*line, prose[len(prose)-1])
		}
	}

	table := []string{"Item | Discount | Sum", "Roofing sheets | | 12 800", "Nails | 5% | 350"}
	text := expectText(t, "a.pdf",
		pdfOf("", hidden, cells+rules, strings.Replace(cells, "759", "765", 1), "0 1 -1 0 820 0 cm "+cells+rules,
			columns, "50 50 400 600 re f 3 Tr "+put(60, 400, "recognised")),
		slices.Concat([]string{"[page 1]", "# Invoice", "Seen by all who look", "White on black"},
			[]string{"[page 2]"}, table, []string{"[page 3]"}, table, []string{"[page 4]"}, table,
			[]string{"[page 5]"}, prose, []string{"[page 6: a picture, not read]"})...)
	if text.Pages != 6 || text.Scanned != 1 {
		t.Errorf("%d pages, %d scanned", text.Pages, text.Scanned)
	}
}

func TestPDFsThatAreNotRead(t *testing.T) {
	key := strings.Repeat("k", 32)
	lock := "/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(" + key + ")/U(" + key + ")>>"
	for want, data := range map[error][]byte{
		document.ErrScan:    pdfOf("", "50 50 400 600 re f"),
		document.ErrLocked:  pdfOf(lock, put(50, 50, "secret")),
		document.ErrTooLong: pdfOf("", make([]string, document.MaxPages+1)...),
	} {
		if _, err := File(t.Context(), document.File{Data: data}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

// BenchmarkPDF reads pages of 50 rows and some 2,500 characters.
func BenchmarkPDF(b *testing.B) {
	var page strings.Builder
	for row := range 50 {
		y := 800 - 15*row
		page.WriteString(put(50, y, fmt.Sprint(row)) + put(90, y, "Galvanised roofing sheet, cherry red") +
			put(400, y, "40") + put(480, y, "12 800,00"))
	}
	for _, pages := range []int{50, 500} {
		file := document.File{Data: pdfOf("", slices.Repeat([]string{page.String()}, pages)...)}
		b.Run(fmt.Sprint(pages, "-pages"), func(b *testing.B) {
			for b.Loop() {
				if text := must(File(b.Context(), file)); len(text.Lines) != 51*pages {
					b.Fatalf("%d lines", len(text.Lines))
				}
			}
		})
	}
}
