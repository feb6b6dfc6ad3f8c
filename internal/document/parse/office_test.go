package parse

import (
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestXLSX(t *testing.T) {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	do := func(err error) { must(0, err) }
	for cell, row := range map[string][]any{
		"A1": {"Имя", "hidden column", "Срок", "Долг"},
		"A2": {"Анна", "hidden", 46122, 1234567.5},
		"A3": {"hidden row"},
		"A4": {"Борис", "hidden", "white", 3350},
		"A5": {"Итого", "hidden", "under a merged cell", "unprinted"},
	} {
		do(book.SetSheetRow(sheet, cell, &row))
	}
	whiteFont := &excelize.Font{Color: "FFFFFF"}
	for cell, style := range map[string]*excelize.Style{
		"A1": {Font: whiteFont, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"203060"}}},
		"C2": {NumFmt: 14}, "D2": {NumFmt: 4}, "C4": {Font: whiteFont},
		"D4": {CustomNumFmt: new(`#,##0" ₽"`)}, "D5": {CustomNumFmt: new(";;;")},
	} {
		do(book.SetCellStyle(sheet, cell, cell, must(book.NewStyle(style))))
	}
	do(book.MergeCell(sheet, "A5", "C5"))
	do(book.SetColVisible(sheet, "B", false))
	do(book.SetRowVisible(sheet, 3, false))
	must(book.NewSheet("Тайный"))
	do(book.SetCellValue("Тайный", "A1", "hidden sheet"))
	do(book.SetSheetVisible("Тайный", false))

	text := expectText(t, "a.xlsx", must(book.WriteToBuffer()).Bytes(),
		"# Sheet1", "Имя | Срок | Долг", "Анна | 2026-04-10 | 1234567.50", "Борис | | 3350 ₽", "Итого")
	if text.Rows != 4 {
		t.Errorf("%d rows", text.Rows)
	}
}

func TestDOCX(t *testing.T) {
	expectText(t, "a.docx", zipped(
		"_rels/.rels", `<r><Relationship Type="x/officeDocument" Target="/word/document.xml"/></r>`,
		"word/_rels/document.xml.rels", `<r>
			<Relationship Id="a" Type="x/styles" Target="styles.xml"/>
			<Relationship Id="b" Type="x/numbering" Target="numbering.xml"/>
			<Relationship Id="c" Type="x/footnotes" Target="footnotes.xml"/>
			<Relationship Id="d" Type="x/header" Target="header.xml"/>
			<Relationship Id="e" Type="x/footer" Target="unused.xml"/></r>`,
		"word/styles.xml", `<styles>
			<style styleId="title"><pPr><outlineLvl val="0"/></pPr></style>
			<style styleId="unseen"><rPr><vanish/></rPr></style>
			<style styleId="derived"><basedOn val="unseen"/></style></styles>`,
		"word/numbering.xml", `<numbering><num numId="1"><abstractNumId val="0"/></num><abstractNum abstractNumId="0">
			<lvl ilvl="0"><start val="3"/><lvlText val="%1."/></lvl>
			<lvl ilvl="1"><start val="1"/><numFmt val="russianLower"/><lvlText val="%1.%2)"/></lvl>
			</abstractNum></numbering>`,
		"word/footnotes.xml", `<notes><footnote id="1"><p><r><t>С НДС</t></r></p></footnote>
			<footnote id="2"><p><r><t>unused</t></r></p></footnote></notes>`,
		"word/header.xml", `<hdr><p><r><t>ООО Ромашка</t></r></p></hdr>`,
		"word/unused.xml", `<ftr><p><r><t>unused</t></r></p></ftr>`,
		"word/document.xml", `<document><body>
			<p><pPr><pStyle val="title"/></pPr><r><t>Договор</t></r></p>
			<p><pPr><numPr><numId val="1"/></numPr></pPr><r><t>Цена</t></r><r><footnoteReference id="1"/></r></p>
			<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr>
				<r><rPr><strike/></rPr><t>500</t></r><del><r><t>deleted</t></r></del><ins><r><t> 400</t></r></ins>
				<r><rPr><rStyle val="derived"/></rPr><t>hidden</t></r><r><instrText>PAGE</instrText></r>
				<r><rPr><color val="FEFEFE"/></rPr><t>white</t></r><r><rPr><sz val="2"/></rPr><t>tiny</t></r></p>
			<tbl><tr>
				<tc><tcPr><shd fill="203060"/><gridSpan val="2"/></tcPr>
					<p><r><rPr><color val="FFFFFF"/></rPr><t>Товар</t></r></p></tc>
				<tc><p><r><t>Сумма,</t></r></p><p><r><t>руб.</t></r></p></tc>
			</tr><tr><tc><p/></tc><tc><p><r><t>Гвозди</t></r></p></tc><tc><p><r><t>400</t></r></p></tc></tr></tbl>
			<sectPr><headerReference id="d"/></sectPr></body></document>`,
	), "ООО Ромашка", "# Договор", "3. Цена [footnote 1]", "3.а) ~~500~~ 400",
		"Товар | | Сумма, руб.", "| Гвозди | 400", "[footnote 1] С НДС")
}
