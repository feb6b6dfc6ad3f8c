package actions

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/snapshot"
)

// entry is one value on its way into one element.
type entry struct {
	*target
	text      string          // spelled as the element takes it
	respelled []string        // other spellings of a date, in case the field drops the first
	days      []values.Moment // if the value is a date, or a range of them
	options   []string        // the texts of the options to choose
	indexes   []int           // a native list's
	flag      bool
	tags      bool // the value is a list, so what no option offers may be added
	// typedOnly leaves the focus in the field and its suggestions open, as page_type does.
	typedOnly bool
	// kept tells that the field was seen to keep its text after it was left.
	kept bool
	// replaced tells that the page has put something else in the field's place.
	replaced bool
	// holds judges the field afterwards, if the way in which it was filled knows better than its kind does.
	holds func(now content) bool
}

func (t *target) isSlider() bool { return t.Kind == sliderKind || t.Type == "range" }

// pairs reports whether two entries are the ends of one range, in that order.
func (e *entry) pairs(next *entry) bool {
	return e.Partner != nil && !e.Partner.First && e.Frame == next.Frame && e.Partner.ID == next.ID
}

// enterAll enters the values, lets the page answer, and then reads each back: a later field may have reset an earlier.
func (c *call) enterAll(entries []*entry) error {
	for i := 0; i < len(entries); i++ {
		var err error
		if i > 0 && entries[i].Kind != textKind && entries[i-1].Kind == textKind {
			c.noteKept(entries[:i])
		}
		if e := entries[i]; i+1 < len(entries) && e.pairs(entries[i+1]) && (e.isSlider() || e.days != nil && entries[i+1].days != nil) {
			err = c.enterRange(e, entries[i+1])
			i += count(err == nil)
		} else {
			err = c.enterOne(e)
		}
		if err != nil {
			return c.afterEntering(i, err)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	if err := c.rest(); err != nil {
		return err
	}
	if err := c.verify(entries...); !isBadValue(err) {
		return err
	}
	return then(c.chooseWhereDropped(entries), func() error { return c.verify(entries...) })
}

// noteKept marks the fields that still hold their text before a choice is made: if that resets them, no suggestion is wanting.
func (c *call) noteKept(entries []*entry) {
	contents, _ := c.contentsOf(entries) // the next step meets the same fault
	for _, e := range entries {
		e.kept = contents[e.Node] != nil && e.heldBy(*contents[e.Node])
	}
}

// chooseWhereDropped goes back to each field that has dropped its text on being left. It may want a suggestion picked,
// though nothing in its markup says that it has any.
func (c *call) chooseWhereDropped(entries []*entry) error {
	contents, err := c.contentsOf(entries)
	for _, e := range entries {
		now := contents[e.Node]
		if err != nil || now == nil || e.Kind != textKind || e.kept || e.typedOnly || e.days != nil || e.heldBy(*now) || now.Value != "" && now.Value != e.Value {
			continue
		}
		e.Kind = suggestKind
		err = then(c.enterOne(e), c.rest)
	}
	return err
}

// verify fails unless each field holds its value.
func (c *call) verify(entries ...*entry) error {
	contents, err := c.contentsOf(entries)
	if err != nil {
		return err
	}
	for i, e := range entries {
		if slices.ContainsFunc(entries[i+1:], func(later *entry) bool { return later.Node == e.Node }) {
			continue
		}
		switch now := contents[e.Node]; {
		case now == nil:
			c.noteReplaced(e)
		case !e.heldBy(*now):
			return c.notTaken(e, *now)
		}
	}
	return nil
}

func (c *call) noteReplaced(e *entry) {
	e.replaced = true
	c.note("После ввода страница заменила поле %s: проверьте результат по ней.", "After the input the page replaced %s: check the result on the page.", e.ref)
}

// afterEntering has an error say how far the call had got.
func (c *call) afterEntering(done int, err error) error {
	worded, ok := errors.AsType[*Error](err)
	if !ok || done == 0 || c.visit.Err() != nil {
		return err
	}
	return &Error{worded.Code, worded.Message + c.l.F(" Полей уже заполнено: %d; форма не отправлена.",
		" Fields already filled in: %d; the form was not sent.", done), worded.Data}
}

// begin readies the page for an entry, and returns what to do once it is in.
func (c *call) begin(e *entry) (end func(), err error) {
	err = c.visit.Watch(e.Frame, e.typedOnly || e.Kind == suggestKind)
	return func() { c.filling, c.lastField = true, e.target }, c.staleIfGone(e.target, err)
}

func (c *call) enterOne(e *entry) error {
	end, err := c.begin(e)
	defer end()
	if err != nil {
		return err
	}
	switch {
	case e.Kind == toggleKind:
		return c.toggle(e)
	case e.Kind == selectKind || e.Kind == pickerKind:
		return c.set(e)
	case e.Kind == sliderKind:
		return c.slide(e)
	case e.typedOnly && e.options == nil:
		return c.write(e)
	case e.days != nil && e.Type != "textarea" && (e.Kind == textKind || e.Kind == suggestKind || e.Kind == listKind):
		return c.enterDates(e)
	case e.options != nil || e.Kind == suggestKind && e.text != "":
		return c.choose(e)
	}
	return c.writeAndLeave(e)
}

// enterRange fills both ends, which a page judges only together.
func (c *call) enterRange(from, to *entry) error {
	if !from.isSlider() && from.Kind != pickerKind && from.Kind != sectionsKind {
		end, err := c.begin(from)
		defer end()
		if err != nil {
			return err
		}
		return c.enterDates(from, to)
	}
	// One thumb cannot pass the other, so that one makes way first.
	if from.isSlider() && values.IsBefore(to.Value, from.text) {
		from, to = to, from
	}
	if err := c.enterOne(from); err != nil {
		return err
	}
	return c.enterOne(to)
}

// toggle clicks a checkbox, a radio button or a switch, unless it is already as wanted.
func (c *call) toggle(e *entry) error {
	now, err := c.contentOf(e)
	if err != nil || now != nil && now.Checked == e.flag {
		return err
	}
	return c.commit(click{e.target, once})
}

// set gives a native list, date or range its value.
func (c *call) set(e *entry) error {
	if err := c.approach(e.target); err != nil {
		return err
	}
	return c.commit(setting{e})
}

// contentOf returns what an element holds now, or nil if it has gone.
func (c *call) contentOf(e *entry) (*content, error) {
	now, err := c.contentsOf([]*entry{e})
	return now[e.Node], err
}

// contentsOf is contentOf for several fields, with one question to each frame.
func (c *call) contentsOf(entries []*entry) (map[snapshot.Node]*content, error) {
	byFrame := map[string][]page.ContentQuery{}
	for _, e := range entries {
		query := page.ContentQuery{Node: e.inFrame(), Pieces: e.options != nil && e.Kind != selectKind}
		byFrame[e.Frame] = append(byFrame[e.Frame], query)
	}
	contents := map[snapshot.Node]*content{}
	for frame, nodes := range byFrame {
		request := page.ReadContentsParams{Nodes: nodes, ListensToKeys: c.visit.ListensToKeys(frame)}
		now, err := page.ReadContents.Call(c.visit, frame, request)
		if err != nil && !isGone(err, frame) {
			return nil, err
		}
		for i := range now {
			contents[nodeOf(frame, nodes[i].Node)] = now[i]
		}
	}
	return contents, c.visit.Err()
}

func (e *entry) heldBy(now content) bool {
	switch {
	case e.holds != nil:
		return e.holds(now)
	case e.Kind == toggleKind:
		return now.Checked == e.flag
	case e.Kind == selectKind:
		return len(now.Chosen) <= len(e.options) && !slices.ContainsFunc(e.options, func(option string) bool { return !slices.Contains(now.Chosen, option) })
	case e.Kind == pickerKind:
		return now.Value == e.text
	case e.Kind == sectionsKind:
		return values.Digits(now.Value) == e.text
	case e.typedOnly && e.Kind == suggestKind && strings.HasPrefix(text.Fold(now.Value), text.Fold(e.text)):
		return true // the field completes what was typed, or shows earlier choices once it is empty
	}
	return values.Same(e.text, now.Value)
}

func (c *call) notTaken(e *entry, now content) error {
	holds := c.quote(now.Value)
	if e.Kind == toggleKind {
		holds = strconv.FormatBool(now.Checked)
	} else if len(now.Pieces) > 0 {
		holds = c.quote(strings.Join(now.Texts(true), ", "))
	}
	return c.errorf(BadValue, "Поле %s не приняло значение: в нём %s. Ничего не отправлено. Проверьте формат и подсказки на странице.",
		"%s did not take the value: it holds %s. Nothing was sent. Check the format, and the hints on the page.", e.ref, holds)
}

func isBadValue(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Code == BadValue
}
