package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// TestPanelSavedForm works a saved errand's screen as people do: with corrections, slips and breaks.
func TestPanelSavedForm(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		d := openDepot(u.browser.Web)
		u.play(t, "save", func(t *testing.T, u *chatter) { onePressSaves(t, u, d) })
		u.play(t, "reloaded", reloadLeavesTheButtonsInPlace)
		u.play(t, "corrected", choicesOutlastACorrection)
		u.play(t, "replaced", anotherListKeepsItsFirstRow)
		u.play(t, "long", longListIsRefusedInPlainWords)
		u.play(t, "held-key", heldEnterRunsNothing)
		u.play(t, "host-dies", func(t *testing.T, u *chatter) { brokenRowIsToBeChecked(t, u, d) })
		u.play(t, "refused", func(t *testing.T, u *chatter) { refusedListIsGivenBack(t, u, d) })
		u.play(t, "one-column", oneColumnStaysWhole)
		u.play(t, "unread", unreadErrandsAreNotCalledNone)
		u.play(t, "rename", failedRenameShowsTheOldName)
	})
}

// paste opens the saved errand, and gives it a list.
func (u *chatter) paste(t *testing.T, list string) {
	t.Helper()
	u.openSaved(t)
	u.press(t, ".for-list summary")
	u.enter(t, ".pasted", list)
}

func (u *chatter) seesRows(t *testing.T, count int) {
	t.Helper()
	u.sees(t, ".runErrand", fmt.Sprint("для строк: ", count), fmt.Sprintf("for %d rows", count))
}

func choicesOutlastACorrection(t *testing.T, u *chatter) {
	const columns = `[...document.querySelectorAll(".preview select")].map(choice => choice.selectedIndex).join()`
	const list = "Сколько\tЧто\nмного\tБолты\nмало\tГвозди\n"
	u.paste(t, list)
	u.seesRows(t, 3)
	u.panel.Eval(t, `document.querySelectorAll(".preview select").forEach((choice, n) => {
		choice.selectedIndex = 2 - n;
		choice.dispatchEvent(new Event("change"));
	})`)
	u.press(t, ".preview .toggle input")
	u.seesRows(t, 2)
	u.want(t, columns, "2,1")

	u.enter(t, ".pasted", list+"нет\tШурупы")
	u.panel.AwaitText(t, ".preview td", "Шурупы")
	u.want(t, columns+` + document.querySelector(".preview td").textContent`, "2,1много")

	u.enter(t, ".pasted", "Гайки\t1\nШайбы\t2")
	u.panel.AwaitText(t, ".preview td", "Шайбы")
	u.want(t, columns+` + document.querySelector(".preview td").textContent`, "1,2Гайки")
}

// takeGatheredTable has the page's list gathered, and takes it as the saved errand's list.
func (u *chatter) takeGatheredTable(t *testing.T) {
	t.Helper()
	u.script(callsTable(model.Args{}), says("Собрал."))
	u.say(t, "Собери товары")
	u.panel.AwaitText(t, ".answer", "Собрал")
	u.enter(t, "#message", "/")
	u.press(t, "#slash .conversation")
	u.press(t, ".for-list summary")
	u.press(t, ".takeTable")
}

func anotherListKeepsItsFirstRow(t *testing.T, u *chatter) {
	u.press(t, "#restart")
	u.takeGatheredTable(t)
	u.seesRows(t, 5)
	u.enter(t, ".pasted", "Винты\t1\nСкобы\t2\nЗаклёпки\t3")
	u.panel.AwaitText(t, ".preview td", "Заклёпки")
	u.want(t, `document.querySelector(".preview td").textContent`, "Винты")
}

func longListIsRefusedInPlainWords(t *testing.T, u *chatter) {
	u.paste(t, "Болты\t1")
	u.panel.Eval(t, fmt.Sprintf(`document.activeElement.value = %q.repeat(900);
		document.activeElement.dispatchEvent(new Event("input"))`, strings.Repeat("Болты ", 30)+"\t1\n"))
	u.panel.Await(t, `!!document.querySelector(".preview .failure")`)
	u.want(t, `/params/i.test(document.querySelector(".preview").textContent)`, false)
}

// heldEnterRunsNothing repeats the key that may have opened the errand.
func heldEnterRunsNothing(t *testing.T, u *chatter) {
	for _, focused := range []string{".blank", ".runErrand"} {
		u.openSaved(t)
		u.panel.TabTo(t, focused)
		u.panel.Send(t, "Input.dispatchKeyEvent", rig.Args{
			"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r", "autoRepeat": true,
		}, nil)
		u.want(t, "log.childElementCount", 0.0)
	}
}

