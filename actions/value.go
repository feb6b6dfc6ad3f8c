package actions

import (
	"encoding/json"
	"slices"

	"schai.ru/schai-host/internal/fill"
	"schai.ru/schai-host/internal/secret"
)

// value is what a field is to hold, as a param. A number is taken as its text.
type value fill.Value

// typedText is a value that is offered to a model as text alone.
type typedText struct{ Value value }

func (t *typedText) UnmarshalJSON(data []byte) error { return t.Value.UnmarshalJSON(data) }
func (t typedText) MarshalJSON() ([]byte, error)     { return t.Value.MarshalJSON() }

func (v *value) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case 't', 'f':
		return json.Unmarshal(data, &v.Flag)
	case '[':
		return json.Unmarshal(data, &v.List)
	case '"', '{':
		return json.Unmarshal(data, &v.Text)
	}
	v.Text = string(data)
	return nil
}

func (v value) MarshalJSON() ([]byte, error) {
	switch {
	case v.Flag != nil:
		return json.Marshal(v.Flag)
	case v.List != nil:
		return json.Marshal(v.List)
	}
	return json.Marshal(v.Text)
}

// recorded withholds the text unless its field is known to be no secret one.
func (v value) recorded(c *call) value {
	if v.Flag != nil {
		return v
	}
	if !c.cleared {
		return value{Text: secret.Mark}
	}
	kept := value{Text: c.Scrub(v.Text), List: slices.Clone(v.List)}
	for i, option := range kept.List {
		kept.List[i] = c.Scrub(option)
	}
	return kept
}
