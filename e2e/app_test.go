package e2e

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// TestApp runs errands on testdata/widgets/warehouse, which is made of real component libraries, and checks what its
// API received.
func TestApp(t *testing.T) {
	t.Parallel()
	app := serveApp(t)
	for _, errand := range []struct {
		name string
		run  func(*clerk)
	}{
		{"antd-filters", filterOrders},
		{"antd-by-clicks", filterOrdersByClicks},
		{"antd-modal", changeOrder},
		{"antd-virtual-table", cancelDistantOrder},
		{"antd-refusals", refuseWhatDoesNotFit},
		{"mui-form", createOrder},
		{"mui-one-call", createOrderInFewCalls},
		{"shoelace", changeSettings},
	} {
		if !allWidgets && errand.name != "mui-one-call" && (!everything || errand.name != "antd-modal") {
			continue
		}
		t.Run(errand.name, func(t *testing.T) {
			t.Parallel()
			errand.run(newClerk(t, app))
		})
	}
}

func filterOrders(c *clerk) {
	c.sees("Найдено заказов: 2000")
	c.do("page_fill", rig.Args{
		"fields": c.fields("Статус", "В пути", "Города", []string{"Новосибирск", "орел"},
			"День отгрузки", "2026-03-03"),
		"submit": c.element("Найти").Ref(),
	})
	c.searched(url.Values{"status": {"В пути"}, "city": {"Новосибирск", "Орёл"}, "date": {"2026-03-03"}})
	c.sees("№ 1003")
	c.shows("Статус", "value", "В пути")
	c.shows("Города", "value", "Орёл")

	c.fill("Города", []string{"Казань"})
	c.fill("День отгрузки", "08.03.2026")
	c.fill("Клиент", "Кафе «Причал»")
	c.click("Найти")
	c.searched(url.Values{
		"status": {"В пути"}, "city": {"Казань"}, "date": {"2026-03-08"}, "customer": {"Кафе «Причал»"},
	})
}

func filterOrdersByClicks(c *clerk) {
	c.click("Статус")
	c.click("Доставлен")
	c.write("Клиент", "пол")
	c.click("ООО «Полёт»")
	c.click("Найти")
	c.searched(url.Values{"status": {"Доставлен"}, "customer": {"ООО «Полёт»"}})
	c.sees("Найдено заказов: 46")
}

// inRow scrolls the table until the order's row is listed, and clicks one of its buttons.
func (c *clerk) inRow(order, button string) {
	c.t.Helper()
	for screens := 0; c.find(button, order) == nil; screens++ {
		if screens == 12 {
			c.t.Fatalf("no %q for order %s in\n%s", button, order, c.page.View)
		}
		c.do("page_read", rig.Args{"scroll": "down", "ref": c.element(button).Ref()})
	}
	c.do("page_click", rig.Args{"ref": c.find(button, order).Ref()})
}

func changeOrder(c *clerk) {
	c.inRow("1005", "Изменить")
	c.shows("Город доставки", "value", "Казань")
	c.fill("Новый статус", "Собирается")
	c.fill("Город доставки", "Ярославль") // far down a virtual list that has no search
	c.fill("Дата отгрузки", "2026-04-02")
	c.fill("Число мест", "12")
	c.fill("Срочно", true)
	c.fill("Хрупкий груз", true)
	c.shows("Срочно", "checked", true)
	c.click("Условия")
	c.fill("Скидка", "15")
	c.write("Заметка для склада", "Не кантовать 📦\nВъезд со двора")
	c.click("Сохранить")
	c.sees("Заказ № 1005 сохранён")
	c.sent("PATCH /api/orders/1005", `{"status": "Собирается", "city": "Ярославль", "date": "2026-04-02", "boxes": 12,
		"urgent": true, "fragile": true, "discount": 15, "note": "Не кантовать 📦\nВъезд со двора"}`)
}

func cancelDistantOrder(c *clerk) {
	first := c.element("Отменить").Ref()
	c.inRow("1047", "Отменить")
	c.sees("Отменить заказ № 1047?")
	c.click("Да")
	c.sent("PATCH /api/orders/1047", `{"status": "Отменён"}`)
	if reply := c.call("page_click", rig.Args{"ref": first}); reply.Code() != "stale_ref" {
		c.t.Errorf("the label of a row that has left the table gave %s", reply.Code())
	}
}

