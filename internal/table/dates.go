package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"schai.ru/schai-host/internal/text"
)

// period is what a date stands for: a day, or a minute if it has a time.
type period struct {
	start  time.Time
	length time.Duration
}

const day = 24 * time.Hour

// dateOrder is how a column writes a date with slashes.
type dateOrder bool

const (
	dayFirst   dateOrder = false
	monthFirst dateOrder = true
)

// now is the time from which "yesterday" is counted, as a clock on the wall shows it.
var now = func() time.Time {
	t := time.Now()
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
}

var (
	months = []string{
		`янв(?:ар[ья])?|jan(?:uary)?`, `фев(?:р|рал[ья])?|feb(?:ruary)?`, `мар(?:та?)?|mar(?:ch)?`,
		`апр(?:ел[ья])?|apr(?:il)?`, `ма[йя]|may`, `июн[ья]?|june?`, `июл[ья]?|july?`, `авг(?:уста?)?|aug(?:ust)?`,
		`сен(?:т|тябр[ья])?|sep(?:t|tember)?`, `окт(?:ябр[ья])?|oct(?:ober)?`, `ноя(?:б|бр[ья])?|nov(?:ember)?`,
		`дек(?:абр[ья])?|dec(?:ember)?`,
	}
	weekdays = []string{
		"вс|вск|sun", "пн|пнд|mon", "вт|втр|tue", "ср|срд|wed", "чт|чтв|thu", "пт|птн|fri", "сб|сбт|sat",
	}
	daysAgo = []string{"сегодня|today|только что|just now|now|сейчас", "вчера|yesterday", "позавчера"}
	spans   = []string{"сек|sec", "мин|min", "час|hour", "д[не]|сут|day", "недел|week", "мес|month", "год|лет|year"}
	lengths = []time.Duration{time.Second, time.Minute, time.Hour, day, 7 * day, 30 * day, 365 * day}
)

// dateForms have a group for each of the words in a list above.
var dateForms = sync.OnceValue(func() (f struct{ iso, digits, named, clock, ago, recent, weekday *regexp.Regexp }) {
	const start, end = `(?:^|[^\pL\d.])`, `(?:$|[^\pL\d])`
	groups := func(words []string) string { return `(?:(` + strings.Join(words, `)|(`) + `))` }
	f.iso = regexp.MustCompile(start + `(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:$|[^\d.])`)
	f.digits = regexp.MustCompile(start + `(\d\d?)([./-])(\d\d?)[./-](\d{4}|\d\d)(?:$|[^\d.-]|\.$)`)
	f.named = regexp.MustCompile(start + `(?:(\d\d?)[ -])?` + groups(months) +
		`\.?(?: (\d\d?)(?:st|nd|rd|th)?)?(?:,?[ -](\d{4}))?(?:$|[^\pL\d:])`)
	f.clock = regexp.MustCompile(`(?:^|[^\d:])(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])m| (дп|пп))?`)
	f.ago = regexp.MustCompile(`(?:(\d+) |^|\s)` + groups(spans) + `\pL*\.? (?:назад|ago)`)
	f.recent = regexp.MustCompile(`^` + groups(daysAgo) + `(?:$|,? (?:в |at )?\d\d?:)`)
	f.weekday = regexp.MustCompile(`^` + groups(weekdays) + `,? \d\d?:\d\d` + end)
	return f
})

// dateIn reads a cell such as "08.03.2026 14:30", «8 марта», "Mar 8, 2026", «вчера» or "3 days ago".
func dateIn(cell string, order dateOrder) (period, bool) {
	const longest = 120
	if len(cell) > longest {
		return period{}, false
	}
	forms, words := dateForms(), text.Fold(cell)
	if g := forms.ago.FindStringSubmatch(words); g != nil {
		length := lengths[filledAt(g[2:])]
		return period{now().Add(-time.Duration(max(whole(g[1]), 1)) * length), time.Minute}, true
	}
	p, ok := dayIn(words, order)
	if g := forms.clock.FindStringSubmatch(words); ok && g != nil {
		hour := whole(g[1])
		if g[4] == "p" || g[5] == "пп" {
			hour = hour%12 + 12
		} else if g[4]+g[5] != "" {
			hour %= 12
		}
		p = period{p.start.Add(time.Duration(hour*3600+whole(g[2])*60+whole(g[3])) * time.Second), time.Minute}
	}
	return p, ok
}

func dayIn(words string, order dateOrder) (period, bool) {
	forms, today := dateForms(), now().Truncate(day)
	if g := forms.iso.FindStringSubmatch(words); g != nil {
		return dayOf(whole(g[1]), whole(g[2]), whole(g[3]))
	}
	if g := forms.digits.FindStringSubmatch(words); g != nil {
		year := whole(g[4])
		if len(g[4]) == 2 {
			year = today.Year() + 20 - (today.Year()+20-year)%100 // at most twenty years ahead
		}
		if g[2] == "/" && order == monthFirst {
			return dayOf(year, whole(g[1]), whole(g[3]))
		}
		return dayOf(year, whole(g[3]), whole(g[1]))
	}
	if g := forms.named.FindStringSubmatch(words); g != nil {
		month, date, year := filledAt(g[2:14])+1, cmp.Or(g[1], g[14]), g[15]
		p, ok := dayOf(cmp.Or(whole(year), today.Year()), month, max(whole(date), 1))
		if date == "" {
			p.length = p.start.AddDate(0, 1, 0).Sub(p.start)
		}
		return p, ok && date+year != ""
	}
	if g := forms.recent.FindStringSubmatch(words); g != nil {
		return period{today.AddDate(0, 0, -filledAt(g[1:])), day}, true
	}
	if g := forms.weekday.FindStringSubmatch(words); g != nil {
		return period{today.AddDate(0, 0, -(int(today.Weekday())-filledAt(g[1:])+6)%7-1), day}, true
	}
	return period{}, false
}

func dayOf(year, month, date int) (period, bool) {
	start := time.Date(year, time.Month(month), date, 0, 0, 0, 0, time.UTC)
	return period{start, day}, start.Day() == date && int(start.Month()) == month
}

// orderIn tells how a column writes its dates. If all those with slashes can be read in both ways, doubtful is one.
func orderIn(cells []string) (order dateOrder, doubtful string) {
	for _, cell := range cells {
		if !strings.Contains(cell, "/") {
			continue
		}
		switch g := dateForms().digits.FindStringSubmatch(cell); {
		case g == nil:
		case whole(g[1]) > 12:
			return dayFirst, ""
		case whole(g[3]) > 12:
			return monthFirst, ""
		case g[1] != g[3]:
			doubtful = cell
		}
	}
	return dayFirst, doubtful
}

func filledAt(groups []string) int {
	return slices.IndexFunc(groups, func(group string) bool { return group != "" })
}

// whole reads digits, and takes none for 0.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
