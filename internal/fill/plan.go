package fill

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// planner checks that a field can take a value, and spells the value for it. It sends no input.
type planner struct{ widget }

// plan returns the entry for a field, or two entries for a range of two fields.
func plan(tab Tab, field *target.Element, v Value) ([]*Entry, error) {
	p := planner{widget{tab, &Entry{Element: field, text: v.Text, days: v.asDays(), tags: v.List != nil}}}
	if p.ReadOnly && p.Type == "text" && p.days != nil {
		p.Kind = page.ListKind // nothing shows that it has a calendar until it gets the focus
	}
	if p.DrawnToggle {
		p.Kind = page.ToggleKind
	}
	if err := p.checkField(); err != nil {
		return nil, err
	}
	var err error
	switch {
	case p.Kind == page.ToggleKind:
		err = p.planToggle(v)
	case v.Flag != nil:
		err = p.badValue(
			"%s — не галочка: нужен текст, а не true или false.",
			"%s is not a checkbox: it needs text, not true or false.", p.Ref)
	case p.Kind == page.SelectKind:
		err = p.planSelect(v.asOptions())
	case len(v.List) == 2 && p.Partner != nil && (isSlider(field) || p.days != nil):
		return p.planRange(v.List)
	case p.Kind == page.ListKind:
		p.options = v.asOptions()
	case v.List == nil:
		err = p.planText()
	default:
		err = p.planList(v.List)
	}
	return []*Entry{p.Entry}, err
}

func (p planner) checkField() error {
	switch {
	case p.Kind == "":
		return p.badField(
			"%s — не поле, в него ничего не вводится. Нажмите его через page_click.",
			"%s is not a field, and takes no value. Press it with page_click.", p.Ref)
	case p.Obstacle != "":
		return p.Blocked(p.Obstacle)
	case p.ReadOnly && p.Kind != page.ListKind:
		return p.readOnly()
	}
	return nil
}

// planRange gives each end of a range its own value.
func (p planner) planRange(ends []string) (entries []*Entry, err error) {
	other, err := p.innerField(p.Partner.ID)
	if err != nil {
		return nil, err
	}
	fields := []*target.Element{p.Element, other}
	if p.Partner.First {
		slices.Reverse(fields)
	}
	for i, field := range fields {
		planned, err := plan(p.Tab, field, Value{Text: ends[i]})
		if err != nil {
			return nil, err
		}
		entries = append(entries, planned...)
	}
	return entries, nil
}

// planList is for several values in one field of text: a range of dates, or tags.
func (p planner) planList(list []string) error {
	isDateRange := len(p.days) == 2 && p.Type != "textarea"
	takesTags := p.Kind == page.SuggestKind || p.Kind == page.RichKind ||
		p.Type == "text" || p.Type == "search" || p.Type == "email"
	switch {
	case isDateRange && p.Kind == page.SectionsKind && len(p.Sections) == 6:
		from, _ := values.ForSections(p.Sections[:3], list[0])
		to, _ := values.ForSections(p.Sections[3:], list[1])
		p.text = from + to
	case isDateRange && (p.Kind == page.TextKind || p.Kind == page.SuggestKind):
		// The driver spells it, if the field turns out to have no calendar.
	case takesTags:
		p.options, p.days = list, nil
	default:
		return p.badValue("%s принимает одно значение, а не список.", "%s takes one value, not a list.", p.Ref)
	}
	return nil
}

func (p planner) planToggle(v Value) error {
	flag, ok := v.asFlag()
	if !ok {
		return p.badValue("%s принимает true или false.", "%s takes true or false.", p.Ref)
	}
	if p.Radio && p.Checked && !flag {
		return p.badValue(
			"Переключатель %s нельзя снять: выберите вместо него другой.",
			"The radio button %s cannot be cleared: choose another instead.", p.Ref)
	}
	p.flag = flag
	return nil
}

func (p planner) planSelect(wanted []string) error {
	if len(wanted) != 1 && !p.Multiple {
		return p.badValue("В списке %s выбирается один вариант.", "%s takes one option.", p.Ref)
	}
	p.indexes = []int{}
	shown := p.scrubAll(p.Options)
	for _, text := range wanted {
		i := values.MatchOption(shown, text)
		if i < 0 {
			return p.noSuchOption(text, shown)
		}
		p.indexes = append(p.indexes, i)
		p.options = append(p.options, p.Options[i])
	}
	return nil
}

