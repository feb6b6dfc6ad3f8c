package e2e

import (
	"io"
	"net/http"
	"os"
	"strings"

	"schai.ru/schai-host/internal/rig/model"
)

func settingsBrokenFile(u *user) {
	u.writeWithModel("")
	good := u.read(u.t)
	u.write(u.t, "%s", strings.NewReplacer("lookup = false\n", "", `"sk`, "“sk").Replace(good))
	u.openPanel()
	u.sees("#settings .fault", "строка 5: замените типографские кавычки", "line 5: replace the curly quotes")
	shoot(u.t, u.panel, "mendable")
	u.reading("internal")
	u.panel.Press(u.t, "Escape")
	u.sees("#broken", "в настройках ошибка", "have a mistake")
	shoot(u.t, u.panel, "broken-card")
	u.press("#open-broken")
	u.press("#settings-mend")
	u.sees("#settings-model", model.Name, model.Name)
	u.panel.Press(u.t, "Escape")
	u.getsAnAnswer()

	u.write(u.t, "closed = [%q\n[model]\n%s", u.site(), personalKey)
	unreadable := u.read(u.t)
	u.press("#open-settings")
	u.sees("#settings-set_aside.primary", "Отложить файл", "Set the file aside")
	u.press("#settings summary")
	u.sees("#settings code", u.settings, u.settings)
	shoot(u.t, u.panel, "unmendable")
	u.press("#settings-set_aside")
	u.sees("#settings-closed li", u.site(), u.site())
	u.reading("denied")
	if aside, err := os.ReadFile(u.settings + ".broken-1"); string(aside) != unreadable {
		u.t.Errorf("set aside: %q, %v", aside, err)
	}
	u.press("#restart")
}

func settingsKeepEachKey(u *user) {
	first := serving(u.t, modelService(u.t, personalKey)) + "/v1"
	u.write(u.t, "[model]\npreset = 'deepseek'\nbase_url = %q\napi_key = %q\nname = 'old'", first, personalKey)
	u.openPanel()
	u.press("#open-settings")
	u.press("#settings-change")
	u.press(pick(""))
	u.enter("#settings-address", serving(u.t, modelService(u.t, "second"))+"/v1")
	u.paste("#settings-key", "second")
	u.press(pick(model.Name))
	u.panel.Await(u.t, "settings.hidden")

	u.press("#open-settings")
	u.sees("#settings-keys li:first-child", "DeepSeek", "DeepSeek")
	u.press("#settings-change")
	u.press(pick("deepseek"))
	u.sees(".status", "Нажмите на модель", "Press a model")
	u.press(pick(model.Name))
	u.getsAnAnswer()

	const remove = "#settings-keys li:last-child .delete"
	u.press("#open-settings")
	u.press(remove)
	u.sees(remove+":not([aria-disabled])", "Точно?", "Sure?")
	u.press(remove)
	u.sees("#settings-keys li:only-child", "http://", "http://")
	if strings.Contains(u.read(u.t), personalKey) {
		u.t.Error("the key is still in the file")
	}
	u.panel.Press(u.t, "Escape")
	u.sees("#model", "Выбрать модель", "Choose a model")
	u.press("#restart")
}

func settingsMendAFailure(u *user) {
	service := serving(u.t, modelService(u.t, personalKey))
	u.write(u.t, "[model]\npreset = 'deepseek'\nbase_url = '%s/v1'\napi_key = 'old'\nname = %q", service, model.Name)
	u.openPanel()
	u.enter("#message", "Что здесь открыто?")
	u.sees("#remedy", "Ввести ключ", "Enter the key")
	u.press("#remedy")
	u.sees(".fault .details summary", "Подробности", "Details")
	u.panel.Await(u.t, `document.activeElement.id === "settings-key"`)
	u.paste("#settings-key", personalKey)
	u.press(pick(model.Name))
	u.press("#again")
	u.panel.AwaitText(u.t, ".answer", "Это Счётчик")

	blocked := serving(u.t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		model.Status(http.StatusForbidden, `{"error": {"code": "unsupported_country_region_territory", `+
			`"message": "Country, region, or territory not supported"}}`)(w, model.Request{})
	}))
	u.write(u.t, "[model]\npreset = 'deepseek'\nbase_url = '%s/v1'\napi_key = 'k'\nname = 'a'", blocked)
	u.enter("#message", "А теперь?")
	u.sees("#remedy", "Настроить прокси", "Set up a proxy")
	u.press("#remedy")
	u.panel.Await(u.t, `document.activeElement.id === "settings-proxy"`)
	u.sees(".fault .remedy", "Настроить прокси", "Set up a proxy")
	u.press("#restart")
}

// A key that may run a model need not have the right to list them.
func settingsAskForTheFolder(u *user) {
	const usual = "gpt://b1gfolder/yandexgpt"
	models := modelService(u.t, "")
	service := serving(u.t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if folder := r.Header.Get("OpenAI-Project"); folder != "b1gfolder" {
			u.t.Errorf("%s was asked for the folder %q", r.URL.Path, folder)
		}
		if r.Header.Del("Authorization"); r.URL.Path == "/v1/models" {
			http.Error(w, "Permission denied", http.StatusForbidden)
			return
		}
		body, _ := io.ReadAll(r.Body)
		renamed := strings.Replace(string(body), usual, model.Name, 1)
		r.Body, r.ContentLength = io.NopCloser(strings.NewReader(renamed)), int64(len(renamed))
		models.ServeHTTP(w, r)
	}))
	u.write(u.t, "[model]\npreset = 'yandex'\nbase_url = '%s/v1'", service)
	u.openPanel()
	u.press(pick("yandex"))
	u.paste("#settings-key", personalKey)
	u.press("#settings-submit")
	u.sees(".fault", "идентификатор каталога", "folder’s ID")
	u.paste("#settings-folder", "b1gfolder")
	u.sees(".status:not(.fault)", "ключ может быть верным", "key may well be good")
	u.press(pick(usual))
	u.getsAnAnswer()
	u.press("#restart")
}
