package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"schai.ru/schai-host/internal/rig"
)

// TestMCPThroughTheExtension has the official client start `schai-host mcp --extension`, while the person works the
// panel.
func TestMCPThroughTheExtension(t *testing.T) {
	t.Parallel()
	eachChatter(t, func(t *testing.T, u *chatter) {
		u.tab.Open(t, u.browser.Web.Page(counterPage+
			`<button onclick="window.paid = (window.paid ?? 0) + 1">Оплатить 590 ₽</button>`))
		client, err := sdk.NewClient(&sdk.Implementation{Name: "Claude Desktop", Version: "1"}, nil).
			Connect(t.Context(), &sdk.CommandTransport{
				Command: u.browser.Command(t, "mcp", "--extension", "--lang=en"),
			}, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		call := func(tool string, args rig.Args) <-chan string {
			replied := make(chan string, 1)
			go func() {
				result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
				if err != nil {
					replied <- err.Error()
					return
				}
				outcome := map[bool]string{false: "ok", true: "failed"}[result.IsError]
				replied <- fmt.Sprint(outcome, " ", result.Content[0].(*sdk.TextContent).Text)
			}()
			return replied
		}
		ends := func(replied <-chan string, start string) (text string) {
			t.Helper()
			rig.Eventually(t, "the client's reply", func() bool { return len(replied) > 0 })
			if text = <-replied; !strings.HasPrefix(text, start) {
				t.Fatalf("want %q, got %s", start, text)
			}
			return text
		}

		ends(call("page_read", nil), "failed")
		u.press(t, "#mcp")
		u.sees(t, "#clients", "Никто не подключён", "Nobody is connected")
		view := ends(call("page_read", nil), "ok")
		u.panel.AwaitText(t, "#clients", "Claude Desktop")
		click := func(name string) <-chan string {
			ref := regexp.MustCompile(`(?m)^(e\d+) \S+ "` + name).FindStringSubmatch(view)[1]
			return call("page_click", rig.Args{"ref": ref})
		}

		u.panel.Eval(t, `new MutationObserver(() => window.toast ||= toasts.textContent)`+
			`.observe(toasts, {childList: true})`)
		ends(click("Добавить"), "ok")
		u.panel.Await(t, `toast.includes("Добавить")`)
		u.sees(t, ".step", "Claude Desktop: Нажать «Добавить»", "Claude Desktop: Press “Добавить”")

		u.press(t, "#control")
		u.flush(t)
		ends(click("Добавить"), "failed control_off")
		u.press(t, "#control")

		u.press(t, "#open-history")
		u.panel.Await(t, "!message.checkVisibility()")
		payment := click("Оплатить")
		u.panel.AwaitText(t, ".question", "590")
		shoot(t, u.panel, "mcp")
		u.press(t, "#restart")
		u.press(t, ".question .decline")
		ends(payment, "failed declined")
		ends(call("page_read", nil), "ok")

		payment = click("Оплатить")
		u.panel.AwaitText(t, ".question.warning", "590")
		u.panel.Reload(t)
		u.press(t, ".question .allow:enabled")
		ends(payment, "ok")

		payment = click("Оплатить")
		u.panel.AwaitText(t, ".question.warning", "590")
		u.press(t, "#stop")
		ends(payment, "failed stopped")
		u.panel.Await(t, `!mcp.checked && document.querySelector("#clients").hidden && `+
			`document.querySelector("#stop").hidden`)
		ends(click("Добавить"), "failed")
		if got := u.tab.Eval(t, "count.textContent + paid"); got != "11" {
			t.Errorf("the two buttons were pressed %v times", got)
		}
	})
}
