package actions

import (
	"slices"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

// maxFields is how many fields one call fills.
const maxFields = 100

func fillTool() tool {
	const value = `{"anyOf":[{"type":"string"},{"type":"boolean"},{"type":"array","items":{"type":"string"}}]}`
	return tool{
		name: "page_fill",
		ru:   "Заполнить поля формы за один вызов и, если нужно, отправить её.",
		en:   "Fill in the fields of a form in one call, and send it if wanted.",
		params: []param{
			{
				name: "fields", required: true,
				kind: `"type":"array","items":{"type":"object","properties":{"ref":{"type":"string"},"value":` + value + `},"required":["ref","value"]}`,
				ru:   "value: текст, дата (2026-03-08), вариант списка, несколько вариантов или true/false для галочки",
				en:   "value: text, a date (2026-03-08), an option's text, a list of those, or true/false for a checkbox",
			},
			{name: "submit", kind: aString, ru: "метка кнопки, которую нажать после", en: "the label of a button to click afterwards"},
			confirmParam(),
		},
		request: func() request { return &fillRequest{} },
	}
}

type fillRequest struct {
	Fields  []field `json:"fields"`
	Submit  string  `json:"submit,omitempty"`
	Confirm bool    `json:"confirm,omitempty"`
}

type field struct {
	Ref   string `json:"ref"`
	Value *value `json:"value"`
}

func (r *fillRequest) check(l lang.Lang) *Error {
	switch {
	case len(r.Fields) == 0 || slices.ContainsFunc(r.Fields, func(f field) bool { return f.Ref == "" || f.Value == nil }):
		return badRequest(l, "fields — это непустой список из {ref, value}.", "fields is a list of one or more {ref, value}.")
	case len(r.Fields) > maxFields:
		return &Error{Code: TooLarge, Message: l.F("За один вызов заполняется не больше %d полей.", "One call fills %d fields at most.", maxFields)}
	}
	return nil
}

func (r *fillRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	entries, submit, err := r.plan(c)
	if err != nil {
		return err
	}
	c.toast("заполнение формы (%d)", "filling in a form (%d)", len(entries))
	if err := c.enterAll(entries); err != nil {
		return err
	}
	if submit == nil {
		return c.settle()
	}
	c.toast("клик %s", "click %s", submit.ref)
	if err := c.press(submit, 1); err != nil {
		return c.afterEntering(len(entries), err)
	}
	return c.settle()
}

// plan checks every field, and the button, before any is touched.
func (r *fillRequest) plan(c *call) (entries []*entry, submit *target, err error) {
	var refs []string
	for _, f := range r.Fields {
		refs = append(refs, f.Ref)
	}
	if r.Submit != "" {
		refs = append(refs, r.Submit)
	}
	targets, err := c.targetsOf(refs...)
	if err != nil {
		return nil, nil, err
	}
	for _, t := range targets[:len(r.Fields)] {
		if err := c.mayType(t); err != nil {
			return nil, nil, err
		}
	}
	c.cleared = true
	for i, f := range r.Fields {
		e, err := c.plan(targets[i], *f.Value)
		if err != nil {
			return nil, nil, err
		}
		entries = append(entries, e)
	}
	if r.Submit != "" {
		submit = targets[len(r.Fields)]
		err = c.mayPress(submit)
	}
	return entries, submit, err
}

func (r *fillRequest) recorded(c *call) any {
	kept := fillRequest{Submit: c.Scrub(r.Submit), Confirm: r.Confirm}
	for _, f := range r.Fields {
		kept.Fields = append(kept.Fields, field{c.Scrub(f.Ref), new(f.Value.recorded(c))})
	}
	return kept
}
