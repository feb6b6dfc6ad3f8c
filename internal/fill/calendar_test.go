package fill_test

import (
	"strings"
	"testing"
	"time"

	"schai.ru/schai-host/internal/input"
	"schai.ru/schai-host/internal/page"
)

var readOnlyFacts = page.Facts{Kind: page.TextKind, Type: "text", ReadOnly: true}

// The parts of a datePicker, besides its days from 1 to 31.
const (
	previousYear = 101 + iota
	previousMonth
	nextMonth
	nextYear
	okButton
)

// datePicker is the first widget of its tab. It opens at March 2026, and is closed on Sundays.
type datePicker struct {
	days, pending []string
	open          bool
	turned        int // by how many months
	typed         string

	isRange bool
	hasOK   bool
	vague   bool // the arrows for a year look like those for a month
	slip    int  // it takes a click for one so many days later
}

func (w *datePicker) dayOf(day int) time.Time {
	return time.Date(2026, time.March+time.Month(w.turned), day, 0, 0, 0, 0, time.UTC)
}

func (w *datePicker) content() page.Content {
	return page.Content{Value: strings.Join(w.days, " – ")}
}

func (*datePicker) focus(bool) {}

// press turns to a date that has been typed, but does not take it.
func (w *datePicker) press(key input.Key) {
	w.open = w.open && key.Name() != "Escape"
	w.typed += key.Text()
	if day, err := time.Parse(time.DateOnly, w.typed); err == nil {
		w.turned = (day.Year()-2026)*12 + int(day.Month()-time.March)
	}
}

func (w *datePicker) click(part int) {
	switch {
	case part == 0:
		w.open = true
	case part == okButton:
		w.days, w.open = w.pending, false
	case part > 31:
		w.turned += map[int]int{previousYear: -12, previousMonth: -1, nextMonth: 1, nextYear: 12}[part]
	default:
		w.pending = append(w.pending, w.dayOf(part+w.slip).Format("02.01.2006"))
		if !w.hasOK && (!w.isRange || len(w.pending) == 2) {
			w.click(okButton)
		}
	}
}

func (w *datePicker) answer(function page.Name, argument any) any {
	if function == page.FindZoomStep.Name() {
		return 0
	}
	if !w.open {
		return page.Calendar{}
	}
	year := 12
	if w.vague {
		year = 1
	}
	shown := page.Calendar{Open: true, Year: w.dayOf(1).Year(), Month: int(w.dayOf(1).Month()), Arrows: []page.Arrow{
		{ID: idsPerWidget + previousYear, Months: -year}, {ID: idsPerWidget + previousMonth, Months: -1},
		{ID: idsPerWidget + nextMonth, Months: 1}, {ID: idsPerWidget + nextYear, Months: year},
	}}
	if wanted := argument.(page.CalendarParams); wanted.Year == shown.Year && wanted.Month == shown.Month {
		shown.Day = &page.Day{ID: idsPerWidget + wanted.Day, Disabled: w.dayOf(wanted.Day).Weekday() == time.Sunday}
	}
	if w.hasOK {
		shown.Confirmer = idsPerWidget + okButton
	}
	return shown
}

func TestADayIsPickedInFewClicks(t *testing.T) {
	for name, c := range map[string]struct {
		picker datePicker
		day    string
		clicks int
	}{
		"this month":       {datePicker{}, "10.03.2026", 2},
		"an OK button":     {datePicker{hasOK: true}, "10.03.2026", 3},
		"eleven months on": {datePicker{}, "10.02.2027", 4},
		"four years back":  {datePicker{}, "10.01.2022", 8},
		"learns a year":    {datePicker{vague: true}, "10.01.2024", 6},
		"overshoots once":  {datePicker{vague: true}, "10.02.2026", 16},
	} {
		t.Run(name, func(t *testing.T) {
			f, w := &fakeTab{t: t}, &c.picker
			mustFill(t, f, f.add(w, readOnlyFacts), text(c.day))
			wantEqual(t, "the days", w.days, []string{c.day})
			if clicks := f.count("click"); clicks > c.clicks {
				t.Errorf("%d clicks, want %d at most", clicks, c.clicks)
			}
		})
	}
}

func TestBothDaysOfARangeArePicked(t *testing.T) {
	f, w := &fakeTab{t: t}, &datePicker{isRange: true}
	mustFill(t, f, f.add(w, readOnlyFacts), list("2026-03-30", "2026-04-02"))
	wantEqual(t, "the days", w.days, []string{"30.03.2026", "02.04.2026"})
}

func TestADayThatIsClosedIsRefused(t *testing.T) {
	f, w := &fakeTab{t: t}, &datePicker{}
	wantBadValue(t, f.fill(f.add(w, readOnlyFacts), text("2026-03-08")), "2026-03-08 is not available")
	wantEqual(t, "the days", w.pending, []string(nil))
	wantEqual(t, "open", w.open, false)
}

func TestACalendarThatTakesAnotherDayIsNoSuccess(t *testing.T) {
	f := &fakeTab{t: t}
	wantBadValue(t, f.fill(f.add(&datePicker{slip: -1}, readOnlyFacts), text("2026-03-11")), `it holds "10.03.2026"`)
}

func TestADistantDayIsTypedAheadAndThenPicked(t *testing.T) {
	f, w := &fakeTab{t: t}, &datePicker{}
	mustFill(t, f, f.add(w, textFacts), text("1984-11-20"))
	wantEqual(t, "the days", w.days, []string{"20.11.1984"})
	wantEqual(t, "clicks", f.count("click"), 2)
}

func TestARangeGoesIntoBothItsFields(t *testing.T) {
	f, start, end := &fakeTab{t: t}, holding(""), holding("")
	from, to := f.add(start, textFacts), f.add(end, textFacts)
	to.Partner = &page.Partner{ID: from.ID, First: true}
	from.Partner = &page.Partner{ID: to.ID}
	mustFill(t, f, to, list("2026-03-08", "2026-03-18"))
	wantEqual(t, "the ends", []string{string(start.text), string(end.text)}, []string{"2026-03-08", "2026-03-18"})
}
