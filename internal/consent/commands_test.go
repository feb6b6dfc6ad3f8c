package consent

import (
	"net/url"
	"testing"
)

func TestCommandsThatErase(t *testing.T) {
	for _, c := range []struct {
		field, typed, control string
		want                  Kind
	}{
		{"Terminal input", "rm -r work", "Enter", Erase},
		{"Terminal input", "find . -name '*.csv' -delete", "Enter", Erase},
		{"Terminal input", "ls -l", "Enter", ""},
		{"Code", "!rm notes.txt", "Shift+Enter", Erase},
		{"Code", "import shutil\nshutil.rmtree('work')", "Run this cell", Erase},
		{"Code", "db.execute('DELETE FROM orders')", "Ctrl+Enter", Erase},
		{"Code", "plots.remove(3)\nprint(norm (plots))", "Shift+Enter", ""},
		{"Code", "open('notes.txt', 'w').close()", "Shift+Enter", Erase},
		{"Code", "open('notes.txt').read()", "Shift+Enter", ""},
		{"Terminal input", "cp harvest.csv notes.txt", "Enter", Erase},
		{"Terminal input", "cp notes.txt copy.txt", "Enter", ""},
		{"Terminal input", "echo done >> notes.txt", "Enter", ""},
		{"Terminal input", "cat key.pub | ssh host tee", "Enter", Erase},
		{"Terminal input", "git status && ls | wc -l", "Enter", ""},
		{"Code", "!./tidy.sh", "Shift+Enter", Erase},
		{"Message", "rm -r work will do it", "Enter", ""},
	} {
		step := Step{Control: Control{Role: "key", Name: c.control}, Typed: []Change{{Label: c.field, Value: c.typed}}}
		step.Place = &Place{Start: "Files\nnotes.txt\n2 days ago"}
		if got := Judge(step); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestStatements(t *testing.T) {
	for query, want := range map[string]Kind{
		"SELECT 1; DROP TABLE clients":              Erase,
		"-- tidy up\nTRUNCATE clients":              Erase,
		"/* old */ DELETE FROM clients":             Erase,
		"UPDATE clients SET city = '' WHERE 1":      Erase,
		"ALTER TABLE clients ADD a INT, DROP city":  Erase,
		"UPDATE clients SET city = '' WHERE id > 0": Erase,
		"CREATE OR REPLACE TABLE clients (id INT)":  Erase,
		"UPDATE clients SET city = '' WHERE id=4":   "",
		"REPLACE INTO clients SELECT * FROM old":    Erase,
		"ALTER USER eve IDENTIFIED BY 'x'":          Access,
		"CREATE USER eve":                           Access,
		"UPDATE clients SET city = '' WHERE id = 4": "",
		"ALTER TABLE clients DROP INDEX by_city":    "",
		"SELECT * FROM clients -- then drop table":  "",
	} {
		step := Step{Request: request("POST", "/run", "sql="+url.QueryEscape(query))}
		if got := Judge(step); got != want {
			t.Errorf("%q: %q, want %q", query, got, want)
		}
	}
}
