package secret

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestPrinted(t *testing.T) {
	files, _ := filepath.Glob("testdata/printed-*.txt")
	if len(files) == 0 {
		t.Fatal("no samples")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				checkPrinted(t, file, strings.ReplaceAll(line, `\n`, "\n"))
			}
		}
	}
}

// checkPrinted reads a sample as a page is read. What stands in ⟦ ⟧ must go, and all else must stay.
func checkPrinted(t *testing.T, file, sample string) {
	t.Helper()
	var v Vault
	text := strings.NewReplacer("⟦", "", "⟧", "").Replace(sample)
	v.LearnText(text)
	if got := v.Text(text); got != regexp.MustCompile("⟦.*?⟧").ReplaceAllString(sample, Mark) {
		t.Errorf("%s: %q gave %q", file, sample, got)
	}
}

func TestFieldsByWhatStandsAround(t *testing.T) {
	fields := []Field{
		{Type: "text", Label: "Expiry", Placeholder: "MM/YY", Form: 1},
		{Type: "text", Label: "Number", Form: 1}, {Type: "text", Label: "CVC", Form: 1},
		{Type: "text", Label: "Add a tag", Class: "token-field__input", ID: "token-input-0", Suggests: true, Form: 2},
		{Type: "text", Placeholder: "hh:mm aa", Form: 3},
		{Type: "text", Label: "Филиалы", ID: "f_0b7e12fa-91c4-4d2e-8a55-3f60c1d9e7ab", Form: 4},
	}
	for i, isSecret := range new(Vault).Learn(fields) {
		if isSecret != (i < 3) {
			t.Errorf("%+v is secret: %v", fields[i], isSecret)
		}
	}
}
