package fill

import (
	"slices"
	"strings"

	"schai.ru/schai-host/internal/page"
	"schai.ru/schai-host/internal/target"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// Value is what a field is to hold: text, a list of options, or a flag.
type Value struct {
	Text string
	List []string
	Flag *bool
}

// asFlag also takes the words that a model may send for one.
func (v Value) asFlag() (flag, ok bool) {
	if v.Flag != nil {
		return *v.Flag, true
	}
	word := text.Fold(v.Text)
	flag = slices.Contains([]string{"true", "да", "yes", "on", "1"}, word)
	return flag, flag || slices.Contains([]string{"false", "нет", "no", "off", "0"}, word)
}

// asDays returns the date or the two dates that the value is, if it is nothing else.
func (v Value) asDays() (days []values.Moment) {
	for _, text := range v.asOptions() {
		day, _ := values.ParseMoment(text)
		days = append(days, day)
		if !day.HasDay || day.HasTime || len(days) > 2 {
			return nil
		}
	}
	return days
}

func (v Value) asOptions() []string {
	if v.List != nil {
		return v.List
	}
	return []string{v.Text}
}

// Entry is one value on its way into one field.
type Entry struct {
	*target.Element
	form *Form

	text      string          // spelled as the field takes it
	respelled []string        // other spellings of a date, in case the field drops the first
	days      []values.Moment // if the value is a date, or a range of them
	options   []string        // the texts of the options to choose
	indexes   []int           // those of a native list's options
	flag      bool
	tags      bool // the value is a list, so what no option offers may be added
	typeOnly  bool // see [Form.TypeOnly]
	inWords   bool // the value is what a slider says, and not its number

	kept     bool // the field was seen to keep its text after it was left
	echoed   bool // see [page.Content.Echoed]
	replaced bool // the page has put something else in the field's place
}

// Wanted returns the text that the field will get, or the options.
func (e *Entry) Wanted() []string {
	if e.options != nil {
		return e.options
	}
	return []string{e.text}
}

// IsWords reports whether the value may be anybody's words, which a date or a slider's number cannot.
func (e *Entry) IsWords() bool {
	return e.days == nil && e.Kind != page.PickerKind && e.Kind != page.SliderKind
}

func isSlider(t *target.Element) bool { return t.Kind == page.SliderKind || t.Type == "range" }

func isEditor(t *target.Element) bool { return t.Kind == page.RichKind || t.Kind == page.CodeKind }

// withBreaksOf spells the line breaks of a text as a field takes them.
func withBreaksOf(field *target.Element, text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if isEditor(field) || field.Type == "textarea" {
		return text
	}
	return strings.ReplaceAll(strings.Trim(text, "\n"), "\n", " ")
}
