package actions

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/values"
	"schai.ru/schai-host/snapshot"
)

// entry is one value on its way into one element.
type entry struct {
	*target
	text      string   // spelled as the element takes it
	respelled []string // other spellings of a date, in case the field drops the first
	options   []string // the texts of the options to choose
	indexes   []int    // a native list's
	flag      bool
	// typedOnly leaves the focus in the field and its suggestions open, as page_type does.
	typedOnly bool
	// picked is set once options of a custom list were clicked. marked are those that it then showed as chosen,
	// and dropped the earlier ones that were cleared.
	picked          bool
	marked, dropped []string
}

// plan checks, without touching the page, that an element can take a value.
func (c *call) plan(t *target, v value) (*entry, error) {
	e := &entry{target: t, text: v.text}
	switch {
	case t.Kind == "":
		return nil, c.errorf(NotActionable, "%s — не поле, в него ничего не вводится. Нажмите его через page_click.",
			"%s is not a field, and takes no value. Press it with page_click.", t.ref)
	case t.Obstacle != "":
		return nil, c.hindered(t, attempt{Outcome: t.Obstacle})
	case t.ReadOnly && t.Kind != listKind:
		return nil, c.errorf(NotActionable, "Поле %s только для чтения. Если оно открывает список или календарь, нажмите его через page_click.",
			"%s is read-only. If it opens a list or a calendar, press it with page_click.", t.ref)
	case t.Kind == toggleKind:
		return e, c.planToggle(e, v)
	case v.flag != nil:
		return nil, c.errorf(BadValue, "%s — не галочка: нужен текст, а не true или false.", "%s is not a checkbox: it needs text, not true or false.", t.ref)
	case t.Kind == selectKind:
		return e, c.planSelect(e, v.asOptions())
	case t.Kind == listKind || t.Kind == suggestKind && v.list != nil:
		e.options = v.asOptions()
		return e, nil
	case v.list != nil:
		return nil, c.errorf(BadValue, "%s принимает одно значение, а не список.", "%s takes one value, not a list.", t.ref)
	}
	return e, c.planText(e)
}

func (c *call) planToggle(e *entry, v value) error {
	var ok bool
	if e.flag, ok = v.asFlag(); !ok {
		return c.errorf(BadValue, "%s принимает true или false.", "%s takes true or false.", e.ref)
	}
	if e.Radio && e.Checked && !e.flag {
		return c.errorf(BadValue, "Переключатель %s нельзя снять: выберите вместо него другой.",
			"The radio button %s cannot be cleared: choose another instead.", e.ref)
	}
	return nil
}

func (c *call) planSelect(e *entry, wanted []string) error {
	if len(wanted) != 1 && !e.Multiple {
		return c.errorf(BadValue, "В списке %s выбирается один вариант.", "%s takes one option.", e.ref)
	}
	e.indexes = []int{}
	shown := c.scrubAll(e.Options)
	for _, text := range wanted {
		i := values.MatchOption(shown, text)
		if i < 0 {
			return c.noSuchOption(e, text, shown)
		}
		e.indexes, e.options = append(e.indexes, i), append(e.options, e.Options[i])
	}
	return nil
}

// scrubAll redacts options before they are matched, so that a match tells nothing of a secret.
func (c *call) scrubAll(texts []string) []string {
	scrubbed := make([]string, len(texts))
	for i, text := range texts {
		scrubbed[i] = c.Scrub(text)
	}
	return scrubbed
}

func (c *call) noSuchOption(e *entry, wanted string, options []string) error {
	const enough = 30
	// In a long list, those that begin as the wanted one does come first.
	if start := []rune(snapshot.Fold(wanted)); len(options) > enough && len(start) > 1 {
		far := func(option string) int { return count(!strings.Contains(snapshot.Fold(option), string(start[:2]))) }
		options = slices.SortedStableFunc(slices.Values(options), func(a, b string) int { return far(a) - far(b) })
	}
	var quoted []string
	for _, option := range options[:min(len(options), enough)] {
		quoted = append(quoted, c.quote(option))
	}
	if len(options) > enough {
		quoted = append(quoted, "…")
	}
	if len(options) == 0 {
		return c.errorf(BadValue, "Список %s не показал вариантов для %s. Раскройте его через page_click и выберите вариант по метке.",
			"%s showed no options for %s. Open it with page_click, and choose an option by its label.", e.ref, c.quote(wanted))
	}
	return c.errorf(BadValue, "В списке %s нет варианта %s. Есть: %s.", "%s has no option %s. It has: %s.", e.ref, c.quote(wanted), strings.Join(quoted, ", "))
}

