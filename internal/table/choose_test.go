package table

import (
	"slices"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/lang"
)

// tableOf reads lines with | between their cells, the header first.
func tableOf(lines ...string) *Table {
	t := &Table{ID: "t1", Columns: strings.Split(lines[0], "|")}
	for _, line := range lines[1:] {
		t.Rows = append(t.Rows, Row{Cells: strings.Split(line, "|")})
	}
	return t
}

func linesOf(t *Table) string {
	var lines []string
	for _, row := range t.Rows {
		lines = append(lines, strings.Join(row.Cells, "|"))
	}
	return strings.Join(lines, " / ")
}

func TestCellsSortAsWhatTheyAre(t *testing.T) {
	defer func(clock func() time.Time) { now = clock }(now)
	now = func() time.Time { return time.Date(2026, 3, 11, 12, 0, 0, 0, time.UTC) } // a Wednesday
	for _, rising := range [][]string{
		{"−15", "-2", "0", "9", "10", "1 000", "—"},
		{"99,90 ₽", "~~5 000 ₽~~ 990 ₽", "от 1 290,50 руб.", "2 тыс. ₽", "10 000 ₽ за 2 шт.", "1,5 млн ₽"},
		{"-$5.00", "$9.99", "$1,200", "$1,200.50", "$1,000,000"},
		{"0,125", "1,500", "2", "1.200,5"},
		{"$950", "$1,500", "$12,000"},
		{"900 байт", "2 КБ", "1,5 МБ", "1 ГБ"},
		{"В наличии (9 доступно)", "В наличии (14 доступно)"},
		{"31.12.2025", "1.02.2026 09:30", "01.02.2026 14:00", "2026-02-02"},
		{"02.02.2026", "3 февраля 2026 г.", "Feb 4, 2026", "5 мар"},
		{"31.12.99", "01.01.26"},
		{"12/31/2025", "1/2/2026 11:00 AM", "1/2/2026 1:00 PM", "2/1/2026"},
		{"2/1/2026", "13/1/2026", "1/2/2026"},
		{"2 месяца назад", "Чт 10:00", "3 days ago", "Пн 23:00", "вчера, 18:00", "Сегодня 09:15", "час назад"},
		{"14:05, 9 марта 2026", "09:00, 10 марта 2026"},
		{"арбуз", "Ёж", "Жук 2", "жук 10", "Яблоко", ""},
		{"дом 9", "дом 10", "корпус 1"},
		{"1.2.9", "1.2.10", "1.10.0"},
	} {
		shuffled := slices.Clone(rising)
		slices.Reverse(shuffled)
		sorted, _, err := tableOf(append([]string{"A"}, shuffled...)...).Choose(Choice{Sort: "a"}, lang.EN)
		if got := linesOf(sorted); err != nil || got != strings.Join(rising, " / ") {
			t.Errorf("got %s (%v), want %q", got, err, rising)
		}
	}
}

var orders = tableOf("#|Город|Вес, г|Сумма|Срок",
	"1|Казань|500|1 200 ₽|08.03.2026 14:00",
	"2|Омск|1500|90,50 ₽|09.03.2026",
	"3|казань|70|$15|",
	"4|Тверь|70|300 руб.|01.04.2026",
	"5|Омск|9|договорная|07.03.2026")

func TestChoices(t *testing.T) {
	for choice, want := range map[Choice]string{
		{Where: "город = КАЗАНЬ|Тверь", Columns: "#"}:              "1 / 3 / 4",
		{Where: `Город != "Омск"; Вес <= 70`, Columns: "#"}:        "3 / 4",
		{Where: "Город !~ зан AND Сумма>90.5", Columns: "#"}:       "4",
		{Where: "Срок = 2026-03-08", Columns: "#"}:                 "1",
		{Where: "Срок > 08.03.2026", Columns: "#"}:                 "2 / 4",
		{Where: "Срок <= 2026-03-08", Columns: "#"}:                "1 / 5",
		{Where: "Срок = март 2026", Columns: "#"}:                  "1 / 2 / 5",
		{Where: "Срок =", Columns: "#"}:                            "3",
		{Where: "договорная", Columns: "#, ссылка"}:                "5",
		{Sort: "Вес, г, # desc", Columns: "Вес, г, #"}:             "9|5 / 70|4 / 70|3 / 500|1 / 1500|2",
		{Sort: "-Сумма", Columns: "#"}:                             "1 / 4 / 2 / 3 / 5",
		{Group: "Город", Where: "Город ~ з"}:                       "Казань|2|570|1200 ₽ + 15 $",
		{Group: "Город", Sort: "-Сумма: Вес, г", Columns: "Город"}: "Омск / Казань / Тверь",
		{Where: "Вес > 100", Group: "Город", Columns: "Строк"}:     "1 / 1",
	} {
		chosen, _, err := orders.Choose(choice, lang.RU)
		if err != nil {
			t.Errorf("%+v: %v", choice, err)
		} else if got := linesOf(chosen); got != want {
			t.Errorf("%+v gave %s, want %s", choice, got, want)
		}
	}
}

