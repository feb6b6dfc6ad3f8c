package actions

import (
	"errors"
	"slices"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/target"
)

// maxFields is how many fields one call fills.
const maxFields = 100

var _ = declare[fillRequest](tool{
	place: 5,
	name:  "page_fill",
	reply: whatChanged,
	about: wording{
		"Заполнить поля формы за один вызов и, если нужно, отправить её.",
		"Fill in the fields of a form in one call, and send it if wanted.",
	},
	hints: map[string]wording{
		"fields": {
			"value: текст, дата (2026-03-08), вариант списка, несколько вариантов или true/false для галочки",
			"value: text, a date (2026-03-08), an option's text, a list of those, or true/false for a checkbox"},
		"submit": {"метка кнопки, которую нажать после", "the label of a button to click afterwards"},
	},
})

type fillRequest struct {
	Fields []field `json:"fields"`
	Submit label   `json:"submit,omitempty"`
	dialogs
}

func (*fillRequest) traits() Traits { return Traits{Acts: true, Idempotent: true} }

func (r *fillRequest) sentence(l lang.Lang, _ names) sentence {
	return sentence{action: l.F("заполнение формы (%d)", "fill in a form (%d)", len(r.Fields))}
}

type field struct {
	Ref   label  `json:"ref"`
	Value *value `json:"value"`
}

func (r *fillRequest) check(l lang.Lang) *Error {
	isIncomplete := func(f field) bool { return f.Ref == "" || f.Value == nil }
	switch {
	case len(r.Fields) == 0 || slices.ContainsFunc(r.Fields, isIncomplete):
		return badRequest(l,
			"fields — это непустой список из {ref, value}.",
			"fields is a list of one or more {ref, value}.")
	case len(r.Fields) > maxFields:
		return errorf(l, TooLarge,
			"За один вызов заполняется не больше %d полей.",
			"One call fills %d fields at most.", maxFields)
	}
	return nil
}

func (r *fillRequest) run(c *call) error {
	if err := c.enter(tab.Intent{Acts: true, Confirm: r.Confirm}); err != nil {
		return err
	}
	form := &fill.Form{Tab: fillTab(c)}
	submit, err := r.plan(c, form)
	if err != nil {
		return err
	}
	if err := c.consentToEnter(writingsOf(form)...); err != nil {
		return err
	}
	c.announce(r, nil)
	if err := form.Enter(); err != nil {
		return err
	}
	if submit != nil {
		form.Precede(submit)
		c.announce(&clickRequest{Ref: r.Submit}, submit)
		if err := c.commit(click{submit, once}); err != nil {
			return &fill.PartialError{Filled: len(form.Entries()), Err: err}
		}
	}
	return c.settle()
}

// plan adds the fields to a form. It checks each, and the button, before any is touched.
func (r *fillRequest) plan(c *call, form *fill.Form) (submit *target.Element, err error) {
	var refs []label
	for _, f := range r.Fields {
		refs = append(refs, f.Ref)
	}
	if r.Submit != "" {
		refs = append(refs, r.Submit)
	}
	targets, err := c.locator.byLabels(refs...)
	if err != nil {
		return nil, err
	}
	for _, t := range targets[:len(r.Fields)] {
		if err := checkField(c, t); err != nil {
			return nil, err
		}
	}
	c.cleared = true
	var faults []error
	for i, f := range r.Fields {
		err := form.Add(targets[i], fill.Value(*f.Value))
		if blocked, ok := errors.AsType[*target.ObstacleError](err); ok && !target.IsStale(err) {
			err = &fill.Error{Message: explainObstacle(blocked, c.l).Message}
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	if err := fill.Join(faults); err != nil {
		return nil, err
	}
	for _, e := range form.Entries() { // the other end of a range may have had no label
		if err := checkField(c, e.Element); err != nil {
			return nil, err
		}
	}
	if r.Submit == "" {
		return nil, nil
	}
	submit = targets[len(r.Fields)]
	return submit, click{submit, once}.check(c)
}
