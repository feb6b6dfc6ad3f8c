package actions

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/table"
	"schai.ru/schai-host/snapshot"
)

var _ = declare[tableRequest](tool{
	place: 8,
	name:  "page_table",
	reply: shortPage,
	about: wording{
		"Собрать список или таблицу со всех страниц (сам листает и прокручивает) или из открытого CSV, XLSX. " +
			"Считает строки и суммы.",
		"Gather a list or table from all its pages (it pages and scrolls by itself), or from an open CSV or XLSX. " +
			"Gives counts and sums.",
	},
	hints: map[string]wording{
		"table": {"t1: уже собранная", "t1: one already gathered"},
		"from":  {"слова из строки, если списков много", "words of a row, if there are several lists"},
		"where": {"Цена>=100; Город=А|Б; Имя~часть", "Price>=100; City=A|B; Name~part"},
		"sort":  {"-Цена, Имя", "-Price, Name"},
		"group": {"столбец для итогов", "column to total by"},
	},
})

type tableRequest struct {
	Table   string `json:"table,omitempty"`
	From    string `json:"from,omitempty"`
	Limit   int    `json:"limit,omitempty"`
	More    bool   `json:"more,omitempty"`
	Next    label  `json:"next,omitempty"`
	Where   string `json:"where,omitempty"`
	Sort    string `json:"sort,omitempty"`
	Group   string `json:"group,omitempty"`
	Columns string `json:"columns,omitempty"`
	Offset  int    `json:"offset,omitempty"`
	Save    string `json:"save,omitempty" enum:"xlsx csv none"`
}

// firstRows is how many rows are shown of a table that has only been gathered or saved.
const firstRows = 5

func (r *tableRequest) gathers() bool { return r.Table == "" || r.More }
func (r *tableRequest) saves() bool   { return r.Save != "" && r.Save != "none" }

func (r *tableRequest) choice() table.Choice {
	return table.Choice{Where: r.Where, Group: r.Group, Sort: r.Sort, Columns: r.Columns}
}

// rowsToGather is the limit, unless that is for a choice: the five cheapest are not among the first five.
func (r *tableRequest) rowsToGather() int {
	if r.Where+r.Sort+r.Group != "" {
		return 0
	}
	return r.Limit
}

func (r *tableRequest) traits() Traits {
	return Traits{Acts: r.gathers() || r.saves(), Looks: true, Partial: true}
}

func (r *tableRequest) sentence(l lang.Lang, _ names) sentence {
	switch {
	case r.gathers():
		return sentence{action: l.F("сбор таблицы", "gather a table")}
	case r.saves():
		return sentence{action: l.F("сохранение таблицы", "save the table")}
	}
	return sentence{action: l.F("чтение таблицы", "read the table")}
}

func (r *tableRequest) check(l lang.Lang) *Error {
	const longest = 2000
	r.Table, r.Save = label(r.Table).String(), strings.ToLower(r.Save)
	r.More = r.More && r.Table != ""
	switch {
	case r.saves() && r.Save != table.XLSX && r.Save != table.CSV:
		return badRequest(l,
			"save — это xlsx или csv. Имя и папку файла выбрать нельзя.",
			"save is xlsx or csv. The file's name and folder cannot be chosen.")
	case r.Limit < 0 || r.Offset < 0:
		return badRequest(l, "limit и offset не бывают меньше нуля.", "limit and offset cannot be negative.")
	case len(r.From+r.Where+r.Sort+r.Group+r.Columns) > longest:
		return badRequest(l, "Параметры слишком длинные.", "The params are too long.")
	}
	return nil
}

func (r *tableRequest) run(c *call) error {
	if r.saves() && c.mayOnlyRead {
		return errorf(c.l, ControlOff,
			"В этом поручении нельзя записывать файлы: повторите без save. Сохранить таблицу может человек.",
			"This errand may not write files: call again without save. The person can save the table.")
	}
	t, err := r.source(c)
	if err != nil {
		return err
	}
	if r.gathers() && t.Summary(c.l).State == snapshot.Paused { // a sum or a file of the rows so far would mislead
		c.noteUnfinished(r)
		c.answer = func() *snapshot.Page { return c.showTable(t, table.Window{Rows: 1, Characters: 1000}) }
		return nil
	}
	window := table.Window{Offset: r.Offset, Characters: wholePage.budget.Characters, Links: table.NamesLink(r.Columns)}
	isChosen := r.choice() != table.Choice{}
	if isChosen {
		if t, err = c.choose(t, r.choice()); err != nil {
			return err
		}
	}
	if !r.gathers() || isChosen {
		window.Rows = r.Limit
	}
	if r.gathers() && !isChosen || r.saves() {
		window.Rows = firstRows
	}
	if r.saves() {
		part := *t
		part.Rows = t.Rows[:min(len(t.Rows), cmp.Or(r.Limit, len(t.Rows)))]
		if err := c.save(&part, r.Save); err != nil {
			return err
		}
	}
	c.answer = func() *snapshot.Page { return c.showTable(t, window) }
	return nil
}

