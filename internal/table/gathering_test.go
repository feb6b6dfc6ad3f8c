package table

import (
	"strings"
	"testing"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// pageOf makes the reading of a page from its remark and its rows. One that starts with / has a link.
func pageOf(remark, rows string) *snapshot.List {
	list := &snapshot.List{Columns: []snapshot.ListColumn{{Key: "a", Name: "A"}}, Remarks: []string{remark}}
	list.Turned = true
	for i, cell := range strings.Fields(rows) {
		row := snapshot.ListRow{Number: i, Cells: []string{strings.TrimPrefix(cell, "/")}}
		if cell[0] == '/' {
			row.Link = cell
		}
		list.Rows = append(list.Rows, row)
	}
	return list
}

func TestPagesAreJoinedAndJudged(t *testing.T) {
	type pages = [][2]string
	for _, c := range []struct {
		name       string
		pages      pages
		ending     Ending
		rows, says string
	}{
		{"a row that has slid to the next page", pages{{"", "/a /b"}, {"", "/b /c"}}, Ended, "a b c", "left out: 1"},
		{"the same, known by its number", pages{{"", "#1 #2"}, {"", "#2 #3"}}, Ended, "#1 #2 #3", "left out: 1"},
		{"rows with nothing of their own",
			pages{{"", "tea bun"}, {"", "bun jam"}}, Ended, "tea bun bun jam", "others: 1"},
		{"repeats that the page counts",
			pages{{"4 items", "/a /b"}, {"4 items", "/b /c"}}, Ended, "a b b c", "All rows"},
		{"a row added meanwhile", pages{{"3 items", "/a /b"}, {"4 items", "/b /c"}}, Ended, "a b c", "3 of 4"},
		{"a last page that leads to itself", pages{{"", "a b"}, {"", "c"}, {"", "c"}}, Stuck, "a b c", "no new rows"},
		{"the same, with a total", pages{{"", "a b"}, {"Total: 3", "c"}, {"", "c"}}, Stuck, "a b c", "All rows"},
		{"a page that is loaded again, longer", pages{{"", "a a"}, {"", "a a b"}}, Ended, "a a b", "no total"},
		{"like pages with their numbers", pages{{"Page 1 of 2", "a"}, {"Page 2 of 2", "a"}}, Ended, "a a", "its end"},
		{"pages that were not reached", pages{{"Page 1 of 2", "a"}}, Ended, "a", "no way to the rest"},
		{"a page that was passed over",
			pages{{"Page 1 of 3", "a"}, {"Page 3 of 3", "c"}}, Ended, "a c", "may be missing"},
		{"a start in the middle", pages{{"3–4 of 4", "c d"}}, Ended, "c d", "2 of 4: gathering did not start"},
		{"a count of one page", pages{{"2 товара", "a b"}}, MayNotClick, "a b", "may not turn pages"},
		{"a count of something else", pages{{"1 товар", "a b"}}, Ended, "a b", "no total"},
		{"more than the page states", pages{{"1-2 of 2", "a ad b"}}, Ended, "a ad b", "3 rows where the page states 2"},
	} {
		var g Gathering
		for _, page := range c.pages {
			g.Add(pageOf(page[0], page[1]))
		}
		table := g.Table(c.ending, 0, lang.EN)
		got, note := strings.ReplaceAll(linesOf(table), " / ", " "), table.Summary(lang.EN).Note
		if got != c.rows || !strings.Contains(note, c.says) {
			t.Errorf("%s: %s. %s", c.name, got, note)
		}
	}
}

func TestWhatAPageStates(t *testing.T) {
	for remark, want := range map[string]int{
		"(1-25/72)": 72, "Сообщения с 1 по 50 из 1 204": 1204, "Showing 1 to 10 of 1,057 entries": 1057,
		"Отображение строк 0 - 24 (300 всего, Запрос занял 0,0003 сек.)": 300, "Найдено 66 результатов": 66,
		"60 элементов": 60, "Total 85 items": 85, "Показано 20 из 140": 140, "Всего: 12 400 ₽": 0,
		"Показывать по 20 товаров": 0, "В корзине 3 товара": 0, "Срок 1-2/03/2026": 0, "Звоните 8-800 (495) 12": 0,
		"Всего 4,5 звезды": 0,
	} {
		if got := statedIn([]string{remark}).rows; got != want {
			t.Errorf("%s: %d, want %d", remark, got, want)
		}
	}
}
