package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/hosttest"
	"schai.ru/schai-host/internal/rig/model"
	"schai.ru/schai-host/snapshot"
)

var servedLists atomic.Int32

// servePages serves a list of orders, and returns its address. before is called with the number of each page.
func servePages(web *rig.Web, pages, each int, before func(page int)) string {
	path := fmt.Sprintf("/orders-%d/", servedLists.Add(1))
	web.Handle("GET "+path, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		before(page)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, `<title>Заказы</title><table><tr><th>Товар<th>Город<th>Цена`)
		for n := page * each; n < (page+1)*each; n++ {
			fmt.Fprintf(w, `<tr><td><a href="/item/%d">Чайник %[1]d</a><td>=<i>1</i>+&lt;b>1<td>%d ₽`, n, 990+n)
		}
		fmt.Fprintf(w, `</table><p>%d–%d из %d `, page*each+1, (page+1)*each, pages*each)
		if page+1 < pages {
			fmt.Fprintf(w, `<a href="?page=%d">Дальше</a>`, page+1)
		}
	}))
	return "https://shop.example.com" + path
}

// gatherAll goes on for as many calls as it takes.
func gatherAll(tb testing.TB, session hosttest.Session, rows int) (calls int) {
	table := session.Tool(tb, "page_table", nil).Table
	for calls = 1; table.State == snapshot.Paused; calls++ {
		table = session.Tool(tb, "page_table", rig.Args{"table": table.ID, "more": true}).Table
	}
	if table.Rows != rows || table.State != snapshot.Complete {
		tb.Fatalf("want %d rows, got %+v", rows, table)
	}
	return calls
}

func TestAModelSavesOnlyNewFilesInOneFolder(t *testing.T) {
	t.Parallel()
	browser, folder := rig.Shared(t), filepath.Join(t.TempDir(), "tables")
	browser.Open(t, servePages(browser.Web, 2, 3, func(int) {}))
	session := hosttest.New(t, browser, host.Options{SaveTo: folder})
	for _, args := range []rig.Args{
		{"save": "csv", "path": "../a.csv"}, {"table": "t1", "where": "Цена > 994", "save": "csv"},
	} {
		session.Tool(t, "page_table", args)
	}
	files, _ := filepath.Glob(filepath.Join(folder, "..", "*", "*"))
	var lines []int
	for _, file := range files {
		data, _ := os.ReadFile(file)
		lines = append(lines, strings.Count(string(data), "\n"))
	}
	if fmt.Sprint(lines) != "[2 7]" {
		t.Errorf("%q have %d lines", files, lines)
	}
}

func TestGatheringOutlastsOneCall(t *testing.T) {
	if !everything {
		t.Skip("it takes more than a call's whole time; set RIG_ALL")
	}
	t.Parallel()
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page(`<ul id="list"></ul><button id="more">Показать ещё</button><script>
		function add() {
			list.insertAdjacentHTML("beforeend", "<li>Чай<li>Мёд");
			more.hidden = list.children.length > 36;
		}
		more.onclick = () => fetch("/_/delay/2000").then(add);
		add()</script>`))
	if calls := gatherAll(t, hosttest.New(t, browser, host.Options{}), 38); calls < 2 {
		t.Errorf("it took %d calls", calls)
	}
}

func TestPanelTables(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		u.play(t, "gathered", tableIsShownSavedAndKept)
	})
}

