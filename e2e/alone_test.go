package e2e

import (
	"fmt"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

const isMarked = `chrome.tabGroups.query({title: "Schai…"}).then(groups => groups.length > 0)`

// noteNotices has the worker keep the last notification that it shows, as notice.
func noteNotices(t *testing.T, worker rig.Target) {
	t.Helper()
	worker.Eval(t, `self.create ??= chrome.notifications.create; self.notice = undefined;
		chrome.notifications.create = (id, options) => create(id, self.notice = options)`)
}

// notified waits for a notification with that title, and for that badge.
func (u *chatter) notified(t *testing.T, worker rig.Target, badge, ru, en string) {
	t.Helper()
	worker.Await(t, fmt.Sprintf(`notice.title.includes(%q)`, u.in(ru, en)))
	worker.Await(t, `chrome.notifications.getAll().then(all => all.errand)`)
	worker.Await(t, fmt.Sprintf(`chrome.action.getBadgeText({}).then(text => text === %q)`, badge))
}

// leaveAlone starts an errand, lets it go on alone, and turns to another tab. Only then do the minds reply.
func (u *chatter) leaveAlone(t *testing.T, other rig.Target, first model.Mind, rest ...model.Mind) (worker rig.Target) {
	t.Helper()
	left := newGate()
	u.script(append([]model.Mind{left.before(first)}, rest...)...)
	u.say(t, "Закажи")
	left.await(t)
	u.press(t, "#alone")
	other.Activate(t)
	u.panel.Worker(t).Await(t, isMarked)
	worker = u.noteActivations(t)
	noteNotices(t, worker)
	close(left.open)
	return worker
}

func errandGoesOnAlone(t *testing.T, u *chatter) {
	next := u.browser.Web.Page(`<title>Корзина</title><button onclick="this.remove()">Оплатить 590 ₽</button>`)
	u.begin(t, counterPage+`<a target=_blank href="`+next+`">Дальше</a>`)
	own := u.openOthers(t, u.browser.Web.Page(`<title>Своё</title>`))[0]

	left, last := newGate(), newGate()
	u.script(left.before(modelClicks("Добавить")), modelClicks("Дальше"), modelClicks("Оплатить"),
		last.before(handsOver("Введите код")))
	u.say(t, "Закажи")
	left.await(t)
	u.sees(t, "#spent", "1 из 10", "1 of 10")
	own.Activate(t)
	close(left.open)
	u.panel.Await(t, `log.querySelector(".away")`)
	shoot(t, u.panel, "away")
	if got := u.tab.Eval(t, "count.textContent"); got != "0" {
		t.Fatalf("it pressed %v times without leave", got)
	}
	worker := u.noteActivations(t)
	noteNotices(t, worker)
	u.press(t, ".away .alone")
	u.notified(t, worker, "?", "ждёт вашего ответа", "waiting for your answer")
	u.sees(t, "#spent", "3 из 50 · токенов", "3 of 50 · ")
	shoot(t, u.panel, "alone-question")
	worker.Await(t, `chrome.tabs.query({}).then(tabs => tabs.filter(tab => tab.groupId >= 0).length === 2)`)
	if got := worker.Eval(t, `activated.length + /590|Оплатить|example/.test(JSON.stringify(notice))`); got != 0.0 {
		t.Errorf("it took the focus, or the notification quotes the page: %v", worker.Eval(t, "[activated, notice]"))
	}
	u.panel.Await(t, `!log.querySelector(".allow").disabled`)
	u.press(t, ".allow")
	last.await(t)
	worker.Await(t, `chrome.notifications.getAll().then(all => !all.errand)`)
	shoot(t, u.panel, "alone")
	close(last.open)
	u.notified(t, worker, "!", "за вами", "is yours")
	worker.Await(t, isMarked+".then(is => !is)")
	own.Await(t, "!document.hidden")

	worker.Eval(t, `{ // only a real press may open the side panel
		const real = chrome.sidePanel.open;
		chrome.sidePanel.open = async () => {};
		chrome.notifications.onClicked.dispatch("errand");
		chrome.sidePanel.open = real;
	}`)
	own.Await(t, "document.hidden")
	u.sees(t, "#tab", "Корзина", "Корзина")
	worker.Await(t, `chrome.action.getBadgeText({}).then(text => text === "")`)

	// The leave was for that errand alone.
	left = newGate()
	u.script(left.before(model.Always(model.Call("page_read", nil))))
	u.press(t, "#go-on")
	left.await(t)
	own.Activate(t)
	close(left.open)
	u.panel.Await(t, `log.querySelector(".away") && !alone.checked`)
	u.press(t, "#stop")
}

func aloneWithoutPanel(t *testing.T, u *chatter) {
	u.begin(t, counterPage)
	own := u.openOthers(t, "about:blank")[0]
	closed := newGate()
	worker := u.leaveAlone(t, own, closed.before(modelClicks("Добавить")), modelReports(`Нажато: (\d+)`))
	u.panel.Close(t)
	u.notified(t, worker, "…", "без панели", "without the panel")
	close(closed.open)
	u.notified(t, worker, "✓", "ответ готов", "has an answer")
	u.reopen(t)
	u.gets(t, "Нашёл: 0, 1")
	u.want(t, `log.querySelectorAll(".note, .failure").length`, 0.0)
	worker.Await(t, `chrome.action.getBadgeText({}).then(text => text === "")`)
}

func aloneStopsWithoutPanel(t *testing.T, u *chatter) {
	u.begin(t, counterPage)
	own := u.openOthers(t, "about:blank")[0]
	for _, stop := range []string{
		`chrome.notifications.onButtonClicked.dispatch("errand", 0)`,
		`chrome.contextMenus.onClicked.dispatch({menuItemId: "stop"})`,
	} {
		u.tab.Activate(t)
		worker := u.leaveAlone(t, own, model.Always(model.Hang))
		u.panel.Close(t)
		u.notified(t, worker, "…", "без панели", "without the panel")
		worker.Eval(t, stop)
		worker.Await(t, isMarked+".then(is => !is)")
		u.reopen(t)
		u.sees(t, ".note:last-child", "остановлен", "has stopped")
	}
}

func aloneSparesADraft(t *testing.T, u *chatter) {
	u.begin(t, `<textarea id=draft autofocus></textarea>`)
	const writes = `draft.focus(); draft.value = "Привет"`
	u.tab.Send(t, "Runtime.evaluate", rig.Args{"expression": writes, "userGesture": true}, nil)
	own := u.openOthers(t, "about:blank")[0]
	opens := model.Always(model.Call("page_open", model.Args{"url": u.browser.Web.Page(counterPage)}))
	worker := u.leaveAlone(t, own, opens, modelClicks("Добавить"), modelReports(`Нажато: (\d+)`))
	u.gets(t, "Нашёл: 0, 1")
	draft, fronts := u.tab.Eval(t, "draft.value"), worker.Eval(t, "activated.length")
	if draft != "Привет" || fronts != 0.0 {
		t.Errorf("the draft is %q, and %v tabs came to the front", draft, fronts)
	}
}

func aloneLosesItsTab(t *testing.T, u *chatter) {
	u.begin(t, counterPage)
	doomed := u.openOthers(t, u.browser.Web.Page(counterPage))[0]
	doomed.Activate(t)
	u.leaveAlone(t, u.tab, model.Always(model.Hang))
	doomed.Close(t)
	u.sees(t, ".failure", "Вкладку агента закрыли", "tab was closed")
	u.sees(t, "#again", "в этой вкладке", "in this tab")
	shoot(t, u.panel, "alone-closed")
}
