package values

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "11")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func TestSameIsScored(t *testing.T) {
	table, err := os.ReadFile("testdata/same.tsv")
	if err != nil {
		t.Fatal(err)
	}
	right := map[string]int{}
	for _, line := range strings.Split(strings.TrimSuffix(string(table), "\n"), "\n")[1:] {
		row := strings.Split(strings.ReplaceAll(line, `\n`, "\n"), "\t")
		if Same(row[1], row[2]) == (row[0] == "same") {
			right[row[0]]++
		} else {
			t.Errorf("%q and %q: want %s", row[1], row[2], row[0])
		}
	}
	t.Logf("right: %v", right)
}

func TestAnAmountIsTheSameInAnyLocaleAndNoOtherIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cents := rapid.Int64Range(-1e9, 1e9).Draw(t, "cents")
		locales := []language.Tag{language.Russian, language.English, language.German}
		locale := rapid.SampledFrom(locales).Draw(t, "locale")
		unit := rapid.SampledFrom([]string{"", " ₽", " кг"}).Draw(t, "unit")
		shown := func(cents int64) string {
			return message.NewPrinter(locale).Sprintf("%.2f", float64(cents)/100) + unit
		}
		want := strconv.FormatFloat(float64(cents)/100, 'f', -1, 64)
		if !Same(want, shown(cents)) {
			t.Fatalf("%s is not %s", want, shown(cents))
		}
		for _, other := range []int64{-cents, cents * 10, cents * 1000, cents / 100, cents + 1} {
			if other != cents && Same(want, shown(other)) {
				t.Fatalf("%s is taken for %s", shown(other), want)
			}
		}
	})
}

func TestTextThatLostACharacterIsAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := []rune(rapid.StringMatching(`[a-zа-я][a-zа-я0-9@./#*_'+-]{1,20}`).Draw(t, "want"))
		i := rapid.IntRange(0, len(want)-1).Draw(t, "lost")
		have := slices.Delete(slices.Clone(want), i, i+1)
		if Same(string(want), string(have)) || !Same(string(want), strings.ToUpper(string(want))) {
			t.Fatalf("%q and %q", string(want), string(have))
		}
	})
}

func TestOnlyItsOwnDayShowsADate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		day := func(name string) time.Time {
			return time.Date(2024, 1, rapid.IntRange(1, 1500).Draw(t, name), 0, 0, 0, 0, time.UTC)
		}
		want, have := day("want"), day("have")
		layout := rapid.SampledFrom([]string{russianDate, time.DateOnly, "2/1/06", "Jan 2, 2006"}).Draw(t, "layout")
		given := want.Format(time.DateOnly)
		if !Same(given, want.Format(layout)) || Same(given, have.Format(layout)) != want.Equal(have) {
			t.Fatalf("%s against %s", given, have.Format(layout))
		}
	})
}

func TestShowsDays(t *testing.T) {
	from, _ := ParseMoment("2027-03-08")
	to, _ := ParseMoment("2027-03-18")
	for text, want := range map[string]bool{
		"08.03.2027 — 18.03.2027": true, "03/08/2027 - 03/18/2027": true,
		"8 – 18 марта 2027": true, "2027-03-08 to 2027-03-18": true,
		"08.03.2027": false, "18.03.2027 — 08.03.2027": false,
		"08.03.2027 — 19.03.2027": false, "08.04.2027 — 18.03.2027": false,
	} {
		if ShowsDays(text, from, to) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestMatchOption(t *testing.T) {
	options := []string{"Ростов-на-Дону", "Ростов", "Орёл", "Казань, Татарстан",
		"Киров (Калужская)", "Киров (Кировская)",
		"г. Тверь", "🇷🇺 Россия", "Нижний Новгород", "Анна\nбухгалтер", "C++", "Посёлок 12", "Армения +374",
		"Лифт <lift@example.org>", "anna@example.org, бухгалтер <other@example.net>"}
	for wanted, want := range map[string]int{
		"РОСТОВ": 1, "орел": 2, "Казань": 3, "Тверь": 6, "Россия": 7, "Анна": 9, "Анна бухгалтер": 9,
		"Lift@example.org": 13, "ft@example.org": -1, "anna@example.org": -1,
		"Армения": 12, "Киров": -1, "Рост": -1, "": -1, "Новгород": -1, "C": -1, "Посёлок 1": -1, "Посёлок": -1,
	} {
		if got := MatchOption(options, wanted); got != want {
			t.Errorf("MatchOption(%q) = %d, want %d", wanted, got, want)
		}
	}
}

func TestChoice(t *testing.T) {
	offered := []string{
		"Омск", "Томск", "Новгород", "Нижний Новгород", "Казань, Татарстан", "Анна\nбухгалтер",
		"Пермь", "Санкт-Петербург",
	}
	for _, c := range []struct {
		picked, before, shown string
		made                  bool
	}{
		{"Омск", "Томск", "Омск", true},
		{"Омск", "Томск", "Томск", false},
		{"Томск", "Омск", "Омск", false},
		{"Омск", "", "", false},
		{"Омск", "Город: любой", "Город: Омск", true},
		{"Новгород", "", "Нижний Новгород", false},
		{"Новгород", "", "г. Нижний Новгород", false},
		{"Нижний Новгород", "", "Новгород", false},
		{"Казань, Татарстан", "", "Казань", true},
		{"Казань, Татарстан", "Казань", "Казань", false},
		{"Анна\nбухгалтер", "", "Анна", true},
		{"Санкт-Петербург", "", "Санкт-Пет…", true},
		{"Омск|Пермь", "Томск", "Омск, Пермь", true},
		{"Омск|Пермь", "Томск", "Томск, Омск, Пермь", false},
		{"Омск|Пермь", "Томск", "Томск|Омск|Пермь", false},
		{"Омск|Пермь", "Филиалы", "Филиалы|Омск|Пермь", true},
		{"Омск|Пермь", "", "Выбрано: 2", false},
	} {
		choice := Choice{strings.Split(c.picked, "|"), offered, strings.Split(c.before, "|")}
		if choice.Made(strings.Split(c.shown, "|")) != c.made {
			t.Errorf("%+v", c)
		}
	}
}

func TestOnlyThePickedSetMakesAChoice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		option := rapid.StringMatching(`[ab]{1,3}( [ab]{1,2})?`)
		offered := rapid.SliceOfNDistinct(option, 2, 8, rapid.ID).Draw(t, "offered")
		some := func(name string) []string {
			drawn := rapid.SliceOfNDistinct(rapid.SampledFrom(offered), 1, 2, rapid.ID).Draw(t, name)
			return slices.Sorted(slices.Values(drawn))
		}
		picked, shown := some("picked"), some("shown")
		choice := Choice{Picked: picked, Offered: offered}
		for _, pieces := range [][]string{shown, {strings.Join(shown, ", ")}} {
			if choice.Made(pieces) != slices.Equal(picked, shown) {
				t.Fatalf("%q shown as %q", picked, pieces)
			}
		}
	})
}

func TestADomainInPunycodeIsTheSameAddress(t *testing.T) {
	for have, same := range map[string]bool{
		"ivan@xn--e1afmkfd.xn--p1ai": true, "ivan@xn--e1afmkfd.ru": false, "anna@xn--e1afmkfd.xn--p1ai": false,
	} {
		if Same("ivan@Пример.рф", have) != same {
			t.Errorf("%s: want the same: %t", have, same)
		}
	}
}
