package fill_test

import (
	"errors"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
)

func formOf(t *testing.T, f *fakeTab, fields []*target.Element, values ...fill.Value) *fill.Form {
	t.Helper()
	form := &fill.Form{Tab: f.tab()}
	for i, field := range fields {
		if err := form.Add(field, values[i]); err != nil {
			t.Fatal(err)
		}
	}
	return form
}

func TestAValueThatCannotSuitIsRefusedBeforeAnyInput(t *testing.T) {
	date := page.Facts{Kind: page.PickerKind, Type: "date", Min: "2026-01-01", Max: "2026-12-31"}
	textArea := page.Facts{Kind: page.TextKind, Type: "textarea"}
	for says, c := range map[string]struct {
		facts page.Facts
		value fill.Value
	}{
		"is not a field":          {page.Facts{}, text("a")},
		"is disabled":             {page.Facts{Kind: page.TextKind, Obstacle: page.Disabled}, text("a")},
		"is read-only":            {page.Facts{Kind: page.TextKind, ReadOnly: true}, text("a")},
		"is not a checkbox":       {textFacts, fill.Value{Flag: new(true)}},
		"takes true or false":     {toggleFacts, text("может быть")},
		"takes one option":        {selectFacts, list("Москва", "Тверь")},
		`It has: "Москва"`:        {selectFacts, text("Омск")},
		"has no option":           {selectFacts, text("код " + password)},
		"does not suit":           {date, text("завтра")},
		"is outside the range":    {date, text("2027-01-01")},
		"can be read in two ways": {page.Facts{Kind: page.TextKind, Type: "number"}, text("1,500")},
		"3 characters at most":    {page.Facts{Kind: page.TextKind, MaxLength: 3}, text("abcd")},
		"one value, not a list":   {textArea, list("2026-03-08", "2026-03-18")},
	} {
		f := &fakeTab{t: t}
		err := f.fill(f.add(holding("старое"), c.facts), c.value)
		if err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), password) {
			t.Errorf("got the error %v, want %q", err, says)
		}
		wantEqual(t, "inputs", f.inputs, []string(nil))
	}
}

func TestAFieldThatALaterOneResetsIsNoSuccess(t *testing.T) {
	f, street := &fakeTab{t: t}, holding("")
	fields := []*target.Element{f.add(street, textFacts), f.add(&nativeField{}, selectFacts)}
	f.onInput = func(t *target.Element) error {
		if t == fields[1] {
			street.text = nil
		}
		return nil
	}
	wantBadValue(t, formOf(t, f, fields, text("Ленина"), text("Тверь")).Enter(), "e1 did not take the value")
	wantEqual(t, "what was typed", f.typed, "Ленина")
}

func TestARefusedInputEndsTheFormAndSaysHowFarItGot(t *testing.T) {
	f, last, refusal := &fakeTab{t: t}, holding(""), errors.New("declined")
	fields := []*target.Element{f.add(holding(""), textFacts), f.add(&checkbox{}, toggleFacts), f.add(last, textFacts)}
	f.onInput = func(t *target.Element) error {
		if t == fields[1] {
			return refusal
		}
		return nil
	}
	err := formOf(t, f, fields, text("a"), text("да"), text("b")).Enter()
	wantEqual(t, "the error", err, &fill.PartialError{Filled: 1, Err: refusal})
	wantEqual(t, "the last field", last.content().Value, "")
}

func TestOnlyWhatComesBeforeAnyInputIsCheckedExactly(t *testing.T) {
	f, button := &fakeTab{t: t}, &target.Element{Exact: true}
	fields := []*target.Element{f.add(holding(""), textFacts), f.add(&checkbox{}, toggleFacts)}
	form := formOf(t, f, fields, text("a"), text("да"))
	if err := form.Enter(); err != nil {
		t.Fatal(err)
	}
	form.Precede(button)
	wantEqual(t, "exact", append(f.exact, button.Exact), []bool{true, false, false})
	wantEqual(t, "the field before the button", button.Follows, fields[1])
}

func TestAFieldThatThePageReplacesIsNoted(t *testing.T) {
	f := &fakeTab{t: t}
	form := formOf(t, f, []*target.Element{f.add(holding(""), textFacts)}, text("a"))
	f.onInput = func(*target.Element) error {
		f.widgets[0] = nil
		return nil
	}
	if err := form.Enter(); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "notes", f.notes, []string{"After the input the page replaced e1: check the result on the page."})
	wantEqual(t, "moved to a field with the text", form.HasMovedTo(f.add(holding("a"), textFacts)), true)
	wantEqual(t, "moved to an empty field", form.HasMovedTo(f.add(holding(""), textFacts)), false)
}
