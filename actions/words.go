package actions

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// passage is a run of a text, in bytes.
type passage struct {
	text     string
	from, to int
}

func (p passage) replaced(with string) string { return p.text[:p.from] + with + p.text[p.to:] }

// passages finds words in a text, matching as find does. What redaction removes is not searched, so that a match
// cannot confirm a guess at a secret.
func (c *call) passages(text, words string) (found []passage) {
	sought, rest := wordsPattern(words), 0
	for shown := range strings.SplitSeq(c.Scrub(text), secret.Mark) {
		shown = strings.Trim(shown, "\n")
		start := strings.Index(text[rest:], shown)
		if start < 0 {
			continue
		}
		for _, match := range sought.FindAllStringIndex(shown, -1) {
			found = append(found, passage{text, rest + start + match[0], rest + start + match[1]})
		}
		rest += start + len(shown)
	}
	return found
}

// wordsPattern ignores letter case, ё, kinds of space, unseen characters, and the view's mark between cells.
func wordsPattern(words string) *regexp.Regexp {
	var parts []string
	for _, r := range text.Fold(words) {
		switch {
		case r == 'е':
			parts = append(parts, "[её]")
		case unicode.IsSpace(r):
			parts = append(parts, `[\s\p{Z}]+`)
		default:
			parts = append(parts, regexp.QuoteMeta(string(r)))
		}
	}
	const unseen, space = `\p{Cf}*`, `[\s\p{Z}]+`
	pattern := strings.ReplaceAll(strings.Join(parts, unseen), space+unseen+`\|`+unseen+space, `[\s\p{Z}|]+`)
	return regexp.MustCompile("(?i)" + pattern)
}

// maxWords is how many bytes may name a passage.
const maxWords = 20000

// only fails unless the words were found once. It does not repeat them: redacted, they would confirm a guess.
func (c *call) only(found int) error {
	switch found {
	case 0:
		return c.errorf(BadValue, "Таких слов там нет; ничего не сделано. Возьмите их точно, как они показаны.",
			"Those words are not there; nothing was done. Give them exactly as they are shown.")
	case 1:
		return nil
	}
	return c.errorf(BadValue, "Эти слова встречаются не один раз (%d); ничего не сделано. Добавьте соседние слова.",
		"Those words are there %d times; nothing was done. Add the words beside them.", found)
}

// textOf returns the text that a field holds, or with the id 0 all that a frame shows. The script keeps its places for mark.
func (c *call) textOf(frame string, id int) (string, error) {
	return page.ReadText.Call(c.visit, frame, id)
}

// mark has the script find a passage of the text that it last gave, and select it if asked. It returns the element around it.
func (c *call) mark(frame string, p passage, selects bool) (snapshot.Node, error) {
	units := func(end int) int { return len(utf16.Encode([]rune(p.text[:end]))) }
	around, err := page.MarkPassage.Call(c.visit, frame, page.Passage{From: units(p.from), To: units(p.to), Selects: selects})
	return nodeOf(frame, around), err
}

// targetAtWords finds the one place on the page where the words show.
func (c *call) targetAtWords(words string, selects bool) (*target, error) {
	if err := c.lookFor(words); err != nil {
		return nil, err
	}
	var all []passage
	var where string
	for _, frame := range c.inventory.FramesWith(words) {
		text, err := c.textOf(frame, 0)
		if err != nil {
			return nil, err
		}
		if found := c.passages(text, words); found != nil {
			all, where = append(all, found...), frame
		}
	}
	if err := c.only(len(all)); err != nil {
		return nil, err
	}
	if selects {
		if err := c.visit.Watch(where, false); err != nil {
			return nil, err
		}
	}
	node, err := c.mark(where, all[0], selects)
	if err != nil {
		return nil, err
	}
	return c.inspected(&target{Node: node, ref: c.quote(words), words: true})
}

// focusedTarget finds the element that has the focus, in whatever frame.
func (c *call) focusedTarget() (*target, error) {
	for frame := ""; ; {
		focus, err := page.FindFocus.Call(c.visit, frame, page.None{})
		if err != nil {
			return nil, err
		}
		if focus.Inner == "" {
			return c.inspected(&target{Node: nodeOf(frame, focus.Node), ref: c.l.F("%s (в фокусе)", "%s (focused)", c.quote(focus.Name)), focused: true})
		}
		frame = focus.Inner
	}
}

// inspected fills in the facts of an element that has no label.
func (c *call) inspected(t *target) (*target, error) {
	if err := c.inspect(t.Frame, []*target{t}); err != nil {
		return nil, err
	}
	if t.Obstacle == gone {
		return nil, c.hindered(t, attempt{Outcome: gone})
	}
	return t, nil
}
