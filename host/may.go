package host

import (
	"encoding/json"
	"slices"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
)

// where names the tabs of an errand.
type where struct {
	// TabID is the one to start in, if not the visible one, and Tabs are those that it may read besides.
	TabID string                `json:"tab_id"`
	Tabs  []actions.AttachedTab `json:"tabs"`
}

// parseScope reads from the params of begin or ask what the errand may do, and in which tab. It refuses a value that it
// does not know, so that a typing slip grants nothing and shows the model no other tab.
func (r *request) parseScope(l lang.Lang) *actions.Error {
	var p struct {
		May json.RawMessage
		where
	}
	lacksID := func(tab actions.AttachedTab) bool { return tab.ID == "" }
	if json.Unmarshal(r.params, &p) != nil || slices.ContainsFunc(p.Tabs, lacksID) {
		return errParams(l, r.method, "tab_id: string, tabs: [{id: string, url?: string}]")
	}
	if len(p.Tabs) > actions.MaxAttached {
		return failure(actions.TooLarge, l.F(
			"Приложено вкладок: %d, а можно не больше %d.", "%d tabs are attached, and the limit is %d.",
			len(p.Tabs), actions.MaxAttached))
	}
	var may string
	if p.May != nil && (json.Unmarshal(p.May, &may) != nil || may != "read" && may != "change") {
		return errParams(l, r.method, `may: "read" | "change"`)
	}
	r.readOnly, r.where = may == "read", p.where
	return nil
}

func errReadOnly(l lang.Lang) *actions.Error {
	return failure(actions.ControlOff, l.F(
		"В этом поручении можно только читать: работают page_read, page_wait и page_table. "+
			"Если нужно действие, скажите об этом пользователю: он может дать новое поручение.",
		"This errand may only read: page_read, page_wait and page_table work. "+
			"If it needs an action, tell the person, who can start a new errand."))
}
