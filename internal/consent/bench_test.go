package consent

import (
	"fmt"
	"strings"
	"testing"
)

// shopLines are about what one reply holds of a catalogue.
func shopLines() (lines []string) {
	for i := range 60 {
		lines = append(lines, fmt.Sprintf("Чайник электрический «Утро» модель %d", i), fmt.Sprintf("%d 990 ₽", i+1),
			"Доставка завтра, 4,8 из 5")
	}
	return lines
}

func BenchmarkNamesOfAPage(b *testing.B) {
	names := shopLines()[:80]
	for b.Loop() {
		for _, name := range names {
			MayRisk(name)
		}
	}
}

func BenchmarkButtonsOfAPage(b *testing.B) {
	lines := shopLines()
	for b.Loop() {
		place := &Place{Title: "Чайники", Start: strings.Join(lines[:40], "\n"), Sums: lines[:60]}
		for i := range 30 {
			around := Surroundings{Heading: lines[3*i], Text: lines[3*i+1] + " " + lines[3*i+2], Main: true}
			Judge(Step{Control: Control{"button", "Купить", around}, Place: place})
		}
	}
}

func BenchmarkReadingAPublicPage(b *testing.B) {
	page := public(shop, strings.Join(shopLines(), "\n"))
	for b.Loop() {
		new(Ledger).Read([]Document{page})
	}
}
