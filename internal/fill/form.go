package fill

import (
	"slices"
	"time"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/snapshot"
)

// Form is the fields that one call fills, in their order.
type Form struct {
	Tab Tab
	// TypeOnly leaves the focus in a field and its suggestions open, as page_type does.
	TypeOnly bool

	entries []*Entry
	results []result
	last    *target.Element // the field that was filled last
	waited  time.Duration   // for plain fields to suggest
}

// Add checks that a field can take a value, and changes nothing on the page.
func (f *Form) Add(field *target.Element, v Value) error {
	entries, err := plan(f.Tab, field, v)
	if err != nil {
		return err
	}
	for _, e := range entries {
		e.form, e.typeOnly = f, f.TypeOnly
	}
	f.entries = append(f.entries, entries...)
	return nil
}

// Entries lists what is to be entered. A range of two fields has an entry for each.
func (f *Form) Entries() []*Entry { return f.entries }

// Enter enters the values, lets the page answer, and then reads each back.
func (f *Form) Enter() error {
	for done := 0; done < len(f.entries); done = len(f.results) {
		if done > 0 && f.entries[done-1].Kind == page.TextKind && f.entries[done].Kind != page.TextKind {
			f.noteKept()
		}
		results, err := f.enterNext(f.entries[done:])
		if err != nil {
			return &PartialError{Filled: done, Err: err}
		}
		f.results = append(f.results, results...)
	}
	if err := f.Tab.rest(); err != nil {
		return err
	}
	contents, err := f.chooseWhereSuggested()
	if err != nil {
		return err
	}
	return f.Tab.judge(f.results, contents)
}

// Precede readies an element, such as the form's button, for input that comes after the form's.
func (f *Form) Precede(next *target.Element) {
	if f.last != nil {
		next.Exact, next.Follows = false, f.last
	}
}

// IsReplaced reports whether the page has put something else in the place of a field that was filled.
func (f *Form) IsReplaced() bool {
	return slices.ContainsFunc(f.results, func(r result) bool { return r.replaced })
}

// HasMovedTo reports whether another element holds the text of a field that was replaced.
func (f *Form) HasMovedTo(other *target.Element) bool {
	return slices.ContainsFunc(f.results, func(r result) bool {
		return r.replaced && r.text != "" && r.want.isMet(other.Content)
	})
}

// enterNext enters the first entry, or the first two if they are one range, which a page judges only as a whole.
func (f *Form) enterNext(entries []*Entry) ([]result, error) {
	if len(entries) == 1 || !isRange(entries[0], entries[1]) {
		return f.enterEach(entries[0])
	}
	from, to := entries[0], entries[1]
	switch {
	case isSlider(from.Element) && values.IsBefore(to.Value, from.text): // one thumb cannot pass the other
		results, err := f.enterEach(to, from)
		slices.Reverse(results)
		return results, err
	case isSlider(from.Element) || from.Kind == page.PickerKind || from.Kind == page.SectionsKind:
		return f.enterEach(from, to)
	}
	return f.enterDateRange(from, to)
}

// isRange reports whether two entries are the ends of one range, in that order.
func isRange(from, to *Entry) bool {
	arePartners := from.Partner != nil && !from.Partner.First && from.Frame == to.Frame && from.Partner.ID == to.ID
	return arePartners && (isSlider(from.Element) || from.days != nil && to.days != nil)
}

func (f *Form) enterEach(entries ...*Entry) (results []result, err error) {
	for _, e := range entries {
		f.Precede(e.Element)
		want, err := drive(widget{f.Tab, e})
		if err != nil {
			return nil, err
		}
		f.finish(e)
		results = append(results, result{e, want})
	}
	return results, nil
}

func (f *Form) enterDateRange(from, to *Entry) ([]result, error) {
	f.Precede(from.Element)
	f.Precede(to.Element)
	to.Exact = false // the start is entered first
	start := widget{f.Tab, from}
	if err := start.watch(); err != nil {
		return nil, err
	}
	results, err := enterDates(start, widget{f.Tab, to})
	f.finish(to)
	f.finish(from)
	return results, err
}

func (f *Form) finish(e *Entry) {
	e.Exact, e.Follows = false, nil
	f.last = e.Element
}

// noteKept marks the fields that still hold their text before a choice is made. If that choice resets them, it is not
// for want of a suggestion.
func (f *Form) noteKept() {
	contents, _ := f.Tab.readAll(f.results) // the next step meets the same fault
	for _, r := range f.results {
		now := contents[r.Node]
		r.kept = now != nil && r.want.isMet(*now)
	}
}

// chooseWhereSuggested goes back to each plain field that has turned out to have suggestions. It returns what all the
// fields then hold.
func (f *Form) chooseWhereSuggested() (map[snapshot.Node]*page.Content, error) {
	contents, err := f.Tab.readAll(f.results)
	if err != nil {
		return nil, err
	}
	for i, r := range f.results {
		wants, err := r.wantsSuggestion(f.Tab, contents[r.Node])
		if err != nil {
			return nil, err
		}
		if !wants {
			continue
		}
		r.Kind = page.SuggestKind
		again, err := f.enterEach(r.Entry)
		if err != nil {
			return nil, err
		}
		f.results[i] = again[0]
		if err := f.Tab.rest(); err != nil {
			return nil, err
		}
		if contents, err = f.Tab.readAll(f.results); err != nil {
			return nil, err
		}
	}
	return contents, nil
}