func refuseWhatDoesNotFit(c *clerk) {
	search := c.element("Найти").Ref()
	c.inRow("1002", "Изменить")
	if reply := c.call("page_click", rig.Args{"ref": search}); reply.Code() != "not_actionable" {
		c.t.Errorf("a button under the modal gave %s", reply.Code())
	}
	for _, bad := range []struct{ field, value, hint string }{
		{"Новый статус", "Потерян", "Доставлен"},
		{"Число мест", "50", "20"},
		{"Дата отгрузки", "31.02.2026", ""},
	} {
		fields := c.fields(bad.field, bad.value)
		reply := c.call("page_fill", rig.Args{"fields": fields, "submit": c.element("Сохранить").Ref()})
		if reply.Code() != "bad_value" || !strings.Contains(reply.Message(), bad.hint) {
			c.t.Errorf("%s = %s gave %s %q, want bad_value with %q",
				bad.field, bad.value, reply.Code(), reply.Message(), bad.hint)
		}
	}
	if saved := c.tap.received("PATCH /api/orders/1002"); len(saved) > 0 {
		c.t.Errorf("the order was saved as %s", saved)
	}
}

func createOrder(c *clerk) {
	c.click("Новый заказ")
	c.shows("Оформить", "disabled", true)
	c.write("Клиент", "ром")
	c.click("ООО «Ромб»")
	c.fill("Город", "Пермь")
	c.write("Телефон", "9161234567")
	c.shows("Телефон", "value", "+7 (916) 123-45-67")
	c.fill("Позвонить за час", true)
	c.write("Комментарий водителю", "Шлагбаум слева\nСпросить кладовщика")
	c.click("Перевозка")
	c.fill("Склад", "Речной порт")
	c.fill("Услуги", []string{"Страховка", "Сборка"})
	c.fill("Дата доставки", "2026-03-08")
	c.fill("Рефрижератор", true)
	c.fill("Число паллет", "7")
	c.shows("Склад", "value", "Речной порт")
	c.shows("Дата доставки", "value", "08.03.2026")
	c.click("Оформить")
	c.sees("Создать заказ?")
	c.click("Создать")
	if !regexp.MustCompile(`Заказ № \d{5} создан`).MatchString(c.page.Snapshot.Text) {
		c.t.Errorf("no order number in\n%s", c.page.View)
	}
	c.sent("POST /api/orders", `{"customer": "ООО «Ромб»", "city": "Пермь", "phone": "9161234567", "call": true,
		"comment": "Шлагбаум слева\nСпросить кладовщика", "warehouse": "Речной порт",
		"services": ["Страховка", "Сборка"],
		"date": "2026-03-08", "transport": "Рефрижератор", "pallets": 7}`)
}

func createOrderInFewCalls(c *clerk) {
	c.click("Новый заказ")
	c.do("page_fill", rig.Args{
		"fields": c.fields("Клиент", "Студия «Ёлка»", "Телефон", "8 916 123-45-67", "Комментарий водителю", "До обеда"),
		"submit": c.element("Перевозка").Ref(),
	})
	fields := c.fields("Дата доставки", "21.11.2026", "Склад", "южный")
	c.do("page_fill", rig.Args{"fields": fields, "submit": c.element("Оформить").Ref()})
	c.click("Создать")
	c.do("page_wait", rig.Args{"text": "создан"})
	c.sent("POST /api/orders", `{"customer": "Студия «Ёлка»", "city": null, "phone": "9161234567", "call": false,
		"comment": "До обеда", "warehouse": "Южный", "services": [], "date": "2026-11-21",
		"transport": "Фургон", "pallets": 1}`)
}

func changeSettings(c *clerk) {
	const key = "sklad-7Hq2-x9Lm"
	c.click("Настройки")
	c.shows("Часовой пояс", "value", "Москва")
	c.fill("Название склада", "Склад на Неве")
	c.fill("Часовой пояс", "Новосибирск (UTC+7)")
	c.fill("Каналы уведомлений", []string{"СМС", "Пуш-уведомления"})
	c.fill("Следующая инвентаризация", "01.07.2026")
	c.fill("Работаем в выходные", true)
	c.fill("Присылать сводку", false)
	c.fill("Тонны", true)
	c.fill("Резерв", "10")
	if c.find("Подпись в письмах", "") != nil {
		c.t.Errorf("a field of a closed section is listed in\n%s", c.page.View)
	}
	c.click("Дополнительно")
	c.shows("Ключ службы доставки", "redacted", true)
	c.write("Подпись в письмах", "С уважением,\nсклад")
	c.click("Сохранить")
	c.click("Применить")
	c.sees("Настройки сохранены")
	c.sent("PUT /api/settings", `{"title": "Склад на Неве", "zone": "nsk", "channels": ["sms", "push"],
		"stocktaking": "2026-07-01",
		"weekends": "on", "units": "t", "reserve": "10", "signature": "С уважением,\nсклад", "key": "`+key+`"}`)
	for _, frame := range c.host.Frames() {
		if bytes.Contains(frame.Raw, []byte(key)) {
			c.t.Errorf("the key left the host in %s", frame.Raw)
		}
	}
}
