package e2e

import (
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// TestAloneInRealWindow has the person type and open links while an errand works in a tab that is truly hidden.
func TestAloneInRealWindow(t *testing.T) {
	t.Parallel()
	if !everything {
		t.Skip("it takes long: set RIG_ALL=1")
	}
	display := startDisplay(t)
	u, xdotool := newChatter(t, rig.Relay{Display: display}), xdotoolOn(t, display)
	xdotool("search", "--onlyvisible", "--class", "chrom", "windowmove", "0", "0", "windowfocus")
	web := u.browser.Web
	web.File("/own", `<title>Своё</title><script>var blurs = 0; onblur = () => blurs++</script>
		<a id=link target=_blank href=/read style="position: fixed; inset: 0 0 auto; height: 200px">Читать</a>
		<textarea id=own style="position: fixed; left: 0; top: 200px; width: 100%; height: 100%"></textarea>`)
	web.File("/read", `<title>Статья</title>`)
	own := u.openOthers(t, rig.OtherSite+"/own")[0]
	types := func(name, text string) model.Mind {
		return func(r model.Request) model.Reply {
			return model.Call("page_type", model.Args{"ref": r.Label(name), "text": text})
		}
	}
	intoOwn := func() {
		xdotool("mousemove", "1500", "500", "click", "1") // or the panel, pressed over CDP, never hears that it is left
		xdotool("mousemove", "500", "700", "click", "1")
		own.Await(t, `document.hasFocus() && document.activeElement === own`)
		u.panel.Await(t, "!document.hasFocus()")
		own.Eval(t, `own.value = ""; blurs = 0`)
	}
	const sentence = "the quick brown fox jumps over the lazy dog and runs away"

	u.play(t, "typing is untouched", func(t *testing.T, u *chatter) {
		last := web.Page(`<p>Готово <button onclick="this.append(confirm('Ещё?'))">Вопрос</button>`)
		next := web.Page(`<a target=_blank href="` + last + `">Вкладка</a>`)
		u.begin(t, counterPage+`<input aria-label=Город><a href="`+next+`">Дальше</a>`)
		typing := newGate()
		worker := u.leaveAlone(t, own, typing.before(modelClicks("Добавить")), types("Город", "Казань"),
			modelClicks("Дальше"), modelClicks("Вкладка"), func(r model.Request) model.Reply {
				return model.Call("page_click", model.Args{"ref": r.Label("Вопрос"), "confirm": true})
			}, modelReports(`(Нажато: 1|Казань|Вопросtrue)`))
		intoOwn()
		close(typing.open)
		xdotool("type", "--delay", "120", sentence)
		u.gets(t, "Казань")
		u.gets(t, "Вопросtrue")
		if got := own.Eval(t, `own.value + blurs`); got != sentence+"0" || worker.Eval(t, "activated.length") != 0.0 {
			t.Errorf("the person's text and the times that it lost the keyboard: %q", got)
		}
	})

	u.play(t, "their links are not held", func(t *testing.T, u *chatter) {
		r := scene{T: t, web: web}
		let := r.gate()
		u.begin(t, `<a href=/gate>Ждать</a>`)
		worker := u.leaveAlone(t, own, modelClicks("Ждать"), says("Дождался"))
		worker.Eval(t, `self.failed = [];
			chrome.webNavigation.onErrorOccurred.addListener(({url}) => failed.push(url))`)
		r.awaitGate()
		xdotool("mousemove", "500", "280", "click", "1")
		worker.Await(t, `chrome.tabs.query({title: "Статья", active: true}).then(tabs => tabs.length)`)
		if got := worker.Eval(t, "failed.join()"); got != "" {
			t.Errorf("the hold has stopped %v", got)
		}
		xdotool("key", "alt+shift+q")
		u.sees(t, ".note", "остановлен", "has stopped")
		let()
	})

	u.play(t, "a script's window goes behind", func(t *testing.T, u *chatter) {
		last := web.Page(`<p>Окно`)
		next := web.Page(`<button onclick="window.open('` + last + `', '', 'popup')">Окном</button>`)
		u.begin(t, `<button onclick="window.open('`+next+`')">Вкладкой</button>`)
		typing := newGate()
		u.leaveAlone(t, own, typing.before(modelClicks("Вкладкой")), modelClicks("Окном"), modelReports(`> (Окно)`))
		intoOwn()
		close(typing.open)
		u.gets(t, "Нашёл: Окно")
		own.Await(t, `document.hasFocus()`)
		xdotool("type", "a b")
		own.Await(t, `own.value === "a b"`)
	})

	u.play(t, "the person takes the tab", func(t *testing.T, u *chatter) {
		u.begin(t, counterPage)
		u.leaveAlone(t, own, model.Always(model.Hang))
		u.tab.Activate(t)
		xdotool("mousemove", "500", "700", "click", "1", "key", "ctrl+l")
		xdotool("type", rig.OtherSite+"/read\n")
		u.sees(t, ".failure", "свою страницу", "a page of your own")
	})

	u.play(t, "they are in another window", func(t *testing.T, u *chatter) {
		u.panel.Worker(t).Eval(t, `chrome.tabs.query({title: "Своё"}).then(([{id}]) =>
			chrome.windows.create({tabId: id, left: 100, top: 100, width: 900, height: 800}))`)
		xdotool("mousemove", "1500", "500", "click", "1")
		u.tab.Send(t, "Page.bringToFront", nil, nil)
		u.begin(t, counterPage)
		typing, last := newGate(), newGate()
		worker := u.leaveAlone(t, own, typing.before(modelClicks("Добавить")), modelClicks("Добавить"),
			last.before(modelReports(`Нажато: (2)`)))
		xdotool("mousemove", "500", "700", "click", "1")
		own.Await(t, `document.hasFocus() && (own.value = "", blurs = 0, true)`)
		close(typing.open)
		xdotool("type", "--delay", "120", sentence)
		last.await(t)
		if got := own.Eval(t, `own.value + blurs`); got != sentence+"0" {
			t.Errorf("the person's text and the times that it lost the keyboard: %q", got)
		}
		const covers = `chrome.tabs.query({url: chrome.runtime.getURL("cover.html")}).then(tabs => tabs.length`
		worker.Await(t, covers+" === 1)")
		for _, tab := range u.browser.Targets(t) {
			if tab.URL == rig.ExtensionOrigin+"cover.html" {
				shoot(t, rig.Panel{Target: tab}, "cover")
			}
		}
		close(last.open)
		u.gets(t, "Нашёл: 2")
		worker.Await(t, covers+" === 0)")
		own.Await(t, "document.hasFocus()")
	})
}
