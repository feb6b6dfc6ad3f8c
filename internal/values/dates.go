package values

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/snapshot"
)

const russianDate = "02.01.2006"

// parseMoment reads a date, a time, a month, or a date with a time, in the ISO or the Russian spelling.
func parseMoment(text string) (moment time.Time, hasDay, hasTime, ok bool) {
	text = strings.Join(strings.Fields(strings.NewReplacer("T", " ", ",", " ").Replace(text)), " ")
	for _, day := range []string{"2006-1-2", "2.1.2006", "2006-1", "1.2006", ""} {
		for _, clock := range []string{"", "15:04", "15:04:05"} {
			if moment, err := time.Parse(strings.TrimSpace(day+" "+clock), text); err == nil && text != "" {
				return moment, len(day) > len("2006-1"), clock != "", true
			}
		}
	}
	return moment, false, false, false
}

// ForPicker spells a value as a native date, time, range or colour input takes it.
func ForPicker(inputType, text string) (spelled string, ok bool) {
	text = strings.TrimSpace(text)
	moment, hasDay, hasTime, ok := parseMoment(text)
	clock := "15:04"
	if moment.Second() != 0 {
		clock = "15:04:05"
	}
	switch {
	case inputType == "range":
		number, ok := ParseNumber(text)
		return strconv.FormatFloat(number, 'f', -1, 64), ok
	case text == "":
		return "", true
	case inputType == "date":
		return moment.Format(time.DateOnly), ok && hasDay && !hasTime
	case inputType == "month":
		return moment.Format("2006-01"), ok && moment.Year() > 0 && !hasTime
	case inputType == "time":
		return moment.Format(clock), ok && hasTime && moment.Year() == 0
	case inputType == "datetime-local":
		return moment.Format("2006-01-02T" + clock), ok && hasDay && hasTime
	case inputType == "color":
		return strings.ToLower(text), len(text) == len("#rrggbb") && text[0] == '#'
	}
	return strings.ToUpper(text), len(text) == len("2026-W10")
}

// DateSpellings returns the ways to write a date into a text field, the likeliest first: as its placeholder asks
// (ДД.ММ.ГГГГ, MM/DD/YYYY), or else as its content is written. Text that is no date has one spelling.
func DateSpellings(placeholder, content, text string) []string {
	moment, hasDay, hasTime, ok := parseMoment(text)
	if !ok || !hasDay || hasTime {
		return []string{text}
	}
	layout := strings.NewReplacer("гггг", "2006", "yyyy", "2006", "jjjj", "2006", "aaaa", "2006", "__.__.____", russianDate,
		"дд", "02", "dd", "02", "tt", "02", "jj", "02", "мм", "01", "mm", "01").Replace(snapshot.Fold(placeholder))
	if len(layout) == len(time.DateOnly) && len(Digits(layout)) == 8 && Digits(placeholder) == "" {
		return []string{moment.Format(layout)}
	}
	spellings := []string{text, moment.Format(russianDate)}
	if strings.Contains(text, ".") {
		spellings[1] = moment.Format(time.DateOnly)
	}
	example := cmp.Or(content, placeholder)
	if _, isDate, _, _ := parseMoment(example); isDate && strings.Contains(example, ".") != strings.Contains(text, ".") {
		slices.Reverse(spellings)
	}
	return spellings
}

// showsDate reports whether text is that day in some spelling: 08.03.2026, 8/3/26, 8 марта 2026.
func showsDate(text string, day time.Time) bool {
	if shown, _, _, ok := parseMoment(text); ok {
		return shown.Equal(day)
	}
	var numbers []int
	for _, number := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(number)
		numbers = append(numbers, n)
	}
	d, m := day.Day(), int(day.Month())
	months := []string{"янв", "фев", "мар", "апр", "мая", "июн", "июл", "авг", "сен", "окт", "ноя", "дек"}
	named := strings.Contains(snapshot.Fold(text), months[m-1]) || strings.Contains(text, day.Format("Jan"))
	for _, y := range []int{day.Year(), day.Year() % 100} {
		if slices.Equal(numbers, []int{d, m, y}) || slices.Equal(numbers, []int{y, m, d}) || named && slices.Equal(numbers, []int{d, y}) {
			return true
		}
	}
	return named && slices.Equal(numbers, []int{d})
}

// ForSections spells a date as the digits to type into a field whose sections have those largest values.
func ForSections(sections []int, text string) (typed string, ok bool) {
	moment, hasDay, hasTime, ok := parseMoment(text)
	if text == "" {
		return "", true
	}
	var parts []int
	for _, largest := range sections {
		switch {
		case largest >= 100:
			parts = append(parts, moment.Year()/100, moment.Year()%100)
		case largest == int(time.December):
			parts = append(parts, int(moment.Month()))
		case largest >= 28 && largest <= 31:
			parts, ok = append(parts, moment.Day()), ok && hasDay
		case largest == 23 || largest == 24:
			parts, ok = append(parts, moment.Hour()), ok && hasTime
		case largest == 59:
			parts = append(parts, moment.Minute())
		default:
			return text, false
		}
	}
	for _, part := range parts {
		typed += fmt.Sprintf("%02d", part)
	}
	return typed, ok
}
