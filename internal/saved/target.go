package saved

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/script"
	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

var (
	// counter is a count at the end of a name, as in "Inbox (5)".
	counter = regexp.MustCompile(`\s*\(\d+\)$`)
	// varies finds what a text may have otherwise next time: a number, or a part that was blotted out.
	varies = regexp.MustCompile(`[\x00|]+|[\pL\d]*\d[\pL\d.,:]*`)
)

// accepts reports whether an element is as a step describes it. Its name must fit whole, so that "Save" is not taken
// for "Save and publish".
func (f filling) accepts(t *script.Target, e snapshot.Element) bool {
	return (len(t.Role) == 0 || slices.Contains(t.Role, e.Role)) && f.fits(pattern(t.Name), e.Name) &&
		(t.Context == "" || f.fitsRow(pattern(t.Context), e.Context))
}

// thisRun gives the blanks and the ids the values that they have had.
func (d *deriver) thisRun() filling {
	f := filling{}
	for _, b := range d.all {
		f[b.Name] = b.value
	}
	for i, id := range d.ids {
		f[idName(i)] = id.plain()
	}
	return f
}

func idName(i int) string { return fmt.Sprint("#", i+1) }

// target describes an element in the most general way that still told it from all the others.
func (d *deriver) target(e seen) (*script.Target, error) {
	names := d.namesOf(e.Element)
	rows := d.rowsOf(e)
	if e.Context == "" || e.Context == e.Name || names[0].hasBlank() && !slices.ContainsFunc(rows, pattern.hasBlank) {
		rows = slices.Insert(rows, 0, "")
	}
	f := d.thisRun()
	for _, row := range rows {
		for _, name := range names {
			t := &script.Target{Role: strings.Fields(e.Role), Name: string(name), Context: string(row)}
			isRival := func(other snapshot.Element) bool {
				leadsThereToo := e.Href != "" && other.Href == e.Href && other.Context == e.Context
				return f.accepts(t, other) && !leadsThereToo && (e.OnHover || !other.OnHover)
			}
			if e.Ref != "" && f.accepts(t, e.Element) && !slices.ContainsFunc(e.others, isRival) {
				return t, nil
			}
		}
	}
	return &script.Target{}, errors.New(d.lang.F("элемент «%s» нельзя отличить от других по названию и строке",
		"the element %q cannot be told from others by its name and row", e.Name))
}

// inLoneRow gives an element the row of the one result that a search has found. Having no namesake, it was listed with
// none, and next time the one result may be another item. The row is what stands just above it in the view.
func (d *deriver) inLoneRow(m *move, e seen) seen {
	const reach = 5
	query := addressOf(m.before.url()).query()
	wasSought := func(b *blank) bool {
		return !b.stored && slices.ContainsFunc(query, func(p part) bool { return has(p.plain(), b.value) })
	}
	if e.Context != "" || e.Role != "button" && e.Role != "link" && e.Role != "checkbox" ||
		d.marks(e.Name, wasSought) != nil {
		return e
	}
	for _, page := range slices.Backward(m.before) {
		above, _, listed := strings.Cut(page.View, "\n"+e.Ref+" ")
		lines := strings.Split(above, "\n")
		for _, line := range slices.Backward(lines[max(len(lines)-reach, 0):]) {
			label, _, _ := strings.Cut(line, " ")
			// Any other line may only repeat what was sought.
			cells := strings.Split(strings.TrimPrefix(line, "> "), " | ")
			if other, _ := m.before.find(label); other.Role == "link" {
				cells = []string{other.Name}
			} else if len(cells) == 1 {
				continue
			}
			i := slices.IndexFunc(cells, func(cell string) bool { return d.marks(cell, wasSought) != nil })
			if listed && i >= 0 {
				e.Context = cells[i]
				return e
			}
		}
	}
	return e
}

// namesOf lists the patterns of an element's name, the most general first.
func (d *deriver) namesOf(e snapshot.Element) []pattern {
	name, tail := cutTail(counter.ReplaceAllString(e.Name, ""))
	if name != e.Name {
		tail = anything
	}
	marks := d.naming(name, func(echo) bool { return d.task.names(e) })
	whole := withMarks(name, marks) + tail
	if marks != nil && isItem(e) {
		return []pattern{around(name, marks, tail), whole}
	}
	if marks == nil && hasLetter(name) {
		general := d.withoutFigures(name, e) + tail
		// A count may be missing next time, unless it alone tells the element from another of that name.
		counted := literally(name) + " (" + anyNumber + ")"
		if name == e.Name {
			counted = pattern(strings.Replace(string(general), string(anything), string(anyNumber), 1))
		}
		return []pattern{general, counted, whole, literally(e.Name)}
	}
	return []pattern{whole, literally(e.Name)}
}

