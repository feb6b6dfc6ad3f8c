package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func TestPanelReceipts(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		u.play(t, "folded", receiptListsTheErrand)
		u.play(t, "late", slowBookingIsSettledLater)
		u.play(t, "resumed", unknownOutcomeOutlivesTheHost)
		u.play(t, "version-1", firstVersionOpensWhole)
	})
}

const bookingPage = `<title>Столик</title><h1>Столик на вечер</h1><label>Имя <input></label>
	<label>Пароль <input type="password"></label>
	<button onclick="fetch(location.pathname + 'book', {method: 'POST'})">Записаться</button>`

// beginBooking opens a page whose request is answered once the gate opens.
func (u *chatter) beginBooking(t *testing.T) gate {
	t.Helper()
	u.begin(t, bookingPage)
	site := newGate()
	path := fmt.Sprint("POST ", u.tab.Eval(t, "location.pathname"), "book")
	u.browser.Web.Handle(path, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(site.reached)
		select {
		case <-site.open:
		case <-r.Context().Done():
		}
	}))
	return site
}

func books(r model.Request) model.Reply {
	return model.Call("page_click", model.Args{"ref": labelSeen(r, "Записаться")})
}

func receiptListsTheErrand(t *testing.T, u *chatter) {
	close(u.beginBooking(t).open)
	u.script(modelTypes("Имя", "<i>Анна</i> фикус-в-углу"), modelTypes("Пароль", "фикус-в-углу"), books,
		says("Столик ваш"), says("Пожалуйста"))
	u.say(t, "Запиши меня как <i>Анна</i> фикус-в-углу")
	u.gets(t, "Столик ваш")
	u.sees(t, ".answer + .receipt summary", "Введено: 1Отправлено: 1", "Typed: 1Sent: 1")
	u.want(t, `log.querySelector(".receipt li").checkVisibility() || log.querySelector(".unknown")`, nil)
	shoot(t, u.panel, "receipt-folded")
	u.say(t, "Спасибо")
	u.gets(t, "Пожалуйста")
	u.panel.Await(t, stored+`.then(text => text.includes("Пожалуйста") && !text.includes("фикус"))`)

	u.reopenConversation(t)
	u.want(t, `[...log.querySelectorAll(".answer, .receipt")].map(e => e.className).join()`, "answer,receipt,answer")
	u.press(t, ".receipt summary")
	u.sees(t, ".receipt .typed", "Введено в «Имя»: <i>Анна</i> •••", "Typed in “Имя”: <i>Анна</i> •••")
	u.panel.AwaitText(t, `.receipt .sent[data-outcome="done"]`, "Записаться")
	u.panel.AwaitText(t, ".receipt .site", "example.com")
	shoot(t, u.panel, "receipt")
}

// stopsSlowBooking presses Stop while the site has the request and has not answered.
func (u *chatter) stopsSlowBooking(t *testing.T) gate {
	t.Helper()
	site := u.beginBooking(t)
	u.script(books, model.Always(model.Hang))
	u.say(t, "Запиши меня")
	site.await(t)
	u.press(t, "#stop")
	u.sees(t, ".note + .receipt .unknown", "могло выполниться", "may have gone through")
	u.panel.AwaitText(t, ".unknown", "Записаться")
	return site
}

func slowBookingIsSettledLater(t *testing.T, u *chatter) {
	site := u.stopsSlowBooking(t)
	shoot(t, u.panel, "unknown")
	u.panel.Reload(t)
	u.sees(t, ".unknown", "могло выполниться", "may have gone through")
	close(site.open)
	u.panel.Await(t, `!log.querySelector(".unknown") && log.querySelector('[data-outcome="done"]')`)
	u.want(t, `log.querySelectorAll(".receipt").length`, 1.0)
	u.panel.Await(t, stored+`.then(text => JSON.parse(text)[0][0].entries[0].receipt[0].outcome === "done")`)
}

