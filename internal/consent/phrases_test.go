package consent

import (
	"flag"
	"os"
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "7") // the command line is read later, and may give another
	m.Run()
}

func TestNoOpeningHidesAMatch(t *testing.T) {
	source, err := os.ReadFile("vocabulary.go")
	lists := regexp.MustCompile("phrases\\(`([^`]*)`").FindAllStringSubmatch(string(source), -1)
	if err != nil || len(lists) < 20 {
		t.Fatalf("%d lists: %v", len(lists), err)
	}
	for _, list := range lists {
		for _, text := range split(list[1]) {
			one, matches := phrases(text), rapid.StringMatching(anyOf([]string{text}).String())
			for seed := range 20 {
				if match := matches.Example(seed); !one.MatchString(match) {
					t.Errorf("%q misses %q", text, match)
				}
			}
		}
	}
}

func TestMayRisk(t *testing.T) {
	for name, want := range map[string]bool{
		"Купить": true, "Да": true, "990 ₽": true, "Erase": true, "Навсегда": true, "Сделать публичным": true, "Пригласить": true,
		"": false, "В корзину": false, "Чайник Модель 12": false, "Netscape": false, "Как оплатить": false,
	} {
		if MayRisk(name) != want {
			t.Errorf("%q: want %t", name, want)
		}
	}
}
