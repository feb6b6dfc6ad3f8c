package saved

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// blank is a value that may differ from run to run.
type blank struct {
	protocol.Blank
	// value is what it was this time, as the page spells it.
	value string
	// said is where the person's words have it. It is empty if they have it nowhere.
	said span
	// stored tells that it was entered for the site to keep, and not to find something by.
	stored bool
}

// isSmall is true of a number that may well equal another by chance: 3 hours, and issue 3.
func isSmall(value string) bool { return isNumber(value) && len(value) <= 3 }

// blanks finds an errand's blanks, and puts them into its texts.
type blanks struct {
	task task
	lang lang.Lang
	all  []*blank
	// known are those of the errand that is being mended, which keep their names.
	known []blank
}

// add makes a blank whose example is its value.
func (bs *blanks) add(label, value string, said span) *blank {
	b := &blank{Blank: protocol.Blank{Example: value}, value: value, said: said}
	label = cmp.Or(blankName(label), bs.lang.F("Значение", "Value"))
	if i := bs.knownAs(label, value); i >= 0 {
		b.Blank, bs.known[i].value = bs.known[i].Blank, ""
	}
	taken := func(name string) bool {
		isNamesake := func(other *blank) bool { return text.Fold(other.Name) == text.Fold(name) }
		return slices.ContainsFunc(bs.all, isNamesake) ||
			slices.ContainsFunc(bs.known, func(other blank) bool { return other.Name == name })
	}
	for n := 1; b.Name == ""; n++ {
		if name := strings.TrimSuffix(fmt.Sprint(label, " ", n), " 1"); !taken(name) {
			b.Name = name
		}
	}
	bs.all = append(bs.all, b)
	return b
}

func (bs *blanks) knownAs(label, value string) int {
	same := func(b blank) bool { return b.value != "" && text.Fold(b.value) == text.Fold(value) }
	if i := slices.IndexFunc(bs.known, func(b blank) bool { return same(b) && b.Name == label }); i >= 0 {
		return i
	}
	return slices.IndexFunc(bs.known, same)
}

// addUnknown makes a blank that must be given each time, since its old value would be a wrong one.
func (bs *blanks) addUnknown(label, value string) *blank {
	b := bs.add(label, value, span{})
	b.Example = ""
	return b
}

func (bs *blanks) withValue(value string) *blank {
	i := slices.IndexFunc(bs.all, func(b *blank) bool { return text.Fold(b.value) == text.Fold(value) })
	if i < 0 {
		return nil
	}
	return bs.all[i]
}

// free picks a place among some in the person's words that no blank has taken: one beside a word of the label, or else
// the last.
func (bs *blanks) free(places []span, label string) (best span) {
	for _, place := range places {
		if slices.ContainsFunc(bs.all, func(b *blank) bool { return b.said.overlaps(place) }) {
			continue
		}
		best = place
		before, after := bs.neighbours(place)
		if newTask(label).echoIn(before+" "+after).words > 0 {
			break
		}
	}
	return best
}

func (bs *blanks) neighbours(place span) (before, after string) {
	for _, w := range bs.task.words {
		if w.to <= place.from {
			before = w.of(bs.task.text)
		} else if w.from >= place.to && after == "" {
			after = w.of(bs.task.text)
		}
	}
	return before, after
}

// entered finds the blank that all of a field's new value is, if the person gave that value. Any date is one.
func (bs *blanks) entered(value string, field snapshot.Element, stored bool) *blank {
	said := bs.task.says(value)
	moment, _ := values.ParseMoment(value)
	if said == nil && moment.HasDay {
		said = bs.task.saysDay(moment)
	}
	if echo := bs.task.echoIn(value); said == nil && isChoice(field) && echo.words > 0 {
		said = []span{echo.said}
	}
	place, earlier := bs.free(said, field.Name), bs.withValue(value)
	switch {
	case strings.Contains(value, secret.Mark):
		return bs.addUnknown(field.Name, value)
	case place == span{} && earlier != nil && (!isSmall(value) || earlier.Name == blankName(field.Name)):
		return earlier
	case said == nil && !moment.HasDay:
		return nil
	}
	b := bs.add(field.Name, value, place)
	b.stored = stored
	return b
}

