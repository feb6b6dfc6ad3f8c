package consent

import (
	"strings"
	"testing"
)

func TestTheTotal(t *testing.T) {
	for _, c := range []struct{ name, around, page, want string }{
		{"Оплатить 490 ₽", "Итого 990 ₽", "", "490 ₽"},
		{"Заказать", "Товары 54 990 ₽ Скидка 3 000 ₽ Итого 52 480 ₽ Всего экономия 3 000 ₽", "", "52 480 ₽"},
		{"Order", "Subtotal $50 Shipping $5 Order total $55", "", "$55"},
		{"Заказать", "Доставка 300 ₽", "К оплате 2 790 ₽", "2 790 ₽"},
		{"Смотреть", "Было 900 ₽. Спишем 599 ₽ с карты.", "", "599 ₽"},
		{"Подключить", "Абонентская плата 6 ₽/сутки. Подключение 0 ₽.", "", "6 ₽"},
		{"Поехали", "Старт 50 ₽, далее 8 ₽/мин. Залог 300 ₽", "", ""},
	} {
		step := Step{Control: Control{"button", c.name, Surroundings{Text: c.around}}}
		step.Place = &Place{Sums: []string{c.page}}
		if got := totalOf(step); got != c.want {
			t.Errorf("%q beside %q: %q, want %q", c.name, c.around, got, c.want)
		}
	}
}

func TestAQuestionHoldsNoSecretAndNoControlCharacter(t *testing.T) {
	w := wording{"en", strings.NewReplacer("hunter2", "•••").Replace}
	step := alone("button", "Delete\x1b[2J hunter2\u202e", "Of hunter2", "hunter2 will be deleted.")
	step.Changes = []Change{{Label: "Note", Value: "hunter2"}}
	q := w.aboutStep(Erase, step, shop)
	if strings.ContainsAny(q.Text, "\x1b\u202e") || strings.Contains(q.Text, "hunter2") {
		t.Error(q.Text)
	}
}
