package e2e

import (
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func TestPanelAsWindow(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		u.begin(t, counterPage+`<button>Оплатить 590 ₽</button>`)
		side, worker := u.panel, u.panel.Worker(t)
		worker.Eval(t, `{
			const update = chrome.windows.update;
			self.updates = [];
			chrome.windows.update = (id, change) => (updates.push(Object.keys(change)[0]), update(id, change));
			chrome.sidePanel = undefined;
		}`)
		u.reopen(t)
		u.want(t, "chrome.windows.getCurrent().then(w => w.type)", "popup")
		window := u.panel
		u.script(handsOver("Войдите"), modelClicks("Оплатить"), says("Ладно"))
		u.say(t, "Закажи")
		u.press(t, "#go-on")
		u.panel.AwaitText(t, ".question", "590")
		worker.Await(t, `updates.includes("drawAttention")`)
		worker.Await(t, `chrome.action.getBadgeText({}).then(text => text === "?")`)
		if worker.Eval(t, `updates.includes("focused")`) != false {
			t.Error("the browser was raised over the panel")
		}

		u.panel = side
		u.sees(t, "#trouble", "в другом окне", "in another window")
		u.sees(t, "#stop", "Стоп", "Stop")
		shoot(t, side, "replaced")
		u.press(t, "#stop")
		window.AwaitText(t, ".note", u.in("Агент остановлен", "The agent has stopped"))
		side.Await(t, `document.querySelector("#stop").hidden`)
		worker.Await(t, `chrome.action.getBadgeText({}).then(text => text === "")`)

		u.press(t, "#reconnect")
		window.AwaitText(t, "#trouble", u.in("в другом окне", "in another window"))
		side.Await(t, `trouble.hidden && model.textContent === "`+model.Name+`"`)
	})
}

func TestPanelFallsBackToAWindow(t *testing.T) {
	t.Parallel()
	browser := rig.Relay{}.Launch(t, rig.NewWeb(t))
	first := rig.OpenPanel(t, browser)
	worker := first.Worker(t)
	first.Close(t)
	const press = `chrome.tabs.query({}).then(([tab]) => chrome.action.onClicked.dispatch(tab))`
	for _, way := range []struct {
		script string
		runs   bool
	}{
		// Only an item that exists can be updated.
		{`chrome.contextMenus.update("window", {}).then(() => chrome.contextMenus.onClicked.dispatch({}))`, true},
		{`chrome.sidePanel.open = async () => {}; ` + press, everything},
		{`chrome.sidePanel.open = () => new Promise(() => {});
			Object.defineProperty(navigator, "userAgent", {value: "Chrome/140 YaBrowser/25"}); ` + press, true},
	} {
		if !way.runs {
			continue
		}
		worker.Eval(t, way.script)
		worker.Await(t, `chrome.windows.getAll({populate: true, windowTypes: ["popup"]}).then(all =>
			all.length === 1 && all[0].tabs[0].url.endsWith("/panel.html") &&
			chrome.windows.remove(all[0].id).then(() => true))`)
	}
}
