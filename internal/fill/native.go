package fill

import "schai.ru/schai-host/internal/page"

// toggle clicks a checkbox, a radio button or a switch, unless it is already as wanted. One that is half ticked may
// go either way at the first click, and is then clicked again.
func toggle(w widget) (expectation, error) {
	want := isChecked(w.flag)
	now, err := w.content()
	if err == nil && now != nil && now.Mixed {
		if err := w.clickAndRest(w.Element); err != nil {
			return want, err
		}
		if now, err = w.content(); now == nil {
			return want, err
		}
	}
	if err != nil || now != nil && want.isMet(*now) {
		return want, err
	}
	return want, w.Click(w.Element)
}

// setNative gives a native list, date or range its value, which keys do not enter alike in every locale.
func setNative(w widget) (expectation, error) {
	if err := w.Approach(w.Element); err != nil {
		return expectation{}, err
	}
	err := w.SetNative(w.Element, w.text, w.indexes)
	if err != nil || w.Kind == page.SelectKind {
		return hasOptions(w.options), err
	}
	return hasValue(w.text), w.leave()
}

// hasActed reports whether a native list that has gone back to what it held is a menu, which has made a row or a tag
// of its option.
func (w widget) hasActed(now page.Content) (bool, error) {
	if !w.hasGoneBack(now) || len(w.options) != 1 {
		return false, nil
	}
	gained, err := page.HasGainedLine.Call(w.Page, w.Frame, page.OptionParams{ID: w.ID, Option: w.options[0]})
	if gained {
		w.Note(w.Lang.F(
			"Список %s вернулся в прежнее положение, а на странице появилось %s.",
			"%s has gone back to what it held, and the page now shows %s.", w.Ref, w.Quote(w.options[0])))
	}
	return gained, w.IgnoreGone(err)
}

func (w widget) hasGoneBack(now page.Content) bool {
	return w.Kind == page.SelectKind && now.Value == w.Value
}