func TestAChoiceThatMayMisleadSaysSo(t *testing.T) {
	for _, c := range []struct {
		table  *Table
		choice Choice
		says   string
	}{
		{orders, Choice{Sort: "Цена"}, `no column "цена". The columns are: "#", "Город"`},
		{orders, Choice{Where: "Город > Омск"}, "cannot be compared"},
		{orders, Choice{Where: "Срок > скоро"}, "cannot be compared"},
		{orders, Choice{Where: "Город = Омск и Сумма > 5"}, `";" parts the conditions`},
		{orders, Choice{Where: "Город = Каз"}, `No cell of the column "Город" is "Каз"`},
		{orders, Choice{Where: "Сумма > 5"}, "1 cells have no value"},
		{tableOf("A", "1,500", "2"), Choice{Sort: "A"}, `"1,500" can be read in two ways; it was taken for 1.5`},
		{tableOf("A", "01/02/2026"), Choice{Sort: "A"}, "it was taken for 2026-02-01"},
	} {
		_, notes, err := c.table.Choose(c.choice, lang.EN)
		if err != nil {
			notes = append(notes, err.Error())
		}
		if !strings.Contains(strings.Join(notes, " "), c.says) {
			t.Errorf("%+v says %q, want %q", c.choice, notes, c.says)
		}
	}
}

func TestAViewSumsUpAndLeadsThroughEveryRow(t *testing.T) {
	page, _ := orders.View(Window{Characters: 6000}, nil, lang.EN)
	for _, want := range []string{
		`"#": from 1 to 5` + "\n", `"Город": "Казань" 2, "Омск" 2, "Тверь" 1`,
		`sum 1590.5, mean 530.1667 "₽" (in 3 rows); from 15 to 15, sum 15`, "from 2026-03-07 to 2026-04-01",
	} {
		if !strings.Contains(page.View, want) {
			t.Errorf("no %s in\n%s", want, page.View)
		}
	}
	var read []Row
	for len(read) < len(orders.Rows) {
		page, shown := orders.View(Window{Offset: len(read), Characters: 100}, nil, lang.EN)
		read = append(read, shown...)
		if len(shown) == 0 || strings.Contains(page.View, "To read on") == (len(read) == len(orders.Rows)) {
			t.Fatalf("after %d rows:\n%s", len(read), page.View)
		}
	}
	if got := linesOf(&Table{Rows: read}); got != linesOf(orders) {
		t.Errorf("read %s", got)
	}
}

func TestASheetLosesItsTitleAndItsTotals(t *testing.T) {
	for want, rows := range map[string][][]string{
		"Товар|Цена|Column 3: Чай|5| / Мёд|7|да": {
			{"Прайс"}, {"Товар", "Цена"}, {"Чай", "5"}, {"Мёд", "7", "да"}, {"", "Итого:", "12"},
		},
		"Column 1|Column 2: Чай|5 / Мёд|7": {{"Чай", "5"}, {"Мёд", "7"}},
		"Город|2025|2026: Омск|1|2":        {{"Город", "2025", "2026"}, {"Омск", "1", "2"}},
	} {
		sheet := OfSheet(Source{}, rows, false, lang.EN)
		if got := strings.Join(sheet.Columns, "|") + ": " + linesOf(sheet); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func BenchmarkALongListOfColumns(b *testing.B) {
	choice := Choice{Columns: strings.Repeat("a,", 1500) + "Вес, г"}
	for b.Loop() {
		chosen, _, err := tableOf("a|b|Вес, г", "1|2|3").Choose(choice, "ru")
		if err != nil || linesOf(chosen) != "1|3" {
			b.Fatalf("got %v, %v", chosen, err)
		}
	}
}
