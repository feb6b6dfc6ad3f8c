package secret

import (
	"iter"
	"strings"
)

// Field is what the page says of an input, a textarea, a select or an editable element.
type Field struct {
	// Type is an input's type, or "textarea", "select" or "editable".
	Type         string `json:"type"`
	Autocomplete string `json:"autocomplete"`
	Name         string `json:"name"`
	ID           string `json:"id"`
	Class        string `json:"class"`
	// Marks are the values of the other attributes that name a field: title, data-testid, formcontrolname and the like.
	Marks string `json:"marks"`
	// Wrapper is the classes and ids of the elements that hold this field and no other.
	Wrapper     string `json:"wrapper"`
	Label       string `json:"label"` // the accessible name
	Placeholder string `json:"placeholder"`
	// Nearby is the closest text before the field that belongs to no other field, and its aria-describedby.
	Nearby string `json:"nearby"`
	// Section is the legend or heading that the field stands under, and its form's name, id and class.
	Section   string `json:"section"`
	InputMode string `json:"inputMode"`
	MaxLength int    `json:"maxLength"` // 0 if there is none
	// Form is the same number for the fields of one form, and 0 for those in none.
	Form int `json:"form"`
	// Group is the same number, above 0, for three or more like inputs that stand side by side with no words between.
	Group       int    `json:"group"`
	Masked      bool   `json:"masked"`      // CSS draws its characters as dots
	WasPassword bool   `json:"wasPassword"` // it was seen as a password or judged secret before
	Suggests    bool   `json:"suggests"`    // it offers a list of values
	ReadOnly    bool   `json:"readOnly"`
	Value       string `json:"value"`
	// Site is the document's host. Each site has a share of the vault that no other can take.
	Site string `json:"site"`
}

func (f *Field) isMultiline() bool { return f.Type == "textarea" || f.Type == "editable" }

// holdsOwnValue reports whether the value is the person's, and not the page's wording: the name of a month in a list,
// or the field's own name, which forms older than placeholders show as its value.
func (f *Field) holdsOwnValue() bool {
	if f.Type == "select" {
		return strings.ContainsAny(f.Value, "0123456789")
	}
	return !strings.EqualFold(f.Value, strings.TrimRight(f.Label, ":* ")) && !strings.EqualFold(f.Value, f.Placeholder)
}

// groups yields the bounds of each run of fields that share a Group.
func groups(fields []Field) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 0; from < len(fields); from = to {
			for to < len(fields) && fields[to].Group == fields[from].Group {
				to++
			}
			if fields[from].Group > 0 && !yield(from, to) {
				return
			}
		}
	}
}

// joined is the value that a group of fields holds between them.
func joined(group []Field) string {
	var all strings.Builder
	for i := range group {
		all.WriteString(group[i].Value)
	}
	return all.String()
}
