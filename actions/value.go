package actions

import (
	"encoding/json"
	"slices"

	"schai.ru/schai-host/internal/secret"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/internal/values"
)

// value is what a field is to hold: text, a list of options, or a flag. A number is taken as its text.
type value struct {
	text string
	list []string
	flag *bool
}

// typedText is a value that is offered to a model as text alone.
type typedText struct{ Value value }

func (t *typedText) UnmarshalJSON(data []byte) error { return t.Value.UnmarshalJSON(data) }
func (t typedText) MarshalJSON() ([]byte, error)     { return t.Value.MarshalJSON() }

func (v *value) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case 't', 'f':
		return json.Unmarshal(data, &v.flag)
	case '[':
		return json.Unmarshal(data, &v.list)
	case '"', '{':
		return json.Unmarshal(data, &v.text)
	}
	v.text = string(data)
	return nil
}

func (v value) MarshalJSON() ([]byte, error) {
	switch {
	case v.flag != nil:
		return json.Marshal(v.flag)
	case v.list != nil:
		return json.Marshal(v.list)
	}
	return json.Marshal(v.text)
}

// recorded withholds the text unless its field is known to be no secret one.
func (v value) recorded(c *call) value {
	if v.flag != nil {
		return v
	}
	if !c.cleared {
		return value{text: secret.Mark}
	}
	kept := value{text: c.Scrub(v.text), list: slices.Clone(v.list)}
	for i, option := range kept.list {
		kept.list[i] = c.Scrub(option)
	}
	return kept
}

// asFlag also takes the words that a model may send for one.
func (v value) asFlag() (flag, ok bool) {
	if v.flag != nil {
		return *v.flag, true
	}
	word := text.Fold(v.text)
	flag = slices.Contains([]string{"true", "да", "yes", "on", "1"}, word)
	return flag, flag || slices.Contains([]string{"false", "нет", "no", "off", "0"}, word)
}

// asDays returns the date or the two dates that the value is, if it is nothing else.
func (v value) asDays() (days []values.Moment) {
	for _, text := range v.asOptions() {
		day, _ := values.ParseMoment(text)
		if days = append(days, day); !day.HasDay || day.HasTime || len(days) > 2 {
			return nil
		}
	}
	return days
}

func (v value) asOptions() []string {
	if v.list != nil {
		return v.list
	}
	return []string{v.text}
}
