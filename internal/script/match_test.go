package script

import (
	"testing"

	"schai.ru/schai-host/snapshot"
)

func TestPickNeverGuesses(t *testing.T) {
	elements := []snapshot.Element{
		{Ref: "e1", Role: "button", Name: "Удалить всё"},
		{Ref: "e2", Role: "button", Name: "Удалить", Context: "Счёт № 41"},
		{Ref: "e3", Role: "button", Name: "Удалить", Context: "Счёт № 410"},
		{Ref: "e4", Role: "link", Name: "Корзина (2)", Href: "/cart"},
		{Ref: "e5", Role: "link", Name: "Корзина (2)", Href: "/cart"},
		{Ref: "e6", Role: "link", Name: "Ещё", Href: "#"},
		{Ref: "e7", Role: "link", Name: "Ещё", Href: "#"},
		{Ref: "e8", Role: "button", Name: "Unsubscribe"},
	}
	for command, want := range map[string]string{
		`click "УДАЛИТЬ  все"`:           "e1",
		`click Удалить`:                  "",
		`click Удалить --in "счет № 41"`: "e2",
		`click Удалить --in 410`:         "e3",
		`click Удалить --in "Счёт № 4"`:  "",
		`click Удалить --nth 1`:          "e3",
		`click Удалить --nth 2`:          "",
		`click Корзина`:                  "e4",
		`click Корзина --role button`:    "",
		`click Ещё`:                      "",
		`click Subscribe`:                "",
	} {
		target := mustParse(t, command).targets()[0]
		got := ""
		if e, ok := target.pick(target.matches(elements, Searching)); ok {
			got = e.Ref
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
