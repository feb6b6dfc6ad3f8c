package actions

import (
	"slices"
	"strconv"
	"sync"

	"schai.ru/schai-host/internal/table"
)

// How many tables a session keeps of each kind. Those that were chosen from another share its rows.
const (
	maxGathered = 8
	maxChosen   = 32
)

// keptTable is a table, and what can gather more of it, if anything can.
type keptTable struct {
	*table.Table
	gatherer *gatherer
}

// tables are those of a conversation, the one that was used last at the end.
type tables struct {
	mu     sync.Mutex
	list   []*keptTable
	lastID int

	// folder is where they are saved, and saved how many have been. Only the running call uses these.
	folder string
	saved  int
}

func (ts *tables) newID() string {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.lastID++
	return "t" + strconv.Itoa(ts.lastID)
}

func (ts *tables) find(id string) *keptTable {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	i := slices.IndexFunc(ts.list, func(t *keptTable) bool { return t.ID == id })
	if i < 0 {
		return nil
	}
	found := ts.list[i]
	ts.list = append(slices.Delete(ts.list, i, i+1), found)
	return found
}

func (ts *tables) put(t *keptTable) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.list = append(slices.DeleteFunc(ts.list, func(old *keptTable) bool { return old.ID == t.ID }), t)
	room := map[bool]int{true: maxGathered, false: maxChosen}
	for i, one := range slices.Backward(ts.list) {
		if room[one.Of == ""]--; room[one.Of == ""] < 0 {
			ts.list = slices.Delete(ts.list, i, i+1)
			return
		}
	}
}

// Table returns a table that page_table has made, or nil. Pass it through [Executor.Scrub] before it is shown.
func (e *Executor) Table(id string) *table.Table {
	if kept := e.tables.find(id); kept != nil {
		return kept.Table
	}
	return nil
}

// ForgetTables drops them all. Their ids are not given again.
func (e *Executor) ForgetTables() {
	e.tables.mu.Lock()
	defer e.tables.mu.Unlock()
	e.tables.list = nil
}
