package host

import (
	"encoding/json"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// parseMay reads what an errand may do from the params of begin or ask. It refuses a value that it does not know, so
// that a typing slip grants nothing.
func parseMay(l lang.Lang, r request) (readOnly bool, _ *actions.Error) {
	var p struct{ May json.RawMessage }
	_ = json.Unmarshal(r.params, &p) // the params are an object, and May takes any value
	if p.May == nil {
		return false, nil
	}
	var may string
	if json.Unmarshal(p.May, &may) != nil || may != "read" && may != "change" {
		return false, errParams(l, r.method, `may: "read" | "change"`)
	}
	return may == "read", nil
}

func errReadOnly(l lang.Lang) *actions.Error {
	return failure(actions.ControlOff, l.F(
		"В этом поручении можно только читать: работают page_read и page_wait. "+
			"Если нужно действие, скажите об этом пользователю: он может дать новое поручение.",
		"This errand may only read: page_read and page_wait work. "+
			"If it needs an action, tell the person, who can start a new errand."))
}
