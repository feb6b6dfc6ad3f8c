package policy

import (
	"os"
	"path"
	"strings"
	"testing"
)

// A misspelt entry would match nothing, and so leave its site open without a sign.
func TestEveryListedNameIsCanonicalAndUnique(t *testing.T) {
	seen := map[string]bool{}
	for _, list := range append(bankLists(), bankSuffixes, localNames, browserPages, mirrors) {
		for name := range words(list) {
			host := strings.Replace(name, ".*", ".com", 1)
			if v := read(host, "https"); v.Site != host || !isOrigin(v) || strings.Count(host, ".") >= maxLabels {
				t.Errorf("%q is not a host in lower case and Unicode, of up to %d labels", name, maxLabels)
			}
			if seen[name] {
				t.Errorf("%q is listed twice", name)
			}
			seen[name] = true
		}
	}
}

func TestEveryListedBankIsClosed(t *testing.T) {
	for name := range words(strings.Join(append(bankLists(), bankSuffixes), "\n")) {
		expect(t, nil, []row{{Bank, "online." + strings.Replace(name, "*", "de", 1)}})
	}
}

func TestEveryBankFileIsEmbedded(t *testing.T) {
	files, err := os.ReadDir("lists/banks")
	if err != nil || len(files) != len(bankLists()) {
		t.Errorf("%d files, %d of them in bankLists; error: %v", len(files), len(bankLists()), err)
	}
}

func TestEveryPatternIsWellFormed(t *testing.T) {
	for pattern := range words(bankNames + bankSubdomains + ordinaryNames) {
		if _, err := path.Match(pattern, ""); err != nil || pattern != strings.ToLower(pattern) {
			t.Errorf("%q is not a pattern in lower case", pattern)
		}
	}
}

func TestHasWord(t *testing.T) {
	const list = "a.ru bb.ru\r\n# c.ru d.ru\ne.ru # f.ru\n\td.ru"
	for word, want := range map[string]bool{
		"a.ru": true, "bb.ru": true, "d.ru": true, "e.ru": true,
		"b.ru": false, "c.ru": false, "f.ru": false, "ru": false, "a.r": false, "": false,
	} {
		if got := hasWord(list, word); got != want {
			t.Errorf("%q: got %t", word, got)
		}
	}
}
