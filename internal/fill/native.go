package fill

import "schai.ru/schai-host/internal/page"

// toggle clicks a checkbox, a radio button or a switch, unless it is already as wanted.
func toggle(w widget) (expectation, error) {
	want := isChecked(w.flag)
	now, err := w.content()
	if err != nil || now != nil && want.isMet(*now) {
		return want, err
	}
	return want, w.Click(w.Element)
}

// setNative gives a native list, date or range its value, which keys do not enter alike in every locale.
func setNative(w widget) (expectation, error) {
	want := hasValue(w.text)
	if w.Kind == page.SelectKind {
		want = hasOptions(w.options)
	}
	if err := w.Approach(w.Element); err != nil {
		return want, err
	}
	return want, w.SetNative(w.Element, w.text, w.indexes)
}