func (w widget) noSuchOption(wanted string, options []string) error {
	const enough = 30
	if len(options) == 0 {
		return w.badValue(
			"Список %s не показал вариантов для %s. Раскройте его через page_click и выберите вариант по метке.",
			"%s showed no options for %s. Open it with page_click, and choose an option by its label.",
			w.Ref, w.Quote(wanted))
	}
	if len(options) > enough {
		options = likeliestFirst(options, wanted)
	}
	var quoted []string
	for _, option := range options[:min(len(options), enough)] {
		quoted = append(quoted, w.Quote(strings.ReplaceAll(option, "\n", " ")))
	}
	if len(options) > enough {
		quoted = append(quoted, "…")
	}
	return w.badValue("В списке %s нет варианта %s. Есть: %s.", "%s has no option %s. It has: %s.",
		w.Ref, w.Quote(wanted), strings.Join(quoted, ", "))
}

// likeliestFirst puts first the options that have the wanted words, and then those with their first two letters.
func likeliestFirst(options []string, wanted string) []string {
	letters := []rune(text.Fold(wanted))
	if len(letters) < 2 {
		return options
	}
	var likeliest, likely, others []string
	for _, option := range options {
		switch folded := text.Fold(option); {
		case strings.Contains(folded, string(letters)):
			likeliest = append(likeliest, option)
		case strings.Contains(folded, string(letters[:2])):
			likely = append(likely, option)
		default:
			others = append(others, option)
		}
	}
	return slices.Concat(likeliest, likely, others)
}

func (p planner) planText() error {
	asked := withBreaksOf(p.Element, p.text)
	ok := p.spell(asked)
	switch {
	case !ok && isSlider(p.Element) && p.Spoken != p.Value && strings.ContainsFunc(p.Spoken, unicode.IsLetter):
		p.text, p.inWords = asked, true
	case !ok && values.IsAmbiguous(asked):
		return p.badValue(
			"%s можно прочесть двояко. Напишите число без запятой: 1500 или 1.5.",
			"%s can be read in two ways. Write the number with no comma: 1500 or 1.5.", p.Quote(asked))
	case !ok:
		return p.badValue(
			"%s не подходит полю %s. Пишите число как 12.5, дату как 2026-03-08 или 08.03.2026, время как 18:30, "+
				"месяц как 2026-03.",
			"%s does not suit %s. Write a number as 12.5, a date as 2026-03-08 or 08.03.2026, a time as 18:30, a "+
				"month as 2026-03.", p.Quote(asked), p.Ref)
	case p.isOutOfRange():
		return p.badValue("%s вне пределов поля %s: от %s до %s.", "%s is outside the range of %s: from %s to %s.",
			p.Quote(asked), p.Ref, p.Quote(p.Min), p.Quote(p.Max))
	case p.isTooLong():
		return p.badValue(
			"В поле %s помещается символов: %d. Сократите текст.",
			"%s holds %d characters at most. Shorten the text.", p.Ref, p.MaxLength)
	}
	return nil
}

// spell sets the entry's text as the field takes it, and reports whether there is such a spelling.
func (p planner) spell(asked string) (ok bool) {
	switch {
	case p.Kind == page.PickerKind:
		p.text, ok = values.ForPicker(p.Type, asked)
	case p.Kind == page.SectionsKind:
		p.text, ok = values.ForSections(p.Sections, asked)
	case p.Kind == page.SliderKind || p.Type == "number" && asked != "":
		p.text, ok = values.ForPicker("range", asked)
	case p.Type == "text" || p.Type == "tel":
		spellings := values.DateSpellings(p.Hints, p.Value, asked)
		p.text, p.respelled, ok = spellings[0], spellings[1:], true
	default:
		p.text, ok = asked, true
	}
	return ok
}

func (p planner) isOutOfRange() bool {
	hasLimits := p.Kind == page.PickerKind || p.Kind == page.SliderKind
	isOneOfTwoThumbs := isSlider(p.Element) && p.Partner != nil // its limits may only say where the other stands
	if !hasLimits || isOneOfTwoThumbs || p.text == "" {
		return false
	}
	return values.IsBefore(p.text, p.Min) || values.IsBefore(p.Max, p.text)
}

// isTooLong counts only what a mask could neither drop nor supply.
func (p planner) isTooLong() bool {
	length := utf8.RuneCountInString(values.Essence(p.text))
	if _, isPhone := values.National(p.text); isPhone {
		length-- // the country's prefix
	}
	return p.MaxLength > 0 && length > p.MaxLength
}
