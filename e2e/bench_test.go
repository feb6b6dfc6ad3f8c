package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/hosttest"
	"schai.ru/schai-host/snapshot"
)

// shopPage is a menu and a grid of cards, with about that many elements in all.
func shopPage(elements int) string {
	var page strings.Builder
	page.WriteString(`<title>Магазин</title><style>article { display: inline-block; width: 280px }</style>` +
		`<h1>Техника</h1>
		<button onclick="count.textContent++">Добавить</button>
		<button onclick="fetch('/_/delay/300').then(() => count.textContent++)">Заказать</button>
		<p>Нажато: <b id="count">0</b></p><nav>`)
	for n := range min(elements/5, 120) {
		fmt.Fprintf(&page, `<a href="/section/%d">Раздел %[1]d</a> `, n)
	}
	page.WriteString("</nav>")
	for n := range elements / 6 {
		fmt.Fprintf(&page, `<article><h3><a href="/item/%d">Чайник %[1]d</a></h3><p>Гарантия два года.</p>`+
			`<p>%d ₽</p><button>В корзину</button></article>`, n, 990+n)
	}
	return page.String()
}

func tablePage(rows int) string {
	var page strings.Builder
	page.WriteString(`<title>Заказы</title><p>Нажато: 0</p><table><tr><th>Товар<th>Город<th>Цена<th>`)
	for n := range rows {
		fmt.Fprintf(&page, `<tr><td><a href="/item/%d">Чайник %[1]d</a><td>Казань<td>%d ₽<td><button>Удалить</button>`,
			n, 990+n)
	}
	return page.String()
}

// median reports the median time of work as ms/op. prepare runs before each round, and is not timed.
func median(b *testing.B, name string, prepare, work func(b *testing.B)) {
	b.Run(name, func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			prepare(b)
			start := time.Now()
			work(b)
			times = append(times, time.Since(start))
		}
		slices.Sort(times)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms/op")
	})
}

