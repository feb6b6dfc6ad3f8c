package table

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"schai.ru/schai-host/internal/lang"
)

// inCSV has cells that a spreadsheet would run or change, and how a CSV has to spell each.
var inCSV = map[string]string{
	"=1+1": "\"\t=1+1\"", "+7 900": "\"\t+7 900\"", "-2": "\"\t-2\"", "@SUM(A1)": "\"\t@SUM(A1)\"", "007": "\"\t007\"",
	"1-2": "\"\t1-2\"", "мар.26": "\"\tмар.26\"", "ИСТИНА": "\"\tИСТИНА\"",
	"40817810099910004312": "\"\t40817810099910004312\"",
	`да,=1+1`:              "да, =1+1", `да;=1+1`: `"да;=1+1"`, `"да"`: "\"\t\"\"да\"\"\"", "Чайник 1": "Чайник 1",
	"a_x000D_<b>&": "a_x000D_<b>&",
}

func TestEveryCellOfAFileIsText(t *testing.T) {
	for cell, spelled := range inCSV {
		table := &Table{Columns: []string{cell}, Rows: []Row{{Cells: []string{cell}, Link: "https://example.com/1"}}}
		data, err := table.File(CSV, lang.RU)
		if want := "\uFEFF" + spelled + ";Ссылка\r\n" + spelled + ";https://example.com/1\r\n"; string(data) != want {
			t.Errorf("the CSV is %q (%v), want %q", data, err, want)
		}
		if data, err = table.File(XLSX, lang.RU); err != nil {
			t.Fatal(err)
		}
		book, err := excelize.OpenReader(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		value, _ := book.GetCellValue("Таблица", "A2")
		formula, _ := book.GetCellFormula("Таблица", "A2")
		kind, _ := book.GetCellType("Таблица", "A2")
		if value != cell || formula != "" || kind != excelize.CellTypeInlineString {
			t.Errorf("%q became %q of the type %v, with the formula %q", cell, value, kind, formula)
		}
	}
}

func TestSavingReplacesNothing(t *testing.T) {
	folder := t.TempDir()
	table := tableOf("A", "b")
	table.Title, table.URL, table.Extent.Ending = "../../.bashrc", "https://shop.example.com/../a.exe", Stuck
	taken := filepath.Join(folder, table.FileName(CSV))
	if err := os.WriteFile(taken, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	path, err := table.Save(folder, CSV, lang.EN)
	name, _ := strings.CutPrefix(path, filepath.Join(folder, "schai-shop-example-com-"))
	if err != nil || len(name) != len("2026-03-08-partial-2.csv") || !strings.HasSuffix(name, "-partial-2.csv") {
		t.Errorf("saved as %s: %v", path, err)
	}
	if kept, _ := os.ReadFile(taken); string(kept) != "mine" {
		t.Errorf("the earlier file holds %q", kept)
	}
}
