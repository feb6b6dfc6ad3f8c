package snapshot

import (
	"slices"
	"testing"
)

// Each rule has a line that it decides, and that would be written otherwise without it.
func TestLineRules(t *testing.T) {
	cases := map[string]struct {
		line  string
		names []string
		want  []string
	}{
		"said by an element": {"2100 ₽", []string{"Чайник 2100 ₽"}, []string{"", ""}},
		"holds no name":      {"— ✓ —", []string{"Отметка"}, []string{"— ✓ —", ""}},
		"a row of three cells": {
			"Имя | Город | Цена", []string{"Имя", "Город", "Цена"}, []string{"Имя | Город | Цена", "", "", ""},
		},
		"nothing but names": {"Да | Нет", []string{"Да", "Нет"}, []string{"", "", ""}},
		"a heading or two cells": {
			"Красный чайник | 12", []string{"Красный чайник"}, []string{"Красный чайник | 12", ""},
		},
		"mostly names": {"Войти или Создать профиль", []string{"Войти", "Создать профиль"}, []string{"", "или", ""}},
	}
	all := lineRules
	defer func() { lineRules = all }()
	for i, rule := range all {
		c, ok := cases[rule.name]
		if !ok {
			t.Fatalf("%q has no case", rule.name)
		}
		b := &block{text: c.line}
		for _, name := range c.names {
			b.elements = append(b.elements, control{Element: Element{Name: name}})
		}
		lineRules = all
		if got := b.textBetween([]*block{b}); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", rule.name, got, c.want)
		}
		lineRules = slices.Delete(slices.Clone(all), i, i+1)
		if slices.Equal(b.textBetween([]*block{b}), c.want) {
			t.Errorf("%s: the line is written the same without the rule", rule.name)
		}
	}
}
