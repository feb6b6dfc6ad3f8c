package e2e

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
)

// TestMCP runs mcpclient/client.js, which holds most of the assertions.
func TestMCP(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(rig.Root(t), "e2e", "mcpclient")
	npmCI(t, dir)
	order := func(t *testing.T, web *rig.Web, args ...string) {
		number := 10000 + rand.IntN(90000)
		shop := web.Page(fmt.Sprintf(`<label>Имя <input id=who></label> `+
			`<label>Пароль <input type=password value=hunter2></label>
			<button onclick="done.textContent = who.value + ', заказ № %d'">Заказать</button><p id=done></p>
			<table><tr><th>Товар<th>Цена<tr><td>Чайник<td>2100<tr><td>Утюг<td>1490<tr><td>Фен<td>990</table>`, number))
		host := rig.Command(t, append([]string{"mcp"}, args...)...)
		client := exec.Command("node", append([]string{"client.js", shop}, host.Args...)...)
		client.Dir, client.Env = dir, host.Env
		out, err := client.CombinedOutput()
		if err != nil || !strings.Contains(string(out), fmt.Sprint("Анна, заказ № ", number)) ||
			web.Requested("online.sberbank.ru") {
			t.Errorf("the client ended with %v, after %v", err, web.Requests())
		}
		t.Logf("%s", out)
	}

	t.Run("attached, in Russian", func(t *testing.T) {
		browser := rig.Shared(t)
		order(t, browser.Web, "--lang=ru", "--cdp", browser.Address)
	})
	t.Run("launched, in English", func(t *testing.T) {
		web := rig.NewWeb(t)
		order(t, web, append(launchedOn(web), "--lang=en")...)
	})
}

// launchedOn is the flags for a headless browser of the host's own that reaches only web.
func launchedOn(web *rig.Web) []string {
	flags := []string{"--headed=false", "--profile="}
	for _, flag := range web.Flags() {
		flags = append(flags, "--browser-flag="+flag)
	}
	return flags
}
