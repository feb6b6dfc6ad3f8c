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
		want := hasOptions(w.options)
		want.command = &command{w.options, hasValue(w.Value).isMet}
		return want, err
	}
	return hasValue(w.text), w.leave()
}
