package values

import (
	"slices"
	"testing"
)

func TestTook(t *testing.T) {
	for _, c := range []struct {
		want, have string
		took       bool
	}{
		{"Ёлка", "ЕЛКА", true},
		{"Happy anniversary", "Happy annive", false},
		{"one\ntwo", "one\n\ntwo", true},
		{"one\ntwo", "one two", false},
		{"anna@example.com", "annaexample.com", false},
		{"ab123c", "AB-123-C", true},
		{"Привет 🎄", "Привет", false},

		{"9000001122", "+7 (900) 000-11-22", true},
		{"89000001122", "+7 (900) 000-11-22", true},
		{"+7 900 000 11 22", "9000001122", true},
		{"291234567", "+375 (29) 123-45-67", true},
		{"89000001122", "+7 (890) 000-01-12", false},
		{"900000778899", "+7 (900) 000-77-88", false},
		{"", "+7 (___) ___-__-__", true},
		{"", "old", false},

		{"1000", "1 000,00 ₽", true},
		{"1000", "1,000", true},
		{"12.5", "12,50", true},
		{"1.5", "15", false},
		{"150", "1,50", false},
		{"-5", "5", false},
		{"25", "10", false},
		{"007", "7", false},
		{"4509123456", "45 09 123456", true},

		{"2026-03-08", "08.03.2026", true},
		{"2026-03-08", "8 марта 2026 г.", true},
		{"08.03.2026", "Mar 8, 2026", true},
		{"2026-03-08", "03.08.2026", false},
		{"2026-03-08", "20.26.0308", false},
		{"2026-05-08", "8 марта 2026", false},
	} {
		if got := Took(c.want, c.have); got != c.took {
			t.Errorf("Took(%q, %q) = %v", c.want, c.have, got)
		}
	}
}

func TestDateSpellings(t *testing.T) {
	for _, c := range []struct {
		placeholder, content, text string
		want                       []string
	}{
		{"ДД.ММ.ГГГГ", "", "2026-03-08", []string{"08.03.2026"}},
		{"MM/DD/YYYY", "", "08.03.2026", []string{"03/08/2026"}},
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
	} {
		if got, ok := ForPicker(c.kind, c.text); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("ForPicker(%q, %q) = %q, %v, want %q", c.kind, c.text, got, ok, c.want)
		}
	}
}

func TestMatchOption(t *testing.T) {
	options := []string{"Ростов-на-Дону", "Ростов", "Орёл", "Казань, Татарстан", "Киров (Калужская)", "Киров (Кировская)"}
	for wanted, want := range map[string]int{"РОСТОВ": 1, "орел": 2, "Казань": 3, "Киров": -1, "Рост": -1, "": -1} {
		if got := MatchOption(options, wanted); got != want {
			t.Errorf("MatchOption(%q) = %d, want %d", wanted, got, want)
		}
	}
}
