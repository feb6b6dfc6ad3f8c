package host

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// parseScope reads from the params of begin or ask what the errand may do, and in which tab. It refuses a value that it
// does not know, so that a typing slip grants nothing and shows the model no other tab.
func (r *request) parseScope(l lang.Lang) *actions.Error {
	var p struct {
		May   json.RawMessage
		TabID string `json:"tab_id"`
	}
	if json.Unmarshal(r.params, &p) != nil {
		return errParams(l, r.method, "tab_id: string")
	}
	var may string
	if p.May != nil && (json.Unmarshal(p.May, &may) != nil || may != "read" && may != "change") {
		return errParams(l, r.method, `may: "read" | "change"`)
	}
	r.readOnly, r.tabID = may == "read", p.TabID
	return nil
}

func errReadOnly(l lang.Lang) *actions.Error {
	return failure(actions.ControlOff, l.F(
		"В этом поручении можно только читать: работают page_read и page_wait. "+
			"Если нужно действие, скажите об этом пользователю: он может дать новое поручение.",
		"This errand may only read: page_read and page_wait work. "+
			"If it needs an action, tell the person, who can start a new errand."))
}
