package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/rig"
	"schai.ru/schai-host/internal/rig/model"
)

func TestAHandOverReturnsToItsTabInANewHost(t *testing.T) {
	t.Parallel()
	browser := rig.Shared(t)
	order, letter := unguessable(), unguessable()
	browser.Open(t, browser.Web.Page(`<p>Заказ № `+order))
	shop := browser.Tab(t, "")
	first := startErrands(t, browser,
		model.Always(model.Call("hand_over", model.Args{"step": "payment", "text": "Оплата за вами"})))
	reply := first.Call(t, "ask", rig.Args{"task": "оформи заказ"})
	var result struct {
		Answer, Ended, Handover string
		TabID                   string `json:"tab_id"`
	}
	_ = json.Unmarshal(reply.Result, &result)
	if result.Answer != "Оплата за вами" || result.Ended != "handover" || result.Handover != "payment" {
		t.Fatalf("got %s", reply.Raw)
	}
	first.Close(t)

	browser.NewTab(t, browser.Web.Page(`<p>Письмо № `+letter)).Activate(t)
	second := startErrands(t, browser, modelReports(`№ (\d+)`))
	goOn := rig.Args{"task": "Готово, продолжай", "tab_id": result.TabID}
	if reply := second.Call(t, "ask", goOn); !strings.Contains(string(reply.Result), `"Нашёл: `+order+`"`) {
		t.Errorf("going on gave %s", reply.Raw)
	}
	shop.Await(t, "!document.hidden")

	shop.Close(t)
	reply = second.Call(t, "ask", goOn)
	if reply.Error == nil || reply.Error.Code != "no_tab" || len(second.service.Requests()) != 1 {
		t.Errorf("with its tab closed: %s", reply.Raw)
	}
}
