package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"schai.ru/schai-host/internal/rig"
)

// TestLimits reads pages far beyond real ones. Each must be read, and searched to its end or else marked as partial.
func TestLimits(t *testing.T) {
	t.Parallel()
	for _, page := range []struct {
		name, script string
		partial      bool
	}{
		{"200,000 elements", `box.innerHTML = ("<div>" + "<p><b>a</b><i>b</i><u>c</u></p>".repeat(250) + "</div>")` +
			`.repeat(200)`, false},
		{"5,000 deep", `let at = box; for (let n = 0; n < 5000; n++) ` +
			`at = at.appendChild(document.createElement("span")); at.append("deep")`, true},
		{"10 MB of words", `box.textContent = "ten bytes ".repeat(1e6)`, true},
		{"10 MB in one word", `box.textContent = "x".repeat(1e7)`, true},
		{"100 frames", `box.innerHTML = "<iframe srcdoc='<button>inner</button>'></iframe>".repeat(100)`, true},
	} {
		// the others keep a core busy for seconds
		if !everything && page.name != "5,000 deep" && page.name != "100 frames" {
			continue
		}
		t.Run(page.name, func(t *testing.T) {
			browser := rig.Shared(t)
			browser.Open(t, browser.Web.Page(`<!doctype html><h1>The start</h1><button>First</button>`+
				`<div id="box"></div><p>The end</p>`))
			browser.Eval(t, page.script+"; document.body.offsetHeight")
			host := rig.Attach{}.Connect(t, browser)

			first := host.Tool(t, "page_read", rig.Args{})
			first.Ref(t, "First")
			length := utf8.RuneCountInString(first.View)
			if length > 16000 || !strings.Contains(first.Snapshot.Text, "The start") {
				t.Errorf("the first view has %d characters: %.300s", length, first.View)
			}
			found := host.Tool(t, "page_read", rig.Args{"find": "The end"})
			marked := slices.ContainsFunc(found.Notes, func(note string) bool {
				return strings.Contains(note, "только её часть")
			})
			if !marked && (page.partial || !strings.Contains(found.Snapshot.Text, "The end")) {
				t.Errorf("the search is not marked as partial: %.500s", found.View)
			}
		})
	}
}

// TestLimitsInThePage shows that the script lets go of a page that is drawn anew before each reading.
func TestLimitsInThePage(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page(`<!doctype html><ul id="list"></ul><script>const drawn = []</script>`))
	host := rig.Attach{}.Connect(t, browser)
	for call := range 20 {
		browser.Eval(t, `list.innerHTML = "<li>a <button>Open</button><li>b <button>Open</button>"; `+
			`drawn.push(new WeakRef(list.firstChild))`)
		host.Tool(t, "page_read", rig.Args{"find": []string{"", "Open"}[call%2]}).Ref(t, "Open")
	}
	rig.Eventually(t, "all but the last rows to be collected", func() bool {
		browser.Tabs(t)[0].Send(t, "HeapProfiler.collectGarbage", nil, nil)
		return browser.Eval(t, "drawn.filter((row) => row.deref()).length") == 1.0
	})
}

// TestASearchOfAVeryLargePage holds a search that reads only parts of the page to what a whole reading would give.
func TestASearchOfAVeryLargePage(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	rows := func(n int) string { return strings.Repeat("<tr><td>Казань<td>Чайник<td>990 ₽", n) }
	browser.Open(t, browser.Web.Page(`<!doctype html><h1>Склад</h1><table><tr><th>Город<th>Товар<th>Цена`+rows(1500)+
		`<tr><td>Орёл<td>Утюг <span hidden>старый</span> <b>пар</b>овой<td>1 490 ₽`+rows(500)+
		`<tr><td><button aria-label="Вернуть тостер">×</button><td><input value="Самовывоз">`+
		`<td><button><i class="icon-trash"></i></button>`+rows(500)+
		`<tr><td>Тверь<td style="opacity: 0">Приманка<td><div id="host"></div>`+rows(500)+`</table>`+
		`<h2>Вход</h2><p>Ваш код подтверждения:</p><p>482913</p><p>Подвал</p>`+
		`<script>host.attachShadow({mode: "open"}).innerHTML = "<p>В тени"</script>`))
	host := rig.Attach{}.Connect(t, browser)
	for _, c := range []struct{ sought, want, not string }{
		{"орел | утюг паровой", "Город | Товар | Цена", "старый"},
		{"1 490", "Орёл | Утюг паровой | 1 490 ₽", "482913"},
		{"вернуть тостер", `"Вернуть тостер"`, "Орёл"},
		{"Самовывоз", `= "Самовывоз"`, "Орёл"},
		{"trash", `кнопка "trash"`, "Орёл"},
		{"в тени", "Тверь", "Приманка"},
		{"Приманка", "", "Тверь"},
		{"Подвал", "код подтверждения", "482913"},
		{"482913", "", "код подтверждения"},
		{"Казань", "3000", "Тверь"},
	} {
		view := host.Tool(t, "page_read", rig.Args{"find": c.sought}).View
		if !strings.Contains(view, c.want) || strings.Contains(view, c.not) {
			t.Errorf("%+v:\n%.1500s", c, view)
		}
	}
}

