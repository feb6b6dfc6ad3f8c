package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func TestPanelInDailyUse(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		for _, scene := range []struct {
			name string
			play func(*testing.T, *chatter)
			runs bool
		}{
			{"instruction", instructionOnTheWay, true},
			{"stop", stopEndsTheErrand, true},
			{"markdown", answersAreMarkdownAndText, true},
			{"streaming", answersStream, true},
			{"long-log", answersStayInSight, true},
			{"steps", stepsSayWhatHappened, true},
			{"one-press", onePressErrands, true},
			{"log-in", passwordIsNotKept, true},
			{"history", conversationsAreKept, true},
			{"search", historyIsSearched, true},
			{"delete", deletingLeavesNothing, true},
			{"typed-password", typedPasswordIsNotStored, true},
			{"redo", lastMessageIsRetriedOrEdited, true},
			{"hand-over", handOverReturnsToItsTab, true},
			{"reload", errandSurvivesAReload, true},
			{"ceiling", goOnAtTheCeiling, everything},
			{"closed", closedPanelEndsTheErrand, everything},
			{"restart", conversationSurvivesTheBrowser, everything},
		} {
			if scene.runs {
				u.play(t, scene.name, scene.play)
			}
		}
	})
}

const comparison = `## Чайники

| Модель | Цена |
| --- | --: |
| **Polaris** PWK | 2 490 ₽ |
| Bosch TWK<br>стальной | 3 990 ₽ |

1. Дешевле [Polaris](https://shop.example.net/polaris?from=chat)
2. Тише ` + "`Bosch`" + `, R&amp;D

![график](https://pixel.example.net/a.png) <img src="https://pixel.example.net/b.png"> [жми](javascript:alert(1))`

func answersAreMarkdownAndText(t *testing.T, u *chatter) {
	u.begin(t, `<title>Чайники — каталог</title><h1>Чайники</h1>`)
	u.panel.AwaitText(t, "#tab", "Чайники — каталог")
	u.panel.AwaitText(t, "#model", model.Name)
	shoot(t, u.panel, "welcome")
	u.script(says(comparison))
	u.say(t, "Сравни чайники")
	u.gets(t, "R&D")
	shoot(t, u.panel, "markdown")
	u.want(t, `[...log.querySelectorAll("tbody td")].map(cell => cell.innerText).join("|")`,
		"Polaris PWK|2 490 ₽|Bosch TWK\nстальной|3 990 ₽")
	u.want(t, `log.querySelector("ol li").textContent`, "Дешевле Polaris (shop.example.net)")
	u.want(t, `[...log.querySelectorAll("a, img")].map(e => e.href).join()`,
		"https://shop.example.net/polaris?from=chat,https://pixel.example.net/a.png")
	u.panel.AwaitText(t, ".answer", `<img src="https://pixel.example.net/b.png"> жми`)

	u.panel.Send(t, "Page.bringToFront", nil, nil) // the clipboard is for the page that has the focus
	u.press(t, ".copy")
	u.sees(t, ".copy", "Скопировано", "Copied")
	u.panel.TabTo(t, "#message")
	u.panel.Send(t, "Input.dispatchKeyEvent", rig.Args{"type": "keyDown", "commands": []string{"paste"}}, nil)
	u.want(t, "message.value", comparison)
	u.panel.Eval(t, `message.value = ""`)

	u.panel.TabTo(t, ".answer a")
	u.panel.Press(t, "Enter")
	rig.Eventually(t, "the link to open", func() bool {
		return u.browser.Web.Requested("shop.example.net/polaris?from=chat")
	})
	u.browser.Tab(t, "https://shop.example.net/polaris").Close(t)
	if u.browser.Web.Requested("pixel.example.net") {
		t.Error("a picture was loaded")
	}
}

