package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// TestAttachedTabs has a client of the protocol attach tabs. The panel's own scenes are in TestPanelTabs.
func TestAttachedTabs(t *testing.T) {
	t.Parallel()
	browser := rig.Borrow(t, rig.Attach{})
	for name, test := range map[string]func(scene){
		"are only read":         attachedIsOnlyRead,
		"keep their words":      attachedWordsArePrivate,
		"are not the open page": attachedIsNotTheOpenPage,
		"in a client's loop":    attachedInClientsLoop,
	} {
		t.Run(name, func(t *testing.T) {
			browser.Reset(t)
			test(scene{t, rig.Attach{}.Connect(t, browser), browser, browser.Web})
		})
	}
}

// behind opens an address in another tab, and returns to the one that was in front.
func (r scene) behind(address string) rig.Target {
	r.Helper()
	front := r.browser.Tabs(r)[0]
	defer front.Activate(r)
	return r.browser.NewTab(r, address)
}

func attaching(tabs ...rig.Target) (list []rig.Args) {
	for _, tab := range tabs {
		list = append(list, rig.Args{"id": tab.ID})
	}
	return list
}

func attachedIsOnlyRead(r scene) {
	var long strings.Builder
	for n := range 300 {
		fmt.Fprintf(&long, "<p>Review %d: the lamp is bright, warm and quiet.", n)
	}
	r.open(counterPage)
	other := r.behind(r.web.Page(counterPage + `<input type=password value=tulip-4471><p>Card 4111 1111 1111 1111` +
		long.String() + `<p>Warranty: 7 years`))
	r.host.Call(r, "begin", rig.Args{"tabs": attaching(other)})

	page := r.host.Tool(r, "page_read", rig.Args{"tab": 1})
	if strings.Contains(page.View, "tulip") || strings.Contains(page.View, "1111 1111 1111") {
		r.Errorf("a secret in\n%s", page.View)
	}
	r.expect(r.host.Send(r, "page_read", rig.Args{"offset": page.Snapshot.More.Offset}), "ok", "Review 150")
	r.expect(r.host.Send(r, "page_read", rig.Args{"tab": 1, "find": "warranty"}), "ok", "7 years")
	r.expect(r.startClick(page, "Добавить"), "not_actionable", " 1")
	r.expect(r.host.Send(r, "page_read", rig.Args{"tab": 1, "scroll": "down"}), "bad_request", "")
	r.expect(r.host.Send(r, "page_read", rig.Args{"tab": 2}), "bad_request", "")
	r.expect(r.startClick(r.host.Tool(r, "page_read", nil), "Добавить"), "ok", "Нажато: 1")
	other.Await(r, `document.hidden && count.textContent === "0" && scrollY === 0`)

	other.Eval(r, `history.pushState(null, "", "/elsewhere")`)
	r.expect(r.host.Send(r, "page_read", rig.Args{"tab": 1}), "no_tab", "")
	r.host.Call(r, "begin", nil)
	r.expect(r.host.Send(r, "page_read", rig.Args{"tab": 1}), "bad_request", "")

	r.expect(r.host.Send(r, "begin", rig.Args{"tabs": []int{1}}), "bad_request", "tabs")
	nine := attaching(other, other, other, other, other, other, other, other, other)
	r.expect(r.host.Send(r, "begin", rig.Args{"tabs": nine}), "too_large", "8")
	r.expect(r.host.Send(r, "alone", rig.Args{"enabled": true}), "bad_request", "ask")
}

const bookingLetter = `<title>Inbox</title><a href=/logout>Sign out</a>
	<p>Your booking QX-48213: Marguerite Okonkwo, 14 Larkspur Lane, arrives on 12 March`

func attachedWordsArePrivate(r scene) {
	r.attend()
	r.web.File("/letter", bookingLetter)
	r.open(`<textarea aria-label=Comment></textarea>`)
	letter := r.behind(rig.OtherSite + "/letter")
	r.host.Call(r, "begin", rig.Args{"task": "Leave a comment", "tabs": attaching(letter)})
	page := r.host.Tool(r, "page_read", nil)
	r.host.Tool(r, "page_read", rig.Args{"tab": 1})
	r.host.Send(r, "page_type", rig.Args{"ref": page.Ref(r, "Comment"), "text": "Marguerite Okonkwo, 14 Larkspur Lane"})
	if asked := r.awaitQuestion(1); !strings.Contains(string(asked.Raw), `"kind":"share"`) {
		r.Errorf("the question is %s", asked.Raw)
	}
}

