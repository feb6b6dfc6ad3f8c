package values

import (
	"slices"
	"testing"
)

func TestDateSpellings(t *testing.T) {
	for _, c := range []struct {
		placeholder, content, text string
		want                       []string
	}{
		{"ДД.ММ.ГГГГ", "", "2026-03-08", []string{"08.03.2026"}},
		{"MM/DD/YYYY", "", "08.03.2026", []string{"03/08/2026"}},
		{"Дата (формат: дд.мм.гг)", "", "2026-03-08", []string{"08.03.26"}},
		{"m/d/yyyy", "", "2026-03-08 18:30", []string{"3/8/2026 18:30"}},
		{"__.__.____", "", "2026-03-08", []string{"08.03.2026"}},
		{"Выберите дату", "05.03.2026", "2026-03-08", []string{"08.03.2026", "2026-03-08"}},
		{"2020-01-31", "", "08.03.2026", []string{"2026-03-08", "08.03.2026"}},
		{"", "", "8.3.2026", []string{"8.3.2026", "2026-03-08"}},
		{"ДД.ММ.ГГГГ", "", "завтра", []string{"завтра"}},
	} {
		if got := DateSpellings(c.placeholder, c.content, c.text); !slices.Equal(got, c.want) {
			t.Errorf("DateSpellings(%q, %q, %q) = %q, want %q", c.placeholder, c.content, c.text, got, c.want)
		}
	}
}

func TestForPicker(t *testing.T) {
	for _, c := range []struct{ kind, text, want string }{
		{"date", "08.03.2026", "2026-03-08"},
		{"date", "31.04.2026", ""},
		{"date", "18:30", ""},
		{"time", "9:05", "09:05"},
		{"month", "07.2026", "2026-07"},
		{"datetime-local", "08.03.2026 18:30", "2026-03-08T18:30"},
		{"datetime-local", "2026-03-08", ""},
		{"range", "1 200,5", "1200.5"},
		{"range", "two", ""},
		{"range", "1,500", ""},
		{"range", "1.500", "1.5"},
		{"range", "0,125", "0.125"},
		{"range", "1,500.25", "1500.25"},
		{"range", "1.500,25", "1500.25"},
		{"range", "1,2,3", ""},
	} {
		if got, ok := ForPicker(c.kind, c.text); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("ForPicker(%q, %q) = %q, %v, want %q", c.kind, c.text, got, ok, c.want)
		}
	}
}
