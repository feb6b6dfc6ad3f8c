package saved

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/snapshot"
)

// The addresses that steps open, and those at which they must arrive.

// opening makes the pattern of an address to open.
func (d *deriver) opening(m *move, opened string) (pattern, error) {
	a := addressOf(opened)
	a.parts = slices.DeleteFunc(a.parts, func(p part) bool { return p.inQuery && isHidden(p) })
	if a.site == "" || strings.HasSuffix(opened, "…") || slices.ContainsFunc(a.parts, isHidden) {
		return "", errors.New(d.lang.F("адрес одной из страниц нельзя сохранить: он слишком длинный или в нём секрет",
			"a page's address cannot be saved: it is too long, or holds a secret"))
	}
	for i, p := range a.parts {
		a.parts[i].value = string(d.openingPart(m, p))
	}
	return pattern(a.String()), nil
}

func isHidden(p part) bool { return strings.Contains(p.plain(), secret.Mark) }

func (d *deriver) openingPart(m *move, p part) pattern {
	plain := p.plain()
	if given := d.givenPart(m, p); given != "" {
		return given
	}
	if i := slices.IndexFunc(d.ids, p.is); i >= 0 && d.varying != nil {
		return placeOf(idName(i))
	}
	isID := hasDigit(plain) && (!p.inQuery || strings.HasSuffix(strings.ToLower(p.key), "id"))
	if id := d.idOf(plain); id != "" && isID {
		return id
	}
	// An id that came up only after the person's words had their say belongs to this run's item.
	if d.varying != nil && hasDigit(plain) {
		from := len(d.varying.earlier)
		if (&move{after: m.earlier[from:]}).shows(p) && !(&move{after: m.earlier[:from]}).shows(p) {
			return placeOf(d.addUnknown(d.lang.F("Номер в адресе", "Number in the address"), plain).Name)
		}
	}
	return literally(p.value)
}

// givenPart is the pattern of a part that the person's words have supplied, or "".
func (d *deriver) givenPart(m *move, p part) pattern {
	plain, space := p.plain(), ""
	for _, sign := range []string{"_", "-"} {
		if strings.Contains(plain, sign) && !strings.Contains(d.task.text, sign) && !hasDigit(plain) {
			plain, space = strings.ReplaceAll(plain, sign, " "), ":"+sign
		}
	}
	if p.inQuery && (plain == "0" || plain == "1") && !strings.HasSuffix(strings.ToLower(p.key), "id") {
		return "" // a flag
	}
	searchedFor := slices.ContainsFunc(m.after.elements(), func(e snapshot.Element) bool {
		return e.Value != "" && has(e.Value, plain)
	})
	marks := d.naming(plain, func(echo echo) bool {
		isWhole := echo.words == len(wordsOf(plain))
		isWords := echo.words > 1 || searchedFor || !keyword.MatchString(plain)
		return d.task.isParticular(echo.said) || isWhole && p.inQuery && isWords
	})
	if marks == nil || hasDigit(masked(plain, marks)) { // the rest is this item's id
		return ""
	}
	var given pattern
	for _, piece := range withMarks(plain, marks).pieces() {
		if piece.blank != "" {
			given += placeOf(piece.blank + space)
		} else {
			given += pattern(escape(strings.ReplaceAll(piece.literal, " ", orSpace(space))))
		}
	}
	return given
}

func orSpace(spelling string) string {
	if spelling == "" {
		return " "
	}
	return spelling[1:]
}

// keyword is a value by which a program names one of its own pages or modes.
var keyword = regexp.MustCompile(`^[A-Za-z_./-]{1,30}$`)

// arrival makes the pattern of the address at which a move ended. Whatever may name an item there is an id.
func (d *deriver) arrival(m *move, s step) pattern {
	now := addressOf(m.after.url())
	if now.site == "" || m.onlyLooks() {
		return ""
	}
	before, item, path := addressOf(m.before.url()), m.itemParts(d.task), now.path()
	if last := len(path) - 1; s.Writes && last >= 0 && strings.ContainsAny(path[last].value, "-_%") &&
		!slices.ContainsFunc(before.parts, path[last].is) {
		item = append(item, path[last]) // what has been made is named after its title
	}
	_, followed := m.link()
	isFixed := followed || m.tool == toolClick && d.varying == nil // else a param may come from a field
	a := address{site: now.site}
	for _, p := range append(path, now.query()...) {
		marks := d.marks(p.plain(), isAny)
		switch known := slices.IndexFunc(d.ids, p.is); {
		case isHidden(p) || strings.HasSuffix(p.value, "…"):
			p.value = string(anything)
		case len(marks) == 1 && !marks[0].stored && !p.inQuery && isNumber(p.value):
			p.value = string(placeOf(marks[0].Name))
		case known >= 0:
			p.value = string(placeOf(idName(known)))
		case hasDigit(p.plain()) || marks != nil || slices.ContainsFunc(item, p.is):
			d.ids = append(d.ids, p)
			p.value = string(placeOf(idName(len(d.ids) - 1)))
		case p.inQuery && (!isFixed || !keyword.MatchString(p.value) || slices.ContainsFunc(before.parts, p.is)):
			continue
		default:
			p.value = string(literally(p.value))
		}
		a.parts = append(a.parts, p)
	}
	return pattern(a.String())
}

// withoutIdleIDs keeps in the expected addresses only the ids that a later step uses.
func withoutIdleIDs(steps []step) []step {
	for i, s := range steps {
		a := addressOf(string(s.Expect.Address))
		for n, p := range a.parts {
			uses := func(later step) bool {
				return slices.ContainsFunc(later.patternsBesidesEntries(), func(used pattern) bool {
					return strings.Contains(string(used), p.value)
				})
			}
			if strings.HasPrefix(p.value, "{{#") && !slices.ContainsFunc(steps[i+1:], uses) {
				a.parts[n].value = string(anything)
			}
		}
		a.parts = slices.DeleteFunc(a.parts, func(p part) bool { return p.inQuery && p.value == string(anything) })
		steps[i].Expect.Address = pattern(a.String())
	}
	return steps
}
