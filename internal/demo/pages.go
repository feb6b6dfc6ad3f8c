package demo

import (
	"embed"
	"fmt"
	"html"
	"strings"

	"schai.ru/schai-host/internal/lang"
)

//go:embed site
var site embed.FS

// markup is HTML that needs no escaping.
type markup string

type values map[string]any

// render fills in site/NAME.html, where {{русский|English}} is a wording and {{key}} a value.
// It stands in for html/template, whose reflection keeps the linker from dropping unused methods
// anywhere in the binary: that costs every session about a tenth more memory.
func render(l lang.Lang, name string, v values) markup {
	file, _ := site.ReadFile("site/" + name + ".html") // The names are constants, and the tour visits them all.
	parts := strings.Split(string(file), "{{")
	for i, part := range parts[1:] {
		key, rest, _ := strings.Cut(part, "}}")
		if ru, en, isWording := strings.Cut(key, "|"); isWording {
			parts[i+1] = l.F(ru, en) + rest
		} else if ready, ok := v[key].(markup); ok {
			parts[i+1] = string(ready) + rest
		} else {
			parts[i+1] = html.EscapeString(fmt.Sprint(v[key])) + rest
		}
	}
	return markup(strings.Join(parts, ""))
}

func page(l lang.Lang, title string, content markup) markup {
	return render(l, "page", values{"title": title, "content": content})
}

func each(l lang.Lang, name string, products []product) (all markup) {
	for _, p := range products {
		all += render(l, name, values{
			"id": p.ID, "icon": p.Icon, "name": p.Name, "about": p.About, "price": money(l, p.Price),
		})
	}
	return all
}

func homePage(l lang.Lang, query string) markup {
	return page(l, l.F("Звук и свет для дома", "Sound and light for the home"),
		render(l, "home", values{"query": query, "products": productList(l, query)}))
}

func productList(l lang.Lang, query string) markup {
	found, heading := matching(l, query), l.F("Все товары", "All products")
	if query != "" {
		heading = l.F("Найдено товаров: %d", "Products found: %d", len(found))
	}
	return render(l, "products", values{"heading": heading, "cards": each(l, "product", found)})
}

func cartPage(l lang.Lang, ids []string) markup {
	products, total := chosen(l, ids)
	if len(products) == 0 {
		return page(l, l.F("В корзине пусто", "The cart is empty"), "")
	}
	return page(l, l.F("Оформление заказа", "Checkout"),
		render(l, "cart", values{"rows": each(l, "row", products), "total": money(l, total), "card": savedCard}))
}

func orderPage(l lang.Lang, o order) markup {
	if o.Number == 0 {
		return page(l, l.F("Заказов пока нет", "No orders yet"), "")
	}
	return page(l, l.F("Заказ принят", "Order received"), render(l, "order", values{
		"number": o.Number, "name": o.Name, "city": o.City, "date": o.Date,
		"total": money(l, o.Total), "payment": paymentSite(l),
	}))
}
