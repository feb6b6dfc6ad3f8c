package actions

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// plan checks, without touching the page, that an element can take a value. A range of two fields gives two entries.
func (c *call) plan(t *target, v value) ([]*entry, error) {
	e := &entry{target: t, text: v.text, days: v.asDays()}
	if t.ReadOnly && t.Type == "text" && e.days != nil {
		t.Kind = listKind // nothing shows that it has a calendar until it gets the focus
	}
	var err error
	switch {
	case t.Kind == "":
		err = c.errorf(NotActionable, "%s — не поле, в него ничего не вводится. Нажмите его через page_click.",
			"%s is not a field, and takes no value. Press it with page_click.", t.ref)
	case t.Obstacle != "":
		err = c.hindered(t, attempt{Outcome: t.Obstacle})
	case t.ReadOnly && t.Kind != listKind:
		err = c.readOnly(t)
	case t.Kind == toggleKind:
		err = c.planToggle(e, v)
	case v.flag != nil:
		err = c.errorf(BadValue, "%s — не галочка: нужен текст, а не true или false.", "%s is not a checkbox: it needs text, not true or false.", t.ref)
	case t.Kind == selectKind:
		err = c.planSelect(e, v.asOptions())
	case len(v.list) == 2 && t.Partner != nil && (t.isSlider() || e.days != nil):
		return c.planRange(t, v.list)
	case len(e.days) == 2 && t.Kind == sectionsKind && len(t.Sections) == 6:
		from, _ := values.ForSections(t.Sections[:3], v.list[0])
		to, _ := values.ForSections(t.Sections[3:], v.list[1])
		e.text = from + to
	case t.Kind == listKind:
		e.options = v.asOptions()
	case v.list == nil:
		err = c.planText(e)
	case len(e.days) == 2 && (t.Kind == textKind || t.Kind == suggestKind):
	case t.Kind == suggestKind || t.Kind == richKind || t.Type == "text" || t.Type == "search" || t.Type == "email":
		e.options, e.days, e.tags = v.list, nil, true
	default:
		err = c.errorf(BadValue, "%s принимает одно значение, а не список.", "%s takes one value, not a list.", t.ref)
	}
	e.tags = e.tags || v.list != nil
	return []*entry{e}, err
}

func (c *call) readOnly(t *target) error {
	return c.errorf(NotActionable, "Поле %s только для чтения. Если оно открывает список или календарь, нажмите его через page_click.",
		"%s is read-only. If it opens a list or a calendar, press it with page_click.", t.ref)
}

// planRange gives each end of a range its own value.
func (c *call) planRange(t *target, ends []string) (entries []*entry, err error) {
	other, err := c.fieldOf(t, t.Partner.ID)
	if err != nil {
		return nil, err
	}
	targets := []*target{t, other}
	if t.Partner.First {
		slices.Reverse(targets)
	}
	for i, end := range targets {
		planned, err := c.plan(end, value{text: ends[i]})
		if err = cmp.Or(keys{target: end}.check(c), err); err != nil {
			return nil, err
		}
		entries = append(entries, planned...)
	}
	return entries, nil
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
	if start := []rune(text.Fold(wanted)); len(options) > enough && len(start) > 1 {
		far := func(option string) int { return count(!strings.Contains(text.Fold(option), string(start[:2]))) }
		options = slices.SortedStableFunc(slices.Values(options), func(a, b string) int { return far(a) - far(b) })
	}
	var quoted []string
	for _, option := range options[:min(len(options), enough)] {
		quoted = append(quoted, c.quote(strings.ReplaceAll(option, "\n", " ")))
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

// withItsBreaks spells the line breaks of a text as a field takes them.
func (t *target) withItsBreaks(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if t.isEditor() || t.Type == "textarea" {
		return text
	}
	return strings.ReplaceAll(strings.Trim(text, "\n"), "\n", " ")
}

func (c *call) planText(e *entry) error {
	e.text = e.withItsBreaks(e.text)
	asked, ok := e.text, true
	switch {
	case e.Kind == pickerKind:
		e.text, ok = values.ForPicker(e.Type, e.text)
	case e.Kind == sectionsKind:
		e.text, ok = values.ForSections(e.Sections, e.text)
	case e.Kind == sliderKind || e.Type == "number" && e.text != "":
		e.text, ok = values.ForPicker("range", e.text)
	case e.Type == "text" || e.Type == "tel":
		spellings := values.DateSpellings(e.Hints, e.Value, e.text)
		e.text, e.respelled = spellings[0], spellings[1:]
	}
	if !ok && values.IsAmbiguous(asked) {
		return c.errorf(BadValue, "%s можно прочесть двояко. Напишите число без запятой: 1500 или 1.5.",
			"%s can be read in two ways. Write the number with no comma: 1500 or 1.5.", c.quote(asked))
	}
	if !ok {
		return c.errorf(BadValue, "%s не подходит полю %s. Пишите число как 12.5, дату как 2026-03-08 или 08.03.2026, время как 18:30, месяц как 2026-03.",
			"%s does not suit %s. Write a number as 12.5, a date as 2026-03-08 or 08.03.2026, a time as 18:30, a month as 2026-03.", c.quote(asked), e.ref)
	}
	// The limits of a thumb that has a partner may only say where that stands.
	if (e.Kind == pickerKind || e.Kind == sliderKind) && (e.Partner == nil || !e.isSlider()) && e.text != "" && (values.IsBefore(e.text, e.Min) || values.IsBefore(e.Max, e.text)) {
		return c.errorf(BadValue, "%s вне пределов поля %s: от %s до %s.",
			"%s is outside the range of %s: from %s to %s.", c.quote(asked), e.ref, c.quote(e.Min), c.quote(e.Max))
	}
	if _, phone := values.National(e.text); e.MaxLength > 0 && utf8.RuneCountInString(values.Essence(e.text))-count(phone) > e.MaxLength {
		return c.errorf(BadValue, "В поле %s помещается символов: %d. Сократите текст.", "%s holds %d characters at most. Shorten the text.", e.ref, e.MaxLength)
	}
	return nil
}
