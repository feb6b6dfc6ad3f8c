package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func TestPanelSavesAndRepeatsAnErrand(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		d := openDepot(u.browser.Web)
		for _, scene := range []struct {
			name string
			play func(*testing.T, *chatter, *depot)
		}{
			{"save", onePressSaves}, {"blanks", blanksAreChanged}, {"list", listGoesOnAfterStop},
			{"table", gatheredTableIsAList}, {"mend", modelGoesOnAndStepsAreMended},
			{"file", errandIsExportedAndDeleted},
		} {
			d.change()
			u.script(func(model.Request) model.Reply {
				t.Error("the model was asked")
				return model.Say("?")
			})
			u.play(t, scene.name, func(t *testing.T, u *chatter) { scene.play(t, u, d) })
		}
	})
}

// enter replaces what a field holds.
func (u *chatter) enter(t *testing.T, selector, text string) {
	t.Helper()
	u.panel.TabTo(t, selector)
	u.panel.Eval(t, "document.activeElement.select()")
	u.panel.Send(t, "Input.insertText", rig.Args{"text": text}, nil)
}

func (u *chatter) openSaved(t *testing.T) {
	t.Helper()
	u.press(t, "#restart")
	u.press(t, "#welcome-saved .conversation")
	u.panel.Await(t, `document.activeElement.matches(".blank")`)
}

func onePressSaves(t *testing.T, u *chatter, d *depot) {
	u.tab.Open(t, depotSite+"/goods")
	u.script(modelEdits("Гвозди"), modelSetsStock("12", "Сохранить"), says("Поставил остаток 12."))
	u.say(t, depotTask+"\nмой пароль: tigr-2031x")
	u.sees(t, ".saveErrand", "Сохранить поручение", "Save this errand")
	shoot(t, u.panel, "saved-offer")
	u.press(t, ".saveErrand")
	u.sees(t, ".saved-card", "Название, Остаток", "Name, Остаток")
	u.enter(t, ".saved-card input", "Остатки")
	u.panel.Press(t, "Enter")
	u.panel.Await(t, `document.querySelector("#welcome-saved .title")?.textContent === "Остатки"`)
	shoot(t, u.panel, "saved-card")
	d.wantWrites(t, "Гвозди=12")
}

func blanksAreChanged(t *testing.T, u *chatter, d *depot) {
	u.press(t, "#restart")
	u.panel.AwaitText(t, "#welcome-saved", "Остатки")
	shoot(t, u.panel, "saved-welcome")
	u.enter(t, "#message", "/ост")
	u.panel.AwaitText(t, "#slash [aria-current]", "Остатки")
	shoot(t, u.panel, "saved-slash")
	u.panel.Press(t, "Enter")
	u.panel.Await(t, `document.activeElement.value === "Гвозди"`)
	u.press(t, ".saved-steps summary")
	u.sees(t, ".saved-steps li", "«Изменить» в строке «Название»", "“Изменить” in the row “Name”")
	shoot(t, u.panel, "saved-form")
	u.enter(t, ".blank", "Шурупы")
	u.enter(t, `.blank[name="Остаток"]`, "7")
	u.panel.Press(t, "Enter")
	u.gets(t, "Изменения сохранены")
	u.panel.AwaitText(t, ".person", "«Шурупы» остаток 7")
	u.want(t, "redo.hidden", true)
	shoot(t, u.panel, "saved-done")
	d.wantWrites(t, "Шурупы=7")
}

func listGoesOnAfterStop(t *testing.T, u *chatter, d *depot) {
	held := newGate()
	d.answer(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.FormValue("left") == "2" {
			close(held.reached)
			<-held.open
		}
		return false
	})
	u.openSaved(t)
	u.press(t, ".for-list summary")
	u.enter(t, ".pasted", "Сколько\tЧто\r\n1\tБолты\r\n\r\n2\tГвозди\r\n3\tШурупы\r\n")
	u.sees(t, ".runErrand", "для строк: 3", "for 3 rows")
	u.panel.Eval(t, `document.querySelectorAll(".preview select").forEach((choice, n) => {
		choice.selectedIndex = 2 - n;
		choice.dispatchEvent(new Event("change"));
	})`)
	shoot(t, u.panel, "saved-list")
	u.press(t, ".runErrand")
	held.await(t)
	u.sees(t, ".rows", "1 из 3", "1 of 3")
	shoot(t, u.panel, "saved-running")
	u.press(t, "#stop")
	u.panel.AwaitText(t, ".rows .unsure", "Гвозди")
	close(held.open)
	u.sees(t, "#saved-offer", "Продолжить список", "Go on with the list")
	shoot(t, u.panel, "saved-stopped")

	u.openSaved(t) // in a new host
	u.panel.AwaitText(t, ".last-list .waiting", "Шурупы")
	shoot(t, u.panel, "saved-last-list")
	u.press(t, ".last-list .goOnList")
	u.sees(t, "#log .failure", "Нужно проверить на сайте: 1", "To check on the site: 1")
	shoot(t, u.panel, "saved-list-ended")
	d.wantWrites(t, "Болты=1", "Гвозди=2", "Шурупы=3")
}

