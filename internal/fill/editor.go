package fill

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
)

// editor drives an editor of rich text or of code.
//
// Editors turn what is typed into something else: "- " into a list, "(" into "()", a new line into an indent. So text
// goes into them in whole pieces, which they leave alone. A line break is never Enter, which a chat takes for "send".
type editor struct{ widget }

// markup is what an editor may read as formatting in a paste.
var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?m)^\\s*([-+>#]|\\d+[.)])|[*_`~\\[<]|==")
})

// filler is typed and taken back, so that a line never ends in a sign at the moment when an editor looks at it.
const filler = "x"

// insert enters text at the caret.
func (e editor) insert(text string) error {
	hasMarkup := markup().MatchString(text)
	isPlainLines := strings.Contains(text, "\n") && !hasMarkup
	if text != "" && (e.Kind == page.CodeKind || isPlainLines) {
		// An editor that takes a paste knows of it, and may have put other blocks in the place of this one.
		if taken, err := e.Insert(e.Element, page.Paste, text); taken || err != nil {
			return err
		}
	}
	breaksByPaste := e.Kind == page.RichKind && hasMarkup
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			var err error
			if breaksByPaste, err = e.breakLine(breaksByPaste); err != nil {
				return err
			}
		}
		if err := e.insertLine(line); err != nil {
			return err
		}
	}
	return e.TypeKeys(e.Element, []input.Key{input.Tap()}, false)
}

func (e editor) typeSlowly(keys ...input.Key) error { return e.TypeKeys(e.Element, keys, true) }

func (e editor) insertLine(line string) error {
	if line == "" {
		return nil
	}
	last, _ := utf8.DecodeLastRuneInString(line)
	endsInSign := strings.ContainsRune("*_`~=)\"'- ", last) || strings.HasSuffix(line, "..")
	if e.Kind == page.RichKind && endsInSign {
		return e.Whole(func() error { return e.typeSlowly(input.Paste(line+filler), input.MustKey("Backspace")) })
	}
	return e.typeSlowly(input.Paste(line))
}

// breakLine starts a new line. With byPaste it first has the editor make one of its own kind, by a paste that holds
// nothing that it could format, and reports whether the editor took that.
func (e editor) breakLine(byPaste bool) (pasted bool, err error) {
	if byPaste {
		err = e.Whole(func() (err error) {
			if pasted, err = e.Insert(e.Element, page.Paste, filler+"\n"+filler); err != nil || !pasted {
				return err
			}
			back, left, right := input.MustKey("Backspace"), input.MustKey("ArrowLeft"), input.MustKey("ArrowRight")
			return e.typeSlowly(left, left, back, right, right, back)
		})
	}
	if pasted || err != nil {
		return pasted, err
	}
	return false, e.typeSlowly(input.LineBreak())
}

// readAtRest reads the editor again once it is at rest. One of code draws only the lines in view, so it is asked for a
// copy. If the copy is as wanted, the expectation that is returned asks only for what the editor can draw.
func (e editor) readAtRest(want expectation) (*page.Content, expectation, error) {
	if err := e.rest(); err != nil {
		return nil, want, err
	}
	now, err := e.content()
	if err != nil || now == nil || want.isMet(*now) {
		return now, want, err
	}
	if e.Kind != page.CodeKind {
		spread, err := e.hasSpread(e.text, now.Value)
		if spread {
			want = hasValue(now.Value)
		}
		return now, want, err
	}
	whole, err := e.copyAll()
	if err != nil || !want.isMet(page.Content{Value: whole}) {
		return now, want, err
	}
	return now, drawsPartOf(whole, now.Value), nil
}

// hasSpread reports whether each line has become a field of its own: this one holds the start of the text, the caret
// has gone on to another, and the page shows the whole.
func (e editor) hasSpread(whole, held string) (bool, error) {
	whole = withoutSpaces(whole)
	if e.Kind != page.RichKind || !strings.Contains(e.text, "\n") || !strings.HasPrefix(whole, withoutSpaces(held)) {
		return false, nil
	}
	focus, err := page.FindFocus.Call(e.Page, e.Frame, page.None{})
	if err != nil || focus.ID == e.ID {
		return false, err
	}
	shown, err := page.ReadText.Call(e.Page, e.Frame, 0)
	return strings.Contains(withoutSpaces(shown), whole), err
}

// drawsPartOf expects an editor to draw what it drew when its text was copied or, as it may have scrolled since, some
// line of that text.
func drawsPartOf(whole, drawn string) expectation {
	whole = withoutSpaces(whole)
	isOwnLine := func(line string) bool {
		line = withoutSpaces(line)
		return line != "" && strings.Contains(whole, line)
	}
	return expectation{isMet: func(now page.Content) bool {
		if now.Value == drawn || withoutSpaces(now.Value) == whole {
			return true
		}
		return slices.ContainsFunc(strings.Split(now.Value, "\n"), isOwnLine)
	}}
}

// copyAll returns all the text of a code editor, or "" if it does not give that out.
func (e editor) copyAll() (string, error) {
	if state, err := e.Focus(e.Page, page.FocusParams{}); err != nil || !state.Focused {
		return "", err
	}
	if err := e.typeSlowly(input.SelectAll()); err != nil {
		return "", err
	}
	whole, err := page.Copy.Call(e.Page, e.Frame, page.None{})
	if err != nil {
		return "", err
	}
	return strings.ReplaceAll(whole, "\r\n", "\n"), e.typeSlowly(input.MustKey("ArrowRight"))
}
