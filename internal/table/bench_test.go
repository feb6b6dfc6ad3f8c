package table

import (
	"fmt"
	"testing"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// BenchmarkTable is the host's own part of gathering, with no browser: ten rows to a page are joined, filtered, sorted,
// summed up and written as XLSX.
func BenchmarkTable(b *testing.B) {
	for _, rows := range []int{500, 5000, 50000} {
		var pages []*snapshot.List
		for n := range rows {
			if n%10 == 0 {
				pages = append(pages, pageOf(fmt.Sprintf("%d–%d из %d", n+1, n+10, rows), ""))
				pages[n/10].Columns = []snapshot.ListColumn{{Key: "a", Kind: "title"}, {Key: "b"}, {Key: "c"}}
			}
			cells := []string{fmt.Sprint("Чайник ", n), fmt.Sprint(n*37%9000, " ₽"), fmt.Sprint(n%28+1, ".03.2026")}
			row := snapshot.ListRow{Number: n % 10, Cells: cells, Link: fmt.Sprint("https://example.com/", n)}
			pages[n/10].Rows = append(pages[n/10].Rows, row)
		}
		b.Run(fmt.Sprint(rows, "-rows"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				var g Gathering
				for _, page := range pages {
					g.Add(page)
				}
				choice := Choice{Where: "Price >= 0", Sort: "Date, -Title"}
				chosen, _, err := g.Table(Ended, 0, lang.EN).Choose(choice, lang.EN)
				if err != nil || len(chosen.Rows) != rows {
					b.Fatalf("rows were lost: %v", err)
				}
				chosen.View(Window{Characters: 6000}, nil, lang.EN)
				if _, err := chosen.File(XLSX, lang.EN); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