func unknownOutcomeOutlivesTheHost(t *testing.T, u *chatter) {
	site := u.beginBooking(t)
	defer close(site.open)
	u.script(books, model.Always(model.Hang))
	u.say(t, "Запиши меня на вечер")
	site.await(t)
	u.panel.Await(t, stored+`.then(text => JSON.parse(text)[0][0].entries[0].receipt?.length)`)
	u.panel.KillHost(t)
	u.sees(t, ".failure + .receipt .unknown", "могло выполниться", "may have gone through")
	u.want(t, "again.checkVisibility()", false)
	shoot(t, u.panel, "unknown-host-died")

	u.reopenConversation(t)
	u.sees(t, ".unknown", "могло выполниться", "may have gone through")
	u.script(func(r model.Request) model.Reply {
		return model.Say("Помню: " + strings.Join(r.Said("assistant"), " "))
	})
	u.say(t, "Ну что?")
	u.gets(t, u.in("Это могло выполниться", "This may have gone through"))
	u.gets(t, "Записаться")
}

// firstVersion has every kind of entry and every field that version 1 stored.
const firstVersion = `{version: 1, id: "first", updated: Date.now(), entries: [
	{kind: "person", text: "Запомни зверя", ask: "5e1f09ab-3"},
	{kind: "remark", text: "Сейчас посмотрю"},
	{kind: "step", text: "Нажать «Звери»"},
	{kind: "step", text: "Нажать «Птицы» — не получилось", failed: true},
	{kind: "person", text: "любого"},
	{kind: "note", word: "stopped"},
	{kind: "person", text: "Ещё раз", ask: "5e1f09ab-9"},
	{kind: "failure", text: "Сервис не ответил", code: "model_failed"},
	{kind: "person", text: "И ещё", ask: "5e1f09ab-14"},
	{kind: "answer", text: "Запомнил: окапи", offer: "doneGoOn"}]}`

func firstVersionOpensWhole(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Заметки</h1>`)
	u.tab.Eval(t, `new Promise(made => indexedDB.open("site").onsuccess = made)`)
	u.panel.Eval(t, `new Promise(stored => { // as version 1 did
		const opening = indexedDB.open("schai");
		opening.onupgradeneeded = () =>
			opening.result.createObjectStore("conversations", {keyPath: "id"}).put(`+firstVersion+`);
		opening.onsuccess = () => stored(opening.result.close());
	})`)
	rig.Eventually(t, "the old record to reach the disk", func() bool { return len(u.filesWith("окапи")) > 0 })
	u.panel.Reload(t)
	u.panel.Eval(t, "window.first = "+firstVersion)
	u.press(t, "#open-history")
	u.press(t, "#conversations li:first-child .conversation")
	u.gets(t, "Запомнил: окапи")
	u.want(t, `first.entries.every(({text = ""}) => log.textContent.includes(text))`, true)
	u.want(t, `log.querySelectorAll(".step.failed, .note, .failure").length`, 3.0)
	u.sees(t, "#go-on", "Продолжить в этой вкладке", "Go on in this tab") // its own tab is not known

	u.script(recalls)
	u.say(t, "Какой зверь?")
	u.gets(t, "Это был окапи")
	u.panel.Await(t, `import("/ui/store.js").then(store => store.load("first")).then(({entries}) =>
		entries.length === 12 && JSON.stringify(entries.slice(0, 10)) === JSON.stringify(first.entries))`)

	u.press(t, "#open-history")
	u.confirm(t, "#conversations .delete")
	u.awaitErased(t, "окапи")
	if u.tab.Eval(t, "indexedDB.databases().then(all => all.length)") != 1.0 {
		t.Error("a site's database went with the panel's")
	}
}

// reopenConversation leaves the latest conversation and its host, and opens it again from the store.
func (u *chatter) reopenConversation(t *testing.T) {
	t.Helper()
	u.press(t, "#restart")
	u.panel.Await(t, "!log.firstChild && trouble.hidden")
	u.press(t, "#open-history")
	u.press(t, "#conversations li:first-child .conversation")
	u.panel.Await(t, "log.firstChild?.checkVisibility()")
}
