package fill_test

import (
	"strings"
	"testing"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
)

// richEditor takes stars for formatting: in a paste, and when one ends what has just been typed.
type richEditor struct {
	textField
	takesPaste bool
}

func (w *richEditor) press(key input.Key) {
	if strings.HasSuffix(key.Text(), "*") {
		key = input.Paste(strings.ReplaceAll(key.Text(), "*", ""))
	}
	w.textField.press(key)
}

func (w *richEditor) paste(text string) bool {
	if w.takesPaste {
		w.put(strings.ReplaceAll(text, "*", ""))
	}
	return w.takesPaste
}

func TestAnEditorGetsItsTextWholeAndNoEnter(t *testing.T) {
	for _, takesPaste := range []bool{true, false} {
		for _, value := range []string{"одна строка", "первая\nвторая", "это *важно*\n\nи *это*"} {
			f, w := &fakeTab{t: t}, &richEditor{*holding("старое"), takesPaste}
			mustFill(t, f, f.add(w, page.Facts{Kind: page.RichKind}), text(value))
			wantEqual(t, "the text", w.content().Value, value)
			wantEqual(t, "presses of Enter", f.count("Enter"), 0)
		}
	}
}

func TestAnEditorThatSwallowsALineIsNoSuccess(t *testing.T) {
	f, w := &fakeTab{t: t}, &richEditor{}
	w.mask = func(typed string) string { return strings.Split(typed, "\n")[0] }
	wantBadValue(t, f.fill(f.add(w, page.Facts{Kind: page.RichKind}), text("раз\nдва")), `it holds "раз"`)
}

// codeEditor draws only its last two lines.
type codeEditor struct {
	textField
	givesCopy bool
}

var codeFacts = page.Facts{Kind: page.CodeKind, Drawn: true}

const code = "a = 1\nb = 2\nc = 3\nd = 4"

func (w *codeEditor) content() page.Content {
	lines := strings.Split(string(w.text), "\n")
	return page.Content{Value: strings.Join(lines[max(len(lines)-2, 0):], "\n")}
}

func (w *codeEditor) paste(text string) bool {
	w.put(text)
	return true
}

func (w *codeEditor) answer(function page.Name, _ any) any {
	switch {
	case function != page.Copy.Name():
		return nil
	case w.givesCopy:
		return string(w.text[w.from:w.to])
	}
	return ""
}

func TestCodeThatIsOutOfViewIsVerifiedByACopy(t *testing.T) {
	f, w := &fakeTab{t: t}, &codeEditor{givesCopy: true}
	mustFill(t, f, f.add(w, codeFacts), text(code))
	wantEqual(t, "the code", string(w.text), code)

	f = &fakeTab{t: t}
	wantBadValue(t, f.fill(f.add(&codeEditor{}, codeFacts), text(code)), "did not take the value")
}

func TestCodeThatALaterFieldResetsIsNoSuccess(t *testing.T) {
	f, w := &fakeTab{t: t}, &codeEditor{givesCopy: true}
	editor, reset := f.add(w, codeFacts), f.add(&checkbox{}, toggleFacts)
	f.onInput = func(t *target.Element) error {
		if t == reset {
			w.text = []rune("// your code here")
		}
		return nil
	}
	form := formOf(t, f, []*target.Element{editor, reset}, text(code), fill.Value{Flag: new(true)})
	wantBadValue(t, form.Enter(), "e1 did not take the value")
}

func TestAnEditOfCodeKeepsTheLinesThatAreOutOfView(t *testing.T) {
	f, w := &fakeTab{t: t}, &codeEditor{*holding(code), true}
	if err := edit(f, f.add(w, codeFacts), "b = 2", "b = 20"); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the code", string(w.text), "a = 1\nb = 20\nc = 3\nd = 4")

	f, w = &fakeTab{t: t}, &codeEditor{*holding(code), false}
	if err := edit(f, f.add(w, codeFacts), "d = 4", "d = 40"); err == nil {
		t.Error("an editor that gives no copy was edited")
	}
	wantEqual(t, "the code", string(w.text), code)
}