func (c *call) planText(e *entry) error {
	e.text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(e.text)
	if e.Kind != richKind && e.Type != "textarea" {
		e.text = strings.ReplaceAll(strings.Trim(e.text, "\n"), "\n", " ")
	}
	asked, ok := e.text, true
	switch {
	case e.Kind == pickerKind:
		e.text, ok = values.ForPicker(e.Type, e.text)
	case e.Kind == sectionsKind:
		e.text, ok = values.ForSections(e.Sections, e.text)
	case e.Kind == sliderKind || e.Type == "number" && e.text != "":
		e.text, ok = values.ForPicker("range", e.text)
	case e.Type == "text" || e.Type == "tel":
		spellings := values.DateSpellings(e.Placeholder, e.Value, e.text)
		e.text, e.respelled = spellings[0], spellings[1:]
	}
	if !ok {
		return c.errorf(BadValue, "%s не подходит полю %s. Пишите число как 12.5, дату как 2026-03-08 или 08.03.2026, время как 18:30, месяц как 2026-03.",
			"%s does not suit %s. Write a number as 12.5, a date as 2026-03-08 or 08.03.2026, a time as 18:30, a month as 2026-03.", c.quote(asked), e.ref)
	}
	if (e.Kind == pickerKind || e.Kind == sliderKind) && e.text != "" && (values.IsBefore(e.text, e.Min) || values.IsBefore(e.Max, e.text)) {
		return c.errorf(BadValue, "%s вне пределов поля %s: от %s до %s.",
			"%s is outside the range of %s: from %s to %s.", c.quote(asked), e.ref, c.quote(e.Min), c.quote(e.Max))
	}
	if _, phone := values.National(e.text); e.MaxLength > 0 && utf8.RuneCountInString(values.Essence(e.text))-count(phone) > e.MaxLength {
		return c.errorf(BadValue, "В поле %s помещается символов: %d. Сократите текст.", "%s holds %d characters at most. Shorten the text.", e.ref, e.MaxLength)
	}
	return nil
}

// enterAll enters the values, lets the page answer, and then reads each back: a later field may have reset an earlier.
func (c *call) enterAll(entries []*entry) error {
	for i, e := range entries {
		if err := c.enterOne(e); err != nil {
			return c.afterEntering(i, err)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	if err := c.rest(); err != nil {
		return err
	}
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
			c.note("После ввода страница заменила поле %s: проверьте результат по ней.", "After the input the page replaced %s: check the result on the page.", e.ref)
		case !e.heldBy(*now):
			return c.notTaken(e, *now)
		}
	}
	return nil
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

func (c *call) enterOne(e *entry) error {
	if err := c.visit.Watch(e.Frame, e.typedOnly || e.Kind == suggestKind); err != nil {
		return err
	}
	defer func() { c.filling = true }()
	switch {
	case e.Kind == toggleKind:
		return c.toggle(e)
	case e.Kind == selectKind || e.Kind == pickerKind:
		return c.set(e)
	case e.Kind == sliderKind:
		return c.slide(e)
	case e.options != nil:
		return c.choose(e)
	}
	for {
		err := c.writeAndLeave(e)
		if failure, _ := errors.AsType[*Error](err); failure == nil || failure.Code != BadValue || len(e.respelled) == 0 {
			return err
		}
		e.text, e.respelled = e.respelled[0], e.respelled[1:]
	}
}

// writeAndLeave types a value and, in a form, moves on from the field, which is when many fields judge it.
func (c *call) writeAndLeave(e *entry) error {
	if err := c.write(e); err != nil || e.typedOnly {
		return err
	}
	if e.Kind == suggestKind && e.text != "" {
		if err := c.acceptSuggestion(e); err != nil {
			return err
		}
	}
	if err := c.visit.Post(e.Frame, "blur", e.ID); err != nil || len(e.respelled) == 0 {
		return c.ignoringGone(e.target, err)
	}
	if err := c.rest(); err != nil {
		return err
	}
	now, err := c.contentOf(e.target)
	if err != nil || now == nil || e.heldBy(*now) {
		return err
	}
	return c.notTaken(e, *now)
}

func (c *call) ignoringGone(t *target, err error) error {
	if isGone(err, t.Frame) {
		return c.visit.Err()
	}
	return err
}

// contentOf returns what an element holds now, or nil if it has gone.
func (c *call) contentOf(t *target) (*content, error) {
	now, err := c.contentsOf([]*entry{{target: t}})
	return now[t.Node], err
}

// contentsOf is contentOf for several fields, with one question to each frame.
func (c *call) contentsOf(entries []*entry) (map[snapshot.Node]*content, error) {
	byFrame := map[string][]snapshot.Node{}
	for _, e := range entries {
		byFrame[e.Frame] = append(byFrame[e.Frame], e.Node)
	}
	contents := map[snapshot.Node]*content{}
	for frame, nodes := range byFrame {
		var now []*content
		err := c.visit.Run(frame, "contents", map[string]any{"nodes": nodes, "listensToKeys": c.visit.ListensToKeys(frame)}, &now)
		if err != nil && !isGone(err, frame) {
			return nil, err
		}
		for i := range now {
			contents[nodes[i]] = now[i]
		}
	}
	return contents, c.visit.Err()
}

func (e *entry) heldBy(now content) bool {
	switch {
	case e.Kind == toggleKind:
		return now.Checked == e.flag
	case e.Kind == selectKind:
		return len(now.Chosen) <= len(e.options) && !slices.ContainsFunc(e.options, func(option string) bool { return !slices.Contains(now.Chosen, option) })
	case e.Kind == pickerKind:
		return now.Value == e.text
	case e.Kind == sectionsKind:
		return values.Digits(now.Value) == e.text
	case e.picked:
		return values.ShowsChoice(now.Value+" "+strings.Join(now.Chosen, " "), e.options, e.marked)
	case e.typedOnly && e.Kind == suggestKind && strings.HasPrefix(snapshot.Fold(now.Value), snapshot.Fold(e.text)):
		return true // the field completes what was typed, or shows earlier choices once it is empty
	}
	return values.Took(e.text, now.Value)
}

func (c *call) notTaken(e *entry, now content) error {
	holds := c.quote(now.Value)
	if e.Kind == toggleKind {
		holds = strconv.FormatBool(now.Checked)
	}
	return c.errorf(BadValue, "Поле %s не приняло значение: в нём %s. Ничего не отправлено. Проверьте формат и подсказки на странице.",
		"%s did not take the value: it holds %s. Nothing was sent. Check the format, and the hints on the page.", e.ref, holds)
}