func isChoice(field snapshot.Element) bool {
	return (field.Role == "combobox" || field.Role == "listbox") && (field.Input != "text" || field.Options != nil)
}

// saysDay finds where the person has written a date out, as in «15 марта».
func (t task) saysDay(day values.Moment) []span {
	for n := 3; n > 0; n-- {
		for i := 0; i+n <= len(t.words); i++ {
			s := spanOf(t.words[i : i+n])
			inner := n == 1 || !values.ShowsDays(spanOf(t.words[i+1:i+n]).of(t.text), day) &&
				!values.ShowsDays(spanOf(t.words[i:i+n-1]).of(t.text), day)
			if inner && values.ShowsDays(s.of(t.text), day) {
				return []span{s}
			}
		}
	}
	return nil
}

// composed makes the pattern of a text that the model wrote. It keeps the model's words around the person's. A text
// with none of theirs is a blank itself. It must be given anew if it would carry something old into a new run.
func (bs *blanks) composed(value string, field snapshot.Element, m *move) pattern {
	marks := bs.marks(value, func(b *blank) bool { return !isSmall(b.value) || len(bs.task.says(b.value)) == 1 })
	for _, particular := range bs.task.particulars {
		given := particular.of(bs.task.text)
		if has(masked(value, marks), given) && bs.free([]span{particular}, "") == particular {
			b := bs.add(bs.labelAt(particular), given, particular)
			b.stored = true
			marks = append(marks, bs.marks(masked(value, marks), func(other *blank) bool { return other == b })...)
		}
	}
	rest := masked(value, marks)
	inflects := slices.ContainsFunc(bs.all, func(b *blank) bool {
		return bs.task.isParticular(b.said) && newTask(b.value).echoIn(rest).words > 0
	})
	switch {
	case inflects || m.Asked || isCopied(rest, field, m.earlier):
		return placeOf(bs.addUnknown(field.Name, value).Name)
	case marks == nil:
		b := bs.add(field.Name, value, span{})
		b.stored = true
		return placeOf(b.Name)
	}
	return withMarks(value, marks)
}

// isCopied reports whether a text repeats what a page showed: a number, a whole phrase, or the field's old content.
func isCopied(value string, field snapshot.Element, pages sight) bool {
	const phrase = 5
	words, shown := wordsOf(value), wordsOf(pages.text()+"\n"+field.Value)
	isShown := func(part []word) bool { return occurrences(shown, part, equal) != nil }
	for i, w := range words {
		if hasDigit(w.folded) && len(w.folded) > 1 && isShown(words[i:i+1]) ||
			i+phrase <= len(words) && isShown(words[i:i+phrase]) {
			return true
		}
	}
	return slices.ContainsFunc(words, func(w word) bool { return isCapitalised(w.of(value)) }) && isShown(words)
}

// labelAt names a blank that no field names.
func (bs *blanks) labelAt(place span) string {
	switch given := place.of(bs.task.text); {
	case isNumber(given):
		return bs.lang.F("Номер", "Number")
	case !hasLetter(given):
		return bs.lang.F("Значение", "Value")
	}
	return bs.lang.F("Название", "Name")
}

// mark is a blank's place in some text.
type mark struct {
	span
	*blank
}

// marks finds the blanks that pass a test in a text, the longest first.
func (bs *blanks) marks(s string, test func(*blank) bool) (found []mark) {
	words := wordsOf(s)
	longestFirst := slices.SortedStableFunc(slices.Values(bs.all), func(a, b *blank) int {
		return len(b.value) - len(a.value)
	})
	for _, b := range longestFirst {
		for _, place := range occurrences(words, wordsOf(b.value), equal) {
			place = withSigns(s, place, b.value)
			if test(b) && !slices.ContainsFunc(found, func(m mark) bool { return m.overlaps(place) }) {
				found = append(found, mark{place, b})
			}
		}
	}
	return found
}