func gatheredTableIsAList(t *testing.T, u *chatter, d *depot) {
	u.openSaved(t)
	u.press(t, ".forgetList")
	u.panel.Await(t, `!document.querySelector(".forgetList").ariaDisabled`)
	u.press(t, ".forgetList")
	u.panel.Await(t, `!document.querySelector(".last-list")`)
	u.panel.Press(t, "Escape")

	u.script(model.Always(model.Call("page_table", model.Args{"where": "Товар~Гвозди"})), says("Собрал."))
	u.say(t, "Собери гвозди")
	u.panel.AwaitText(t, ".answer", "Собрал")
	u.enter(t, "#message", "/")
	u.press(t, "#slash .conversation")
	u.press(t, ".for-list summary")
	u.press(t, ".takeTable:last-of-type")
	u.sees(t, ".runErrand", "для строк: 2", "for 2 rows")
	u.panel.Eval(t, `document.querySelectorAll(".preview select").forEach((choice, n) => {
		choice.selectedIndex = n ? 0 : 1;
		choice.dispatchEvent(new Event("change"));
	})`)
	u.enter(t, `.blank[name="Остаток"]`, "0")
	shoot(t, u.panel, "saved-table")
	u.press(t, ".runErrand")
	u.sees(t, ".answer", "2 из 2", "2 of 2")
	d.wantWrites(t, "Гвозди=0", "Гвозди медные=0")
}

func modelGoesOnAndStepsAreMended(t *testing.T, u *chatter, d *depot) {
	d.change("<button>Сохранить", "<button>Сохранить остаток")
	u.openSaved(t)
	u.panel.Press(t, "Enter")
	u.sees(t, "#log .failure", "Шаг 3 из 3", "Step 3 of 3")
	shoot(t, u.panel, "saved-changed")
	d.wantWrites(t)
	u.script(modelSetsStock("12", "Сохранить"), says("Дописал."))
	u.press(t, ".letModel")
	u.gets(t, "Дописал")
	shoot(t, u.panel, "saved-mended")
	u.press(t, ".saveMended")
	u.press(t, ".showErrand")
	u.panel.Await(t, `document.querySelector(".saved-steps").textContent.includes("Сохранить остаток")`)
	d.wantWrites(t, "Гвозди=12")
}

func errandIsExportedAndDeleted(t *testing.T, u *chatter, _ *depot) {
	downloads := t.TempDir()
	u.browser.Send(t, "Browser.setDownloadBehavior", rig.Args{"behavior": "allow", "downloadPath": downloads}, nil)
	u.openSaved(t)
	u.press(t, ".exportErrand")
	path := filepath.Join(downloads, "Остатки.jsonl")
	var file []byte
	rig.Eventually(t, "the exported file", func() bool {
		file, _ = os.ReadFile(path)
		return len(file) > 0
	})
	if !strings.Contains(string(file), "Сохранить остаток") || strings.Contains(string(file), "tigr") {
		t.Errorf("exported:\n%s", file)
	}
	u.press(t, "#saved .delete")
	u.panel.Await(t, `!document.querySelector("#saved .delete").ariaDisabled`)
	u.press(t, "#saved .delete")
	u.panel.Await(t, `chat.checkVisibility() && !document.querySelector("#welcome-saved button")`)

	u.enter(t, "#message", "/")
	u.press(t, "#slash .allSaved")
	u.sees(t, "#saved", "Пока пусто", "There are none yet")
	shoot(t, u.panel, "saved-none")
	u.panel.Session(t, func(send func(string, rig.Args, any)) {
		var chooser struct{ Result struct{ ObjectID string } }
		send("Runtime.evaluate", rig.Args{"expression": `document.querySelector("#saved [type=file]")`}, &chooser)
		send("DOM.setFileInputFiles", rig.Args{"objectId": chooser.Result.ObjectID, "files": []string{path}}, nil)
	})
	u.panel.AwaitText(t, "#saved .task", "Поставь для товара")
	u.panel.Press(t, "Escape")
	u.press(t, "#welcome-saved .allSaved")
	u.panel.AwaitText(t, ".all-saved", "Остатки")
	shoot(t, u.panel, "saved-all")
}