func brokenRowIsToBeChecked(t *testing.T, u *chatter, d *depot) {
	held := newGate()
	defer close(held.open)
	d.answer(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.FormValue("left") == "1" {
			close(held.reached)
			<-held.open
		}
		return false
	})
	u.paste(t, "Болты\t1\nГвозди\t2")
	u.seesRows(t, 2)
	u.press(t, ".runErrand")
	held.await(t)
	u.panel.AwaitText(t, "#log .rows .running", "Болты")
	u.panel.KillHost(t)
	u.sees(t, "#log .failure", "прервалась", "broke")
	u.want(t, `log.querySelector(".rows li").className`, "unsure")
}

func failedRenameShowsTheOldName(t *testing.T, u *chatter) {
	u.openSaved(t)
	u.panel.Eval(t, `import("/ui/saved/errands.js").then(e => e.change("saved.delete", {id: e.savedErrands()[0].id}))`)
	u.enter(t, "#saved .errand-name", "Склад")
	u.panel.Press(t, "Enter")
	u.panel.Await(t, "!!toasts.firstChild")
	u.flush(t)
	u.panel.Await(t, `document.querySelector("#saved .errand-name").value === "Остатки"`)
}

// refusedListIsGivenBack needs an unfinished list, for whose sake the host refuses another.
func refusedListIsGivenBack(t *testing.T, u *chatter, d *depot) {
	const pasted = `document.querySelector(".pasted").value`
	const list = "Сколько\tЧто\nмного\tШурупы\nмало\tГвозди"
	d.change()
	u.paste(t, list)
	u.seesRows(t, 3)
	u.press(t, ".preview .toggle input")
	u.seesRows(t, 2)
	u.panel.Eval(t, `document.querySelectorAll(".preview select").forEach((choice, n) => {
		choice.selectedIndex = n;
		choice.dispatchEvent(new Event("change"));
	})`)
	u.enter(t, `.blank[name="Остаток"]`, "44")
	u.press(t, ".runErrand")
	u.sees(t, "#log .failure", "список не закончен", "list is not finished")
	u.panel.Eval(t, `import("/ui/saved/errands.js").then(e => e.reloadErrands())`) // outlasts the offer's request
	u.want(t, `!!document.querySelector("#saved-offer .goOnList")`, false)

	u.press(t, ".backToErrand")
	u.panel.Await(t, "saved.checkVisibility()")
	u.press(t, ".forgetList")
	u.panel.Await(t, `!document.querySelector(".forgetList").ariaDisabled`)
	u.press(t, ".forgetList")
	u.panel.Await(t, `!document.querySelector(".last-list")`)
	u.seesRows(t, 2)
	u.want(t, pasted, list)
	u.press(t, ".runErrand")
	u.sees(t, ".answer", "2 из 2", "2 of 2")
	d.wantWrites(t, "Шурупы=44", "Гвозди=44")

	u.enter(t, "#message", "/")
	u.press(t, "#slash .conversation")
	u.panel.Await(t, "saved.checkVisibility()")
	u.want(t, pasted, "")
}

func oneColumnStaysWhole(t *testing.T, u *chatter) {
	u.begin(t, `<ul><li>Болты; М6<li>Гайки, М8<li>Шайбы</ul>`)
	u.takeGatheredTable(t)
	u.panel.AwaitText(t, ".preview td", "Шайбы")
	u.want(t, `[...document.querySelectorAll(".preview td")].map(cell => cell.textContent).join("/")`,
		"Болты; М6/Гайки, М8/Шайбы")
}

func unreadErrandsAreNotCalledNone(t *testing.T, u *chatter) {
	u.press(t, "#restart")
	settings := u.panel.Eval(t, `import("/ui/session.js").then(s => s.request("settings.get"))
		.then(reply => reply.result.path)`)
	folder := filepath.Join(filepath.Dir(settings.(string)), "errands")
	if err := errors.Join(os.Rename(folder, folder+".away"), os.WriteFile(folder, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := errors.Join(os.Remove(folder), os.Rename(folder+".away", folder)); err != nil {
			t.Error(err)
		}
	}()
	u.enter(t, "#message", "/")
	u.press(t, "#slash .allSaved")
	u.panel.Await(t, `saved.checkVisibility()`)
	u.want(t, `/Пока пусто|none yet/.test(saved.textContent)`, false)
	u.want(t, `!!saved.querySelector(".failure")`, true)
}

// reloadLeavesTheButtonsInPlace matters to a click that has begun on one of them.
func reloadLeavesTheButtonsInPlace(t *testing.T, u *chatter) {
	u.want(t, `import("/ui/saved/errands.js").then(async ({reloadErrands}) => {
		const button = document.querySelector("#welcome-saved .conversation");
		await reloadErrands();
		return button.isConnected;
	})`, true)
}