func answersStream(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Чайники</h1>`)
	rest := make(chan struct{})
	u.script(model.Always(func(w http.ResponseWriter, r model.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		send := func(choice model.Args) {
			event, _ := json.Marshal(model.Args{"choices": []model.Args{choice}})
			fmt.Fprintf(w, "data: %s\n\n", event)
			_ = http.NewResponseController(w).Flush()
		}
		send(model.Args{
			"delta": model.Args{"role": "assistant", "content": "Нашлось **два** чайника:\n\n- Polaris, подешевле "},
		})
		select {
		case <-rest:
		case <-r.Abandoned:
		}
		send(model.Args{"delta": model.Args{"content": "\n- Bosch"}, "finish_reason": "stop"})
		fmt.Fprint(w, "data: [DONE]\n\n")
	}))
	u.say(t, "Какие есть?")
	u.panel.AwaitText(t, ".draft li", "Polaris")
	u.sees(t, "#stop", "Стоп", "Stop")
	shoot(t, u.panel, "streaming")
	close(rest)
	u.gets(t, "Bosch")
	u.want(t, `log.querySelectorAll(".answer").length + " " + document.querySelector("#stop").hidden`, "1 true")
}

func answersStayInSight(t *testing.T, u *chatter) {
	const startInSight = `(({top}, pane) => top >= pane.top && top + 20 <= pane.bottom)` +
		`(log.lastChild.getBoundingClientRect(), pane.getBoundingClientRect())`
	u.begin(t, `<h1>Список</h1>`)
	for n, lines := range []int{60, 1, 20, 1} {
		answer := fmt.Sprint("Ответ ", n)
		u.script(says(answer + strings.Repeat("\n- строка", lines)))
		u.say(t, "Дальше")
		u.gets(t, answer)
		u.panel.Await(t, startInSight)
	}

	held := newGate()
	u.script(held.before(says("Последний")))
	u.say(t, "Ещё")
	held.await(t)
	u.panel.Await(t, "latest.hidden")
	u.panel.Send(t, "Input.dispatchMouseEvent", rig.Args{
		"type": "mouseWheel", "x": 100, "y": 300, "deltaX": 0, "deltaY": -9000,
	}, nil)
	u.panel.Await(t, "pane.scrollTop === 0 && !latest.hidden")
	close(held.open)
	u.gets(t, "Последний")
	u.want(t, "new Promise(requestAnimationFrame).then(() => pane.scrollTop)", 0.0)
	shoot(t, u.panel, "scrolled-away")
	u.press(t, "#latest")
	u.panel.Await(t, startInSight)
}

const mailPage = `<title>Почта</title><form onsubmit="sent.textContent = 'Ушло'; return false">
	<label>Кому <input></label> <label>Тема <input></label> <button>Отправить</button></form><p id="sent"></p><table>
	<tr><td>Счёт за март<td><button onclick="this.closest('tr').remove()">Убрать</button>
	<tr><td>Отпуск<td><button onclick="confirm('Точно?') && this.closest('tr').remove()">Убрать</button>
	<tr><td>Планёрка<td><button>Убрать</button></table><button onclick="window.paid = true">Оплатить 590 ₽</button>`

func stepsSayWhatHappened(t *testing.T, u *chatter) {
	u.begin(t, mailPage)
	var removes []string
	u.script(
		func(r model.Request) model.Reply {
			removes = r.FindAll(`(?m)^(e\d+) \S+ "Убрать"`)
			return model.Call("page_fill", model.Args{"submit": r.Label("Отправить"), "fields": []model.Args{
				{"ref": r.Label("Кому"), "value": "anna@example.com"}, {"ref": r.Label("Тема"), "value": "Отчёт"},
			}})
		},
		func(model.Request) model.Reply { return model.Call("page_click", model.Args{"ref": removes[0]}) },
		func(model.Request) model.Reply { return model.Call("page_click", model.Args{"ref": removes[1]}) },
		func(model.Request) model.Reply { return model.Call("page_click", model.Args{"ref": removes[0]}) },
		func(r model.Request) model.Reply {
			return model.Call("page_click", model.Args{"ref": r.FindAll(`(?m)^(e\d+) \S+ "Оплатить`)[0]})
		},
		says("Письмо ушло, счёт убран."),
	)
	u.say(t, "Отправь отчёт на anna@example.com и разбери почту")
	u.panel.AwaitText(t, ".question", "590")
	u.sees(t, ".step:not(.failed)",
		"Указать «Кому»: «anna@example.com», указать «Тема»: «Отчёт», нажать «Отправить»",
		"Set “Кому” to “anna@example.com”, set “Тема” to “Отчёт”, press “Отправить”")
	u.sees(t, ".step:not(.failed)",
		"Нажать «Убрать» в строке «Счёт за март»", "Press “Убрать” in the row “Счёт за март”")
	u.sees(t, ".step.failed", "«Отпуск» — сайт переспросил", "“Отпуск” — the site asked to confirm")
	u.sees(t, ".step.failed", "страница успела измениться", "the page had changed")
	shoot(t, u.panel, "question")
	u.press(t, ".question .decline")
	u.gets(t, "Письмо ушло")
	u.sees(t, ".step.failed", "«Оплатить 590 ₽» — вы не разрешили", "“Оплатить 590 ₽” — you declined")
	u.want(t, `/\be\d+\b|page_/.test(log.textContent)`, false)
	u.want(t, `log.querySelector(".step").checkVisibility()`, false)
	shoot(t, u.panel, "folded")
	u.sees(t, ".steps summary", "Шагов: 4, не выполнено: 2", "Steps: 4, not done: 2")
	u.press(t, ".steps summary")
	u.panel.AwaitText(t, ".step", "Счёт за март")
	if u.tab.Eval(t, "window.paid") != nil {
		t.Error("it was paid")
	}
}

