package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func browserWithModel(t *testing.T, service *model.Service) *rig.Browser {
	t.Helper()
	return rig.Relay{Settings: settingsFor(service)}.Launch(t, rig.NewWeb(t))
}

func TestChatErrandWithAnInstructionOnTheWay(t *testing.T) {
	t.Parallel()
	typed := make(chan struct{})
	service := model.Start(t, model.Script(
		func(model.Request) model.Reply {
			select {
			case <-typed:
			case <-t.Context().Done():
			}
			return model.Call("page_read", nil)
		},
		func(r model.Request) model.Reply {
			colour := "Белые"
			if strings.Contains(fmt.Sprint(r.Said("user")), "по ходу задачи: лучше чёрные") {
				colour = "Чёрные"
			}
			return model.Call("page_click", model.Args{"ref": r.Label(colour)})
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
	))
	order := fmt.Sprint(1000 + rand.IntN(9000))
	d := sitDown(t, browserWithModel(t, service), `<h1>Наушники</h1><p id="status"></p>
		<div onclick="window.bought = event.target.textContent; document.querySelector('p').textContent = 'Заказ № `+order+`'">
		<button>Белые</button> <button>Чёрные</button></div>`)

	d.panel.Chat(t, "Закажи наушники")
	rig.Eventually(t, "the model to be asked", func() bool { return len(service.Requests()) == 1 })
	d.panel.Chat(t, "лучше чёрные")
	d.host.Call(t, "hello", nil) // answered after the instruction has arrived
	close(typed)

	d.panel.AwaitText(t, ".step", "Чёрные")
	d.panel.AwaitText(t, ".answer", "заказ № "+order)
	if bought := d.tab.Eval(t, "window.bought"); bought != "Чёрные" {
		t.Errorf("the page sold %v", bought)
	}
	d.panel.Chat(t, "Он точно оформлен?")
	d.panel.AwaitText(t, ".answer", "Да, он оформлен.")

	d.panel.Click(t, "#restart")
	d.panel.AwaitText(t, "#welcome", "Что сделать")
}

func TestChatStop(t *testing.T) {
	t.Parallel()
	service := model.Start(t, model.Always(model.Hang))
	d := sitDown(t, browserWithModel(t, service), counterPage)
	d.panel.Chat(t, "Нажми кнопку")
	rig.Eventually(t, "the model to be asked", func() bool { return len(service.Requests()) == 1 })
	d.panel.Click(t, "#stop")
	d.panel.AwaitText(t, ".note", "Агент остановлен")
	d.ends(t, d.click(t, "Добавить"), "ok")
}

func TestTheCardAsksAndNoTypedKeyAnswersIt(t *testing.T) {
	t.Parallel()
	d := sitDown(t, rig.Borrow(t, rig.Relay{}), `<h1>Заказ</h1><button onclick="window.paid = (window.paid ?? 0) + 1">Оплатить 590 ₽</button>`)
	payment := d.click(t, "Оплатить 590 ₽")
	d.panel.AwaitText(t, ".question", "590")
	d.panel.Chat(t, "да да")
	d.panel.Click(t, ".question .decline")
	d.ends(t, payment, "declined")

	payment = d.click(t, "Оплатить 590 ₽")
	d.panel.AwaitText(t, ".question .allow:enabled", "Разрешить")
	d.panel.Click(t, ".question .allow")
	d.ends(t, payment, "ok")
	if paid := d.tab.Eval(t, "window.paid"); paid != 1.0 {
		t.Errorf("it was paid %v times", paid)
	}
}