func TestASearchForWhatIsEverywhere(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	filler := `<div hidden>` + strings.Repeat("<i></i>", 50_000) + `</div>`
	var rows strings.Builder
	for n := range 1000 {
		fmt.Fprintf(&rows, "<p>Чайник номер %d.</p>", n)
	}
	browser.Open(t, browser.Web.Page(`<!doctype html>`+strings.Repeat("<p hidden>Утюг</p>", 500)+rows.String()+filler+
		strings.Repeat("<p>Строка, в которой нет ничего нужного, но много букв.</p>", 1000)+
		`<p>Утюг паровой</p>`+strings.Repeat("<p>Подвал</p>", 200)))
	host := rig.Attach{}.Connect(t, browser)

	page := host.Tool(t, "page_read", rig.Args{"find": "Чайник"})
	if !strings.Contains(page.View, "Совпадений не меньше") || !strings.Contains(page.View, "номер 0.") {
		t.Fatalf("want the first matches, and a note that there are more:\n%.1500s", page.View)
	}
	all := page.Snapshot.Text
	for page.Snapshot.More != nil {
		page = host.Tool(t, "page_read", rig.Args{"offset": page.Snapshot.More.Offset})
		all += page.Snapshot.Text
	}
	if shown := strings.Count(all, "Чайник номер"); shown != 1000 {
		t.Errorf("reading on gave %d of 1000 matches", shown)
	}
	view := host.Tool(t, "page_read", rig.Args{"find": "Утюг"}).View
	if !strings.Contains(view, "Утюг паровой") || !strings.Contains(view, "совпадений: 1.") {
		t.Errorf("hidden matches crowded out the one that is shown:\n%.1500s", view)
	}
}

// TestReadingOnInAVeryLargePage follows offsets through a page that is read in ever larger pieces.
func TestReadingOnInAVeryLargePage(t *testing.T) {
	t.Parallel()
	const links, rows = 700, 900
	var html strings.Builder
	html.WriteString(`<!doctype html><nav>`)
	for n := range links {
		fmt.Fprintf(&html, `<a href="/section/%d">Раздел %[1]d.</a> `, n)
	}
	html.WriteString(`</nav><div hidden>` + strings.Repeat("<i>скрыто</i>", 10_000) + `</div>`)
	for n := range rows {
		fmt.Fprintf(&html, `<p>Строка %d, в которой много букв и одна ссылка: `+
			`<a href="/item/%[1]d">Чайник %[1]d.</a>`, n)
	}
	browser := rig.Shared(t)
	browser.Open(t, browser.Web.Page(html.String()))
	host := rig.Attach{}.Connect(t, browser)

	text, listed := "", map[string]int{}
	for args := (rig.Args{}); args != nil; {
		part := host.Tool(t, "page_read", args).Snapshot
		text += part.Text
		for _, e := range part.Elements {
			listed[fmt.Sprint(e["name"])]++
		}
		if args = nil; part.More != nil {
			args = rig.Args{"offset": part.More.Offset}
		}
	}
	for n := range rows {
		if row := fmt.Sprintf("Строка %d,", n); strings.Count(text, row) != 1 {
			t.Fatalf("%q came %d times", row, strings.Count(text, row))
		}
	}
	if len(listed) != links+rows || slices.Max(slices.Collect(maps.Values(listed))) != 1 {
		t.Errorf("%d links of %d were listed, or one came twice", len(listed), links+rows)
	}
}
