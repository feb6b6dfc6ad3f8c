package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

// filesWith lists the profile's files that hold a text, in either of the encodings that the browser uses.
func (u *chatter) filesWith(text string) (paths []string) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(text))
	_ = filepath.WalkDir(u.browser.Profile, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // the browser is at work in the folder
		}
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) || bytes.Contains(data, wide) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func (u *chatter) awaitErased(t *testing.T, text string) {
	t.Helper()
	var left []string
	defer func() {
		if len(left) > 0 {
			t.Logf("it is in %q", left)
		}
	}()
	rig.Eventually(t, text+" to leave the disk", func() bool {
		left = u.filesWith(text)
		return len(left) == 0
	})
}

func (u *chatter) awaitStored(t *testing.T, text string) {
	t.Helper()
	u.panel.Await(t, fmt.Sprintf("%s.then(text => text.includes(%q))", stored, text))
}

// confirm presses a button that asks "Sure?", and presses it again once it has woken.
func (u *chatter) confirm(t *testing.T, selector string) {
	t.Helper()
	u.press(t, selector)
	u.sees(t, selector+":not([aria-disabled])", "Точно?", "Sure?")
	u.press(t, selector)
}

func historyIsSearched(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Игрушки</h1>`)
	site := u.tab.Eval(t, "location.hostname").(string)
	other := strings.Replace(u.browser.Web.Page(`<h1>Ёлки</h1>`), site, "xn--c1ajbh3as9a.example.org", 1)
	u.script(model.Always(model.Call("page_open", model.Args{"url": other})),
		says("Из всего, что есть в продаже, подойдёт Ёлочная гирлянда за 900 ₽"))
	u.say(t, "Подбери украшение на "+other)
	u.awaitStored(t, "гирлянда")

	u.press(t, "#open-history")
	u.panel.AwaitText(t, "#conversations li:first-child .sites", site+", игрушки.example.org")
	shoot(t, u.panel, "history-sites")
	for _, search := range []struct{ more, shown string }{
		{"ИГРУШКИ.example", "Подбери украшение"}, {" елочная", "подойдёт Ёлочная гирлянда"},
	} {
		u.panel.Send(t, "Input.insertText", rig.Args{"text": search.more}, nil)
		u.panel.AwaitText(t, "#conversations li:only-child", search.shown)
	}
	shoot(t, u.panel, "history-found")
	u.panel.Send(t, "Input.insertText", rig.Args{"text": " (слон"}, nil)
	u.sees(t, "#history-note", "Ничего не нашлось", "Nothing was found")
	shoot(t, u.panel, "history-nothing")
	u.panel.Press(t, "Escape")
	u.gets(t, "гирлянда")
}

func deletingLeavesNothing(t *testing.T, u *chatter) {
	const remove = "#conversations li:first-child .delete"
	u.begin(t, `<h1>Аптека</h1>`)
	u.script(says("Нашёл Aspirinum"))
	u.say(t, "Найди лекарство от мигрени")
	rig.Eventually(t, "the answer to reach the disk", func() bool { return len(u.filesWith("Aspirinum")) > 0 })

	u.press(t, "#open-history")
	u.panel.AwaitText(t, "#conversations li:first-child", "мигрени")
	// Two quick presses, then the second click of a slow double click.
	u.panel.Eval(t, `window.erase = document.querySelector("`+remove+`"), erase.focus(), erase.click(), erase.click()`)
	u.sees(t, remove+":not([aria-disabled])", "Точно?", "Sure?")
	u.panel.Eval(t, `erase.dispatchEvent(new MouseEvent("click", {detail: 2}))`)
	u.want(t, stored+`.then(text => text.includes("мигрени"))`, true)
	shoot(t, u.panel, "history-sure")
	u.press(t, remove)
	u.awaitErased(t, "мигрени")
	u.awaitErased(t, "Aspirinum")
	u.panel.Press(t, "Escape")
}

func typedPasswordIsNotStored(t *testing.T, u *chatter) {
	u.begin(t, `<h1>Почта</h1>`)
	u.script(says("Подсолнух я ввести не могу. Какой у вас второй пароль?"), says("И незабудка не подойдёт."))
	u.say(t, "Войди: логин anna, пароль подсолнух")
	u.gets(t, "второй пароль")
	u.sees(t, ".password", "он не сохранится", "will not be saved")
	shoot(t, u.panel, "typed-password")
	u.say(t, "незабудка")
	u.awaitStored(t, "И ••• не подойдёт")
	u.awaitStored(t, "логин anna, пароль •••")
	if files := append(u.filesWith("одсолнух"), u.filesWith("незабудка")...); files != nil {
		t.Errorf("a password is in %q", files)
	}

	for message, want := range map[string]string{
		"мой пароль от почты ромашка":          "мой пароль от почты •••",
		"Пароль — синий кит, потом найди счёт": "Пароль — •••, потом найди счёт",
		"пароль «два слова» и войди":           "пароль «•••» и войди",
		"смени пароль на василёк":              "смени пароль на •••",
		"пароль:\nлютик":                       "пароль:\n•••",
		"зайди как anna@example.com Zima(25":   "зайди как anna@example.com •••",
		"Tr0ub4dor&3":                      "•••",
		"пин 4821":                         "пин •••",
		"my password is sunflower, log in": "my password is •••, log in",
		"password for the shop is tulip":   "password for the shop is •••",
		"Как сменить пароль от личного кабинета?": "", "Я забыл пароль, восстанови доступ": "",
		"Пароль я введу сам": "", "Найди менеджер паролей подешевле": "", "Войди на shop24.example.com": "",
		"Сравни iPhone15 и RTX4060": "", "How do I reset my password on this site?": "",
		"Закажи boarding pass for Anna Smith": "", "Pin this message": "",
	} {
		if want == "" {
			want = message
		}
		const cleared = `import("/ui/passwords.js").then(p => p.without(%q, p.passwordsIn(%[1]q)))`
		u.want(t, fmt.Sprintf(cleared, message), want)
	}
}