// withSigns widens the place of a value's words by the signs that the value has around them, as in +7 900 or "Done!".
func withSigns(s string, place span, value string) span {
	words := wordsOf(value)
	if len(words) == 0 {
		return place
	}
	inner := spanOf(words)
	if strings.HasSuffix(s[:place.from], value[:inner.from]) {
		place.from -= inner.from
	}
	if strings.HasPrefix(s[place.to:], value[inner.to:]) {
		place.to += len(value) - inner.to
	}
	return place
}

// masked blots the marks out of a text, and keeps its length.
func masked(s string, marks []mark) string {
	for _, m := range marks {
		s = s[:m.from] + strings.Repeat("|", m.to-m.from) + s[m.to:]
	}
	return s
}

func withMarks(s string, marks []mark) (p pattern) {
	from := 0
	for _, m := range slices.SortedFunc(slices.Values(marks), func(a, b mark) int { return a.from - b.from }) {
		p, from = p+literally(s[from:max(from, m.from)])+placeOf(m.Name), max(from, m.to) // two may share a sign
	}
	return p + literally(s[from:])
}

// naming finds the blanks in a text that names an item. If adds is set, it makes one of what the person said there.
func (bs *blanks) naming(s string, adds func(echo) bool) []mark {
	// One word that was stored, such as a status, names an item only if it is all of the text.
	mayName := func(b *blank) bool {
		isWhole := len(wordsOf(s)) == len(wordsOf(b.value))
		return !b.stored || !isSmall(b.value) && (isWhole || len(wordsOf(b.value)) > 1)
	}
	marks := bs.marks(s, mayName)
	echo := bs.task.echoIn(masked(s, marks))
	if echo.words == 0 || !adds(echo) || marks != nil && !bs.task.isParticular(echo.said) {
		return marks
	}
	value := echo.in.of(s)
	if other := bs.withValue(value); other != nil && !isSmall(value) {
		return marks
	}
	// A small number that a field has taken gets a second blank. If both are one, the person gives it twice.
	b := bs.add(bs.labelAt(echo.said), value, bs.free(bs.task.says(value), ""))
	return append(marks, mark{echo.in, b})
}

// names reports whether the person's words have chosen an element by its name. The names of a page's own buttons and
// menus turn up in any task, and are no values.
func (t task) names(e snapshot.Element) bool {
	name := counter.ReplaceAllString(e.Name, "")
	echo := t.echoIn(name)
	isWhole := echo.words == len(wordsOf(name))
	switch {
	case echo.words == 0:
		return false
	case slices.Contains([]string{"option", "radio", "treeitem"}, e.Role):
		return isWhole || t.isParticular(echo.said)
	case isItem(e):
		return t.isParticular(echo.said) || echo.words > 1
	case e.Role == "checkbox":
		return t.isParticular(echo.said)
	}
	return t.isParticular(echo.said) && (!isWhole || hasDigit(name))
}

// isItem is true of an element whose name is content, where a button's is a command.
func isItem(e snapshot.Element) bool {
	return slices.Contains([]string{"", "link", "row", "gridcell", "listitem", "option", "treeitem"}, e.Role)
}

// list gives the blanks that the steps use, in the order in which the person said them, and the task with them in it.
func (bs *blanks) list(steps []step) (used []protocol.Blank, task pattern) {
	var marks []mark
	for _, b := range bs.all {
		uses := func(p pattern) bool { return p.uses(b.Name) }
		if slices.ContainsFunc(steps, func(s step) bool { return slices.ContainsFunc(s.patterns(), uses) }) {
			marks = append(marks, mark{withSigns(bs.task.text, b.said, b.value), b})
		}
	}
	end := len(bs.task.text)
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Or(a.said.to, end+1) - cmp.Or(b.said.to, end+1) })
	for _, m := range marks {
		used = append(used, m.Blank)
	}
	return used, withMarks(bs.task.text, slices.DeleteFunc(marks, func(m mark) bool { return m.said == span{} }))
}
