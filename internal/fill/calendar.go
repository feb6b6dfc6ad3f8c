package fill

import (
	"slices"
	"strconv"
	"time"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/values"
)

// How many months away a day must be for each short cut to be worth its inputs.
const (
	farToType    = 3  // the date is typed first
	farToSetYear = 6  // the year is entered in the calendar's own field
	farToZoom    = 30 // the month is sought through the calendar's pages of years
)

const (
	// maxTurns is how often a calendar's pages are turned in search of a month.
	maxTurns = 150
	// maxZooms is how many clicks may lead through the pages of years.
	maxZooms = 20
)

// calendar drives the calendar of one field towards one day.
type calendar struct {
	widget
	day   values.Moment
	shown page.Calendar // as it was last seen
}

func enterDate(w widget) (expectation, error) { return expectationOfOne(enterDates(w)) }

// enterDates enters a date or a range, into one field or a pair. Text in a field does not show that its picker has
// taken it, so where a calendar opens, the days are clicked there. Only a field that has none is trusted with text.
func enterDates(ends ...widget) ([]result, error) {
	first := ends[0]
	cal := &calendar{widget: first, day: first.days[0]}
	if err := cal.open(); err != nil {
		return nil, err
	}
	isList, holdsRange := first.Kind == page.ListKind, len(first.days) == 2
	switch {
	case cal.isReadable():
		return pickDays(cal, ends)
	case isList && !cal.shown.Open && len(ends) == 1: // its options may be dates
		want, err := choose(first)
		return []result{{first.Entry, want}}, err
	case isList || holdsRange && cal.shown.Open:
		return nil, cal.unusable()
	case holdsRange:
		first.text = values.RangeSpelling(first.Hints, first.Value, first.days[0], first.days[1])
	}
	return writeAllAndLeave(ends...)
}

// pickDays clicks the days of the ends, starting in the open calendar of the first.
func pickDays(first *calendar, ends []widget) ([]result, error) {
	var days []values.Moment
	var results []result
	for _, end := range ends {
		days = slices.Concat(days, end.days)
		results = append(results, result{end.Entry, showsDays(end.days)})
	}
	isRange := len(days) == 2
	if !isRange && first.Kind != page.ListKind && first.isFartherThan(farToType) {
		if err := first.typeAhead(); err != nil {
			return nil, err
		}
	}
	for i, day := range days {
		cal := &calendar{widget: ends[min(i, len(ends)-1)], day: day} // each end may have a calendar of its own
		if err := cal.pick(isRange); err != nil {
			return nil, err
		}
	}
	if err := first.close(); err != nil {
		return nil, err
	}
	return results, ends[len(ends)-1].leave()
}

func (c *calendar) see() (err error) {
	request := page.CalendarParams{ID: c.ID, Year: c.day.Year(), Month: int(c.day.Month()), Day: c.day.Day()}
	c.shown, err = page.ReadCalendar.Call(c.Page, c.Frame, request)
	return c.IgnoreGone(err)
}

func (c *calendar) isReadable() bool { return c.shown.Year > 0 && c.shown.Month > 0 }

// monthsLeft is negative if the day lies before the month that is shown.
func (c *calendar) monthsLeft() int {
	return (c.day.Year()-c.shown.Year)*12 + int(c.day.Month()) - c.shown.Month
}

func (c *calendar) isFartherThan(months int) bool { return abs(c.monthsLeft()) > months }

func abs(n int) int { return max(n, -n) }

// open clicks the field and, if that opens nothing and typing will not do, the button beside it.
func (c *calendar) open() error {
	if c.Kind != page.ListKind && !c.ListensToKeys(c.Frame) {
		return nil
	}
	if err := c.see(); err != nil || c.shown.Open && c.Expanded {
		return err
	}
	if err := c.clickAndRest(c.Element); err != nil {
		return err
	}
	mayBeTyped := c.Kind != page.ListKind && len(c.days) == 1
	if err := c.see(); err != nil || c.shown.Open || mayBeTyped {
		return err
	}
	button, err := page.FindCalendarButton.Call(c.Page, c.Frame, c.ID)
	if err != nil || button == 0 {
		return err
	}
	return c.clickAndSee(button)
}

func (c *calendar) clickAndSee(id int) error {
	if err := c.clickAndRest(c.Part(id)); err != nil {
		return err
	}
	return c.see()
}

// close closes the calendar: with its OK button, if it has one.
func (c *calendar) close() error {
	if err := c.see(); err != nil {
		return err
	}
	if c.shown.Confirmer != 0 {
		return c.clickAndRest(c.Part(c.shown.Confirmer))
	}
	if c.shown.Open {
		return Dismiss(c.Tab, c.Element)
	}
	return nil
}

// pick brings the day into sight, and clicks it.
func (c *calendar) pick(inRange bool) error {
	err := c.see()
	if err == nil && !c.shown.Open {
		err = c.open()
	}
	if err == nil {
		err = c.turnToDay()
	}
	cell := c.shown.Day
	switch {
	case err != nil:
		return err
	case cell == nil:
		return c.unusable()
	case cell.Disabled:
		_ = Dismiss(c.Tab, c.Element) // the day is the news
		return c.badValue(
			"В календаре поля %s день %s недоступен. Выберите другой.",
			"In the calendar of %s, the day %s is not available. Choose another.", c.Ref, c.day.Format(time.DateOnly))
	case cell.Marked && !inRange: // a second click might take it back
		return nil
	}
	return c.clickAndRest(c.Part(cell.ID))
}

