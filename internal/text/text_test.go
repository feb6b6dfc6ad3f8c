package text

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
)

func TestFold(t *testing.T) {
	for given, want := range map[string]string{
		"  Ёлка\u00a0и\n\tЁЖ ": "елка и еж",
		"Pay\u200b\u202eNow":   "paynow",
		"ΟΔΟΣ οδος":            "οδοσ οδοσ",
		"й":                    "й",
	} {
		if got := Fold(given); got != want {
			t.Errorf("Fold(%q) = %q, want %q", given, got, want)
		}
	}
}

func TestCleanKeepsEmojiWholeAndBreaksOnRequest(t *testing.T) {
	const given = "👩\u200d💻\u200b a\nb\x1b"
	if got := Clean(given); got != "👩\u200d💻 a b" {
		t.Errorf("Clean gave %q", got)
	}
	if got := CleanLines(given); got != "👩\u200d💻 a\nb" {
		t.Errorf("CleanLines gave %q", got)
	}
}

func TestShorten(t *testing.T) {
	for _, c := range []struct {
		given string
		limit int
		want  string
	}{{"привет", 6, "привет"}, {"привет", 5, "прив…"}, {"да и нет", 4, "да…"}, {"да", 1, "…"}, {"", 0, ""}} {
		if got := Shorten(c.given, c.limit); got != c.want {
			t.Errorf("Shorten(%q, %d) = %q, want %q", c.given, c.limit, got, c.want)
		}
	}
}

// The page script's tests read the same file.
func TestSums(t *testing.T) {
	data, err := os.ReadFile("testdata/sums.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Text string
		Sums []string
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if got := Sums(c.Text); !slices.Equal(got, c.Sums) {
			t.Errorf("Sums(%q) = %q, want %q", c.Text, got, c.Sums)
		}
	}
}
