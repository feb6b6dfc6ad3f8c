package demo

import (
	"fmt"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
)

type product struct {
	ID, Icon, Name, About string
	// Price is in roubles or in dollars, as the language has it.
	Price int
}

func catalogue(l lang.Lang) []product {
	products := []product{
		{"swift", "headphones", l.F("Наушники «Стриж»", "Swift headphones"),
			l.F("Лёгкие, для бега", "Light, for running"), 2990},
		{"owl", "headphones", l.F("Наушники «Филин»", "Owl headphones"),
			l.F("С шумоподавлением", "Noise cancelling"), 7490},
		{"lark", "headphones", l.F("Наушники «Жаворонок»", "Lark headphones"),
			l.F("Студийные, с проводом", "Wired, for the studio"), 5190},
		{"robin", "speaker", l.F("Колонка «Зарянка»", "Robin speaker"),
			l.F("Не боится дождя", "Does not mind rain"), 3990},
		{"heron", "lamp", l.F("Лампа «Цапля»", "Heron lamp"), l.F("Тёплый свет", "Warm light"), 2490},
		{"cuckoo", "clock", l.F("Часы «Кукушка»", "Cuckoo clock"),
			l.F("Настенные, тихие", "For the wall, and quiet"), 1890},
	}
	if l != lang.RU {
		for i := range products {
			products[i].Price /= 100
		}
	}
	return products
}

// matching lists the products whose names hold every word of the query.
func matching(l lang.Lang, query string) []product {
	var found []product
	for _, p := range catalogue(l) {
		fits := true
		for word := range strings.FieldsSeq(strings.ToLower(query)) {
			fits = fits && strings.Contains(strings.ToLower(p.Name), word)
		}
		if fits {
			found = append(found, p)
		}
	}
	return found
}

func money(l lang.Lang, amount int) string {
	digits := fmt.Sprint(amount)
	if amount >= 1000 {
		digits = fmt.Sprintf("%d%s%03d", amount/1000, l.F("\u00a0", ","), amount%1000)
	}
	return l.F("%s\u00a0₽", "$%s", digits)
}

// chosen lists the products with these ids, and what they come to.
func chosen(l lang.Lang, ids []string) (products []product, total int) {
	for _, p := range catalogue(l) {
		if slices.Contains(ids, p.ID) {
			products = append(products, p)
			total += p.Price
		}
	}
	return products, total
}
