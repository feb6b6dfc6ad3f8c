package actions

import (
	"slices"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
)

// maxFields is how many fields one call fills.
const maxFields = 100

var _ = declare[fillRequest](5, "page_fill",
	"Заполнить поля формы за один вызов и, если нужно, отправить её.",
	"Fill in the fields of a form in one call, and send it if wanted.")

type fillRequest struct {
	Fields []field `json:"fields" ru:"value: текст, дата (2026-03-08), вариант списка, несколько вариантов или true/false для галочки" en:"value: text, a date (2026-03-08), an option's text, a list of those, or true/false for a checkbox"`
	Submit label   `json:"submit,omitempty" ru:"метка кнопки, которую нажать после" en:"the label of a button to click afterwards"`
	dialogs
}

func (*fillRequest) traits() Traits { return Traits{Acts: true, Idempotent: true} }

func (r *fillRequest) summary(l lang.Lang, _ func(label) string) string {
	return l.F("заполнение формы (%d)", "fill in a form (%d)", len(r.Fields))
}

type field struct {
	Ref   label  `json:"ref"`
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
	if err := c.consentToEnter(writingsOf(entries)...); err != nil {
		return err
	}
	c.toast("заполнение формы (%d)", "filling in a form (%d)", len(r.Fields))
	if err := c.enterAll(entries); err != nil {
		return err
	}
	if submit == nil {
		return c.settle()
	}
	c.toast("клик %s", "click %s", submit.ref)
	if err := c.commit(click{submit, once}); err != nil {
		return c.afterEntering(len(entries), err)
	}
	return c.settle()
}

// plan checks every field, and the button, before any is touched.
func (r *fillRequest) plan(c *call) (entries []*entry, submit *target, err error) {
	var refs []label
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
		if err := (keys{target: t}).check(c); err != nil {
			return nil, nil, err
		}
	}
	c.cleared = true
	for i, f := range r.Fields {
		e, err := c.plan(targets[i], *f.Value)
		if err != nil {
			return nil, nil, err
		}
		entries = append(entries, e...)
	}
	if r.Submit != "" {
		submit = targets[len(r.Fields)]
		err = click{submit, once}.check(c)
	}
	return entries, submit, err
}
