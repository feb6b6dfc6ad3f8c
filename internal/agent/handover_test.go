package agent

import (
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig/model"
	"schai.ru/schai-host/protocol"
)

func TestHandOver(t *testing.T) {
	click, open := calls("page_click", model.Args{"ref": "e1"}), calls("page_open", model.Args{"url": "a"})
	bank := &actions.Error{Code: actions.Denied, Data: &actions.ErrorData{Rule: "bank"}}
	file := &actions.Error{Code: actions.FileInput}
	for name, c := range map[string]struct {
		script  []model.Mind
		refusal *actions.Error // of the first call
		want    protocol.Handover
		text    string
	}{
		"declared": {
			[]model.Mind{calls("hand_over", model.Args{"step": "payment", "text": "Оплата за вами"})},
			nil, protocol.Payment, "Оплата за вами",
		},
		"declared with wrong params": {
			[]model.Mind{calls("hand_over", model.Args{"step": 5})},
			nil, protocol.Other, "Следующий шаг на странице за вами.",
		},
		"only spoken of":      {[]model.Mind{says("Хочет войти в НАТО")}, nil, "", "Хочет войти в НАТО"},
		"a refused file":      {[]model.Mind{click, says("Дальше вы")}, file, protocol.File, "Дальше вы"},
		"a way round a file":  {[]model.Mind{click, open, says("Готово")}, file, "", "Готово"},
		"a click into a bank": {[]model.Mind{click, says("Дальше вы")}, bank, protocol.Payment, "Дальше вы"},
		"a bank's address":    {[]model.Mind{open, says("Нельзя")}, bank, "", "Нельзя"},
	} {
		t.Run(name, func(t *testing.T) {
			agent, _ := start(t, c.script...)
			errand := &fakeErrand{}
			errand.fail = func() *actions.Error { errand.fail = nil; return c.refusal }
			answer := ask(t, agent, errand, "x")
			handedOver := answer.Ended == host.HandedOver
			if answer.Handover != c.want || handedOver != (c.want != "") || answer.Text != c.text {
				t.Errorf("got %+v", answer)
			}
		})
	}
}

func TestAHandOverInAnErrandThatOnlyReadsIsAnAnswer(t *testing.T) {
	agent, _ := start(t, calls("hand_over", model.Args{"step": "payment", "text": "Просят оплатить"}))
	answer := ask(t, agent, &fakeErrand{readOnly: true}, "перескажи")
	if answer.Ended != host.Answered || answer.Text != "Просят оплатить" {
		t.Errorf("got %+v", answer)
	}
}
