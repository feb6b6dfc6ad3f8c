package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func instructionOnTheWay(t *testing.T, u *chatter) {
	order := fmt.Sprint(1000 + rand.IntN(9000))
	u.begin(t, `<h1>Наушники</h1><p></p>
		<div onclick="window.bought = event.target.textContent;
			document.querySelector('p').textContent = 'Заказ № `+order+`'">
		<button>Белые</button> <button>Чёрные</button></div>`)
	held := newGate()
	u.script(
		held.before(modelClicks("Белые")),
		func(r model.Request) model.Reply {
			if strings.Contains(fmt.Sprint(r.Said("user")), ": лучше чёрные") {
				return modelClicks("Чёрные")(r)
			}
			return modelClicks("Белые")(r)
		},
		func(r model.Request) model.Reply {
			return model.Say("Готово, заказ № " + r.Find(`№ (\d+)`))
		},
		func(r model.Request) model.Reply {
			if strings.Contains(fmt.Sprint(r.Said("assistant")), "Готово, заказ") {
				return model.Say("Да, он оформлен.")
			}
			return model.Say("Какой заказ?")
		},
	)
	u.say(t, "Закажи наушники")
	held.await(t)
	u.say(t, "лучше чёрные")
	u.flush(t)
	close(held.open)

	u.gets(t, "заказ № "+order)
	if bought := u.tab.Eval(t, "window.bought"); bought != "Чёрные" {
		t.Errorf("the page sold %v", bought)
	}
	u.say(t, "Он точно оформлен?")
	u.gets(t, "Да, он оформлен.")
}

func stopEndsTheErrand(t *testing.T, u *chatter) {
	u.begin(t, counterPage)
	held := newGate()
	u.script(held.before(model.Always(model.Hang)), says("Снова здесь"))
	u.say(t, "Нажми кнопку")
	held.await(t)
	u.press(t, "#stop")
	u.sees(t, ".note", "Агент остановлен", "The agent has stopped")
	u.say(t, "Ты тут?")
	u.gets(t, "Снова здесь")
}

func TestTheCardAsksAndNoTypedKeyAllowsIt(t *testing.T) {
	t.Parallel()
	d := sitDown(t, rig.Borrow(t, rig.Relay{}),
		`<h1>Заказ</h1><button onclick="window.paid = (window.paid ?? 0) + 1">Оплатить 590 ₽</button>`)
	payment := d.click(t, "Оплатить 590 ₽")
	d.panel.AwaitText(t, ".question", "590")
	d.panel.Chat(t, "да да")
	d.ends(t, payment, "declined")

	payment = d.click(t, "Оплатить 590 ₽")
	d.panel.AwaitText(t, ".question .allow:enabled", "Разрешить")
	d.panel.Click(t, ".question .allow")
	d.ends(t, payment, "ok")
	if paid := d.tab.Eval(t, "window.paid"); paid != 1.0 {
		t.Errorf("it was paid %v times", paid)
	}
}
