package actions

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
)

// Editors turn what is typed into something else: "- " into a list, "(" into "()", a new line into an indent. So text
// goes into them in whole pieces, which they leave alone. A line break is never Enter, which a chat takes for "send".

// markup is what an editor may read as formatting in a paste.
var markup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?m)^\\s*([-+>#]|\\d+[.)])|[*_`~\\[<]|==") })

// filler is typed and taken back, so that a line never ends in a sign at the moment when an editor looks at it.
const filler = "x"

// intoEditor enters text at the caret of an editor.
func (c *call) intoEditor(e *entry, text string) error {
	var taken bool
	if text != "" && (e.Kind == codeKind || strings.Contains(text, "\n") && !markup().MatchString(text)) {
		if err := c.commit(paste{e.target, text, &taken}); err != nil {
			return err
		}
	}
	breaksByPaste := !taken && e.Kind == richKind && markup().MatchString(text)
	for rest := text; !taken && rest != ""; {
		line, after, broken := strings.Cut(rest, "\n")
		if err := c.intoLine(e, line); err != nil {
			return err
		}
		if rest = after; !broken {
			break
		}
		var err error
		if breaksByPaste {
			breaksByPaste, err = c.pasteBreak(e)
		}
		if err == nil && !breaksByPaste {
			err = c.commit(keys{e.target, []input.Key{input.LineBreak()}, true})
		}
		if err != nil {
			return err
		}
	}
	if taken { // the editor knows of it, and may have put other blocks in the place of this one
		return nil
	}
	return c.commit(keys{e.target, []input.Key{input.Tap()}, false})
}

func (c *call) intoLine(e *entry, line string) error {
	if line == "" {
		return nil
	}
	strokes := []input.Key{input.Paste(line)}
	if last, _ := utf8.DecodeLastRuneInString(line); e.Kind == richKind && (strings.ContainsRune("*_`~=)\"'- ", last) || strings.HasSuffix(line, "..")) {
		strokes = []input.Key{input.Paste(line + filler), input.MustKey("Backspace")}
	}
	return c.commit(keys{e.target, strokes, true})
}

// pasteBreak has the editor make a new line of its own kind, by a paste that holds nothing that it could format.
func (c *call) pasteBreak(e *entry) (taken bool, err error) {
	if err := c.commit(paste{e.target, filler + "\n" + filler, &taken}); err != nil || !taken {
		return false, err
	}
	back, left, right := input.MustKey("Backspace"), input.MustKey("ArrowLeft"), input.MustKey("ArrowRight")
	return true, c.commit(keys{e.target, []input.Key{left, left, back, right, right, back}, true})
}

// readEditor reads an editor again once it is at rest. One of code draws only the lines in view, so it is asked for a copy.
func (c *call) readEditor(e *entry) (*content, error) {
	if err := c.rest(); err != nil {
		return nil, err
	}
	now, err := c.contentOf(e)
	if err != nil || now == nil || e.heldBy(*now) || e.Kind != codeKind {
		return now, err
	}
	whole, err := c.copyOf(e.target)
	if e.heldBy(content{Value: whole}) {
		e.holds = func(content) bool { return true }
	}
	return now, err
}

// copyOf returns all the text of a code editor, or "" if it does not give that out.
func (c *call) copyOf(t *target) (whole string, err error) {
	if state, err := c.focus(t, focusing{}); err != nil || !state.Focused {
		return "", err
	}
	press := func(key input.Key) error { return c.commit(keys{t, []input.Key{key}, true}) }
	if err = press(input.SelectAll()); err == nil {
		whole, err = page.Copy.Call(c.visit, t.Frame, page.None{})
	}
	if err == nil {
		err = press(input.MustKey("ArrowRight"))
	}
	return strings.ReplaceAll(whole, "\r\n", "\n"), err
}
