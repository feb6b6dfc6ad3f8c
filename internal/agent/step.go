package agent

import (
	"cmp"
	"encoding/json"
	"strings"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/host"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/snapshot"
)

// params is what the loop itself reads of a call. A field of the wrong type stays empty.
type params struct {
	URL, Find, Scroll, Ref, Text, Key, Element, Gone string
	Back, Hover                                      bool
	Offset                                           any
	Fields                                           []struct{}
}

func paramsOf(raw json.RawMessage) (p params) {
	_ = json.Unmarshal(raw, &p)
	return p
}

// readsPart reports whether a call shows some part of the page, rather than the page.
func readsPart(call actions.Call) bool {
	p := paramsOf(call.Params)
	return call.Tool == "page_read" && (p.Find != "" || p.Offset != nil || p.Scroll != "")
}

// pageOf is the page that a call ended on, which some failures carry too. It may be nil.
func pageOf(outcome actions.Outcome) *snapshot.Page {
	if outcome.Err != nil && outcome.Err.Data != nil {
		return outcome.Err.Data.Page
	}
	return outcome.Page
}

// describe makes a step of a call. It takes the params from the trace, where no secret is.
func describe(l lang.Lang, tool string, outcome actions.Outcome) host.Step {
	step := host.Step{Tool: shorten(tool, maxName), Params: outcome.Trace.Params}
	step.Summary = shorten(strings.Join(strings.Fields(summary(l, step.Tool, outcome.Trace)), " "), 200)
	if page := pageOf(outcome); page != nil {
		step.URL, step.Title, step.View = page.Snapshot.URL, page.Snapshot.Title, page.View
	}
	if outcome.Err != nil {
		step.Err = &actions.Error{Code: outcome.Err.Code, Message: outcome.Err.Message}
	}
	return step
}

func summary(l lang.Lang, tool string, trace actions.Trace) string {
	p := paramsOf(trace.Params)
	quoted := func(text string) string {
		if text == "" {
			return ""
		}
		return l.F("«%s»", `"%s"`, shorten(text, 60))
	}
	target := p.Ref
	if len(trace.Targets) > 0 {
		target += " " + quoted(trace.Targets[0].Name)
	}
	switch {
	case tool == "page_open" && p.Back:
		return l.F("назад", "back")
	case tool == "page_open":
		return l.F("переход %s", "open %s", p.URL)
	case tool == "page_read" && p.Find != "":
		return l.F("поиск на странице %s", "find %s", quoted(p.Find))
	case tool == "page_read" && p.Scroll != "":
		return l.F("прокрутка", "scroll")
	case tool == "page_read":
		return l.F("чтение страницы", "read the page")
	case tool == "page_click" && p.Hover:
		return l.F("наведение %s", "hover %s", target)
	case tool == "page_click":
		return l.F("клик %s", "click %s", target)
	case tool == "page_type":
		return l.F("ввод %s %s %s", "type %s %s %s", target, quoted(p.Text), p.Key)
	case tool == "page_fill":
		return l.F("заполнение формы (%d)", "fill in a form (%d)", len(p.Fields))
	case tool == "page_wait":
		return l.F("ожидание %s", "wait for %s", quoted(cmp.Or(p.Text, p.Element, p.Gone)))
	}
	return cmp.Or(tool, "?")
}
