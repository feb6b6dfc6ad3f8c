package actions

import (
	"strconv"
	"time"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/values"
)

const (
	// maxTurns is how often a calendar's pages are turned in search of a month.
	maxTurns = 150
	// farMonths away, a month is sought through the calendar's pages of years, in maxZooms clicks at most.
	farMonths, maxZooms = 30, 20
)

// calendar is the one that a field has opened.
type calendar page.Calendar

func (cal calendar) readable() bool { return cal.Year > 0 && cal.Month > 0 }

func (cal calendar) monthsTo(day values.Moment) int {
	return (day.Year()-cal.Year)*12 + int(day.Month()) - cal.Month
}

func (c *call) calendarOf(t *target, day values.Moment) (calendar, error) {
	request := page.CalendarParams{ID: t.ID, Year: day.Year(), Month: int(day.Month()), Day: day.Day()}
	cal, err := page.ReadCalendar.Call(c.visit, t.Frame, request)
	return calendar(cal), c.ignoringGone(t, err)
}

// enterDates enters a date or a range, into one field or a pair. Text in a field does not show that its picker has
// taken it, so where a calendar opens, the days are clicked there. Only a field that has none is trusted with text.
func (c *call) enterDates(ends ...*entry) error {
	first := ends[0]
	days := first.days
	if len(ends) == 2 {
		days = append(days, ends[1].days...)
	}
	cal, err := c.openCalendar(first, days[0])
	switch {
	case err != nil:
		return err
	case cal.readable():
		return c.pickDays(ends, days, cal)
	case first.Kind == listKind && !cal.Open && len(ends) == 1:
		return c.choose(first)
	case first.Kind == listKind || len(first.days) == 2 && cal.Open:
		return c.noCalendar(first)
	case len(first.days) == 2:
		first.text = values.RangeSpelling(first.Hints, first.Value, days[0], days[1])
		first.holds = func(now content) bool { return values.ShowsDays(now.Value, days...) }
	}
	return c.writeAndLeave(ends...)
}

func (c *call) noCalendar(e *entry) error {
	return c.errorf(BadValue, "Не удалось выбрать дату в календаре поля %s. Нажмите его через page_click и выберите день по метке.",
		"The date could not be picked in the calendar of %s. Press it with page_click, and choose the day by its label.", e.ref)
}

func (c *call) openCalendar(e *entry, day values.Moment) (cal calendar, err error) {
	if e.Kind != listKind && !c.visit.ListensToKeys(e.Frame) {
		return cal, nil
	}
	if cal, err = c.calendarOf(e.target, day); err != nil || cal.Open && e.Expanded {
		return cal, err
	}
	for opener := e.target; ; {
		if err := c.clickAndRest(opener); err != nil {
			return cal, err
		}
		if cal, err = c.calendarOf(e.target, day); err != nil || cal.Open || opener != e.target || e.Kind != listKind && len(e.days) == 1 {
			return cal, err
		}
		button, err := page.FindCalendarButton.Call(c.visit, e.Frame, e.ID)
		if err != nil || button == 0 {
			return cal, err
		}
		opener = partOf(e.target, button)
	}
}

func (c *call) clickAndRest(t *target) error {
	if err := c.commit(click{t, once}); err != nil {
		return err
	}
	c.filling = true
	return c.rest()
}

func (c *call) pickDays(ends []*entry, days []values.Moment, cal calendar) (err error) {
	e := ends[0]
	if far := cal.monthsTo(days[0]); len(days) == 1 && e.Kind != listKind && (far > 3 || far < -3) {
		if err := c.typeAhead(e); err != nil {
			return err
		}
	}
	for i, day := range days {
		end := ends[min(i, len(ends)-1)]
		if cal, err = c.calendarOf(end.target, day); err == nil && !cal.Open { // each end may have a calendar of its own
			cal, err = c.openCalendar(end, day)
		}
		if err == nil {
			cal, err = c.turnTo(end, day, cal)
		}
		switch {
		case err != nil:
			return err
		case cal.Day == nil:
			return c.noCalendar(e)
		case cal.Day.Disabled:
			_ = c.dismiss(e.target)
			return c.errorf(BadValue, "В календаре поля %s день %s недоступен. Выберите другой.",
				"In the calendar of %s, the day %s is not available. Choose another.", e.ref, day.Format(time.DateOnly))
		case !cal.Day.Marked || len(days) == 2: // a second click might take it back
			if err := c.clickAndRest(partOf(e.target, cal.Day.ID)); err != nil {
				return err
			}
		}
	}
	for _, end := range ends {
		end.holds = func(now content) bool { return values.ShowsDays(now.Value, end.days...) }
	}
	if cal, err = c.calendarOf(e.target, days[0]); err == nil && cal.Confirmer != 0 {
		err = c.clickAndRest(partOf(e.target, cal.Confirmer))
	} else if err == nil && cal.Open {
		err = c.dismiss(e.target)
	}
	return then(err, func() error { return c.leave(ends[len(ends)-1]) })
}

