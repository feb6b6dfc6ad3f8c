package saved

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"schai.ru/schai-host/protocol"
)

func stockErrand(t *testing.T) *Errand {
	t.Helper()
	e, err := Parse([]byte(head+opens+writes), "en")
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestListsAsPeoplePasteThem(t *testing.T) {
	const two = `["Товар" "Часы"] [["Сова" "1,5"] ["Ёж" "2"]]`
	for pasted, want := range map[string]string{
		"Сова\t1,5\r\n\r\nЁж\t2\r\n\t\r\n":                    two,
		"\uFEFFтовары;часы\nСова;1,5\nЁж;2":                   two,
		"Отчёт за май\n\nТовар,Часы\nСова,\"1,5\"\nЁж,2\n":    two,
		"Что\tСколько\nСова\t1,5\nЁж\t2":                      two,
		"1. Сова; 1,5\n2. Ёж; 2":                              two,
		"Часы\t№\tТовар\n2\t7\t\"две\nстроки\"":               `["Часы" "" "Товар"] [["2" "7" "две\nстроки"]]`,
		"\"Сова\" б\t1\nИП \"Ёж\"\t2":                         `[["\"Сова\" б" "1"] ["ИП \"Ёж\"" "2"]]`,
		"Товар\nСова, большая\nЁж":                            `["Товар"] [["Сова, большая"] ["Ёж"]]`,
		"```csv\nТовар;Часы\nСова;1,5\nЁж;2\nИтого:;3,5\n```": two,
		"Товар,Часы\nа\tб,1":                                  `["Товар" "Часы"] [["а б" "1"]]`,
		"15,3\n16,2":                                          "unclear whether the comma",
		"Товар,Часы\nСова,1,5\nЁж,2":                          "more cells than the header",
		"Товар;Часы\n\"Сова; б\";1\nТВ 27\";2":                "more cells than the header",
		"Товар;Часы;\nСова;1;срочно\nЁж;2;;":                  `["Товар" "Часы" ""]`,
		"Товар;Часы\n":                                        "from 1 to 1000",
		strings.Repeat("Сова\n", maxRows+1):                   "from 1 to 1000",
	} {
		list, err := ReadList(pasted, stockErrand(t).Blanks, nil, "en")
		if got := fmt.Sprintf("%q %q %v", list.Columns, list.Rows, err); !strings.Contains(got, want) {
			t.Errorf("%.60q gave %.200s, want %s", pasted, got, want)
		}
	}
}

// runList plays goods, of which "x" fails and "?" ends unsure. It gives those that were played.
func runList(t *testing.T, store Store, goods string, anew bool) (played string, err error) {
	t.Helper()
	list := &protocol.List{Columns: []string{"Товар"}}
	for _, one := range goods {
		list.Rows = append(list.Rows, []string{string(one)})
	}
	b, err := store.Begin("id", stockErrand(t), protocol.SavedRun{List: list, Anew: anew})
	if err != nil {
		return "", err
	}
	defer b.Close()
	if _, err := store.Begin("id", stockErrand(t), protocol.SavedRun{List: list}); err == nil {
		t.Error("the list could be begun twice")
	}
	err = b.Run(t.Context(), "en", func(row int) Result {
		one := b.Filled(row)["Товар"]
		played += one
		switch one {
		case "x":
			return Result{State: protocol.RowFailed, Changed: true}
		case "?":
			return Result{State: protocol.RowUnsure}
		}
		return Result{State: protocol.RowDone}
	}, func(int, protocol.ListRow) {})
	return played, err
}

func TestNoRowIsDoneTwice(t *testing.T) {
	store := Store{Dir: t.TempDir()}
	for _, c := range []struct {
		goods string
		anew  bool
		want  string
	}{
		{"aax?b", false, "aax?"},
		{"aac?ba", false, "cba"}, // corrected, and made longer
		{"de", false, "not finished"},
		{"de", true, "de"},
		{"de", false, ""},
		{"df", false, "df"}, // another list, after a finished one
		{"dfk", false, "k"},
		{"dfl", false, "2 of these rows were done"},
		{"l", false, "l"},
		{"g h", false, "row 2"},
		{"xxxxg", false, "xxx"},
	} {
		played, err := runList(t, store, c.goods, c.anew)
		if err == nil && played != c.want || err != nil && (c.want == "" || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v played %q: %v", c, played, err)
		}
	}
	newer := []byte(`{"format":"schai-host-list","version":2}`)
	if err := os.WriteFile(store.listPath("id"), newer, 0o600); err != nil {
		t.Fatal(err)
	}
	if played, err := runList(t, store, "a", false); err == nil {
		t.Errorf("played %q over a list that cannot be read", played)
	}
}

func TestAnIDLeadsToNoOtherFolder(t *testing.T) {
	outer := Store{Dir: t.TempDir()}
	id, err := outer.Add(stockErrand(t), "")
	if err != nil || (Store{Dir: outer.Dir + "/inner"}).Delete("../"+id) == nil {
		t.Errorf("an errand outside the folder was reached: %v", err)
	}
}

func TestTheListOfAnotherErrandMarksNoRowDone(t *testing.T) {
	store := Store{Dir: t.TempDir()}
	if _, err := runList(t, store, "ab", false); err != nil {
		t.Fatal(err)
	}
	other, err := Parse([]byte(strings.NewReplacer("Товар", "Имя", "Часы", "Дни").Replace(head+opens+writes)), "en")
	if err != nil {
		t.Fatal(err)
	}
	list := &protocol.List{Columns: []string{"Имя"}, Rows: [][]string{{"c"}, {"d"}}}
	b, err := store.Begin("id", other, protocol.SavedRun{List: list})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	if n := b.Count(protocol.RowDone); n != 0 {
		t.Errorf("%d rows that never ran are done", n)
	}
}

func TestAnExportedCopyFindsItsOriginalsList(t *testing.T) {
	store := Store{Dir: t.TempDir()}
	copies := map[string]*Errand{}
	for _, site := range []string{"a.example", "b.example"} {
		e, err := Parse([]byte(head+strings.Replace(opens, "a.example", site, 1)+writes), "en")
		if err != nil {
			t.Fatal(err)
		}
		id, err := store.Add(e, "")
		if err != nil {
			t.Fatal(err)
		}
		copies[id] = e
	}
	for id, e := range copies {
		if store.IDFor(e) != id {
			t.Error("it took the list of a namesake")
		}
	}
	for id, e := range copies {
		if err := store.Rename(id, "new "+id); err != nil || store.IDFor(e) != id {
			t.Errorf("it lost the list when the original was renamed: %v", err)
		}
	}
}

func TestNamesakesOnTwoSitesShareNoList(t *testing.T) {
	store, here := Store{Dir: t.TempDir()}, stockErrand(t)
	there, err := Parse([]byte(head+strings.Replace(opens, "a.example", "b.example", 1)+writes), "en")
	if err != nil {
		t.Fatal(err)
	}
	if store.IDFor(here) == store.IDFor(there) {
		t.Error("two files share a list")
	}
	id, err := store.Add(here, "")
	if err != nil || store.IDFor(there) == id {
		t.Errorf("a file has the list of a stored errand: %v", err)
	}
	mended, err := Parse([]byte(head+opens+opens+writes), "en")
	if err != nil || store.IDFor(mended) != id {
		t.Errorf("a mended copy has lost its list: %v", err)
	}
}