// attachedIsNotTheOpenPage: a letter may quote the page on which it is written, but not another of the same mail.
func attachedIsNotTheOpenPage(r scene) {
	r.attend()
	r.open(`<title>Inbox</title><a href=/logout>Sign out</a><form method=post action=/send>
		<textarea name=body aria-label=Message></textarea><button>Send</button></form>`)
	letter := r.behind(r.web.Page(bookingLetter))
	r.host.Call(r, "begin", rig.Args{"task": "Answer this letter", "tabs": attaching(letter)})
	page := r.host.Tool(r, "page_read", nil)
	r.host.Tool(r, "page_read", rig.Args{"tab": 1})
	r.host.Send(r, "page_fill", rig.Args{"submit": page.Ref(r, "Send"), "fields": []rig.Args{
		{"ref": page.Ref(r, "Message"), "value": "Booking QX-48213: Marguerite Okonkwo, 14 Larkspur Lane"},
	}})
	if asked := r.awaitQuestion(1); !strings.Contains(string(asked.Raw), `"kind":"share"`) {
		r.Errorf("the question is %s", asked.Raw)
	}
}

func attachedInClientsLoop(r scene) {
	r.open(`<p>Lamp $24`)
	other := r.behind(r.web.Page(`<p>Lamp $19`))
	reply := r.host.Call(r, "loop.begin", rig.Args{"task": "Which is cheaper?", "tabs": attaching(other)})
	var result struct {
		Messages []struct{ Role, Content string }
	}
	_ = json.Unmarshal(reply.Result, &result)
	var views []string
	for _, message := range result.Messages {
		if message.Role == "tool" {
			views = append(views, message.Content)
		}
	}
	if len(views) != 2 || !strings.Contains(views[0], "$19") || !strings.Contains(views[1], "$24") {
		r.Errorf("the model is shown %q", views)
	}
}

func TestPanelTabs(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		u.play(t, "the better deal", betterDealInOneStep)
		u.play(t, "going on alone", errandGoesOnAlone)
		u.play(t, "alone with no panel", aloneWithoutPanel)
		if everything {
			u.play(t, "tabs that cannot be read", unreadTabsAreNamed)
			u.play(t, "stop with no panel", aloneStopsWithoutPanel)
			u.play(t, "alone beside a draft", aloneSparesADraft)
			u.play(t, "the tab is lost", aloneLosesItsTab)
		}
	})
}

// openOthers opens these addresses behind the chatter's tab, until the scene ends.
func (u *chatter) openOthers(t *testing.T, addresses ...string) (tabs []rig.Target) {
	t.Helper()
	for _, address := range addresses {
		tabs = append(tabs, u.browser.NewTab(t, address))
	}
	t.Cleanup(func() {
		for _, tab := range u.browser.Tabs(t) {
			if tab.ID != u.tab.ID {
				tab.Close(t)
			}
		}
	})
	u.tab.Activate(t)
	return tabs
}

// attach ticks the tabs with these titles in the panel's list.
func (u *chatter) attach(t *testing.T, titles ...string) {
	t.Helper()
	u.press(t, "#attach")
	for _, title := range titles {
		u.panel.AwaitText(t, "#open-tabs label", title)
		id := u.panel.Eval(t, fmt.Sprintf(`[...document.querySelectorAll("#open-tabs label")]`+
			`.find(row => row.textContent.includes(%q)).control.value`, title))
		u.press(t, fmt.Sprintf(`#open-tabs [value="%v"]`, id))
		u.panel.AwaitText(t, "#attached li", title)
	}
}

// noteActivations has the worker list, in activated, the id of each tab that comes to the front from now on.
func (u *chatter) noteActivations(t *testing.T) rig.Target {
	t.Helper()
	worker := u.panel.Worker(t)
	worker.Eval(t, `self.noting ??= (chrome.tabs.onActivated.addListener(({tabId}) => activated.push(tabId)), true);
		self.activated = []`)
	return worker
}

