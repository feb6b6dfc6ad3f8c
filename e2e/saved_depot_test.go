package e2e

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// A depot is a small application with a table of goods and a form for each. A test may redesign its pages.
type depot struct {
	mu    sync.Mutex
	goods []string
	// writes lists each change that has reached the server.
	writes   []string
	redesign *strings.Replacer
	// onWrite, if it is set, answers a change in place of the depot.
	onWrite func(w http.ResponseWriter, r *http.Request) bool
}

const (
	depotSite = "https://depot.example.com"
	depotTask = "Поставь для товара «Гвозди» остаток 12"
)

func openDepot(web *rig.Web) *depot {
	d := &depot{goods: []string{"Болты", "Гвозди", "Гвозди медные", "Шурупы", "Гайки & шайбы"}}
	d.redesign = strings.NewReplacer()
	web.Handle("GET depot.example.com/goods", d.page(d.table))
	web.Handle("GET depot.example.com/help", d.page(func(*http.Request) string { return "<h1>Справка</h1>" }))
	web.Handle("GET depot.example.com/goods/{id}", d.page(d.form))
	web.Handle("POST depot.example.com/goods/{id}", http.HandlerFunc(d.write))
	return d
}

func (d *depot) page(content func(*http.Request) string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		defer d.mu.Unlock()
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, d.redesign.Replace(`<title>Склад</title><a href="/help">Справка</a>`+content(r)))
	})
}

func (d *depot) table(r *http.Request) string {
	page := "<h1>Товары</h1>"
	if r.FormValue("saved") != "" {
		page += "<p>Изменения сохранены.</p>"
	}
	page += "<table><tr><th>Товар<th>Остаток<th>"
	for i, name := range d.goods {
		left := "40"
		for _, write := range d.writes {
			if count, is := strings.CutPrefix(write, name+"="); is {
				left = count
			}
		}
		page += fmt.Sprintf(`<tr><td>%s<td>%s<td><a href="/goods/%d">Изменить</a>`,
			html.EscapeString(name), left, 100+i)
	}
	return page + "</table>"
}

func (d *depot) named(r *http.Request) string {
	var id int
	_, _ = fmt.Sscan(r.PathValue("id"), &id)
	return d.goods[id-100]
}

func (d *depot) form(r *http.Request) string {
	return "<h1>" + html.EscapeString(d.named(r)) + `</h1>
		<form method="post"><label>Остаток <input name="left"></label> <button>Сохранить</button></form>
		<form method="post" onsubmit="return confirm('Удалить навсегда? Это нельзя отменить.')">
		<input type="hidden" name="left" value="нет"><button>Удалить</button></form>`
}

func (d *depot) write(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	d.writes = append(d.writes, d.named(r)+"="+r.FormValue("left"))
	onWrite := d.onWrite
	d.mu.Unlock()
	if onWrite == nil || !onWrite(w, r) {
		http.Redirect(w, r, "/goods?saved=1", http.StatusSeeOther)
	}
}

// change replaces texts in the pages, each with the next, and forgets the writes so far.
func (d *depot) change(pairs ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.redesign, d.writes, d.onWrite = strings.NewReplacer(pairs...), nil, nil
}

func (d *depot) answer(onWrite func(http.ResponseWriter, *http.Request) bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.onWrite = onWrite
}

func (d *depot) wantWrites(t *testing.T, want ...string) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.writes, want) {
		t.Errorf("the depot has had %q, want %q", d.writes, want)
	}
}

func modelEdits(goods string) model.Mind {
	return func(r model.Request) model.Reply {
		link := r.Find(`> ` + regexp.QuoteMeta(goods) + ` \| \d+\n(e\d+) `)
		return model.Call("page_click", model.Args{"ref": link})
	}
}

func modelSetsStock(left, button string) model.Mind {
	return func(r model.Request) model.Reply {
		fields := []model.Args{{"ref": r.Label("Остаток"), "value": left}}
		return model.Call("page_fill", model.Args{"fields": fields, "submit": r.Label(button)})
	}
}

// stockErrand is the errand of depotTask as a model writes it down.
const stockErrand = `{"format":"schai-host-errand","version":1,"name":"Остатки",` +
	`"task":"Поставь для товара «{{Название}}» остаток {{Остаток}}",` +
	`"blanks":[{"name":"Название","example":"Гвозди"},{"name":"Остаток","example":"12"}]}
{"tool":"page_open","args":{"url":"https://depot.example.com/goods"},` +
	`"expect":{"address":"https://depot.example.com/goods"}}
{"tool":"page_click","args":{"ref":{"role":"link","name":"Изменить","context":"{{Название}}"}},` +
	`"expect":{"address":"https://depot.example.com/goods/{{*}}","text":"{{Название}}"}}
{"tool":"page_fill","args":{"fields":[{"ref":{"role":"textbox","name":"Остаток"},"value":"{{Остаток}}"}],` +
	`"submit":{"role":"button","name":"Сохранить"}},` +
	`"expect":{"address":"https://depot.example.com/goods","sent":true,"text":"Изменения сохранены"},"writes":true}
`