// load returns a preparation that loads a page as the person would, and lets it paint.
func load(browser *rig.Browser, html string) func(*testing.B) {
	address := browser.Web.Page(html)
	return func(b *testing.B) {
		browser.Open(b, address)
		browser.Eval(b, "new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
	}
}

func nothing(*testing.B) {}

var benchedPages = []struct {
	name     string
	elements int
}{{"small", 30}, {"shop", 600}, {"huge", 6000}}

// BenchmarkFloor is the baseline: the least that the browser itself needs, on a session that is already open.
func BenchmarkFloor(b *testing.B) {
	browser := rig.Shared(b)
	browser.Tabs(b)[0].Session(b, func(send func(string, rig.Args, any)) {
		read := func(*testing.B) { send("Runtime.evaluate", rig.Args{"expression": "document.body.innerText"}, nil) }
		for _, page := range benchedPages {
			median(b, "read-"+page.name, load(browser, shopPage(page.elements)), read)
		}
		median(b, "click", load(browser, shopPage(30)), func(b *testing.B) {
			for _, kind := range []string{"mousePressed", "mouseReleased"} {
				send("Input.dispatchMouseEvent", rig.Args{
					"type": kind, "x": 30, "y": 90, "button": "left", "clickCount": 1,
				}, nil)
			}
			read(b)
		})
	})
}

// BenchmarkTools times the tools on a page that was just loaded, on the attach route and on the relay. The relay's
// figures include the test's way into the panel and back; the hello rows show what that costs.
func BenchmarkTools(b *testing.B) {
	for _, way := range []struct {
		name  string
		route rig.Route
	}{{"attach", rig.Attach{}}, {"relay", rig.Relay{}}} {
		b.Run(way.name, func(b *testing.B) {
			browser := way.route.Launch(b, rig.NewWeb(b))
			host := way.route.Connect(b, browser)
			median(b, "hello", nothing, func(b *testing.B) { host.Call(b, "hello", nil) })
			for _, page := range benchedPages {
				median(b, "read-"+page.name, load(browser, shopPage(page.elements)), func(b *testing.B) {
					host.Tool(b, "page_read", nil)
				})
			}
			small := load(browser, shopPage(30))
			for _, click := range [][2]string{{"click", "Добавить"}, {"click-delayed", "Заказать"}} {
				var ref string
				median(b, click[0], func(b *testing.B) {
					small(b)
					ref = host.Tool(b, "page_read", nil).Ref(b, click[1])
				}, func(b *testing.B) {
					page := host.Tool(b, "page_click", rig.Args{"ref": ref})
					if !strings.Contains(page.View, "Нажато: 1") {
						b.Fatalf("the click's effect is not in\n%s", page.View)
					}
				})
			}
			buying := strings.ReplaceAll(shopPage(600), "В корзину", "Купить")
			median(b, "read-buying", load(browser, buying), func(b *testing.B) {
				host.Tool(b, "page_read", nil)
			})
		})
	}
}

// BenchmarkScale shows how time grows with the page: for a first look, for a search of all of it, and for a further
// part. The host runs in this process, so B/op is what it allocates.
func BenchmarkScale(b *testing.B) {
	browser := rig.Shared(b)
	for _, c := range []struct {
		name        string
		page        func(int) string
		size, items int
	}{
		{"shop", shopPage, 2000, 333}, {"shop", shopPage, 20000, 3333}, {"shop", shopPage, 200000, 33333},
		{"table", tablePage, 4000, 4000}, {"table", tablePage, 40000, 40000},
	} {
		b.Run(fmt.Sprint(c.name, "-", c.size), func(b *testing.B) {
			load(browser, c.page(c.size))(b)
			session := hosttest.New(b, browser, host.Options{})
			var page *snapshot.Page
			read := func(args rig.Args) func(*testing.B) {
				return func(b *testing.B) { page = session.Tool(b, "page_read", args) }
			}
			readOn := func(b *testing.B) { read(rig.Args{"offset": page.Snapshot.More.Offset})(b) }
			median(b, "find", nothing, read(rig.Args{"find": fmt.Sprint("Чайник ", c.items-1)}))
			median(b, "find-everywhere", nothing, read(rig.Args{"find": "Чайник"}))
			median(b, "read", nothing, read(nil))
			median(b, "next-part", func(b *testing.B) {
				if page.Snapshot.More == nil || page.Snapshot.More.Elements < 200 ||
					strings.Contains(page.View, "Нажато") {
					read(nil)(b)
					readOn(b)
				}
			}, readOn)
		})
	}
}

// BenchmarkIdle reports how much script runs in a changing page, per second, while the host is attached and no call
// runs.
func BenchmarkIdle(b *testing.B) {
	browser := rig.Shared(b)
	fading := `<style>h1 { animation: fade 1s infinite } @keyframes fade { to { color: red } }</style>`
	load(browser, shopPage(600)+fading)(b)
	host := rig.Attach{}.Connect(b, browser)
	found := host.Tool(b, "page_read", rig.Args{"find": "Добавить"}).Ref(b, "Добавить")
	host.Tool(b, "page_click", rig.Args{"ref": found})
	browser.Tabs(b)[0].Session(b, func(send func(string, rig.Args, any)) {
		scriptSeconds := func() float64 {
			var reply struct {
				Metrics []struct {
					Name  string
					Value float64
				}
			}
			send("Performance.getMetrics", nil, &reply)
			for _, metric := range reply.Metrics {
				if metric.Name == "ScriptDuration" {
					return metric.Value
				}
			}
			b.Fatal("the browser gives no ScriptDuration")
			return 0
		}
		send("Performance.enable", nil, nil)
		before := scriptSeconds()
		for b.Loop() {
			time.Sleep(time.Second) // what is measured: a second in which nothing is asked
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric((scriptSeconds()-before)*1000/float64(b.N), "script-ms/s")
	})
}
