package actions

import (
	"regexp"
	"slices"
	"strings"

	"schai.ru/schai-host/internal/document"
	"schai.ru/schai-host/internal/tab"
	"schai.ru/schai-host/internal/table"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/snapshot"
)

// Where a table's rows come from: a list on the page, or the file that lies over it.

var labelForm = regexp.MustCompile(`^e\d+$`)

// gather makes a table, or goes on with an earlier one. The rows so far are kept whatever comes of it.
func (r *tableRequest) gather(c *call, earlier *keptTable) (*keptTable, error) {
	if earlier != nil && earlier.Of != "" {
		earlier = c.tables.find(earlier.Of)
	}
	if r.More && (earlier == nil || earlier.gatherer == nil) {
		return nil, errorf(c.l, BadRequest, "Эту таблицу дособрать нельзя. Вызовите page_table без table.",
			"No more can be gathered for that table. Call page_table without table.")
	}
	if err := c.enter(tab.Intent{Acts: true, KeepsFile: !r.More}); err != nil {
		return nil, err
	}
	if err := c.openFile(); err != nil {
		return nil, err
	}
	if c.file != nil {
		return r.fromFile(c)
	}
	c.announce(r, nil)
	g, err := r.gatherer(c, earlier)
	if err != nil {
		return nil, err
	}
	c.sendToast()
	ending, err := g.run(c, r.rowsToGather())
	if g.rows.Len() == 0 && err == nil && ending != table.OutOfTime {
		return nil, r.errNoList(c)
	}
	t := g.rows.Table(ending, r.rowsToGather(), c.l)
	t.ID = g.id
	if c.keep(t, g); err != nil {
		c.note("В таблице %s осталось собранное, строк: %d. Собрать дальше: table=%[1]s, more=true.",
			"The table %s keeps the %d rows so far. To gather on: table=%[1]s, more=true.", t.ID, len(t.Rows))
	} else if c.steps > 0 {
		c.note("Вкладка осталась на последней из пройденных страниц; её метки даст page_read.",
			"The tab is left on the last page that was reached; page_read gives its labels.")
	}
	return &keptTable{t, g}, err
}

// gatherer finds the list and the control that leads on, as the call names them.
func (r *tableRequest) gatherer(c *call, earlier *keptTable) (*gatherer, error) {
	var next, within snapshot.Node
	words := r.From
	if r.Next != "" {
		t, err := c.locator.byLabel(r.Next)
		if err != nil {
			return nil, err
		}
		next = t.Node
	}
	if from := label(r.From); labelForm.MatchString(from.String()) {
		t, err := c.locator.byLabel(from)
		if err != nil {
			return nil, err
		}
		within, words = t.Node, ""
	}
	if err := c.settle(); err != nil {
		return nil, err
	}
	if earlier != nil {
		earlier.gatherer.resume(next.ID)
		return earlier.gatherer, nil
	}
	if words != "" { // only words that a reply could show are sought, or a secret could be guessed
		if err := c.lookFor(words); err != nil {
			return nil, err
		}
		if c.inventory.FramesWith(words) == nil {
			return nil, r.errNoList(c)
		}
	}
	listing, err := c.reader.FindList(c.visit, c.inventory, within, words)
	if err != nil {
		return nil, err
	}
	if listing == nil {
		return nil, r.errNoList(c)
	}
	return &gatherer{id: c.tables.newID(), listing: listing, step: snapshot.ListStep{Next: next.ID}}, nil
}

func (r *tableRequest) errNoList(c *call) error {
	if r.From != "" {
		return errorf(c.l, BadValue,
			"Списка или таблицы со словами %s здесь нет. Укажите в from слова из одной ячейки.",
			"No list or table here has the words %s. Give words from one cell as from.", c.reader.Quote(r.From))
	}
	return errorf(c.l, BadValue,
		"Списка или таблицы со строками здесь не нашлось. Откройте нужную страницу или укажите в from слова из строки.",
		"No list or table with rows was found here. Open the right page, or give words from a row as from.")
}

// fromFile makes a table of the largest sheet, or of the largest that has the words.
func (r *tableRequest) fromFile(c *call) (*keptTable, error) {
	read := c.readings.withKey(c.file.Key).text
	if read.Kind != document.CSV && read.Kind != document.XLSX {
		return nil, errorf(c.l, BadRequest,
			"Таблицу можно сделать из CSV или XLSX. Этот файл читайте через page_read.",
			"A table can be made of a CSV or an XLSX. Read this file with page_read.")
	}
	sheets, sought := c.reader.Sheets(c.file), text.Fold(r.From)
	has := func(cells []string) bool { return strings.Contains(text.Fold(strings.Join(cells, " ")), sought) }
	var best snapshot.Sheet
	for _, sheet := range sheets {
		if text.Fold(sheet.Name) == sought && sought != "" {
			best = sheet
			break
		}
		if len(sheet.Rows) > len(best.Rows) && slices.ContainsFunc(sheet.Rows, has) {
			best = sheet
		}
	}
	if best.Rows == nil {
		return nil, r.errNoList(c)
	}
	if len(sheets) > 1 {
		c.note("Взят лист %s, один из %d. Другой можно назвать в from.",
			"This is the sheet %s, one of %d. Name another as from.", c.reader.Quote(best.Name), len(sheets))
	}
	source := table.Source{
		Title: c.reader.ScrubTitle(c.file.Name), URL: c.reader.ScrubURL(c.file.URL),
		Origin: c.file.Origin, Private: true,
	}
	t := table.OfSheet(source, best.Rows, read.Partial, c.l)
	t.ID = c.tables.newID()
	c.keep(t, nil)
	return &keptTable{Table: t}, nil
}