// saves presses a button, and returns the file that the browser has downloaded.
func (u *chatter) saves(t *testing.T, selector, extension string) string {
	t.Helper()
	folder := t.TempDir()
	var files []string
	u.panel.Session(t, func(send func(string, rig.Args, any)) {
		send("Page.setDownloadBehavior", rig.Args{"behavior": "allow", "downloadPath": folder}, nil)
		u.press(t, selector)
		rig.Eventually(t, "the download", func() bool {
			files, _ = filepath.Glob(filepath.Join(folder, "schai-shop-example-com-*"+extension))
			return len(files) > 0
		})
	})
	data, err := os.ReadFile(files[0])
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// storedFiles is all that lies in the folder of conversations.
const storedFiles = `navigator.locks.request("conversations", async () => {
	const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("conversations");
	const read = async file => (await file.getFile()).text();
	return (await Array.fromAsync(folder.values(), read)).join();
})`

func tableIsShownSavedAndKept(t *testing.T, u *chatter) {
	lastPage := newGate()
	u.begin(t, "")
	u.tab.Open(t, servePages(u.browser.Web, 2, 150, func(page int) {
		if page == 1 {
			<-lastPage.open
		}
	}))
	calls := func(args model.Args) model.Mind { return model.Always(model.Call("page_table", args)) }
	u.script(calls(model.Args{}), calls(model.Args{"table": "t1", "where": "Цена < 1000"}),
		calls(model.Args{"table": "t1", "where": "Цена < 993"}), says("Готово"))
	u.say(t, "Собери заказы")
	u.sees(t, ".gathering", "Собираю таблицу. Строк: 150", "Gathering a table. Rows: 150")
	close(lastPage.open)
	u.sees(t, ".answer + .gathered", "Таблица, строк: 300ЗаказыСобрано всё", "Table, rows: 300ЗаказыAll rows are here")
	u.sees(t, ".gathered + .gathered", "Выборка, строк: 3Цена < 993", "Selection, rows: 3Цена < 993")
	u.want(t, `log.querySelectorAll(".gathered, .gathering").length`, 2.0)
	shoot(t, u.panel, "table-card")
	if file := u.saves(t, ".gathered + .gathered .saveXLSX", ".xlsx"); !strings.HasPrefix(file, "PK") {
		t.Errorf("the workbook is %q", file)
	}
	u.panel.Await(t, storedFiles+`.then(text => text.includes("Чайник 299"))`)

	u.reopenConversation(t)
	u.press(t, ".answer + .gathered .openTable")
	u.panel.AwaitText(t, "#table tbody tr", "1Чайник 0=1+<b>1990 ₽")
	u.want(t, `document.querySelector("#table tbody a").href`, "https://shop.example.com/item/0")
	shoot(t, u.panel, "table")
	u.panel.Eval(t, `document.querySelector("#table .rows").scrollTop = 1e6`)
	u.panel.AwaitText(t, "#table tbody tr:last-child", "Чайник 299")
	file := u.saves(t, "#table .saveCSV", ".csv")
	last := "Чайник 299;\"\t=1+<b>1\";\"\t1289 ₽\";https://shop.example.com/item/299\r\n"
	if strings.Count(file, "\n") != 301 || !strings.HasSuffix(file, last) {
		t.Errorf("the CSV is %q", file)
	}

	u.press(t, "#open-history")
	u.panel.Eval(t, `import("/ui/conversation.js").then(c => c.deleteConversation(c.conversationId()))`)
	u.panel.Await(t, storedFiles+`.then(text => !text.includes("Чайник"))`)
}

// growingList has a list whose rows come a hundred at a time, or are drawn only while they are in sight.
func growingList(rows int, isVirtual bool) string {
	return fmt.Sprintf(`<style>p { margin: 0; height: 20px } #pane { height: 600px; overflow: auto }</style>
		<div id="pane"><div id="list" style="box-sizing: border-box"></div></div>
		<button id="more">Показать ещё</button><script>
		const [total, isVirtual] = [%d, %t];
		const rows = (from, count) => Array.from({ length: Math.min(count, total - from) }, (_, i) =>
			"<p><a href='/item/" + (from + i) + "'>Чайник " + (from + i) + "</a> <b>990 ₽</b></p>").join("");
		more.onclick = () => {
			list.insertAdjacentHTML("beforeend", rows(list.children.length, 100));
			more.hidden = list.children.length === total;
		};
		if (isVirtual) (pane.onscroll = () => {
			const first = Math.floor(pane.scrollTop / 20);
			Object.assign(list.style, { height: 20 * total + "px", paddingTop: 20 * first + "px" });
			[list.innerHTML, more.hidden] = [rows(first, 32), true];
		})();
		else more.click()</script>`, rows, isVirtual)
}

// BenchmarkGathering reports the time, and the host's memory that a gathered table keeps.
func BenchmarkGathering(b *testing.B) {
	browser := rig.Shared(b)
	measure := func(name, address string, rows int) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				browser.Open(b, address)
				session := hosttest.New(b, browser, host.Options{})
				session.Tool(b, "page_read", nil)
				before := liveHeap()
				b.StartTimer()
				gatherAll(b, session, rows)
				b.StopTimer()
				b.ReportMetric(float64(liveHeap()-before)/1024, "kept-KiB")
				session.Close()
				b.StartTimer()
			}
		})
	}
	for _, rows := range []int{500, 5000} {
		measure(fmt.Sprintf("one-page-%d-rows", rows), servePages(browser.Web, 1, rows, func(int) {}), rows)
		measure(fmt.Sprintf("show-more-%d-rows", rows), browser.Web.Page(growingList(rows, false)), rows)
		measure(fmt.Sprintf("virtual-%d-rows", rows), browser.Web.Page(growingList(rows, true)), rows)
		measure(fmt.Sprintf("%d-pages", rows/10), servePages(browser.Web, rows/10, 10, func(int) {}), rows)
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
