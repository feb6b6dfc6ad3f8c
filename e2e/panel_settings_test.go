package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

const (
	// A first answer may take eight steps, of which three come before the panel: download, install, add the extension.
	stepsInPanel = 8 - 3
	personalKey  = "sk-Pine4821gate"
)

func pick(value string) string { return fmt.Sprintf("#settings button[value=%q]", value) }

func TestPanelSettings(t *testing.T) {
	t.Parallel()
	scenes := []struct {
		name  string
		play  func(*user)
		quick bool
	}{
		{"ollama", settingsFindOllama, true},
		{"key", settingsTakeAKey, true},
		{"sites", settingsCloseSites, true},
		{"broken", settingsBrokenFile, true},
		{"keys", settingsKeepEachKey, true},
		{"address", settingsHoldAKeyBackFromANewAddress, true},
		{"remedies", settingsMendAFailure, true},
		{"privacy", settingsLinkToThePolicy, true},
		{"folder", settingsAskForTheFolder, true},
		{"unattended", settingsOfferToRemoveGo, true},
		{"consent", settingsConsent, false},
		{"remembered", settingsForgetAConsent, false},
		{"faults", settingsFaults, false},
		{"proxy", settingsProxy, false},
		{"gigachat", settingsGigaChat, false},
	}
	for name, way := range map[string]user{
		"ru-mouse": {}, "en-keys": {english: true, keyboard: true},
		"ru-keys": {keyboard: true}, "en-mouse": {english: true},
	} {
		if name != "ru-mouse" && !everything {
			continue
		}
		t.Run(name, func(t *testing.T) {
			c := newComputer(t)
			c.install(t, rig.Binary(t))
			for _, scene := range scenes {
				if !scene.quick && !everything {
					continue
				}
				t.Run(scene.name, func(t *testing.T) {
					u := way
					u.t, u.computer = t, c
					c.ollamaRuns.Store(false)
					_ = os.Remove(filepath.Join(filepath.Dir(c.settings), "schai-host-keys.json")) // an earlier scene's
					scene.play(&u)
					u.host.Call(t, "settings.get", nil)
					if strings.Contains(u.panel.Eval(t, "received").(string)+u.host.Log(), personalKey) {
						t.Error("the key came back to the panel, or went into the log")
					}
					u.host.Close(t)
				})
			}
		})
	}
}

func (u *user) wantFewSteps() {
	u.t.Helper()
	if u.t.Logf("the first answer took %d steps in the panel", u.steps); u.steps > stepsInPanel {
		u.t.Errorf("that is more than %d", stepsInPanel)
	}
}

func settingsFindOllama(u *user) {
	u.write(u.t, "")
	u.ollamaRuns.Store(true)
	u.openPanel()
	u.sees(".found", "Найдена Ollama", "Ollama is running")
	u.press(pick(model.Name))
	u.getsAnAnswer()
	u.wantFewSteps()
}

// The file points the preset at the mock, which costs a real user no step.
func settingsTakeAKey(u *user) {
	u.write(u.t, "# мой файл\n[model]\npreset = 'deepseek' # пока этот\nbase_url = '%s/v1'\n",
		serving(u.t, modelService(u.t, personalKey)))
	before := u.read(u.t)
	u.openPanel()
	u.sees("#settings h2", "Подключите модель", "Connect a model")
	u.press(pick("deepseek"))
	u.sees("#settings a", "platform.deepseek.com", "platform.deepseek.com")
	u.paste("#settings-key", personalKey)
	u.sees(".status", "Нажмите на модель", "Press a model")
	u.press(pick(model.Name))
	u.getsAnAnswer()
	u.wantFewSteps()

	if want := fmt.Sprintf("%sapi_key = %q\nname = %q\n", before, personalKey, model.Name); u.read(u.t) != want {
		u.t.Errorf("the file has\n%s\nwant\n%s", u.read(u.t), want)
	}
	if info, err := os.Stat(u.settings); err != nil || info.Mode() != 0o600 {
		u.t.Errorf("others can read the file: %v, %v", info.Mode(), err)
	}
	holdsKey := `JSON.stringify([localStorage, [...document.querySelectorAll("input")].map(e => e.value)])` +
		`.includes("` + personalKey + `")`
	if u.panel.Eval(u.t, holdsKey) != false {
		u.t.Error("the panel has kept the key")
	}
}