func (c *call) noteUnfinished(r *tableRequest) {
	if r.saves() || r.choice() != (table.Choice{}) {
		c.note("Выбор строк и сохранение пока не выполнены: повторите эти параметры, когда будете собирать дальше.",
			"No rows have been chosen or saved yet: give those params again when you gather on.")
	}
}

// source gathers a table, or finds one that is kept. A secret that has become known since is in neither.
func (r *tableRequest) source(c *call) (*table.Table, error) {
	kept := c.tables.find(r.Table)
	switch {
	case r.Table != "" && kept == nil:
		return nil, errorf(c.l, BadRequest,
			"Таблицы %s нет. Чтобы собрать новую, вызовите page_table без table.",
			"There is no table %s. To gather a new one, call page_table without table.", c.reader.Quote(r.Table))
	case r.gathers():
		var err error
		if kept, err = r.gather(c, kept); err != nil {
			return nil, err
		}
	}
	if verdict := c.browser.Policy().Check(kept.Origin); kept.Origin != "" && !verdict.Allowed() {
		return nil, &tab.DeniedError{Verdict: verdict} // the person has closed its site since
	}
	return kept.Scrubbed(c.reader.Scrub), nil
}

func (c *call) choose(from *table.Table, choice table.Choice) (*table.Table, error) {
	chosen, notes, err := from.Choose(choice, c.l)
	if err != nil {
		c.consent.ReadKept(from.Origin, from.Private, from.Columns, nil)
		return nil, errorf(c.l, BadRequest, "%s Таблица %s цела: повторите вызов с table=%[2]s.",
			"%s The table %s is kept: call again with table=%[2]s.", err, from.ID)
	}
	c.notes = append(c.notes, notes...)
	chosen.ID = c.tables.newID()
	c.keep(chosen, nil)
	return chosen, nil
}

// keep stores a table, and tells the client of it.
func (c *call) keep(t *table.Table, by *gatherer) {
	c.tables.put(&keptTable{t, by})
	c.notify("table", t.Summary(c.l))
}

// save leaves the model no say in the file's folder, its name or its kind, and bounds how many there are.
func (c *call) save(t *table.Table, format string) error {
	const maxSaved = 50
	switch {
	case c.tables.folder == "":
		return errorf(c.l, Unsupported,
			"Здесь агент не записывает файлы. Таблица %s собрана, и сохранить её может человек.",
			"The agent writes no files here. The table %s is gathered, and the person can save it.", t.ID)
	case c.tables.saved == maxSaved:
		return errorf(c.l, TooLarge, "За один сеанс сохраняется не больше %d файлов.",
			"One session saves no more than %d files.", maxSaved)
	}
	path, err := t.Save(c.tables.folder, format, c.l)
	if err != nil {
		return errorf(c.l, Internal, "Таблица %s собрана, но файл не записан: %s.",
			"The table %s is gathered, but its file was not written: %s.", t.ID, withoutHome(err.Error()))
	}
	c.tables.saved++
	c.note("Сохранено строк: %d, в файл %s", "Rows saved: %d, in the file %s", len(t.Rows), withoutHome(path))
	return nil
}

// withoutHome keeps the name of the person's account from the model.
func withoutHome(words string) string {
	home, err := os.UserHomeDir()
	if err != nil || filepath.Dir(home) == home {
		return words
	}
	return strings.ReplaceAll(words, home+string(filepath.Separator), "~"+string(filepath.Separator))
}

// showTable makes the reply. What it shows counts as read on the table's site.
func (c *call) showTable(t *table.Table, window table.Window) *snapshot.Page {
	page, shown := t.View(window, c.wordNotes(), c.l)
	var links []string
	for _, row := range shown {
		if row.Link != "" {
			links = append(links, row.Link)
		}
	}
	words := slices.Collect(strings.Lines(page.View))
	c.consent.ReadKept(cmp.Or(t.Origin, t.URL), t.Private, words, links)
	return page
}