func onePressErrands(t *testing.T, u *chatter) {
	u.begin(t, `<p id="first">Ипотека дорожает</p><p id="second">Rates are rising</p>`+
		strings.Repeat("<p>"+strings.Repeat("Длинная статья. ", 30), 40)+"<p>Вывод: копите")
	u.script(func(r model.Request) model.Reply { return model.Say("Суть: " + r.Find(`(Вывод: \pL+)`)) })
	u.press(t, "#summarise")
	u.gets(t, "Суть: Вывод: копите")
	u.press(t, "#explain")
	u.sees(t, "#toasts", "Сначала выделите", "Select some text")
	shoot(t, u.panel, "toast")

	u.script(func(r model.Request) model.Reply {
		return model.Say("О словах: " + r.Find(`(?:Выделено|Selected): "(.*)"`))
	})
	u.tab.Eval(t, "getSelection().selectAllChildren(first)")
	u.press(t, "#explain")
	u.gets(t, "О словах: Ипотека дорожает")
	u.tab.Eval(t, "getSelection().selectAllChildren(second)")
	u.press(t, "#translate")
	u.gets(t, "О словах: Rates are rising")
	u.sees(t, ".person", "Переведи выделенный", "Translate the selected")
}

// stored is all that the panel has stored, as text.
const stored = `import("/ui/store.js").then(store => store.list()).then(all => JSON.stringify([all, localStorage]))`

func passwordIsNotKept(t *testing.T, u *chatter) {
	u.begin(t, `<title>Вход</title><label>Пароль <input type="password"></label>`+
		`<a href="https://online.sberbank.ru/pay?order=77123">К оплате</a>`)
	u.script(
		func(r model.Request) model.Reply {
			return model.Call("page_type", model.Args{"ref": r.Label("Пароль"), "text": "кактус-на-окне"})
		},
		func(r model.Request) model.Reply {
			return model.Call("page_click", model.Args{"ref": r.FindAll(`(?m)^(e\d+) \S+ "К оплате`)[0]})
		},
		says("Дальше вы сами."),
		func(r model.Request) model.Reply { return model.Say("Вижу: " + r.Find(`(Заказ \pL+)`)) },
	)
	u.say(t, "Впиши кактус-на-окне и купи")
	u.gets(t, "Дальше вы сами")
	u.sees(t, "#go-on", "Готово, продолжай", "Done, go on")
	shoot(t, u.panel, "handoff")
	u.panel.Await(t, stored+`.then(text => text.includes("Впиши ••• и купи") && text.includes("Дальше вы сами"))`)
	u.want(t, stored+`.then(text => /кактус|77123/.test(text))`, false)

	u.press(t, ".handoff .open")
	u.panel.AwaitText(t, "#tab", "sberbank")
	u.tab.Eval(t, `document.body.textContent = "Заказ оплачен"`)
	u.press(t, "#go-on")
	u.gets(t, "Вижу: Заказ оплачен")
	u.browser.Tab(t, "https://online.sberbank.ru/pay").Close(t)
}

// recalls is a model that repeats its earlier answer about a code word.
func recalls(r model.Request) model.Reply {
	for _, said := range r.Said("assistant") {
		if word, ok := strings.CutPrefix(said, "Запомнил: "); ok {
			return model.Say("Это был " + word)
		}
	}
	return model.Say("Не знаю")
}

