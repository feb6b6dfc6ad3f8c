package saved

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/protocol"
)

// maxValue is how many characters a blank takes.
const maxValue = 8000

// Fill gives each blank its value: the one that is given, or else its example. It refuses what could not work, before
// any step is taken.
func (e *Errand) Fill(given map[string]string, l lang.Lang) (map[string]string, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if e.blankNamed(name) < 0 {
			return nil, errors.New(l.F("в поручении нет поля «%s»; есть такие: %s",
				"the errand has no blank %q; it has: %s", text.Shorten(name, maxName), strings.Join(e.names(), ", ")))
		}
	}
	filled := map[string]string{}
	for _, b := range e.Blanks {
		value, isGiven := given[b.Name]
		if !isGiven {
			value = b.Example
		}
		value = strings.TrimSpace(text.CleanLines(strings.ReplaceAll(value, "\r\n", "\n")))
		example, _ := values.ParseMoment(b.Example)
		date, _ := values.ParseMoment(value)
		switch {
		case value == "" && (!isGiven || e.findsBy(b)):
			return nil, errors.New(l.F("не заполнено поле «%s»", "the blank %q has no value", b.Name))
		case utf8.RuneCountInString(value) > maxValue:
			return nil, errors.New(l.F("в поле «%s» больше %d символов", "the blank %q has more than %d characters",
				b.Name, maxValue))
		case filterSigns.MatchString(value) && e.filtersBy(b):
			return nil, errors.New(l.F("по полю «%s» отбираются строки таблицы, и «%s» в нём изменит условие",
				"the blank %q chooses a table's rows, and %q in it would change the condition",
				b.Name, filterSigns.FindString(value)))
		case example.HasDay && !date.HasDay && value != "":
			return nil, errors.New(l.F("в поле «%s» нужна дата вида 08.03.2027, а не «%s»",
				"the blank %q takes a date such as 2027-03-08, and not %q", b.Name, text.Shorten(value, maxName)))
		case example.HasDay && date.HasDay && !date.HasTime && strings.Contains(b.Example, "-"):
			value = date.Format(time.DateOnly) // an address or a row spells it in one way only
		case example.HasDay && date.HasDay && !date.HasTime:
			value = date.Format("02.01.2006")
		}
		filled[b.Name] = value
	}
	return filled, nil
}

// findsBy reports whether a blank says where a step acts. With no value it would fit anything.
func (e *Errand) findsBy(b protocol.Blank) bool {
	return slices.ContainsFunc(e.steps, func(s step) bool {
		return slices.ContainsFunc(s.patternsBesidesEntries(), func(p pattern) bool { return p.uses(b.Name) })
	})
}

func (e *Errand) names() []string {
	names := []string{}
	for _, b := range e.Blanks {
		names = append(names, b.Name)
	}
	return names
}

// Words is the person's task with these values in it.
func (e *Errand) Words(filled map[string]string) string { return filling(filled).text(e.Task) }
