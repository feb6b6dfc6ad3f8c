package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// namesPage answers with the heading of the last page that it was shown.
func namesPage(r model.Request) model.Reply {
	all := r.FindAll(`(Страница \pL+)`)
	return model.Say("Вижу: " + all[len(all)-1])
}

func handsOver(text string) model.Mind {
	return model.Always(model.Call("hand_over", model.Args{"step": "payment", "text": text}))
}

func lastMessageIsRetriedOrEdited(t *testing.T, u *chatter) {
	const said = `[...log.querySelectorAll(".person")].map(e => e.textContent).join("|")`
	u.begin(t, counterPage+`<h1>Страница магазина</h1>`)
	u.script(model.Always(model.Status(http.StatusPaymentRequired, `<html><b id="planted">Insufficient Balance</b>`)))
	u.say(t, "Что в красном?")
	u.sees(t, "#remedy", "сайт сервиса", "service’s site")
	u.want(t, `/Insufficient|<|settings\.toml/.test(log.innerText)`, false)
	shoot(t, u.panel, "failure")
	u.press(t, ".details summary")
	u.panel.AwaitText(t, ".details pre", "Insufficient Balance")
	u.want(t, `document.getElementById("planted")`, nil)
	shoot(t, u.panel, "failure-details")

	account := u.browser.NewTab(t, u.browser.Web.Page(`<h1>Страница ключей</h1>`))
	defer account.Close(t)
	u.script(namesPage)
	u.press(t, "#again")
	u.gets(t, "Вижу: Страница магазина")
	u.want(t, said+` + log.querySelectorAll(".failure").length`, "Что в красном?0")
	shoot(t, u.panel, "redo")

	u.script(func(r model.Request) model.Reply {
		if strings.Contains(r.Body, "красном") {
			t.Error("the model still has the words that were replaced")
		}
		return modelClicks("Добавить")(r)
	}, says("Добавил"), says("Хорошо"))
	u.press(t, "#edit")
	u.want(t, "message.value", "Что в красном?")
	shoot(t, u.panel, "editing")
	u.panel.Press(t, "Escape")
	u.want(t, "message.value + editing.hidden", "true")
	u.edit(t, "Добавь синий")
	u.gets(t, "Добавил")
	u.want(t, said, "Добавь синий")

	u.want(t, "again.checkVisibility()", false) // what has been done is not done again at one press, nor forgotten
	u.edit(t, "Хватит одного")
	u.gets(t, "Хорошо")
	u.want(t, said, "Добавь синий|Хватит одного")
}

func (u *chatter) edit(t *testing.T, text string) {
	t.Helper()
	u.press(t, "#edit")
	u.panel.Eval(t, "message.select()")
	u.panel.Send(t, "Input.insertText", rig.Args{"text": text}, nil)
	u.panel.Press(t, "Enter")
}

func handOverReturnsToItsTab(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Страница почты</h1>`)
	u.script(says("Швеция решила войти в НАТО. Please log in."))
	u.say(t, "О чём новость?")
	u.gets(t, "НАТО")
	u.want(t, `document.querySelector("#go-on").hidden`, true)

	u.press(t, "#restart")
	shop := u.browser.NewTab(t, u.browser.Web.Page(`<h1>Страница заказа</h1>`))
	u.script(handsOver("Оплата за вами."))
	u.say(t, "Закажи")
	u.awaitStored(t, "Оплата за вами")
	u.tab.Activate(t)
	u.panel.Close(t)
	u.panel.Worker(t).Await(t, debuggerGone)
	u.reopen(t)
	u.sees(t, "#go-on", "Готово, продолжай", "Done, go on")
	shoot(t, u.panel, "hand-over")
	u.script(func(r model.Request) model.Reply {
		return handsOver(fmt.Sprint("Видел: ", r.FindAll(`Страница (\pL+)`)))(r)
	})
	u.press(t, "#go-on")
	u.gets(t, "Видел: [заказа")

	shop.Close(t)
	u.script(namesPage)
	u.press(t, "#go-on")
	u.sees(t, ".failure", "закрыта", "has closed")
	u.sees(t, "#again", "Продолжить в этой вкладке", "Go on in this tab")
	shoot(t, u.panel, "tab-gone")
	u.press(t, "#again")
	u.gets(t, "Вижу: Страница почты")
}
