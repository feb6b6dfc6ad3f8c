package fill_test

import (
	"testing"

	"schai.ru/schai-host/internal/page"
)

var toggleFacts = page.Facts{Kind: page.ToggleKind}

type checkbox struct{ checked, stuck bool }

func (w *checkbox) content() page.Content { return page.Content{Checked: w.checked} }

func (w *checkbox) click(int) {
	if !w.stuck {
		w.checked = !w.checked
	}
}

func TestACheckboxIsClickedOnlyIfItMustChange(t *testing.T) {
	for checked, clicks := range map[bool]int{false: 1, true: 0} {
		f, w := &fakeTab{t: t}, &checkbox{checked: checked}
		mustFill(t, f, f.add(w, toggleFacts), text("Да"))
		wantEqual(t, "checked", w.checked, true)
		wantEqual(t, "clicks", f.count("click"), clicks)
	}
}

func TestACheckboxThatStaysAsItWasIsNoSuccess(t *testing.T) {
	f := &fakeTab{t: t}
	wantBadValue(t, f.fill(f.add(&checkbox{stuck: true}, toggleFacts), text("true")), "it holds false")
}

// nativeField is a select or a date. One that is stuck has a script that puts its value back.
type nativeField struct {
	page.Content
	stuck bool
}

var (
	towns       = []string{"Москва", "г. Пермь", "Пермь-2", "Тверь", "код " + password}
	selectFacts = page.Facts{Kind: page.SelectKind, Options: towns}
)

func (w *nativeField) content() page.Content { return w.Content }

func (w *nativeField) set(value string, options []int) {
	if w.stuck {
		return
	}
	w.Content = page.Content{Value: value}
	for _, i := range options {
		w.Chosen = append(w.Chosen, towns[i])
	}
}

func TestANativeListGetsItsOptions(t *testing.T) {
	f, w := &fakeTab{t: t}, &nativeField{}
	mustFill(t, f, f.add(w, selectFacts), text("пермь"))
	wantEqual(t, "the option", w.Chosen, []string{"г. Пермь"})

	several := selectFacts
	several.Multiple = true
	mustFill(t, f, f.add(w, several), list("Тверь", "Москва"))
	wantEqual(t, "the options", w.Chosen, []string{"Тверь", "Москва"})
}

func TestANativeListThatGoesBackIsNoSuccess(t *testing.T) {
	f, w := &fakeTab{t: t}, &nativeField{page.Content{Value: "Москва", Chosen: []string{"Москва"}}, true}
	wantBadValue(t, f.fill(f.add(w, selectFacts), text("Тверь")), `it holds "Москва"`)
}

func TestANativeDateIsSpelledAsItsInputTakesIt(t *testing.T) {
	f, w := &fakeTab{t: t}, &nativeField{}
	mustFill(t, f, f.add(w, page.Facts{Kind: page.PickerKind, Type: "date"}), text("08.03.2026"))
	wantEqual(t, "the date", w.Value, "2026-03-08")
}