func betterDealInOneStep(t *testing.T, u *chatter) {
	web, hidden := u.browser.Web, unguessable()
	u.begin(t, `<title>Лампа «Цапля» — Свет и звук</title><p>Цена 2400 ₽`)
	// It draws itself only once it is shown, as many applications do.
	u.openOthers(t, web.Page(`<title>Письмо `+hidden+`</title><p>`+hidden))
	web.File("/deal", `<title>Лампа «Цапля» — Дом и сад, доставка завтра</title><p id=price></p>
		<script>requestAnimationFrame(() => price.textContent = "Цена 1900 ₽")</script>`)
	worker := u.noteActivations(t)
	worker.Eval(t, `chrome.tabs.create({url: "`+rig.OtherSite+`/deal", active: false})`)
	worker.Await(t, `chrome.tabs.query({title: "*Дом и сад*", status: "complete"}).then(tabs => tabs.length)`)
	u.script(func(r model.Request) model.Reply {
		if all, _ := json.Marshal(r.Messages); strings.Contains(string(all), hidden) {
			t.Error("the model has learnt of a tab that was not attached")
		}
		return modelReports(`Цена (\d+)`)(r)
	})
	u.attach(t, "Дом и сад")
	shoot(t, u.panel, "attach")
	u.say(t, "Где выгоднее?")
	u.gets(t, "Нашёл: 1900, 2400")
	u.want(t, `log.querySelector(".step") ?? attached.firstChild`, nil)
	u.panel.AwaitText(t, "#log .chips", "Дом и сад")
	u.sees(t, "#tab", "Свет и звук", "Свет и звук")
	shoot(t, u.panel, "attached")
	if got := worker.Eval(t, "activated.length"); got != 0.0 {
		t.Errorf("%v tabs came to the front", got)
	}

	finds := model.Always(model.Call("page_read", model.Args{"tab": 1, "find": "цена"}))
	u.script(finds, func(r model.Request) model.Reply { return model.Say("Снова " + r.Find(`Цена (\d+)`)) })
	u.press(t, "#again")
	u.gets(t, "Снова 1900")
}

func unreadTabsAreNamed(t *testing.T, u *chatter) {
	web, hidden := u.browser.Web, unguessable()
	u.begin(t, "")
	u.tab.Open(t, "chrome://version") // the errand's own tab need not be one that it can read
	web.File("/account", `<title>Счёт в банке</title><p>`+hidden)
	titled := func(title string) string { return web.Page(`<title>` + title + `</title><p>Цена 500 ₽`) }
	tabs := u.openOthers(t, titled("Закрытая"), titled("Ушедшая"), titled("Спящая"), titled("Целая"),
		"https://online.sberbank.ru/account")
	u.panel.Worker(t).Eval(t, `chrome.tabs.query({title: "Спящая"}).then(([{id}]) => chrome.tabs.discard(id))`)
	u.attach(t, "Закрытая", "Ушедшая", "Спящая", "Счёт", "Целая")
	shoot(t, u.panel, "attach-many")
	tabs[0].Close(t)
	tabs[1].Open(t, web.Page(`<title>`+hidden+`</title><p>`+hidden))
	u.script(func(r model.Request) model.Reply {
		if all, _ := json.Marshal(r.Messages); strings.Contains(string(all), hidden) {
			t.Errorf("the model has read what it may not: %s", all)
		}
		return modelReports(`(no_tab|denied|Цена \d+)`)(r)
	})
	u.say(t, "Сравни")
	u.gets(t, "Нашёл: no_tab, no_tab, no_tab, denied, Цена 500")
	u.sees(t, ".failure", "«Закрытая» не прочитана: она закрыта", "“Закрытая” was not read: it has been closed")
	u.sees(t, ".failure", "«Ушедшая» не прочитана: в ней уже", "“Ушедшая” was not read: it has gone")
	u.sees(t, ".failure", "«Спящая» не прочитана: браузер её", "“Спящая” was not read: the browser has put")
	u.sees(t, ".failure", "«Счёт в банке» не прочитана: банки", "“Счёт в банке” was not read: banks")
	shoot(t, u.panel, "unread")
}
