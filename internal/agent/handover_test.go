package agent

import (
	"slices"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/rig/model"
)

func TestHandOver(t *testing.T) {
	click, open := calls("page_click", model.Args{"ref": "e1"}), calls("page_open", model.Args{"url": "a"})
	bank := &actions.Error{Code: actions.Denied, Data: &actions.ErrorData{Rule: "bank"}}
	file := &actions.Error{Code: actions.FileInput}
	for name, c := range map[string]struct {
		script  []model.Mind
		refusal *actions.Error // of the first call
		want    host.Handover
		text    string
	}{
		"declared": {
			[]model.Mind{calls(handOver, model.Args{"step": "payment", "text": "Оплата за вами"})},
			nil, host.Payment, "Оплата за вами",
		},
		"declared with wrong params": {
			[]model.Mind{calls(handOver, model.Args{"step": 5})}, nil, host.Other, "Следующий шаг на странице за вами.",
		},
		"only spoken of":      {[]model.Mind{says("Хочет войти в НАТО")}, nil, "", "Хочет войти в НАТО"},
		"a refused file":      {[]model.Mind{click, says("Дальше вы")}, file, host.File, "Дальше вы"},
		"a way round a file":  {[]model.Mind{click, open, says("Готово")}, file, "", "Готово"},
		"a click into a bank": {[]model.Mind{click, says("Дальше вы")}, bank, host.Payment, "Дальше вы"},
		"a bank's address":    {[]model.Mind{open, says("Нельзя")}, bank, "", "Нельзя"},
	} {
		t.Run(name, func(t *testing.T) {
			agent, _ := start(t, c.script...)
			errand := &fakeErrand{}
			errand.fail = func() *actions.Error { errand.fail = nil; return c.refusal }
			answer := ask(t, agent, errand, "x")
			if answer.Handover != c.want || (answer.Ended == host.HandedOver) != (c.want != "") || answer.Text != c.text {
				t.Errorf("got %+v", answer)
			}
		})
	}
}

func TestHandOverIsOfferedWithTheActions(t *testing.T) {
	if all := actions.Tools("en"); len(withHandOver("en", slices.Clone(all))) != len(all)+1 {
		t.Error("it is not among all the tools")
	}
	if tools := withHandOver("en", []actions.Tool{{Name: "page_read"}}); len(tools) != 1 {
		t.Errorf("a model that only reads has %v", tools)
	}
}
