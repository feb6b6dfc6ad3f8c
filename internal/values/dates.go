package values

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"schai.ru/schai-host/internal/text"
)

const russianDate = "02.01.2006"

// Moment is a date, a time, a month, or a date with a time.
type Moment struct {
	time.Time
	HasDay, HasTime bool
}

// ParseMoment reads the ISO or the Russian spelling.
func ParseMoment(text string) (Moment, bool) {
	text = strings.Join(strings.Fields(strings.NewReplacer("T", " ", ",", " ").Replace(text)), " ")
	for _, day := range []string{"2006-1-2", "2.1.2006", "2006-1", "1.2006", ""} {
		for _, clock := range []string{"", "15:04", "15:04:05"} {
			if parsed, err := time.Parse(strings.TrimSpace(day+" "+clock), text); err == nil && text != "" {
				return Moment{parsed, len(day) > len("2006-1"), clock != ""}, true
			}
		}
	}
	return Moment{}, false
}

// ForPicker spells a value as a native date, time, range or colour input takes it.
func ForPicker(inputType, text string) (spelled string, ok bool) {
	text = strings.TrimSpace(text)
	moment, ok := ParseMoment(text)
	clock := moment.clock()
	switch {
	case inputType == "range":
		number, ok := ParseNumber(text)
		return strconv.FormatFloat(number, 'f', -1, 64), ok
	case text == "":
		return "", true
	case inputType == "date":
		return moment.Format(time.DateOnly), ok && moment.HasDay && !moment.HasTime
	case inputType == "month":
		return moment.Format("2006-01"), ok && moment.Year() > 0 && !moment.HasTime
	case inputType == "time":
		return moment.Format(clock), ok && moment.HasTime && moment.Year() == 0
	case inputType == "datetime-local":
		return moment.Format("2006-01-02T" + clock), ok && moment.HasDay && moment.HasTime
	case inputType == "color":
		return strings.ToLower(text), len(text) == len("#rrggbb") && text[0] == '#'
	}
	return strings.ToUpper(text), len(text) == len("2026-W10")
}

// dateFormat finds a format such as ДД.ММ.ГГГГ or MM/DD/YYYY in a field's hints, as a layout of package time.
func dateFormat(hints string) string {
	const part = `(?:[дdtj]{1,2}|[мm]{1,2}|[гyjaр]{2,4})`
	pattern := regexp.MustCompile(part + `[./-]` + part + `[./-]` + part)
	format := pattern.FindString(strings.ReplaceAll(text.Fold(hints), "__.__.____", "dd.mm.yyyy"))
	layout := strings.NewReplacer(
		"гггг", "2006", "yyyy", "2006", "jjjj", "2006", "aaaa", "2006", "рррр", "2006",
		"гг", "06", "yy", "06", "aa", "06",
		"дд", "02", "dd", "02", "tt", "02", "jj", "02", "мм", "01", "mm", "01",
		"d", "2", "д", "2", "m", "1", "м", "1").Replace(format)
	probe := time.Date(2031, 11, 25, 0, 0, 0, 0, time.UTC)
	if back, err := time.Parse(layout, probe.Format(layout)); err != nil || !back.Equal(probe) {
		return ""
	}
	return layout
}

// DateSpellings returns the ways to write a date into a text field, the likeliest first: as its hints ask, or else as
// its content is written. Text that is no date has one spelling.
func DateSpellings(hints, content, text string) []string {
	moment, ok := ParseMoment(text)
	if !ok || !moment.HasDay {
		return []string{text}
	}
	clock := ""
	if moment.HasTime {
		clock = " " + moment.clock()
	}
	if layout := dateFormat(hints + " " + content); layout != "" {
		return []string{moment.Format(layout + clock)}
	}
	spellings := []string{text, moment.Format(russianDate + clock)}
	if strings.Contains(text, ".") {
		spellings[1] = moment.Format(time.DateOnly + clock)
	}
	example := cmp.Or(content, hints)
	if shown, _ := ParseMoment(example); shown.HasDay && strings.Contains(example, ".") != strings.Contains(text, ".") {
		slices.Reverse(spellings)
	}
	return spellings
}

func (m Moment) clock() string {
	if m.Second() != 0 {
		return "15:04:05"
	}
	return "15:04"
}

// ShowsDays reports whether text gives those days in turn, in any order of day and month: they were picked in a
// calendar, so the text need only not gainsay them.
func ShowsDays(text string, days ...Moment) bool {
	if len(days) == 1 {
		return days[0].shownIn(text, true)
	}
	for i := range text {
		// «8 – 18 марта 2027» names its month once.
		sameMonth := Digits(text[:i]) == strconv.Itoa(days[0].Day()) && days[0].Month() == days[1].Month()
		if (sameMonth || days[0].shownIn(text[:i], true)) && days[1].shownIn(text[i:], true) {
			return true
		}
	}
	return false
}

// shownIn reports whether text is that moment in some spelling: 08.03.2026, 8/3/26, 8 марта 2026, Mar 8 at 6:30 PM.
func (m Moment) shownIn(words string, anyOrder bool) bool {
	words = text.Fold(words)
	clock := regexp.MustCompile(`(\d\d?):(\d\d)(?::\d\d)? ?([ap]m)?`).FindStringSubmatch(words)
	if clock != nil {
		words = strings.Replace(words, clock[0], " ", 1)
	}
	if m.HasTime && (clock == nil || clock[2] != m.Format("04") ||
		!slices.Contains([]string{m.Format("15"), strconv.Itoa(m.Hour()), m.Format("3pm"), m.Format("03pm")},
			clock[1]+clock[3])) {
		return false
	}
	var numbers []int
	for _, number := range regexp.MustCompile(`\d+`).FindAllString(words, -1) {
		n, _ := strconv.Atoi(number)
		numbers = append(numbers, n)
	}
	day, month := m.Day(), int(m.Month())
	months := []string{"янв", "фев", "мар", "апр", "ма[йя]", "июн", "июл", "авг", "сен", "окт", "ноя", "дек"}
	named := regexp.MustCompile(months[month-1] + "|" + strings.ToLower(m.Format("Jan"))).MatchString(words)
	is := func(some ...int) bool { return slices.Equal(numbers, some) }
	for _, year := range []int{m.Year(), m.Year() % 100} {
		if is(day, month, year) || is(m.Year(), month, day) || anyOrder && is(month, day, year) ||
			named && (is(day, year) || is(m.Year(), day)) {
			return true
		}
	}
	return named && is(day) || anyOrder && is(day, month)
}

// ForSections spells a date as the digits to type into a field whose sections have those largest values.
func ForSections(sections []int, text string) (typed string, ok bool) {
	moment, ok := ParseMoment(text)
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
			parts, ok = append(parts, moment.Day()), ok && moment.HasDay
		case largest == 23 || largest == 24:
			parts, ok = append(parts, moment.Hour()), ok && moment.HasTime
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

// IsBefore compares two numbers, or two ISO dates or times. A limit that is not set is before and after nothing.
func IsBefore(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	if errA == nil && errB == nil {
		return x < y
	}
	return a != "" && len(a) == len(b) && a < b
}

// RangeSpelling writes two days for one text field, with the sign between them that its hints or its content have.
func RangeSpelling(hints, content string, from, to Moment) string {
	spell := func(day Moment) string { return DateSpellings(hints, content, day.Format(time.DateOnly))[0] }
	between := regexp.MustCompile(` (?:-|to|по) | ?[–—~] ?`).FindString(content + hints)
	return spell(from) + cmp.Or(between, " - ") + spell(to)
}