func (c *calendar) unusable() error {
	return c.badValue(
		"Не удалось выбрать дату в календаре поля %s. Нажмите его через page_click и выберите день по метке.",
		"The date could not be picked in the calendar of %s. "+
			"Press it with page_click, and choose the day by its label.", c.Ref)
}

// typeAhead types a date that is far away, since most calendars then turn to it: some at once, and some when the field
// is left.
func (c *calendar) typeAhead() error {
	if _, err := write(c.widget); err != nil && !isBadValue(err) {
		return err
	}
	if err := c.rest(); err != nil {
		return err
	}
	if err := c.see(); err != nil || c.shown.Day != nil {
		return err
	}
	if err := Dismiss(c.Tab, c.Element); err != nil {
		return err
	}
	if err := c.leave(); err != nil {
		return err
	}
	return c.rest()
}

func (c *calendar) isShortOfDay() bool { return c.shown.Day == nil && c.isReadable() }

// turnToDay turns the calendar's pages until it shows the day, or no arrow brings it nearer.
func (c *calendar) turnToDay() error {
	if err := c.jumpNear(); err != nil {
		return err
	}
	learnt := map[arrowPlace]int{} // how many months each arrow really moves
	for turn := 0; turn < maxTurns && c.isShortOfDay(); turn++ {
		left := c.monthsLeft()
		best, ok := bestArrow(c.shown.Arrows, learnt, left)
		if !ok {
			if moved, err := c.scroll(); err != nil || !moved {
				return err
			}
			continue
		}
		if err := c.turn(c.shown.Arrows[best.index]); err != nil {
			return err
		}
		learnt[best] = left - c.monthsLeft()
	}
	return nil
}

// scroll moves a column of months by one screen towards the day.
func (c *calendar) scroll() (moved bool, err error) {
	request := page.ScrollParams{ID: c.shown.FirstDay, Way: "down", BoxOnly: true}
	if c.monthsLeft() < 0 {
		request.Way = "up"
	}
	if len(c.shown.Arrows) > 0 { // they lead no further
		return false, nil
	}
	scrolled, err := page.Scroll.Call(c.Page, c.Frame, request)
	if err != nil || !scrolled.Moved {
		return false, err
	}
	if err := c.see(); err != nil || c.isReadable() {
		return true, err
	}
	if err := c.rest(); err != nil { // it may draw its months late
		return true, err
	}
	return true, c.see()
}

// arrowPlace knows an arrow again, though the calendar may be drawn anew at each turn.
type arrowPlace struct{ index, of int }

// bestArrow picks the arrow that comes nearest. One of a month or two in the right way will do even if it overshoots.
func bestArrow(arrows []page.Arrow, learnt map[arrowPlace]int, left int) (best arrowPlace, ok bool) {
	nearest := abs(left)
	for i, arrow := range arrows {
		place := arrowPlace{i, len(arrows)}
		months, known := learnt[place]
		if !known {
			months = arrow.Months
		}
		isSmallStep := months*left > 0 && abs(months) <= 2
		if after := abs(left - months); after < nearest || !ok && isSmallStep {
			best, nearest, ok = place, after, true
		}
	}
	return best, ok
}

// turn clicks an arrow. It lets the page rest only if it must, since there may be many turns.
func (c *calendar) turn(arrow page.Arrow) error {
	before := c.monthsLeft()
	if err := c.Click(c.Part(arrow.ID)); err != nil {
		return err
	}
	if err := c.see(); err != nil || c.isShortOfDay() && c.monthsLeft() != before {
		return err
	}
	if err := c.rest(); err != nil {
		return err
	}
	return c.see()
}

// jumpNear takes a short cut to a distant month, if the calendar has one.
func (c *calendar) jumpNear() error {
	switch {
	case !c.isShortOfDay():
	case c.shown.Years != 0 && c.shown.Year != c.day.Year() && c.isFartherThan(farToSetYear):
		if err := c.setYear(); err != nil {
			return err
		}
		return c.see()
	case c.isFartherThan(farToZoom):
		return c.zoom()
	}
	return nil
}

// setYear enters the year in the calendar's own field. If that takes none, the arrows may still get there.
func (c *calendar) setYear() error {
	field, err := c.innerField(c.shown.Years)
	if err != nil {
		return err
	}
	entries, refusal := plan(c.Tab, field, Value{Text: strconv.Itoa(c.day.Year())})
	if refusal != nil || field.Kind != page.SelectKind && field.Kind != page.TextKind {
		return nil
	}
	if _, err := drive(widget{c.Tab, entries[0]}); err != nil && !isBadValue(err) {
		return err
	}
	return c.rest()
}

// zoom goes up from the days to the years by the calendar's caption, and down again. A calendar that has no such pages
// stays as it is.
func (c *calendar) zoom() error {
	request := page.ZoomParams{ID: c.shown.Popup, Year: c.day.Year(), Month: int(c.day.Month())}
	for range maxZooms {
		next, err := page.FindZoomStep.Call(c.Page, c.Frame, request)
		if err != nil || next == 0 {
			return err
		}
		if err := c.clickAndSee(next); err != nil || c.shown.Open {
			return err
		}
	}
	return nil
}
