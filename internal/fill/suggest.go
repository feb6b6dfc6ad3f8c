package fill

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
)

// A plain field may count only once a suggestion is picked, though nothing in its markup says that it has any. It is
// known by what it does: it opens options that repeat its text, or it drops that text on being left.

// maySuggest reports whether an entry is words for a plain field. What a search box suggests is only that.
func (e *Entry) maySuggest() bool {
	return e.Kind == page.TextKind && e.Type == "text" && !e.Searches && !e.typeOnly && e.days == nil && e.text != ""
}

// patience is how long a form's plain fields, all together, are given to suggest. On a page whose timers never stop,
// each such wait is a long one.
const patience = 6 * time.Second

// awaitsSuggestions reports whether the page is to come to rest before a field is left, which may call its
// suggestions off. A field that has switched off the browser's own is the likeliest to have some.
func (w widget) awaitsSuggestions() bool {
	isWorthIt := w.NoAutofill || w.form.waited < patience
	return isWorthIt && !w.isShortOfTime() && strings.ContainsFunc(w.text, unicode.IsLetter) && w.ListensToKeys(w.Frame)
}

// writeOrChoose types a value and moves on, unless that brings up suggestions.
func writeOrChoose(w widget) (expectation, error) {
	want, err := write(w)
	if err != nil {
		return want, err
	}
	if !w.echoed && w.awaitsSuggestions() {
		if w.echoed, err = w.isEchoedAtRest(); err != nil {
			return want, err
		}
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

// isEchoedAtRest allows for the pause that pages make after a keystroke.
func (w widget) isEchoedAtRest() (bool, error) {
	left := w.TimeLeft()
	defer func() { w.form.waited += left - w.TimeLeft() }()
	if err := w.Watch(w.Frame, true); err != nil {
		return false, w.IgnoreGone(err)
	}
	if err := w.rest(); err != nil {
		return false, err
	}
	now, err := w.content()
	return now != nil && now.Echoed, err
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
