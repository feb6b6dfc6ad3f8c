package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/policy"
)

// handOver names the tool with which the model ends an errand whose next step is the person's.
const handOver = "hand_over"

var handovers = []host.Handover{host.Login, host.Payment, host.Captcha, host.File, host.Other}

// withHandOver adds that tool where the model can act on the page. A page that is only retold leaves nothing to go on
// with.
func withHandOver(l lang.Lang, tools []actions.Tool) []actions.Tool {
	if !slices.ContainsFunc(tools, func(t actions.Tool) bool { return t.Name == "page_click" }) {
		return tools
	}
	type object = map[string]any
	parameters, _ := json.Marshal(object{"type": "object", "required": []string{"step", "text"}, "properties": object{
		"step": object{"type": "string", "enum": handovers},
		"text": object{"type": "string", "description": l.F("ответ пользователю", "your answer to the user")},
	}})
	return append(tools, actions.Tool{Name: handOver, Parameters: parameters, Description: l.F(
		"Закончить, когда следующий шаг за пользователем: вход, оплата, капча, выбор файла. Потом он велит продолжить.",
		"Finish when the next step is the user's: logging in, paying, a captcha, choosing a file. "+
			"They will tell you to go on.")})
}

// declared reads a call of that tool. Wrong params lose nothing: the person is still told that it is their turn.
func declared(l lang.Lang, params json.RawMessage, remark string) (step host.Handover, answer string) {
	var p struct {
		Step host.Handover
		Text string
	}
	_ = json.Unmarshal(params, &p)
	if !slices.Contains(handovers, p.Step) {
		p.Step = host.Other
	}
	return p.Step, cmp.Or(strings.TrimSpace(p.Text), remark,
		l.F("Следующий шаг на странице за вами.", "The next step on the page is yours."))
}

// leftToPerson is the step that the host has refused to take for the person, if an action failed for that reason.
func leftToPerson(call actions.Call, err *actions.Error) host.Handover {
	switch {
	case err == nil:
	case err.Code == actions.SecretField:
		return host.Other
	case err.Code == actions.FileInput:
		return host.File
	case err.Data != nil && err.Data.Rule == string(policy.Bank) && call.Tool != "page_open": // the site led there
		return host.Payment
	}
	return ""
}