func (u *user) writeWithModel(settings string) {
	u.t.Helper()
	u.write(u.t, "%s\n[model]\nbase_url = '%s/v1'\napi_key = %q\nname = %q\n", settings,
		serving(u.t, modelService(u.t, personalKey)), personalKey, model.Name)
}

func (u *user) openWithModel(settings string) {
	u.t.Helper()
	u.writeWithModel(settings)
	u.openPanel()
	u.page = u.host.Tool(u.t, "page_read", nil)
}

func (u *user) reading(code string) {
	u.t.Helper()
	u.ends(u.t, u.host.Send(u.t, "page_read", nil), code)
}

func (u *user) site() string { return u.tab.Eval(u.t, "location.hostname").(string) }

func settingsCloseSites(u *user) {
	u.openWithModel("closed = ['пример.рф']")
	u.press("#open-settings")
	u.sees("#settings-closed li", "пример.рф", "пример.рф")
	u.enter("#settings-closed input", "vk")
	u.sees("#settings-closed .fault", "ничего не закрывает", "closes nothing")
	u.enter("#settings-closed input", u.page.Snapshot.URL)
	u.sees("#settings-closed li", u.site(), u.site())
	u.reading("denied")
	u.press(pick(u.site()))
	u.panel.Await(u.t, `document.querySelectorAll("#settings-closed li").length === 1`)
	u.reading("ok")

	u.write(u.t, "closed = %q", u.site())
	u.reading("denied")
	u.write(u.t, "closed = [%q", u.site())
	u.reading("internal")
}

func settingsLinkToThePolicy(u *user) {
	u.write(u.t, "")
	u.openPanel()
	u.sees("#settings-privacy", "Политика конфиденциальности", "Privacy policy")
	u.reach("#settings-privacy")
	u.key(u.panel.Target, "Enter")
	var policy rig.Panel
	rig.Eventually(u.t, "the policy to open", func() bool {
		for _, target := range u.computer.browser.Targets(u.t) {
			if target.URL == rig.ExtensionOrigin+"privacy.html" {
				policy.Target = target
			}
		}
		return policy.ID != ""
	})
	defer policy.Close(u.t)
	policy.AwaitText(u.t, "#policy h2", map[bool]string{false: "конфиденциальности", true: "Privacy"}[u.english])
	shoot(u.t, policy, "privacy")
}

func settingsConsent(u *user) {
	u.openWithModel("closed = ['vk']")
	u.press("#open-settings")
	u.sees("#settings .warning", "строка 2", "line 2")
	u.press("#settings-ask_before_sending")
	u.panel.Await(u.t, `document.querySelector("#settings-ask_before_sending").checked`)
	u.enter("#settings-open input", "sberbank.ru")
	u.sees("#settings-open .fault", "открыть нельзя", "cannot be opened")
	u.enter("#settings-ask_on input", u.site())
	u.sees("#settings-ask_on li", u.site(), u.site())
	if want := "ask_before_sending = true\n"; !strings.Contains(u.read(u.t), want) {
		u.t.Errorf("no %q in\n%s", want, u.read(u.t))
	}
	u.press("#settings-leave")
	click := u.click(u.t, "Добавить")
	u.panel.Click(u.t, ".question .decline")
	u.ends(u.t, click, "declined")
}

func settingsOfferToRemoveGo(u *user) {
	u.openWithModel("when_unattended = 'go'\nclosed = ['a.example'] # мой")
	before := u.read(u.t)
	u.sees("#unattended", "платить без спроса", "pay without asking")
	u.press("#keep-unattended")
	u.press("#open-settings")
	u.sees("#unattended", "when_unattended", "when_unattended")
	u.press("#settings-leave")
	u.panel.Await(u.t, "unattended.hidden")
	if u.read(u.t) != before {
		u.t.Errorf("keeping the line changed the file:\n%s", u.read(u.t))
	}

	u.press("#open-settings")
	u.press("#remove-unattended")
	u.panel.Await(u.t, "unattended.hidden")
	if want := strings.Replace(before, "when_unattended = 'go'\n", "", 1); u.read(u.t) != want {
		u.t.Errorf("the file has\n%s\nwant\n%s", u.read(u.t), want)
	}
}

