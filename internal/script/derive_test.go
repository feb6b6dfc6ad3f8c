package script

import (
	"strings"
	"testing"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/snapshot"
)

func TestDerive(t *testing.T) {
	elements := []snapshot.Element{
		{Ref: "e1", Role: "button", Name: "Купить", Context: "Чайник 1 990 ₽"},
		{Ref: "e2", Role: "button", Name: "Купить", Context: "Утюг 2 490 ₽"},
		{Ref: "e3", Role: "button", Name: "Открыть", Context: "Счёт № 41"},
		{Ref: "e4", Role: "button", Name: "Открыть", Context: "Счёт № 42"},
		{Ref: "e5", Role: "radio", Name: "Да"},
		{Ref: "e6", Role: "radio", Name: "Да"},
	}
	before := &snapshot.Page{Snapshot: snapshot.Snapshot{
		URL: "https://shop.example.com/", Text: "Магазин", Elements: elements,
	}}
	after := Result{Page: &snapshot.Page{Snapshot: snapshot.Snapshot{Text: "Магазин\nЗаказ принят: № 5517"}}}
	refused := func(code actions.Code) Result { return Result{Err: &actions.Error{Code: code}} }

	for _, c := range []struct {
		tool, params string
		result       Result
		want         string
	}{
		{"page_click", `{"ref":"e2"}`, after,
			`{"ref":{"role":"button","name":"Купить","context":"Утюг"}},"expect":{"text":"Заказ принят"}}`},
		{"page_click", `{"ref":"e4"}`, after, `"context":"Счёт № 42"}`},
		{"page_click", `{"ref":"e6"}`, after, `{"role":"radio","name":"Да","nth":1}`},
		{"page_click", `{"ref":"e1"}`, refused(actions.Denied), `"expect":{"error":"denied"}`},
		{"page_click", `{"ref":"e1"}`, refused(actions.NotActionable), "it failed with not_actionable"},
		{"page_click", `{"ref":"e99"}`, after, "not recorded in full"},
		{Wait, `{"text":"Готово"}`, after, `[{"tool":"page_open","args":{"url":"https://shop.example.com/"}},` +
			`{"tool":"page_wait","args":{"text":"Готово"}}`},
		{Read, `{"offset":3}`, after, "null"},
	} {
		var d Deriver
		read := Past{Tool: Read, Params: []byte("{}"), Result: Result{Page: before}}
		if step, err := d.Derive(read); step != nil || err != nil {
			t.Fatalf("a read gave %v, %v", step, err)
		}
		step, err := d.Derive(Past{Tool: c.tool, Params: []byte(c.params), Result: c.result})
		got := encoded(t, step)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.tool, c.params, got, c.want)
		}
	}
}

func TestAScriptsOwnCallsGiveItsStepsBack(t *testing.T) {
	own := func(tool, params string, result Result) Past {
		return Past{Tool: tool, Params: []byte(params), Origin: &Origin{Line: 2, Own: true}, Result: result}
	}
	table := func(t snapshot.Table) Result { return Result{Page: &snapshot.Page{Table: &t}} }
	for want, calls := range map[string][]Past{
		`[{"tool":"page_wait","args":{"text":"Saved"},"comment":"line 2"}]`: {
			own(Wait, `{"text":"Saved"}`, Result{Err: &actions.Error{Code: actions.Timeout}}),
		},
		`[{"tool":"page_table","args":{"table":"t1","offset":20},"comment":"line 2"}]`: {
			own(Table, `{"table":"t1","offset":20}`, table(snapshot.Table{})),
		},
		`[{"tool":"page_table","args":{"from":"Price"},"comment":"line 2"}]`: {
			own(Table, `{"from":"Price"}`, table(snapshot.Table{State: snapshot.Paused})),
			own(Table, `{"from":"Price","table":"t1","more":true}`, table(snapshot.Table{})),
		},
	} {
		d := Deriver{Lang: "en"}
		var all []Step
		for _, call := range calls {
			steps, err := d.Derive(call)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, steps...)
		}
		if got := encoded(t, all); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
