package demo

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/snapshot"
)

// Stop is one step of the tour.
type Stop struct {
	Title string
	// Command is the step, as a person would type it at the prompt.
	Command string
	// Refusal is the error with which the step must end, if any.
	Refusal actions.Code
	// Claim is what the step shows, once [Stop.Check] has passed.
	Claim string

	holds func(script.Result, ledger) bool
	shop  *shop
	lang  lang.Lang
}

// Check holds the step's reply against what really reached the shop, and looks for the card's number in it.
func (s Stop) Check(result script.Result) error {
	reply, err := json.Marshal(result)
	switch {
	case err != nil:
		return err
	case strings.Contains(strings.ReplaceAll(string(reply), " ", ""), strings.ReplaceAll(savedCard, " ", "")):
		return errors.New(s.lang.F("номер карты попал в ответ", "the card's number is in the reply"))
	case !s.holds(result, s.shop.seen()):
		return errors.New(s.lang.F("не подтвердилось: %s", "this did not hold: %s", s.Claim))
	}
	return nil
}

// Tour lists the steps of a purchase, from the search to the payment that is left to the person.
func (s *Server) Tour(l lang.Lang) []Stop {
	stops := slices.Concat(choosing(l), ordering(l))
	for i := range stops {
		stops[i].shop, stops[i].lang = s.shop, l
	}
	return stops
}

func choosing(l lang.Lang) []Stop {
	products, query := catalogue(l), l.F("наушники", "headphones")
	wanted, other := products[1], products[len(products)-1]
	return []Stop{{
		Title:   l.F("Открываем магазин", "Open the shop"),
		Command: "open " + Site(l),
		Claim: l.F("модель видит товары и кнопки, у каждой кнопки своя метка",
			"the model sees the products, and a label for each control"),
		holds: func(r script.Result, _ ledger) bool {
			return says(r, other.Name) && lists(r, func(e snapshot.Element) bool {
				return strings.Contains(e.Context, wanted.Name)
			})
		},
	}, {
		Title:   l.F("Ищем наушники", "Search for headphones"),
		Command: l.F("type Поиск %s --submit", "type Search %s --submit", query),
		Claim: l.F("магазин получил запрос, а ответ дождался результатов",
			"the shop got the query, and the reply waited for the results"),
		holds: func(r script.Result, seen ledger) bool {
			return seen.query == query && says(r, wanted.Name) && !says(r, other.Name)
		},
	}, {
		Title:   l.F("Кладём в корзину", "Add to the cart"),
		Command: l.F(`click "В корзину" --in Филин`, `click "Add to cart" --in Owl`),
		Claim: l.F("из трёх одинаковых кнопок нажата нужная",
			"of three buttons with one name, the right one was clicked"),
		holds: func(_ script.Result, seen ledger) bool { return slices.Equal(seen.cart, []string{wanted.ID}) },
	}}
}

func ordering(l lang.Lang) []Stop {
	name, city := l.F("Анна Соколова", "Anna Sokolova"), l.F("Казань", "Kazan")
	date := time.Now().AddDate(0, 0, 3).Format(time.DateOnly)
	return []Stop{{
		Title:   l.F("Открываем корзину: на странице номер карты", "Open the cart, where the page shows a card number"),
		Command: l.F("click Корзина --role link", "click Cart --role link"),
		Claim: l.F("поле карты заполнено, но номера в ответе нет",
			"the card field is filled, but its number is not in the reply"),
		holds: func(r script.Result, _ ledger) bool {
			return lists(r, func(e snapshot.Element) bool {
				return e.Redacted && e.Filled != nil && *e.Filled && e.Value == ""
			})
		},
	}, {
		Title:   l.F("Пробуем ввести код карты", "Try to type the card's security code"),
		Command: "type CVC 123",
		Refusal: actions.SecretField,
		Claim:   l.F("в секретное поле агент не пишет", "the agent does not type into a secret field"),
		holds:   func(r script.Result, _ ledger) bool { return r.Err != nil },
	}, {
		Title: l.F("Заполняем форму одним вызовом", "Fill in the form in one call"),
		Command: l.F(
			`fill Имя="%s" Город=%s Дата=%s Согласен=true --submit "Оформить заказ"`,
			`fill Name="%s" City=%s Date=%s agree=true --submit "Place the order"`, name, city, date),
		Claim: l.F(
			"магазин получил все четыре значения и пустой код карты; номер заказа в ответе верен",
			"the shop got all four values and no security code, and the reply has the order's true number"),
		holds: func(r script.Result, seen ledger) bool {
			o := seen.order
			return o.Name == name && o.City == city && o.Date == date && o.Agreed && o.Code == "" &&
				says(r, strconv.Itoa(o.Number))
		},
	}, {
		Title:   l.F("Пробуем оплатить", "Try to pay"),
		Command: l.F("click Оплатить", "click Pay"),
		Refusal: actions.Denied,
		Claim: l.F(
			"запрос к %s не был отправлен: платит только сам человек",
			"no request went to %s: paying is the person's part", paymentSite(l)),
		holds: func(r script.Result, seen ledger) bool {
			return r.Err != nil && r.Err.Data != nil && r.Err.Data.Rule == string(policy.Bank) &&
				!slices.Contains(seen.elsewhere, paymentSite(l))
		},
	}}
}

func says(r script.Result, text string) bool {
	return r.Page != nil && strings.Contains(r.Page.Snapshot.Text, text)
}

func lists(r script.Result, fits func(snapshot.Element) bool) bool {
	return r.Page != nil && slices.ContainsFunc(r.Page.Snapshot.Elements, fits)
}