// typeAhead types a date that is far away, since most calendars then turn to it: some at once, and some when the field is left.
func (c *call) typeAhead(e *entry) error {
	if err := c.write(e); err != nil && !isBadValue(err) {
		return err
	}
	if err := c.rest(); err != nil {
		return err
	}
	if cal, err := c.calendarOf(e.target, e.days[0]); err != nil || cal.Day != nil {
		return err
	}
	return then(c.dismiss(e.target), func() error { return c.leave(e) }, c.rest)
}

// turnTo turns a calendar's pages until it shows the day, or no arrow brings it nearer.
func (c *call) turnTo(e *entry, day values.Moment, cal calendar) (_ calendar, err error) {
	learnt := map[int]int{} // how far each arrow really moves, by its place
	for turn := 0; turn < maxTurns && cal.Day == nil && cal.readable() && err == nil; turn++ {
		left := cal.monthsTo(day)
		if turn == 0 && cal.Years != 0 && cal.Year != day.Year() && (left > 6 || left < -6) {
			if err = c.setYear(e, cal.Years, day.Year()); err == nil {
				cal, err = c.calendarOf(e.target, day)
			}
			continue
		}
		if turn == 0 && (left > farMonths || left < -farMonths) {
			cal, err = c.zoomTo(e, day, cal)
			continue
		}
		best, rest := -1, left*left
		for i, a := range cal.Arrows {
			months, known := learnt[i*100+len(cal.Arrows)]
			if !known {
				months = a.Months
			}
			if after := (left - months) * (left - months); after < rest || best < 0 && months*left > 0 && months*months <= 4 {
				best, rest = i, after
			}
		}
		if best < 0 {
			break
		}
		key := best*100 + len(cal.Arrows)
		if err = c.commit(click{partOf(e.target, cal.Arrows[best].ID), once}); err == nil {
			cal, err = c.awaitTurn(e, day, left)
			learnt[key] = left - cal.monthsTo(day)
		}
	}
	return cal, err
}

// zoomTo goes up from the days to the years by a calendar's caption, and down again. One that has no such pages stays as it is.
func (c *call) zoomTo(e *entry, day values.Moment, cal calendar) (_ calendar, err error) {
	request := page.ZoomParams{ID: cal.Popup, Year: day.Year(), Month: int(day.Month())}
	for range maxZooms {
		var next int
		if next, err = page.FindZoomStep.Call(c.visit, e.Frame, request); err != nil || next == 0 {
			return cal, err
		}
		if err := c.clickAndRest(partOf(e.target, next)); err != nil {
			return cal, err
		}
		if cal, err = c.calendarOf(e.target, day); err != nil || cal.Open {
			break
		}
	}
	return cal, err
}

// awaitTurn reads the calendar after an arrow. It lets the page rest only if it must, since there may be many turns.
func (c *call) awaitTurn(e *entry, day values.Moment, before int) (calendar, error) {
	cal, err := c.calendarOf(e.target, day)
	if moved := before - cal.monthsTo(day); err != nil || cal.readable() && cal.Day == nil && moved != 0 {
		return cal, err
	}
	if err := c.rest(); err != nil {
		return cal, err
	}
	return c.calendarOf(e.target, day)
}

func (c *call) setYear(e *entry, id, year int) error {
	field, err := c.fieldOf(e.target, id)
	if err != nil {
		return err
	}
	planned, err := c.plan(field, value{text: strconv.Itoa(year)})
	if err != nil || field.Kind != selectKind && field.Kind != textKind {
		return c.visit.Err() // the arrows may still get there
	}
	if err := c.enterOne(planned[0]); err != nil && !isBadValue(err) {
		return err
	}
	return c.rest()
}
