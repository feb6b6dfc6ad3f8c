package loop

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/policy"
	"schai.ru/schai-host/protocol"
)

// handOver names the tool with which the model ends an errand whose next step is the person's.
const handOver = "hand_over"

var handovers = []protocol.Handover{protocol.Login, protocol.Payment, protocol.Captcha, protocol.File, protocol.Other}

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
		"Закончить, когда следующий шаг за пользователем. Потом он велит продолжить.",
		"Finish when the next step is the user's. They will tell you to go on.")})
}

// handOver takes a call of that tool. Wrong params lose nothing: the person is still told that it is their turn.
func (l *Loop) handOver(reply Reply) Result {
	var p struct {
		Step protocol.Handover
		Text string
	}
	params, _ := reply.Call.Object()
	_ = json.Unmarshal(params, &p)
	l.left = protocol.Other
	if slices.Contains(handovers, p.Step) {
		l.left = p.Step
	}
	words := cmp.Or(strings.TrimSpace(p.Text), reply.Text,
		l.lang.F("Следующий шаг на странице за вами.", "The next step on the page is yours."))
	return Result{
		Skipped: l.lang.F("Передано пользователю.", "The user has been told."),
		Answer:  l.answer(words, protocol.Answered),
	}
}

// noteRefusal keeps track of a step that is left to the person, in case the model only says so in words.
func (l *Loop) noteRefusal(call actions.Call, outcome actions.Outcome) {
	if step := leftToPerson(call, outcome.Err); step != "" && call.Traits().Acts {
		l.left, l.leftAt = step, ""
		if l.repeats.page != nil {
			l.leftAt = l.repeats.page.URL
		}
	} else if outcome.Err == nil && outcome.Page.Snapshot.URL != l.leftAt {
		l.left = ""
	}
}

// leftToPerson is the step that the host has refused to take for the person, if an action failed for that reason.
func leftToPerson(call actions.Call, err *actions.Error) protocol.Handover {
	switch {
	case err == nil:
	case err.Code == actions.SecretField:
		return protocol.Other
	case err.Code == actions.FileInput:
		return protocol.File
	case err.Data != nil && err.Data.Rule == string(policy.Bank) && call.Tool != "page_open": // the site led there
		return protocol.Payment
	}
	return ""
}
