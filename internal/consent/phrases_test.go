package consent

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "7") // the command line is read later, and may give another
	m.Run()
}

func TestNoOpeningHidesAMatch(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	var lists [][]string
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lists = append(lists, regexp.MustCompile("= phrases\\(`([^`]*)`").FindAllStringSubmatch(string(source), -1)...)
	}
	if len(lists) < 50 {
		t.Fatalf("only %d lists were found", len(lists))
	}
	for _, list := range lists {
		for _, source := range phrases(list[1]).list() {
			one, matches := phrases(source), rapid.StringMatching(compile(source).String())
			for seed := range 5 {
				if match := matches.Example(seed); !one.foundIn(match) {
					t.Errorf("%q misses %q", source, match)
				}
			}
		}
	}
}

func TestMayRisk(t *testing.T) {
	for name, want := range map[string]bool{
		"Купить": true, "Да": true, "990 ₽": true, "Erase": true, "Навсегда": true,
		"Сделать публичным": true, "Пригласить": true,
		"": false, "В корзину": false, "Чайник Модель 12": false, "Netscape": false, "Отмена": false,
	} {
		if MayRisk(name) != want {
			t.Errorf("%q: want %t", name, want)
		}
	}
}
