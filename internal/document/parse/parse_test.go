package parse

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"schai.ru/schai-host/internal/document"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// expectText compares a file's lines, with "# " before a heading.
func expectText(t *testing.T, name string, data []byte, want ...string) *document.Text {
	t.Helper()
	text, err := File(t.Context(), document.File{Name: name, Data: data})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var lines []string
	for _, line := range text.Lines {
		if line.Heading {
			line.Text = "# " + line.Text
		}
		lines = append(lines, line.Text)
	}
	if got, want := strings.Join(lines, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("%s reads\n%s\nwant\n%s", name, got, want)
	}
	return text
}

// zipped packs names and contents, which alternate.
func zipped(parts ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(parts); i += 2 {
		must(must(archive.Create(parts[i])).Write([]byte(parts[i+1])))
	}
	must(0, archive.Close())
	return data.Bytes()
}

func TestATableIsTheSameHoweverItWasSaved(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		charmap.Windows1251, charmap.CodePage866,
	}
	for _, saved := range []string{
		"Товар;Код;Цена\r\nЯблоки, сорт А;007;320,50\r\nГруши;;15\r\n",
		"Товар,Код,Цена\n\"Яблоки, сорт А\",007,\"320,50\"\nГруши,,15",
		"Товар\tКод\tЦена\rЯблоки, сорт А\t007\t320,50\rГруши\t\t15\r",
		"sep=;\nТовар;Код;Цена;\n;;;\n\"Яблоки,\nсорт А\";=\"007\";320,50;\nГруши;;15;\n",
	} {
		for _, e := range encodings {
			data := must(e.NewEncoder().Bytes([]byte(saved)))
			text := expectText(t, "a.csv", data, "Товар | Код | Цена", "Яблоки, сорт А | 007 | 320,50", "Груши | | 15")
			if text.Rows != 3 {
				t.Errorf("%d rows in %q", text.Rows, saved)
			}
		}
	}
}

func TestPlainFiles(t *testing.T) {
	windows := func(s string) []byte { return must(charmap.Windows1251.NewEncoder().Bytes([]byte(s))) }
	expectText(t, "capitals.csv", windows("ФИО;СУММА\nИВАНОВ ИВАН;10,5"), "ФИО | СУММА", "ИВАНОВ ИВАН | 10,5")
	expectText(t, "word.csv", windows("name;sum\nЯблоки;10"), "name | sum", "Яблоки | 10")
	expectText(t, "latin.csv", windows("A12;Samsung Galaxy Ultra black;шт"), "A12 | Samsung Galaxy Ultra black | шт")
	expectText(t, "sign.csv", []byte("sku;price\nA-1;5 ₽"), "sku | price", "A-1 | 5 ₽")
	expectText(t, "sums.csv", []byte("Цена\n320,50\n15,00"), "Цена", "320,50", "15,00")
	expectText(t, "bar.csv", []byte("a|b;c\nd;e"), "a¦b | c", "d | e")
	expectText(t, "tabs.txt", []byte("a\t\tb\nc\td\te"), "a | | b", "c | d | e")
	expectText(t, "letter.txt", windows("Привет, Анна\n\nДо встречи, Борис"), "Привет, Анна", "До встречи, Борис")
}

func TestFilesThatAreNotRead(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/a.xml", UncompressedSize64: document.MaxUnpacked + 1}))
	must(0, archive.Close())
	for name, test := range map[string]struct {
		data string
		want document.Error
	}{
		"empty.csv":   {" \n;;\n", document.ErrEmpty},
		"page.xls":    {"<html><table hidden>", document.ErrUnsupported},
		"binary.txt":  {"\x01\x02\x03\x00\x04abc", document.ErrUnsupported},
		"archive.csv": {string(zipped("a.txt", "a")), document.ErrUnsupported},
		"old.doc":     {string(compoundMark), document.ErrUnsupported},
		"locked.xlsx": {string(compoundMark) + string(lockedStream), document.ErrLocked},
		"text.pdf":    {"Log in first", document.ErrBroken},
		"bomb.xlsx":   {bomb.String(), document.ErrTooLarge},
	} {
		if _, err := File(t.Context(), document.File{Name: name, Data: []byte(test.data)}); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestReadingStopsAtTheLimits(t *testing.T) {
	file := document.File{Name: "a.txt", Data: bytes.Repeat([]byte(strings.Repeat("a", 999)+"\n"), 8001)}
	if text := must(File(t.Context(), file)); !text.Partial || len(text.Lines) != 8000 {
		t.Errorf("partial: %t, lines: %d", text.Partial, len(text.Lines))
	}
	late, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := File(late, document.File{Data: []byte("a")}); !errors.Is(err, document.ErrTooHeavy) {
		t.Errorf("with no time left: %v", err)
	}
}
