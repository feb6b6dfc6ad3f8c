package secret

import (
	"flag"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func seed(t *testing.T) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
}

// respell writes value as a page might: spaced, in another case, percent-encoded.
func respell(t *rapid.T, value string) string {
	var out strings.Builder
	for i, r := range value {
		if i > 0 {
			gaps := []string{"", "", "", " ", "\u00a0", "-", "–", "\n", "\u200b", " \n "}
			out.WriteString(rapid.SampledFrom(gaps).Draw(t, "gap"))
		}
		out.WriteRune(r)
	}
	cases := []func(string) string{strings.Clone, strings.ToUpper, strings.ToLower}
	s := rapid.SampledFrom(cases).Draw(t, "case")(out.String())
	for range rapid.IntRange(0, 2).Draw(t, "encodings") {
		s = url.QueryEscape(s)
	}
	return s
}

func TestNoPlantedSecretComesOut(t *testing.T) {
	seed(t)
	// The secrets and the text around them share no character, so any of theirs that remains is a leak.
	const alphabet = "0123456789abcdefgXYZжщюЁ!@#&=/"
	filler := rapid.StringOfN(rapid.RuneFrom([]rune("mnopст ,\n")), 1, 20, -1)
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune(alphabet)), 6, 90, -1), 1, 5).Draw(t, "values")
		values = append(values, "5!5!5!")
		v, text := knowing(values...), ""
		for _, value := range values {
			text += filler.Draw(t, "filler") + " " + respell(t, value) + " "
		}
		for _, got := range []string{v.Text(text), v.Fragment(text), v.URL(text)} {
			if strings.Trim(got, "mnopст ,\n•") != "" || strings.Count(got, "\n") != strings.Count(text, "\n") {
				t.Fatalf("%q became %q", text, got)
			}
		}
	})
}

func TestNoPartOfASecretComesOutOfAFragment(t *testing.T) {
	seed(t)
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.SliceOfN(rapid.RuneFrom([]rune("0123456789XYZжщ!")), 8, 200).Draw(t, "value")
		at := rapid.IntRange(minOverlap, len(value)-minOverlap).Draw(t, "cut")
		head, rest := string(value[:at]), string(value[at:])
		v := knowing(head + rest)
		for _, piece := range []string{"no " + head, rest + " on", string(value[1 : at+1])} {
			if got := v.Fragment(piece); strings.Trim(got, "no •") != "" {
				t.Fatalf("%q became %q", piece, got)
			}
		}
	})
}

func FuzzVault(f *testing.F) {
	f.Add("Тихий-берег-6219", "https://a:b@c/?token=%2541&x="+jwt+"\n4111 1111 1111 1111")
	f.Add("%41%41%41%41%41%41", "-----BEGIN PRIVATE"+" KEY-----\nAAAAAA\xff%D0")
	f.Fuzz(func(t *testing.T, value, text string) {
		v := knowing(value)
		v.Learn([]Field{{Label: text, Name: text, Nearby: text, Value: text, Group: 1}})
		for _, got := range []string{v.Text(text), v.Fragment(text), v.URL(text)} {
			if strings.Count(got, "\n") != strings.Count(text, "\n") ||
				utf8.ValidString(text) && !utf8.ValidString(got) {
				t.Fatalf("%q became %q", text, got)
			}
		}
	})
}

// Random letters never spell a noun, so only texts made of the vocabulary reach the rules for printed secrets.
func TestAnySentenceOfTheVocabularyIsRead(t *testing.T) {
	seed(t)
	var nouns []string
	for _, kind := range printedKinds {
		for phrase := range phrasesOf(kind.nouns) {
			noun := strings.Trim(phrase, "*")
			nouns = append(nouns, noun, strings.ToUpper(noun))
		}
	}
	others := []string{
		"ваш", "is", "для входа", "one-time", "4821", "589 913", "4 | 8", "Xk29-fjQ7pL", "a@b.ru", "2", "é", "密",
	}
	word := rapid.OneOf(rapid.SampledFrom(nouns), rapid.SampledFrom(others))
	gap := rapid.SampledFrom([]string{
		" ", " ", " ", "", ": ", "\n", "\n\n", " | ", ". ", ", ", " — ", "-", "/", "=",
		`"`, `"`, " «", "» ", "(", ")", "：",
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			text := gap.Draw(t, "gap")
			for range rapid.IntRange(1, 8).Draw(t, "words") {
				text += word.Draw(t, "word") + gap.Draw(t, "gap")
			}
			var v Vault
			v.LearnText(text)
			if got := v.Text(text); strings.Count(got, "\n") != strings.Count(text, "\n") || !utf8.ValidString(got) {
				t.Fatalf("%q became %q", text, got)
			}
		}
	})
}
