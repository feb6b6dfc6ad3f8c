package actions

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/consent"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
)

// Consent to a click, a key, an option or an address. Package consent judges and asks; this file tells it what the
// page holds, and checks that a yes still fits.

// ask waits for the person's yes to a question, and reports whether they had to be asked. The yes is the deed's.
func (c *call) ask(q *consent.Question, deed *consent.Deed) (asked bool, err error) {
	if q == nil {
		return false, nil
	}
	asked, err = c.consent.Ask(c.visit.Context(), q, deed)
	switch {
	case errors.Is(err, consent.ErrDeclined):
		return true, errorf(c.l, Declined,
			"Человек не разрешил этот шаг, и он не сделан. Не ищите обходного пути: спросите, что делать дальше.",
			"The person declined this step, and it was not taken. Do not look for another way: "+
				"ask them what to do next.")
	case errors.Is(err, consent.ErrNobody):
		return true, errorf(c.l, Declined,
			"Шаг не сделан: он требует согласия человека (%s), а спросить его здесь нельзя. "+
				"Скажите ему, что осталось сделать самому. Это был бы такой шаг: %s",
			"The step was not taken: it needs the person's consent (%s), and they cannot be asked here. "+
				"Tell them what is left for them to do. The step would have been this: %s", q.Kind, q.What)
	case err != nil || !asked:
		return asked, err
	}
	c.hasYes = true
	return true, c.visit.InSight()
}

// askAbout puts a deed's own question or, once in a call, the one that the settings want on its site.
func (c *call) askAbout(deed *consent.Deed) (asked bool, err error) {
	if deed.Question == nil && !c.hasYes {
		return c.ask(c.consent.OnNamedSite(deed), deed)
	}
	return c.ask(deed.Question, deed)
}

// consentTo asks the person if an input is a risky one. Their yes is for the step as it was shown to them.
func (c *call) consentTo(t *target.Element, input page.Input) (deed *consent.Deed, asked bool, err error) {
	if deed, err = c.review(t, input); err != nil {
		return nil, false, err
	}
	if asked, err = c.askAbout(deed); err != nil || !asked {
		return deed, asked, err
	}
	now, err := c.review(t, input)
	if err == nil && !deed.SameAs(now) {
		err = c.changedMeanwhile(t)
	}
	return deed, true, err
}

func (c *call) changedMeanwhile(t *target.Element) error {
	return errorf(c.l, StaleRef, "Пока человек отвечал, %s, его форма или сумма рядом изменились. Ничего не сделано.",
		"While the person was answering, %s, its form or the sum beside it changed. Nothing was done.", t.Ref)
}

// review judges an input as the page stands now.
func (c *call) review(t *target.Element, input page.Input) (*consent.Deed, error) {
	input.ID = t.ID
	read, err := page.ReadStep.Call(c.visit, t.Frame, input)
	if err := t.IgnoreGone(err); err != nil {
		return nil, err
	}
	if read == nil { // delivering it will fail, and say why
		return c.consent.Review(c.l, t.Origin, []consent.Step{{}}), nil
	}
	deed := c.consent.Review(c.l, t.Origin, c.stepsOf(read, input.Chord))
	if lost := c.lostByKey(t, input.Key, read.Selected); lost > longText {
		deed.Question = c.consent.Overwriting(c.l, t.Origin, t.Value, lost)
	}
	return deed, nil
}

// stepsOf makes a step of each control that an input may work, or of the key itself if it works none.
func (c *call) stepsOf(read *page.Step, key string) (steps []consent.Step) {
	secrets := c.reader.Secrets(read.Place.Key, read.Fields)
	base := consent.Step{Place: read.Place}
	for _, change := range read.Changes {
		if change.Field == nil || !secrets[*change.Field] {
			base.Changes = append(base.Changes, change.Change)
		}
	}
	for _, control := range read.Controls {
		step := base
		step.Control, step.Markup = control.Control, control.Markup
		choice := control.Sets
		choice.Value = control.Name
		switch control.Role {
		case "checkbox", "switch":
			step.Name, choice.Value = consent.Switching(step.Name, !control.On), ""
			fallthrough
		case "option", "radio":
			step.Changes = append(slices.Clone(base.Changes), choice)
		}
		steps = append(steps, step)
	}
	if steps != nil {
		return steps
	}
	base.Control = consent.Control{Role: "field"}
	if key != "" && (!read.InField || strings.HasSuffix(key, "Enter") || strings.HasPrefix(key, "Ctrl+")) {
		base.Control = consent.Control{Role: "key", Name: cmp.Or(map[string]string{" ": "Space"}[key], key)}
		base.Surroundings = read.Around
		base.Main = false
	}
	return []consent.Step{base}
}

// consentToOpen asks about an address as a click on its link would, or else about what it does and carries.
func (c *call) consentToOpen(address string) (*consent.Deed, error) {
	if address != "" {
		address = c.browser.Policy().Check(address).URL
	}
	deed := c.consent.ReviewAddress(c.l, address)
	_, err := c.askAbout(deed)
	return deed, err
}
