package fill_test

import (
	"errors"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/values"
)

var textFacts = page.Facts{Kind: page.TextKind, Type: "text"}

// textField is an input.
type textField struct {
	text     []rune
	from, to int // the selection
	// mask gives what the field shows for the keys that it has had, and onBlur what it keeps of its text.
	mask, onBlur func(string) string
}

func holding(text string) *textField { return &textField{text: []rune(text)} }

func (w *textField) content() page.Content {
	if w.mask != nil {
		return page.Content{Value: w.mask(string(w.text))}
	}
	return page.Content{Value: string(w.text)}
}

func (w *textField) focus(selectAll bool) {
	w.from, w.to = len(w.text), len(w.text)
	if selectAll {
		w.from = 0
	}
}

func (w *textField) put(text string) {
	w.text = []rune(string(w.text[:w.from]) + text + string(w.text[w.to:]))
	w.from += len([]rune(text))
	w.to = w.from
}

func (w *textField) press(key input.Key) {
	switch {
	case key == input.SelectAll():
		w.focus(true)
	case key == input.LineBreak():
		w.put("\n")
	case key.Name() == "Backspace":
		if w.from == w.to {
			w.from = max(w.from-1, 0)
		}
		w.put("")
	case key.Name() == "ArrowLeft":
		w.from = max(w.from-1, 0)
		w.to = w.from
	case key.Name() == "ArrowRight":
		w.to = min(w.to+1, len(w.text))
		w.from = w.to
	case isText(key):
		w.put(key.Text())
	}
}

func (w *textField) blur() {
	if w.onBlur != nil {
		w.text = []rune(w.onBlur(string(w.text)))
	}
}

func (w *textField) answer(function page.Name, argument any) any {
	switch function {
	case page.ReadText.Name():
		return w.content().Value
	case page.MarkPassage.Name():
		w.from, w.to = argument.(page.Passage).From, argument.(page.Passage).To
		return page.Node{}
	case page.ReadCalendar.Name():
		return page.Calendar{}
	case page.FindCalendarButton.Name():
		return 0
	case page.ReadMenu.Name():
		return page.Menu{}
	}
	return nil
}

func TestTextReplacesWhatAFieldHeld(t *testing.T) {
	for value, want := range map[string]string{"Анна": "Анна", "": "", "две\r\nстроки\n": "две строки"} {
		f, w := &fakeTab{t: t}, holding("старое")
		mustFill(t, f, f.add(w, textFacts), text(value))
		wantEqual(t, "the text", w.content().Value, want)
		wantEqual(t, "the keys that are no text", f.inputs, []string{"Backspace"})
	}
}

func TestAPhoneIsTypedWithoutThePrefixThatItsMaskSupplies(t *testing.T) {
	f, w := &fakeTab{t: t}, &textField{mask: func(typed string) string {
		digits := values.Digits(typed)
		return "+7 " + digits[:min(len(digits), 10)]
	}}
	mustFill(t, f, f.add(w, textFacts), text("+7 912 345-67-89"))
	wantEqual(t, "the number", w.content().Value, "+7 9123456789")
}

func TestAMaskThatLosesTextIsNoSuccess(t *testing.T) {
	f, w := &fakeTab{t: t}, &textField{mask: values.Digits}
	wantBadValue(t, f.fill(f.add(w, textFacts), text("дом 12")), `it holds "12"`)
}

func TestADateThatIsDroppedIsTriedInItsOtherSpelling(t *testing.T) {
	f, w := &fakeTab{t: t}, &textField{onBlur: func(text string) string {
		if strings.Contains(text, "-") {
			return ""
		}
		return text
	}}
	mustFill(t, f, f.add(w, textFacts), text("2026-03-08"))
	wantEqual(t, "the date", w.content().Value, "08.03.2026")
}

func TestARangeOfDatesIsTypedWhereNoCalendarOpens(t *testing.T) {
	f, w := &fakeTab{t: t}, holding("")
	mustFill(t, f, f.add(w, textFacts), list("2026-03-08", "2026-03-18"))
	wantEqual(t, "the digits", values.Digits(w.content().Value), "2026030820260318")
}

func TestAFieldThatDoesNotKeepTheFocusGetsNoKeys(t *testing.T) {
	f := &fakeTab{t: t}
	blocked, _ := errors.AsType[*target.ObstacleError](f.fill(f.add(&checkbox{}, textFacts), text("Анна")))
	wantEqual(t, "the error", blocked, &target.ObstacleError{Ref: "e1", Obstacle: target.Unfocused})
	wantEqual(t, "what was typed", f.typed, "")
}

func TestTheLossOfALongTextIsNoted(t *testing.T) {
	long := strings.Repeat("слово ", 40)
	for value, notes := range map[string]int{"другое": 1, long + "и ещё": 0} {
		f := &fakeTab{t: t}
		mustFill(t, f, f.add(holding(long), textFacts), text(value))
		wantEqual(t, "the number of notes", len(f.notes), notes)
	}
}

func edit(f *fakeTab, field *target.Element, words, text string) error {
	planned, err := fill.PlanEdit(f.tab(), field, words, text)
	if err != nil {
		return err
	}
	return planned.Enter()
}

func TestAnEditChangesOnlyItsWords(t *testing.T) {
	for _, c := range []struct{ words, text, want string }{
		{"ЕЛКУ", "сосну", "купить сосну и шары"},
		{"и шары", "", "купить ёлку "},
		{"", ", свечи", "купить ёлку и шары, свечи"},
	} {
		f, w := &fakeTab{t: t}, holding("купить ёлку и шары")
		if err := edit(f, f.add(w, textFacts), c.words, c.text); err != nil {
			t.Fatal(err)
		}
		wantEqual(t, "the text", w.content().Value, c.want)
	}
}

func TestAnEditNeedsWordsThatAreThereOnce(t *testing.T) {
	for words, found := range map[string]int{"да": 2, "может": 0, password: 0} {
		f := &fakeTab{t: t}
		err := edit(f, f.add(holding("да, нет, да, "+password), textFacts), words, "x")
		miscount, _ := errors.AsType[*target.CountError](err)
		wantEqual(t, "the error for "+words, miscount, &target.CountError{Found: found})
		wantEqual(t, "what was typed", f.typed, "")
	}
}

func TestAnEditThatIsCutShortIsNoSuccess(t *testing.T) {
	f, w := &fakeTab{t: t}, holding("abc")
	w.mask = func(typed string) string { return typed[:min(len(typed), 4)] }
	wantBadValue(t, edit(f, f.add(w, textFacts), "", "def"), "does not hold the expected text")
}