func settingsForgetAConsent(u *user) {
	u.openWithModel("")
	other := strings.Replace(u.desk.browser.Web.Page(`<input aria-label="Заметка">`), u.site(), "notes.example.org", 1)
	u.tab.Open(u.t, other)
	field := u.host.Tool(u.t, "page_read", nil).Ref(u.t, "Заметка")
	typing := u.host.Send(u.t, "page_type", rig.Args{"ref": field, "text": "чужие слова"})
	u.panel.Click(u.t, ".question .always:enabled")
	u.ends(u.t, typing, "ok")

	u.press("#open-settings")
	u.sees("#settings-remembered li", "example.org", "example.org")
	u.press(pick("example.org"))
	u.sees("#settings-remembered", "Их нет", "None")
	u.press("#settings-leave")
	typing = u.host.Send(u.t, "page_type", rig.Args{"ref": field, "text": "другие строки"})
	u.panel.Click(u.t, ".question .decline")
	u.ends(u.t, typing, "declined")
}

func settingsFaults(u *user) {
	u.openWithModel("")
	before := u.read(u.t)
	u.press("#open-settings")
	u.press("#settings-change")
	u.press(pick(""))
	u.sees(".status", "Нажмите на модель", "Press a model") // with the stored key
	u.press(pick(hungModel))
	u.sees(".busy", "Проверяю", "Testing")
	u.press(".busy button")
	u.enter("#settings-name", mutedModel)
	u.sees(".fault", "не вызвала инструмент", "did not call a tool")
	u.paste("#settings-key", "wrong-"+personalKey)
	u.sees(".fault", "не принял ключ", "did not accept the key")
	if u.read(u.t) != before {
		u.t.Errorf("a choice that failed was stored:\n%s", u.read(u.t))
	}

	u.press("#settings-leave")
	u.press(pick(""))
	u.enter("#settings-address", serving(u.t, modelService(u.t, ""))+"/v1")
	u.enter("#settings-name", model.Name)
	u.getsAnAnswer()
}

func settingsHoldAKeyBackFromANewAddress(u *user) {
	service := serving(u.t, modelService(u.t, personalKey))
	u.write(u.t, "")
	u.openPanel()
	u.panel.Eval(u.t, `import("/ui/session.js").then(session => {
		window.listings = 0;
		session.on("sent", ({method}) => method === "settings.models" && listings++);
	})`)
	u.press(pick(""))
	u.paste("#settings-key", personalKey)
	u.paste("#settings-address", service+"/v")
	u.press("#settings-more summary")
	u.paste("#settings-proxy", service)
	u.focus("#settings-name")
	if got := u.panel.Eval(u.t, "listings"); got != 0.0 {
		u.t.Errorf("the key went to a half-typed address %v times", got)
	}
	u.enter("#settings-address", service+"/v1")
	u.sees(".status", "Нажмите на модель", "Press a model")
}

func (u *user) chooseFile(content []byte) {
	u.t.Helper()
	path := filepath.Join(u.t.TempDir(), "Корневой сертификат.cer")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		u.t.Fatal(err)
	}
	u.panel.Session(u.t, func(send func(string, rig.Args, any)) {
		var input struct{ Result struct{ ObjectID string } }
		send("Page.enable", nil, nil)
		send("Page.setInterceptFileChooserDialog", rig.Args{"enabled": true}, nil)
		u.press("#settings-choose-file")
		send("Runtime.evaluate", rig.Args{"expression": `document.querySelector("#settings-certificate")`}, &input)
		send("DOM.setFileInputFiles", rig.Args{"objectId": input.Result.ObjectID, "files": []string{path}}, nil)
	})
}

