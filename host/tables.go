package host

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"schai.ru/schai-host/actions"
	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/table"
	"schai.ru/schai-host/protocol"
	"schai.ru/schai-host/snapshot"
)

// A reply must fit one frame, though JSON may spell a byte of a cell as six, and base64 three of a file as four.
const (
	rowsPerReply = 150 << 10
	filePerReply = 600 << 10
)

// The methods by which a client shows a table to the person. Neither their params nor their results are recorded.
var (
	_ = declare("table.rows", aside, (*Session).tableRows)
	_ = declare("table.put", aside, (*Session).tablePut)
	_ = declare("table.file", aside, (*Session).tableFile)
)

// export is a table on its way to a file.
type export struct {
	mu sync.Mutex
	// put is what the client has handed over, and size how many bytes that took.
	put  *table.Table
	size int
	// file is kept until its last part has been given.
	file protocol.TableFile
	of   protocol.TableFileParams
}

func errNoTable(l lang.Lang) *actions.Error {
	return failure(actions.BadRequest, l.F("Такой таблицы уже нет.", "There is no such table any more."))
}

func (s *Session) tableRows(_ context.Context, r request) Exchange {
	var p protocol.TableRowsParams
	l := s.language()
	if json.Unmarshal(r.params, &p) != nil || p.Offset < 0 {
		return Exchange{Err: errParams(l, r.method, "{table: string, offset?: number}")}
	}
	t := s.executor.Table(p.Table)
	if t == nil {
		return Exchange{Err: errNoTable(l)}
	}
	part := t.Part(p.Offset, rowsPerReply).Scrubbed(s.executor.Scrub)
	summary := part.Summary(l)
	summary.Rows = len(t.Rows)
	return Exchange{Result: protocol.TableRows{Table: summary, Rows: part.Rows}}
}

func (s *Session) tablePut(_ context.Context, r request) Exchange {
	var p protocol.TablePutParams
	l, e := s.language(), &s.export
	err := json.Unmarshal(r.params, &p)
	e.mu.Lock()
	defer e.mu.Unlock()
	if err == nil && p.Offset == 0 {
		e.put, e.size = &table.Table{Source: table.Source{URL: p.Table.URL}, Columns: p.Table.Columns}, 0
		if p.Table.State != snapshot.Complete {
			e.put.Extent.Ending = table.Interrupted
		}
	}
	misfits := func(row snapshot.TableRow) bool { return len(row.Cells) != len(e.put.Columns) }
	if err != nil || e.put == nil || p.Offset != len(e.put.Rows) || slices.ContainsFunc(p.Rows, misfits) {
		return Exchange{Err: errParams(l, r.method, l.F(
			"{table, rows, offset?}: части по порядку, в каждой строке по ячейке на столбец",
			"{table, rows, offset?}: the parts in their order, and a cell for each column in each row"))}
	}
	if e.size += len(r.params); e.size > 4*table.MaxBytes || p.Offset+len(p.Rows) > table.MaxRows {
		e.put = nil
		return Exchange{Err: failure(actions.TooLarge, l.F("Таблица слишком велика.", "The table is too large."))}
	}
	e.put.Rows = append(e.put.Rows, p.Rows...)
	return Exchange{Result: struct{}{}}
}

func (s *Session) tableFile(_ context.Context, r request) Exchange {
	var p protocol.TableFileParams
	l, e := s.language(), &s.export
	err := json.Unmarshal(r.params, &p)
	e.mu.Lock()
	defer e.mu.Unlock()
	offset := p.Offset
	p.Offset = 0
	goesOn := p == e.of && offset > 0 && offset < e.file.Size
	if err != nil || p.Format != table.XLSX && p.Format != table.CSV || offset != 0 && !goesOn {
		return Exchange{Err: errParams(l, r.method, `{table?: string, format: "xlsx" | "csv", offset?: number}`)}
	}
	if offset == 0 {
		t := e.put
		if p.Table != "" {
			t = s.executor.Table(p.Table)
		}
		if t == nil {
			return Exchange{Err: errNoTable(l)}
		}
		data, err := t.Scrubbed(s.executor.Scrub).File(p.Format, l)
		if err != nil {
			return Exchange{Err: errInternal(l)}
		}
		e.file, e.of = protocol.TableFile{Name: t.FileName(p.Format), Size: len(data), Data: data}, p
	}
	part, end := e.file, min(offset+filePerReply, e.file.Size)
	if part.Data = part.Data[offset:end]; end == e.file.Size {
		e.file = protocol.TableFile{}
	}
	return Exchange{Result: part}
}
