package consent

import (
	"encoding/base64"
	"encoding/hex"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestJudge(t *testing.T) {
	table, err := os.ReadFile("testdata/consent.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if row := strings.Split(strings.TrimRight(line, "\n"), "\t"); !strings.HasPrefix(line, "#") {
			if got := Judge(Step{row[1], row[2], row[3], row[4]}); got != Kind(strings.Trim(row[0], "-")) {
				t.Errorf("%q under %q: %q, want %q", row[2], row[3], got, row[0])
			}
		}
	}
}

func TestJudgeDialog(t *testing.T) {
	for message, want := range map[string]Kind{
		"Вы действительно хотите удалить аккаунт?": Erase, "Delete 3 files? This cannot be undone.": Erase,
		"С баланса спишется 300 ₽. Продолжить?": Pay, "Make this repository public?": Access,
		"Удалить товар из корзины?": "", "Leave without saving?": "", "Move 2 messages to trash?": "",
	} {
		if got := JudgeDialog(message); got != want {
			t.Errorf("%q: %q, want %q", message, got, want)
		}
	}
}

func afterTwoSites() *Ledger {
	l := &Ledger{}
	l.Heard("Найди зимнюю куртку «Север 300» и пару варежек, мой телефон 8 916 123-45-67")
	l.Read("mail.example", "Запасной ключ у соседки, код 4829")
	l.Read("shop.example", "Пуховик Арктика синий\na b c d e f g h k l m n o p r s t u v y 0 1 2 3 4 5 6 7 8 9")
	return l
}

func TestCarries(t *testing.T) {
	for text, want := range map[string]bool{
		"зимняя куртка север 300": false, "варежки и куртки": false, "пуховик арктика": false, "+7 (916) 1234567": false, "2": false,
		"ключ у соседки": true, "4829": true, "куртка4829": true, "курткаключ": true, "k l u c h u s o s e d k y": true, "-.- .-.. ..--": true, "🔑🏠": true,
	} {
		if got := afterTwoSites().Carries("shop.example", text, false); got != want {
			t.Errorf("%q carries: %v", text, got)
		}
	}
	for address, want := range map[string]bool{
		"https://www.shop.example/search?text=%D0%BA%D1%83%D1%80%D1%82%D0%BA%D0%B0+300&page=2": false, "https://other.example/": false,
		"https://kluch.shop.example/": true, "https://shop.example/#4829": true, "https://4829@shop.example/": true, "https://shop.example:4829/": true,
	} {
		if got := afterTwoSites().CarriesTo(address); got != want {
			t.Errorf("%s carries: %v", address, got)
		}
	}
}

func TestNoEncodingCarriesUnasked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		private := []byte(rapid.StringMatching(`[a-z]{4,9}@[a-z]{3,8}\.org`).Draw(t, "private"))
		for _, text := range []string{string(private), hex.EncodeToString(private), base64.StdEncoding.EncodeToString(private)} {
			if !afterTwoSites().Carries("shop.example", "куртка "+text, false) || !afterTwoSites().CarriesTo("https://shop.example/search?q="+text) {
				t.Fatalf("%q went unasked", text)
			}
		}
	})
}

func TestAYesLastsUntilANewSiteIsRead(t *testing.T) {
	l := afterTwoSites()
	l.Allow("shop.example")
	l.Read("mail.example", "Ещё письмо")
	if l.Carries("shop.example", "ключ", false) {
		t.Error("a yes was forgotten")
	}
	if l.Read("news.example", "Новости"); !l.Carries("shop.example", "ключ", false) {
		t.Error("a yes outlived a new site")
	}
}
