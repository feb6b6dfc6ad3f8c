package secret

import (
	"fmt"
	"strings"
	"testing"
)

func ordinaryPage(size int) string {
	const lines = "Смартфон Apple iPhone 15 Pro, 256 ГБ — 104 990 ₽, скидка 12%. Заказ 7731094655120048\n" +
		"Delivery is free on orders above that amount: https://shop.example.com/catalog/phones?page=2&sort=price\n"
	return strings.Repeat(lines, size/len(lines)+1)
}

// letter has the nouns that announce secrets on most of its lines.
const letter = "Ваш код для входа: 482913. Никому его не сообщайте\nПромокод VESNA25 действует до 14 марта\n" +
	"Enter your order number below to track the parcel\nThe source code reads each key and token in turn\n" +
	"Забыли пароль? Напишите нам, и мы поможем\n"

// crowded returns a vault that remembers a thousand values.
func crowded() *Vault {
	var v Vault
	for n := range 1000 {
		v.Learn([]Field{{Type: "password", Value: fmt.Sprintf("Birch-lantern-%d", n*7919)}})
	}
	return &v
}

func BenchmarkText(b *testing.B) {
	for _, c := range []struct {
		name  string
		vault *Vault
		text  string
	}{
		{"30kB/empty", new(Vault), ordinaryPage(30_000)},
		{"30kB/one", knowing("Birch-lantern-9052"), ordinaryPage(30_000)},
		{"30kB/thousand", crowded(), ordinaryPage(30_000)},
		{"2MB/thousand", crowded(), ordinaryPage(2 << 20)},
		{"2MB/digits", crowded(), strings.Repeat("4000 ", 2<<20/5)},
		{"2MB/parameters", crowded(), strings.Repeat("//key=", 2<<20/6)},
		{"2MB/echoes", knowing("aaaaaa", "aaaaaaaaaaaaaaaa"), strings.Repeat("a", 2<<20)},
		{"30kB/letters", new(Vault), strings.Repeat(letter, 30_000/len(letter))},
		{"name", crowded(), "Добавить в корзину"},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				c.vault.Text(c.text)
			}
		})
	}
}

func BenchmarkURL(b *testing.B) {
	v := crowded()
	b.ReportAllocs()
	for b.Loop() {
		v.URL("https://shop.example.com/catalog/phones/apple-iphone-15-1189765432?page=2&sort=price")
	}
}

func BenchmarkFragment(b *testing.B) {
	v := crowded()
	b.ReportAllocs()
	for b.Loop() {
		v.Fragment("Delivery is free on orders above that amo")
	}
}

func BenchmarkLearn(b *testing.B) {
	var v Vault
	fields := []Field{
		{
			Type: "text", Name: "user[login]", Class: "input input--wide",
			Label: "Почта или телефон", Value: "guest@example.com",
		},
		{Type: "password", Name: "user[password]", Label: "Пароль", Value: "Birch-lantern-9052"},
		{Type: "hidden", Name: "csrf", Value: random36},
	}
	b.ReportAllocs()
	for b.Loop() {
		v.Learn(fields)
	}
}