func settingsGigaChat(u *user) {
	service := model.StartTLS(u.t, obliging)
	u.write(u.t, "[model]\npreset = 'gigachat'\nscope = 'GIGACHAT_API_CORP'\nbase_url = %q", service.GigaChatURL())
	u.openPanel()
	u.press(pick("gigachat"))
	u.press("#settings-submit")
	u.sees(".fault", "Сначала вставьте ключ", "Paste the key first")
	u.paste("#settings-key", model.Key)
	u.sees(".fault", "корневой сертификат", "root certificate")
	u.chooseFile([]byte("PK"))
	u.sees(".fault", "нет сертификата", "holds no certificate")
	u.chooseFile(service.Certificate.Raw)
	u.sees(".fault", "другого вида", "another kind of account")
	u.reach("#settings-scope")
	u.key(u.panel.Target, "Home")
	u.press(pick(model.Name))
	u.getsAnAnswer()
}

// The proxy answers in the place of a service whose name, being a reserved one, leads nowhere.
func settingsProxy(u *user) {
	proxy := serving(u.t, modelService(u.t, ""))
	u.write(u.t, "")
	u.openPanel()
	u.press(pick(""))
	u.press("#settings-more summary")
	u.enter("#settings-proxy", strings.Replace(proxy, "//", "//me:"+personalKey+"@", 1))
	u.enter("#settings-address", "http://model.invalid/v1")
	u.sees(".status", "Нажмите на модель", "Press a model")
	u.sees(".caution", "без шифрования", "unencrypted")
	u.press(pick(model.Name))
	u.getsAnAnswer()
}

func TestPanelSettingsNameTheVariablesThatOverrideThem(t *testing.T) {
	if !everything {
		t.Skip("needs RIG_ALL")
	}
	t.Parallel()
	u := user{t: t, computer: newComputer(t, "OPENAI_MODEL=from-the-environment")}
	u.install(t, rig.Binary(t))
	u.ollamaRuns.Store(true)
	u.openPanel() // with no file yet, nor its folder
	u.press(pick(model.Name))
	u.sees("#settings-model", "from-the-environment", "")
	u.sees(".overridden", "OPENAI_MODEL", "")
}

func TestAnUpgradeOverTheReleaseKeepsItsSettings(t *testing.T) {
	if !everything {
		t.Skip("needs RIG_ALL")
	}
	t.Parallel()
	dir := t.TempDir()
	build := exec.Command("sh", "-c",
		`git archive a1eb562 | tar -xC "$0" && cd "$0" && go build -o release ./cmd/schai-host`, dir)
	build.Dir = rig.Root(t)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("the release, from the repository's history: %v\n%s", err, out)
	}
	u := user{t: t, computer: newComputer(t)}
	u.writeWithModel("closed = ['\xef\xf0\xe8\xec\xe5\xf0.\xf0\xf4'] # Windows-1251\r")
	want := strings.Replace(u.read(t), "\xef\xf0\xe8\xec\xe5\xf0.\xf0\xf4", "пример.рф", 1)
	u.install(t, filepath.Join(dir, "release"))
	rig.Eventually(t, "the release's extension to run", func() bool {
		return slices.ContainsFunc(u.computer.browser.Targets(t), func(target rig.Target) bool {
			return target.Type == "service_worker"
		})
	})
	u.computer.browser.Close()
	check := exec.Command(filepath.Join(dir, "release"), "policy", "check", "пример.рф")
	check.Env = u.env
	if out, _ := check.CombinedOutput(); !strings.HasPrefix(string(out), "deny\tuser") {
		t.Fatalf("the release does not read these settings: %s", out)
	}

	u.install(t, rig.Binary(t))
	u.openPanel()
	u.press("#open-settings")
	u.sees("#settings-closed li", "пример.рф", "")
	u.press("#settings-leave")
	u.getsAnAnswer()
	if u.read(t) != want { // the same, in UTF-8
		t.Errorf("the file became\n%q, and not\n%q", u.read(t), want)
	}
}

// Such a client may pass on whatever method a model names.
func TestOnlyTheExtensionIsOfferedTheSettings(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{"serve", "--relay"}, {"chrome-extension://abcdefghijklmnopabcdefghijklmnop/"}} {
		host := rig.Start(t, rig.Command(t, args...))
		reply := host.Call(t, "settings.change", rig.Args{"key": "closed", "remove": "a.example"})
		if reply.Code() != "unsupported" {
			t.Errorf("%v: got %s", args, reply.Raw)
		}
		host.Close(t)
	}
}