// cutTail takes off a text the end that was cut short or hidden, and gives what stands for that.
func cutTail(s string) (string, pattern) {
	if start, _, hidden := strings.Cut(s, secret.Mark); hidden {
		return start, anything
	}
	const shortest = 30 // a shorter name ends so by itself, as "Save as…" does
	if start, _, cut := strings.Cut(s, "…"); cut && len([]rune(start)) >= shortest {
		return start[:max(strings.LastIndexByte(start, ' '), 0)], anything
	}
	return s, ""
}

// withoutFigures lets the numbers in a name differ where they are a sum, an id, or a count beside a link's name.
// Any other number tells which thing is meant.
func (d *deriver) withoutFigures(name string, e snapshot.Element) pattern {
	if sums := text.Sums(name); len(sums) > 0 {
		if before, _, found := strings.Cut(name, sums[0]); found && hasLetter(before) {
			return literally(before) + anything
		}
	}
	words := wordsOf(name)
	last := words[len(words)-1]
	if !isNumber(last.folded) || last.to != len(name) {
		return literally(name)
	}
	if id := d.idOf(last.folded); id != "" {
		return literally(name[:last.from]) + id
	}
	if e.Href != "" && !hasDigit(e.Href[len(addressOf(e.Href).site):]) {
		return literally(name[:last.from]) + anything
	}
	return literally(name)
}

// idOf is the place of the latest id that has a value, or "".
func (d *deriver) idOf(value string) pattern {
	for i, id := range slices.Backward(d.ids) {
		if d.varying != nil && id.plain() == value {
			return placeOf(idName(i))
		}
	}
	return ""
}

// around keeps of an item's text only its blanks, and the word that says what a number is: «Счёт № {{Номер}}».
func around(s string, marks []mark, tail pattern) pattern {
	kept := marks[0].span
	for _, m := range marks {
		kept = span{min(kept.from, m.from), max(kept.to, m.to)}
	}
	isWhole := len(wordsOf(kept.of(s))) == len(wordsOf(s))
	if isWhole {
		return withMarks(s, marks) + tail
	}
	if before := wordsOf(s[:kept.from]); isNumber(kept.of(s)) && before != nil {
		kept.from = before[len(before)-1].from
	} else if isNumber(kept.of(s)) {
		return withMarks(s[:kept.to], marks) + anything
	}
	marks = slices.Clone(marks)
	for i := range marks {
		marks[i].span = span{marks[i].from - kept.from, marks[i].to - kept.from}
	}
	return anything + withMarks(kept.of(s), marks) + anything
}

// rowsOf lists the patterns of an element's row: the cells that hold blanks or ids, and then its first cells, which say
// what a row is where later ones say how it stands.
func (d *deriver) rowsOf(e seen) (rows []pattern) {
	if e.Context == "" {
		return nil
	}
	var given, first []pattern
	join := func(cells []pattern) (row pattern) {
		for _, cell := range cells {
			row += cellMark + cell
		}
		return pattern(strings.TrimPrefix(string(row), cellMark))
	}
	for cell := range strings.SplitSeq(e.Context, cellMark) {
		cell, tail := cutTail(cell)
		tells := func(echo echo) bool {
			shared := slices.ContainsFunc(e.others, func(other snapshot.Element) bool {
				return other.Name == e.Name && has(other.Context, echo.in.of(cell))
			})
			named := d.task.isParticular(echo.said) || echo.words > 1 || echo.words == len(wordsOf(cell))
			return named && (!shared || d.task.isParticular(echo.said))
		}
		own := literally(cell) + tail
		if marks := d.naming(cell, tells); marks != nil {
			marks = d.withTellingWords(cell, marks, e)
			given, own = append(given, around(cell, marks, tail)), withMarks(cell, marks)+tail
		} else if id := d.idOf(cell); id != "" && first == nil {
			given, own = append(given, id), id
		}
		if first = append(first, own); hasLetter(cell) {
			rows = append(rows, join(first))
		}
	}
	rows = append(rows, join(first))
	if given != nil {
		rows = slices.Insert(slices.DeleteFunc(rows, func(row pattern) bool { return !row.hasBlank() }), 0, join(given))
	}
	return rows
}

// withTellingWords makes a blank of further words of the person's in a cell, if other rows have its blanks too: the
// vacuum cleaner of a model that is also an iron's.
func (d *deriver) withTellingWords(cell string, marks []mark, e seen) []mark {
	hasThemToo := func(other snapshot.Element) bool {
		lacks := func(m mark) bool { return !has(other.Context, m.value) }
		return other.Name == e.Name && !slices.ContainsFunc(marks, lacks)
	}
	echo := d.task.echoIn(masked(cell, marks))
	if echo.words == 0 || !slices.ContainsFunc(e.others, hasThemToo) || d.free([]span{echo.said}, "") != echo.said {
		return marks
	}
	return append(marks, mark{echo.in, d.add(d.labelAt(echo.said), echo.in.of(cell), echo.said)})
}
