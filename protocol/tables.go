package protocol

import "schai.ru/schai-host/snapshot"

// TableRowsParams ask for a table's rows from one on, counting from 0.
type TableRowsParams struct {
	Table  string `json:"table"`
	Offset int    `json:"offset,omitempty"`
}

// TableRows are as many rows as fit in one reply. Ask again from the next until there are as many as the table has.
type TableRows struct {
	Table snapshot.Table      `json:"table"`
	Rows  []snapshot.TableRow `json:"rows"`
}

// TablePutParams hand over a part of a table that the client has stored, for table.file to write. The part at offset 0
// starts a new one.
type TablePutParams struct {
	TableRows
	Offset int `json:"offset,omitempty"`
}

// TableFileParams ask for a table's file from a byte on. With no table it is the one that was put.
type TableFileParams struct {
	Table  string `json:"table,omitempty"`
	Format string `json:"format" jsonschema:"enum=xlsx,enum=csv"`
	Offset int    `json:"offset,omitempty"`
}

// TableFile is a part of a file. Size is that of the whole.
type TableFile struct {
	Name string `json:"name"`
	Size int    `json:"size"`
	Data []byte `json:"data"`
}
