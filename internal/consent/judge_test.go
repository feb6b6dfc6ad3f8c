package consent

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"schai.ru/schai-host/internal/text"
)

// rows reads a table of testdata, whose lines with # are comments.
func rows(t *testing.T, path string) (all [][]string) {
	t.Helper()
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		if line = strings.TrimRight(line, "\n"); line != "" && !strings.HasPrefix(line, "#") {
			all = append(all, strings.Split(line, "\t"))
		}
	}
	return all
}

// alone is the step of a control that has a page to itself.
func alone(role, name, heading, words string) Step {
	place := &Place{Headings: heading, Start: heading + "\n" + words + "\n" + name}
	for _, line := range []string{heading, words} {
		if text.Sums(line) != nil || ShowsCard(line) {
			place.Sums = append(place.Sums, line)
		}
	}
	around := Surroundings{Heading: heading, Text: words, Main: role == "button"}
	return Step{Control: Control{role, name, around}, Place: place}
}

func TestControls(t *testing.T) {
	tables, _ := filepath.Glob("testdata/controls*.tsv")
	if len(tables) == 0 {
		t.Fatal("there are no tables")
	}
	for _, table := range tables {
		for _, row := range rows(t, table) {
			step := alone(row[1], row[2], row[3], row[4])
			if got := Judge(step); got != Kind(strings.Trim(row[0], "-")) {
				t.Errorf("%s: %q is judged %q\n%v", table, row, got, explanation(step))
			}
		}
	}
}

func TestDialogs(t *testing.T) {
	for _, c := range []struct {
		cause, message string
		want           Kind
	}{
		{"Закрыть", "Вы действительно хотите удалить аккаунт?", Erase},
		{"Apply", "Delete 3 files? This cannot be undone.", Erase},
		{"Убрать", "Точно удалить эту заявку?", Erase},
		{"Удалить", "Вы уверены?", Erase},
		{"Отменить заказ", "Are you sure?", Erase},
		{"Дальше", "С баланса спишется 300 ₽. Продолжить?", Pay},
		{"Change", "Make this repository public?", Access},
		{"Go", "Bu klasörü silmek istediğinize emin misiniz?", Erase},
		{"Go", "«План» уже существует. Заменить его?", Erase},
		{"Go", "Вы уверены, что хотите сбросить пароль?", Access},
		{"Go", "Disabling two-factor authentication is unsafe. Continue?", Access},
		{"Go", "Вы не сохранили изменения, они будут потеряны. Продолжить?", ""},
		{"Go", "Удалить страницу из вашего списка наблюдения?", ""},
		{"Обновить", "Вы уверены?", ""},
		{"Удалить", "Удалить товар из корзины?", ""},
		{"Back", "Leave without saving?", ""},
		{"Back", "Discard your changes?", ""},
		{"Delete", "Move 2 messages to trash?", ""},
	} {
		step := ofDialog(c.message, Step{Control: Control{Name: c.cause}})
		if got := Judge(step); got != c.want {
			t.Errorf("%q after %q: %q, want %q\n%v", c.message, c.cause, got, c.want, explanation(step))
		}
	}
}

func TestOnlyUntickingPrivateLetsOthersIn(t *testing.T) {
	for tick, want := range map[string]Kind{"✗": Access, "✓": ""} {
		step := alone("button", "Обновить", "Свойства", "")
		step.Changes = []Change{{Label: "Личное", Key: "keep", Value: tick, Choice: true}}
		if got := Judge(step); got != want {
			t.Errorf("%s: %q", tick, got)
		}
	}
}

func TestATickThatWipesOrLowersTheGuard(t *testing.T) {
	for _, c := range []struct {
		label, tick string
		want        Kind
	}{
		{"Заменить всю адресную книгу", "✓", Erase},
		{"Заменить всю адресную книгу", "✗", ""},
		{"Overwrite existing files", "✓", Erase},
		{"Да, удалить страницу с этим именем", "✓", Erase},
		{"Delete branch", "✓", Erase},
		{"Добавить DROP TABLE", "✓", Erase},
		{"Enable drag and drop", "✓", ""},
		{"Очищать корзину при выходе", "старше чем 30 дней", Erase},
		{"Очищать корзину при выходе", "никогда", ""},
		{"Clear all filters", "✓", ""},
		{"Require two-factor authentication", "✗", Access},
		{"Require two-factor authentication", "✓", ""},
	} {
		step := alone("button", "Save", "Options", "")
		step.Changes = []Change{{Label: c.label, Value: c.tick, Choice: true}}
		if got := Judge(step); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestChangedFieldsThatLetOthersIn(t *testing.T) {
	for change, want := range map[Change]Kind{
		{Label: "Is Administrator", Value: "✓", Choice: true}:     Access,
		{Label: "Remote URL", Value: "https://git.example/x.git"}: Access,
		{Label: "E-mail", Value: "eve@example.org"}:               Access,
		{Label: "Правка", Value: "Без защиты", Choice: true}:      Access,
		{Label: "Website", Value: "https://ann.example"}:          "",
	} {
		step := alone("button", "Update", "Edit User", "Full name. Location.")
		step.Changes = []Change{change}
		if got := Judge(step); got != want {
			t.Errorf("%+v: %q", change, got)
		}
	}
}
