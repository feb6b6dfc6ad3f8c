package e2e

import (
	"fmt"
	"net/url"
	"testing"

	"schai.ru/schai-host/internal/rig/model"
)

// TestPanelBreaks has an errand cut off, replayed or given again, and checks what is kept of it.
func TestPanelBreaks(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		u.play(t, "password-again", passwordStaysHiddenWhenTriedAgain)
		u.play(t, "password-reload", passwordStaysHiddenAfterAReload)
		u.play(t, "password-table", passwordIsNotInATablesCopy)
		u.play(t, "password-cells", passwordIsNotInATablesCells)
		u.play(t, "selection", lastSelectionSurvivesAReload)
		u.play(t, "new-conversation", newConversationEndsAnErrandWithATable)
		u.play(t, "export", exportFollowsOneThatWasCutOff)
	})
}

func callsTable(args model.Args) model.Mind { return model.Always(model.Call("page_table", args)) }

func (u *chatter) wantNotStored(t *testing.T, text string) {
	t.Helper()
	u.want(t, fmt.Sprintf("%s.then(text => text.includes(%q))", storedFiles, text), false)
}

func passwordStaysHiddenWhenTriedAgain(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Почта</h1>`)
	held := newGate()
	u.script(held.before(says("Первый ответ")), says("Первый ответ"))
	u.say(t, "Найди письмо")
	held.await(t)
	u.say(t, "Tr0ub4dor&3") // it is known for a password only while it stands alone
	u.flush(t)
	close(held.open)
	u.gets(t, "Первый ответ")
	u.script(says("Второй ответ"))
	u.press(t, "#again")
	u.awaitStored(t, "Второй ответ")
	u.wantNotStored(t, "Tr0ub4dor")
}

func passwordStaysHiddenAfterAReload(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Почта</h1>`)
	u.script(says("Введите сами."), says("Вы писали: подсолнух."), says("Третий ответ"))
	u.say(t, "Войди, пароль подсолнух")
	u.gets(t, "Введите сами")
	u.say(t, "Что я писал?")
	u.awaitStored(t, "Вы писали: •••")
	for range 2 {
		u.panel.Reload(t)
		u.gets(t, "Вы писали: подсолнух")
	}
	u.say(t, "Спасибо тебе")
	u.awaitStored(t, "Третий ответ")
	u.wantNotStored(t, "подсолнух")
}

func passwordIsNotInATablesCopy(t *testing.T, u *chatter) {
	u.begin(t, "")
	u.tab.Open(t, servePages(u.browser.Web, 1, 5, func(int) {}))
	u.script(callsTable(model.Args{}), callsTable(model.Args{"table": "t1", "where": "Товар != незабудка"}),
		says("Готово"))
	u.say(t, "Собери заказы, пароль незабудка")
	u.awaitStored(t, "Готово")
	u.panel.Await(t, lastCopy+".then(Boolean)")
	u.wantNotStored(t, "незабудка")
}

func passwordIsNotInATablesCells(t *testing.T, u *chatter) {
	u.begin(t, "")
	u.tab.Open(t, u.browser.Web.Page(`<title>Поиск: ландыш</title><table><tr><th>Товар<th>Где ландыш
		<tr><td><a href="/item?q=мой ландыш">Чайник</a><td>Тут ландыш<tr><td><a href="/item/2">Утюг</a><td>Нет
		</table>`)+"?q="+url.QueryEscape("ландыш"))
	u.script(callsTable(model.Args{}), says("Готово"))
	u.say(t, "Собери заказы, пароль ландыш")
	u.awaitStored(t, "Готово")
	u.panel.Await(t, lastCopy+".then(Boolean)")
	u.wantNotStored(t, "ландыш")
	u.wantNotStored(t, url.QueryEscape("ландыш"))
	u.want(t, lastCopy+".then(({rows}) => rows[0].cells.join() + new URL(rows[1].link).pathname)",
		"Чайник,Тут •••/item/2")
}

// lastCopy is what the store has of the open conversation's last table.
const lastCopy = `Promise.all([import("/ui/conversation.js"), import("/ui/store.js")])
	.then(([conversation, store]) => store.loadTable(conversation.gatheredTables().at(-1).copy))`

func lastSelectionSurvivesAReload(t *testing.T, u *chatter) {
	u.begin(t, "")
	u.tab.Open(t, servePages(u.browser.Web, 4, 600, func(int) {})) // more than one reply holds
	u.script(callsTable(model.Args{}), callsTable(model.Args{"table": "t1", "where": "Цена > 991"}),
		callsTable(model.Args{"table": "t1", "where": "Цена < 993"}), says("Отобрал"))
	u.say(t, "Собери заказы")
	u.awaitStored(t, "Отобрал")
	u.panel.Reload(t)
	u.sees(t, ".gathered + .gathered", "строк: 3", "rows: 3")
	// Reading the whole table twice outlasts the copying that the replay has begun.
	u.panel.Eval(t, `(async () => {
		const [whole] = (await import("/ui/conversation.js")).gatheredTables();
		for (let n = 0; n < 2; n++) await (await import("/ui/table-rows.js")).fromHost(whole);
	})()`)
	u.want(t, lastCopy+".then(({rows}) => rows.length)", 3.0)
}

func newConversationEndsAnErrandWithATable(t *testing.T, u *chatter) {
	u.begin(t, "")
	u.tab.Open(t, servePages(u.browser.Web, 1, 5, func(int) {}))
	asked, abandoned := newGate(), newGate()
	u.script(callsTable(model.Args{}), func(r model.Request) model.Reply {
		close(asked.reached)
		select {
		case <-r.Abandoned:
			close(abandoned.reached)
		case <-t.Context().Done():
		}
		return model.Say("Поздно")
	})
	u.say(t, "Собери заказы")
	asked.await(t)
	u.panel.Await(t, lastCopy+".then(Boolean)")
	u.press(t, "#restart")
	u.flush(t)
	u.want(t, "log.textContent", "")
	abandoned.await(t)
}

// exportFollowsOneThatWasCutOff leaves the person with a panel in a window of its own.
func exportFollowsOneThatWasCutOff(t *testing.T, u *chatter) {
	const export = `import("/ui/table-rows.js").then(({fileOf}) => fileOf({
		table: {id: "t1", title: "Заказы", columns: ["Товар"], rows: 1, state: "complete"}, rows: [{cells: ["Утюг"]}],
	}, "csv")).then(file => file.text()).then(text => window.exported = text)`
	u.begin(t, "")
	// A second port stands for the panel that takes over at that very moment.
	u.panel.Eval(t, `import("/ui/session.js").then(session => {
		session.on("sent", ({method}) => method === "table.put" && chrome.runtime.connect());
		`+export+`;
	})`)
	u.sees(t, "#trouble", "в другом окне", "in another window")
	u.panel.Worker(t).Eval(t, "chrome.sidePanel = undefined")
	u.reopen(t)
	u.panel.Eval(t, "void "+export)
	u.panel.Await(t, `window.exported?.includes("Утюг")`)
}