func conversationsAreKept(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Заметки</h1>`)
	u.script(says("Запомнил: жираф"), recalls)
	u.say(t, "Запомни зверя")
	u.gets(t, "жираф")
	u.panel.Await(t, stored+`.then(text => text.includes("жираф") && text.includes('"version":2'))`)
	u.press(t, "#restart")
	u.say(t, "Какой зверь?")
	u.gets(t, "Не знаю")
	u.panel.Await(t, stored+`.then(text => text.includes("Не знаю"))`)

	u.press(t, "#open-history")
	u.panel.AwaitText(t, "#conversations li:nth-child(2)", "Запомни зверя")
	shoot(t, u.panel, "history")
	u.press(t, "#conversations li:nth-child(2) .conversation")
	u.gets(t, "Запомнил: жираф")
	u.say(t, "Какой зверь?")
	u.gets(t, "Это был жираф")
	u.panel.Await(t, stored+`.then(text => text.includes("Это был"))`)

	u.press(t, "#open-history")
	u.confirm(t, "#conversations .delete")
	u.panel.AwaitText(t, "#conversations li:first-child", "Какой зверь?")
	u.want(t, stored+`.then(text => text.includes("жираф"))`, false)
	u.panel.Press(t, "Escape")
	u.panel.Await(t, "welcome.checkVisibility()")
}

func errandSurvivesAReload(t *testing.T, u *chatter) {
	u.begin(t, counterPage+`<button onclick="window.paid = (window.paid ?? 0) + 1">Оплатить 590 ₽</button>`)
	held := newGate()
	u.script(modelClicks("Добавить"), held.before(modelClicks("Оплатить")), says("Заказ готов"))
	u.say(t, "Добавь и закажи")
	held.await(t)
	other := u.browser.NewTab(t, u.browser.Web.Page("<title>Новости</title>"))
	defer other.Close(t)
	u.panel.Reload(t)
	close(held.open)
	u.sees(t, ".away", "вернётесь", "return to its tab")
	u.panel.AwaitText(t, "#tab", "Счётчик")
	shoot(t, u.panel, "away")
	u.press(t, ".away button")
	u.panel.AwaitText(t, ".question", "590")
	u.panel.Reload(t)
	u.press(t, ".question .allow:enabled")
	u.gets(t, "Заказ готов")
	u.want(t, `[".person", ".step", ".question", ".note"].map(kind => log.querySelectorAll(kind).length).join()`,
		"1,2,1,0")
	if got := u.tab.Eval(t, `count.textContent + paid`); got != "11" {
		t.Errorf("the two buttons were pressed %v times", got)
	}
}

func goOnAtTheCeiling(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Словарь</h1>`)
	u.script(func(r model.Request) model.Reply {
		if strings.Contains(fmt.Sprint(r.Said("assistant")), "Пока не нашёл") {
			return model.Say("Нашёл")
		}
		if strings.Contains(r.Body, u.in("Больше инструменты", "No more tools")) {
			return model.Say("Пока не нашёл")
		}
		return model.Call("page_read", model.Args{"find": fmt.Sprint("слово", r.Number)})
	})
	u.say(t, "Ищи")
	u.gets(t, "Пока не нашёл")
	u.sees(t, "#go-on", "Продолжай", "Go on")
	shoot(t, u.panel, "ceiling")
	u.press(t, "#go-on")
	u.gets(t, "Нашёл")
	u.want(t, `document.querySelector("#go-on").hidden`, true)
}

// reopen opens the panel again, in the chatter's language.
func (u *chatter) reopen(t *testing.T) {
	t.Helper()
	if u.panel = rig.OpenPanel(t, u.browser); u.english {
		u.press(t, "#language")
	}
}

func closedPanelEndsTheErrand(t *testing.T, u *chatter) {
	u.begin(t, counterPage)
	held := newGate()
	u.script(modelClicks("Добавить"), held.before(modelClicks("Добавить")), says("Дважды"))
	u.say(t, "Нажми дважды")
	held.await(t)
	u.panel.Await(t, `import("/ui/store.js").then(store => store.list()).then(([{entries: [task, step]}]) =>
		task.text === "Нажми дважды" && step.text.includes("Добавить"))`)
	worker := u.panel.Worker(t)
	worker.Eval(t, `{ // the worker sets a timer when it has seen the panel go
		const real = setTimeout;
		self.setTimeout = (...all) => (self.waits ||= all[0].name === "endUnlessLoading", real(...all));
	}`)
	u.panel.Close(t)
	worker.Await(t, "self.waits")
	close(held.open)
	worker.Await(t, debuggerGone)
	if got := u.tab.Eval(t, "count.textContent"); got != "1" {
		t.Errorf("with no panel open, the count came to %v", got)
	}
	u.reopen(t)
	u.sees(t, ".note", "поручение прервалось", "cut the errand short")
	u.panel.AwaitText(t, ".step", "Добавить")
	shoot(t, u.panel, "cut-short")
}

func conversationSurvivesTheBrowser(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Заметки</h1>`)
	u.script(handsOver("Запомнил: бегемот"), recalls)
	u.say(t, "Запомни зверя")
	u.panel.Await(t, stored+`.then(text => text.includes("бегемот"))`)
	u.browser = u.browser.Restart(t)
	u.reopen(t)
	u.gets(t, "Запомнил: бегемот")
	u.sees(t, "#go-on", "Продолжить в этой вкладке", "Go on in this tab") // the old id may name another tab now
	u.say(t, "Какой зверь?")
	u.gets(t, "Это был бегемот")
}
