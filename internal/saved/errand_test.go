package saved

import (
	"strings"
	"testing"
)

const (
	head = `{"format":"schai-host-errand","version":1,"name":"n","task":"t",` +
		`"blanks":[{"name":"Товар","example":"a"},{"name":"Часы","example":"3"}]}` + "\n"
	opens  = `{"tool":"page_open","args":{"url":"https://a.example/{{Товар}}"}}` + "\n"
	writes = `{"tool":"page_type","args":{"ref":{"name":"x"},"text":"{{Часы}}"},"writes":true}`
)

func TestFilesThatAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		opens:                                  "not a saved errand",
		strings.Replace(head, ":1,", ":2,", 1): "newer version",
		head + writes:                          "first step",
		head + `{"tool":"page_read","args":{"url":false}}`:                                "first step",
		head + opens + `{"tool":"page_read","allow":true}`:                                "line 3",
		head + opens + `{"tool":"page_click","args":{"ref":"OK","confirm":true}}`:         "no confirm",
		head + opens + `{"tool":"page_click","args":{"ref":"e7"}}`:                        "a label or nth",
		head + opens + `{"tool":"page_click","args":{"ref":{"name":"{{#1}}"}}}`:           "no blank {{#1}}",
		head + `{"tool":"page_open","args":{"url":"https://{{Товар}}.example/"}}`:         "no blank in it",
		head + `{"tool":"page_open","args":{"url":"https://a.example{{Товар}}"}}`:         "no blank in it",
		head + opens + `{"tool":"page_read","expect":{"txt":"a check that cannot fail"}}`: "txt",
	} {
		if _, err := Parse([]byte(file), "en"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", file, err, want)
		}
	}
}

func TestAValueStaysInItsPartOfAnAddress(t *testing.T) {
	for _, c := range [][3]string{
		{"https://a.example/{{x}}/edit", "../@b.example/?#", "https://a.example/..%2F%40b.example%2F%3F%23/edit"},
		{"https://a.example/s?q={{x}}&n=1", "a&do=rm {{x}}", "https://a.example/s?q=a%26do%3Drm%20%7B%7Bx%7D%7D&n=1"},
		{"https://a.example/wiki/{{x:_}}", "My Page", "https://a.example/wiki/My_Page"},
		{"https://a.example/{{x}}/edit", "..", ""},
	} {
		if got, _ := (filling{"x": c[1]}).address(pattern(c[0])); got != c[2] {
			t.Errorf("%s with %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestARowFitsByWholeCells(t *testing.T) {
	for _, c := range []struct {
		pattern, value, row string
		fits                bool
	}{
		{"{{x}}", "ЁЖ", "5 · еж · 40", true},
		{"{{x}}", "Гвозди", "Гвозди медные · 40", false},
		{"{{x}}", "{{*}}", "Гвозди", false},
		{"{{x}}", "40", "5 · Гвозди · 40", false},
		{"{{*}}Счёт № {{x}}{{*}}", "4", "Счёт № 41", false},
		{"{{*}}Счёт № {{x}}{{*}}", "4", "Новый счёт № 4 от мая", true},
	} {
		if (filling{"x": c.value}).fitsRow(pattern(c.pattern), c.row) != c.fits {
			t.Errorf("%+v", c)
		}
	}
}

func TestANoticeThatIsTakenBackIsNoSuccess(t *testing.T) {
	if !says("Лампа добавлена в корзину", "добавлен в корзину") ||
		says("Товар не был добавлен в корзину", "добавлен в корзину") {
		t.Error("the notice was misread")
	}
}

func TestAValueCannotRewriteAFilter(t *testing.T) {
	e, err := Parse([]byte(head+opens+`{"tool":"page_table","args":{"where":"Часы>{{Часы}}"}}`), "en")
	if err != nil {
		t.Fatal(err)
	}
	for value, isTaken := range map[string]bool{
		"5": true, "R&D": true, "=5": false, "5|1": false, "5; Товар=a": false, "5\n6": false, "A AND B": false,
	} {
		if _, err := e.Fill(map[string]string{"Часы": value, "Товар": "a;b"}, "en"); (err == nil) != isTaken {
			t.Errorf("%q: %v", value, err)
		}
	}
}
