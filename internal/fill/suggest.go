package fill

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
)

// A plain field may count only once a suggestion is picked, though nothing in its markup says that it has any. It is
// known by what it does: it opens options that repeat its text, or it drops that text on being left.

// maySuggest reports whether an entry is words for a plain field. What a search box suggests is only that.
func (e *Entry) maySuggest() bool {
	return e.Kind == page.TextKind && e.Type == "text" && !e.Searches && !e.typeOnly && e.days == nil && e.text != ""
}

// writeOrChoose types a value and moves on, unless that brings up suggestions. It waits for them only where that costs
// nothing: in the form's last field, after which the page is waited for anyway.
func writeOrChoose(w widget) (expectation, error) {
	want, err := write(w)
	if err != nil {
		return want, err
	}
	if !w.echoed && w.isLast && w.NoAutofill && w.ListensToKeys(w.Frame) {
		if err := w.rest(); err != nil {
			return want, err
		}
		now, err := w.content()
		if err != nil {
			return want, err
		}
		w.echoed = now != nil && now.Echoed
	}
	suggests, err := w.showsSuggestions()
	switch {
	case err != nil:
		return want, err
	case suggests:
		w.Kind = page.SuggestKind
		return choose(w)
	}
	return want, w.leave()
}

// showsSuggestions reports whether what has repeated a field's text is an option, and not a hint or an error.
func (w widget) showsSuggestions() (bool, error) {
	if !w.echoed || !w.maySuggest() {
		return false, nil
	}
	m := menu{widget: w}
	err := m.see()
	repeats := func(option string) bool { return strings.Contains(text.Fold(option), text.Fold(w.text)) }
	return slices.ContainsFunc(m.offered, repeats), err
}

// wantsSuggestion reports whether a plain field that was left has turned out to have suggestions.
func (r result) wantsSuggestion(tab Tab, now *page.Content) (bool, error) {
	if r.wasDropped(now) {
		return true, nil
	}
	r.echoed = now != nil && now.Echoed
	return widget{tab, r.Entry}.showsSuggestions()
}

// wasDropped reports whether a plain field has gone back to nothing, or to its old text, by itself.
func (r result) wasDropped(now *page.Content) bool {
	isPlain := r.Kind == page.TextKind && !r.typeOnly && r.days == nil
	if now == nil || !isPlain || r.kept || r.want.isMet(*now) {
		return false
	}
	return now.Value == "" || now.Value == r.Value
}
