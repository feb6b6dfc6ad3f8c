package saved

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"schai.ru/schai-host/internal/lang"
	"schai.ru/schai-host/internal/plainjson"
	"schai.ru/schai-host/internal/private"
	"schai.ru/schai-host/internal/text"
	"schai.ru/schai-host/protocol"
)

const (
	listFormat  = "schai-host-list"
	listVersion = 1
	// maxFailures is after how many failed rows running a list stops: it is then the page that is wrong, and not a row.
	maxFailures = 3
	// maxRowText is how many characters are kept of what came of a row.
	maxRowText = 300
)

// listFile is a list's progress as it is stored.
type listFile struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	protocol.ListProgress
}

func (s Store) listPath(id string) string { return filepath.Join(s.Dir, id+".list.json") }
func (s Store) lockPath(id string) string { return filepath.Join(s.Dir, id+".lock") }

// IDFor names the list of an errand that was given as a file. An exported copy shares its original's, which has the
// same steps unless it has been mended since, and the same name unless it has been renamed. A namesake that
// begins on another site is another errand.
func (s Store) IDFor(e *Errand) string {
	ids, _ := s.ids() // a folder that cannot be read fails the list itself
	var sameSteps, sameName string
	for _, id := range ids {
		stored, err := s.read(id)
		if err != nil {
			continue
		}
		switch hasSteps := bytes.Equal(plainjson.Of(stored.steps), plainjson.Of(e.steps)); {
		case hasSteps && stored.Name == e.Name:
			return id
		case hasSteps:
			sameSteps = cmp.Or(sameSteps, id)
		case stored.Name == e.Name && firstSite(stored) == firstSite(e):
			sameName = cmp.Or(sameName, id)
		}
	}
	if id := cmp.Or(sameSteps, sameName); id != "" {
		return id
	}
	sum := sha256.Sum256([]byte(e.Name + "\n" + firstSite(e)))
	return hex.EncodeToString(sum[:8])
}

func firstSite(e *Errand) string {
	address, _ := e.steps[0].Args["url"].(string)
	return strings.ToLower(addressOf(address).site)
}

// Progress reads how far an errand's last list has got. It is nil if there is none.
func (s Store) Progress(id string) (*protocol.ListProgress, error) {
	data, err := os.ReadFile(s.listPath(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var file listFile
	isAskew := func(row protocol.ListRow) bool { return len(row.Values) != len(file.Columns) }
	if json.Unmarshal(data, &file) != nil || file.Format != listFormat || file.Version != listVersion ||
		slices.ContainsFunc(file.Rows, isAskew) {
		return nil, errors.New(s.Lang.F(
			"неизвестно, какие строки прошлого списка сделаны: файл %s повреждён или записан более новой версией",
			"it is not known which rows of the last list are done: %s is damaged, or from a newer version",
			s.listPath(id)))
	}
	return &file.ListProgress, nil
}

// ForgetList removes an errand's list, unless that is running.
func (s Store) ForgetList(id string) error {
	unlock, err := s.lock(id)
	if err != nil {
		return err
	}
	defer unlock()
	if err := os.Remove(s.listPath(id)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// lock keeps two hosts from running one errand's list at once.
func (s Store) lock(id string) (unlock func(), err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(s.lockPath(id))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, errors.New(s.Lang.F("список этого поручения сейчас выполняется",
			"this errand's list is running now"))
	}
	return func() { _ = lock.Close() }, nil
}

// Batch is a list that is about to run, or running. Close it when it has ended.
type Batch struct {
	protocol.ListProgress
	// Close lets another run take the list.
	Close func()

	path string
	// filled has each row's values by name.
	filled     []map[string]string
	doneBefore int
}

// Begin checks every row of a run's list, and gives each the state that it had in the errand's last list.
func (s Store) Begin(id string, e *Errand, asked protocol.SavedRun) (_ *Batch, err error) {
	unlock, err := s.lock(id)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			unlock()
		}
	}()
	var last *protocol.ListProgress
	if asked.GoOn || !asked.Anew {
		if last, err = s.Progress(id); err != nil {
			return nil, err
		}
	}
	list := asked.List
	if asked.GoOn && last == nil {
		return nil, errors.New(s.Lang.F("у поручения нет начатого списка", "the errand has no list to go on with"))
	} else if asked.GoOn {
		list = &protocol.List{}
		for _, name := range last.Columns { // mending may have taken a blank away
			if e.blankNamed(name) < 0 {
				name = ""
			}
			list.Columns = append(list.Columns, name)
		}
		for _, row := range last.Rows {
			list.Rows = append(list.Rows, row.Values)
		}
	}
	b := &Batch{ListProgress: protocol.ListProgress{Columns: e.names()}, Close: unlock, path: s.listPath(id)}
	if err := b.fill(e, *list, asked.Values, s.Lang); err != nil {
		return nil, err
	}
	if list.FromPage {
		b.FromPage = list.Columns
	}
	switch {
	case asked.GoOn:
		b.FromPage = last.FromPage
		for i, row := range last.Rows {
			b.Rows[i].State, b.Rows[i].Text = row.State, row.Text
		}
	case last != nil && e.Writes():
		err = b.takeOver(*last, s.Lang)
	}
	return b, err
}

func (b *Batch) fill(e *Errand, list protocol.List, others map[string]string, l lang.Lang) error {
	named := slices.DeleteFunc(slices.Sorted(slices.Values(list.Columns)), func(name string) bool { return name == "" })
	switch {
	case len(list.Rows) == 0 || len(list.Rows) > maxRows:
		return errRows(l)
	case len(named) == 0 || len(slices.Compact(slices.Clone(named))) != len(named):
		return errors.New(l.F("укажите, какой столбец в какое поле идёт: в каждое не больше одного",
			"say which column goes into which blank: one at most into each"))
	}
	for i, cells := range list.Rows {
		given := map[string]string{}
		maps.Copy(given, others)
		for n, name := range list.Columns {
			if name != "" && n < len(cells) {
				given[name] = cells[n]
			} else if name != "" {
				given[name] = ""
			}
		}
		filled, err := e.Fill(given, l)
		if err != nil {
			return fmt.Errorf("%s: %w", l.F("строка %d", "row %d", i+1), err)
		}
		row := protocol.ListRow{State: protocol.RowWaiting}
		for _, name := range b.Columns {
			row.Values = append(row.Values, filled[name])
		}
		b.Rows, b.filled = append(b.Rows, row), append(b.filled, filled)
	}
	return nil
}

// isSpent is true of a row that is never run again.
func isSpent(row protocol.ListRow) bool {
	return row.State != protocol.RowWaiting && row.State != protocol.RowFailed
}

// takeOver keeps what is done of the last list, where the new one is that list again, perhaps corrected or made longer.
// Another list may follow only one that is finished, since it would erase what is known of that. One that has most of
// the same rows may be a correction or the next week's work, and only the person knows which.
func (b *Batch) takeOver(last protocol.ListProgress, l lang.Lang) error {
	rows, missing := slices.Clone(b.Rows), 0
	sharesBlank := slices.ContainsFunc(last.Columns, func(name string) bool { return slices.Contains(b.Columns, name) })
	for _, old := range last.Rows {
		if !isSpent(old) {
			continue
		}
		same := func(i int) bool {
			for n, name := range last.Columns {
				if value, has := b.filled[i][name]; has && text.Fold(value) != text.Fold(old.Values[n]) {
					return false
				}
			}
			return sharesBlank && !isSpent(rows[i])
		}
		i := 0
		for i < len(rows) && !same(i) {
			i++
		}
		if i == len(rows) {
			missing++
		} else {
			rows[i].State, rows[i].Text = old.State, old.Text
		}
	}
	switch {
	case missing == 0:
		b.Rows = rows
	case slices.ContainsFunc(last.Rows, func(row protocol.ListRow) bool { return row.State != protocol.RowDone }):
		return errors.New(l.F("прошлый список не закончен, а это другой: продолжите прошлый или начните заново",
			"the last list is not finished, and this is another: go on with that one, or start anew"))
	case missing*2 < len(last.Rows):
		done := len(last.Rows) - missing
		return errors.New(l.F(
			"строк, уже выполненных в прошлом списке, здесь %d: оставьте только остальные или начните заново",
			"%d of these rows were done in the last list: keep only the others, or start anew", done))
	}
	return nil
}

func (b *Batch) store() error {
	return private.Replace(b.path, append(plainjson.Of(listFile{listFormat, listVersion, b.ListProgress}), '\n'))
}

// Filled is a row's values by name.
func (b *Batch) Filled(row int) map[string]string { return b.filled[row] }

// set stores what has come of a row.
func (b *Batch) set(row int, state protocol.RowState, told string) error {
	b.Rows[row].State, b.Rows[row].Text = state, text.Shorten(told, maxRowText)
	return b.store()
}

// Run has play take each row that is not spent, and tells of every row. A row is stored as unsure before it begins, so
// that it stays so if the host dies. The list stops at a row that is unsure, or that the person or the browser stopped.
func (b *Batch) Run(
	ctx context.Context, l lang.Lang, play func(row int) Result, tell func(row int, now protocol.ListRow),
) error {
	for i, row := range b.Rows {
		if isSpent(row) {
			tell(i, row)
		}
	}
	b.doneBefore = b.Count(protocol.RowDone)
	failures := 0
	for i, row := range b.Rows {
		if isSpent(row) || ctx.Err() != nil {
			continue
		}
		if err := b.set(i, protocol.RowUnsure, l.F(
			"Выполнение оборвалось на этой строке: проверьте её на сайте.",
			"The run broke off in this row: check it on the site.")); err != nil {
			b.Rows[i] = row
			return err
		}
		tell(i, protocol.ListRow{Values: row.Values, State: protocol.RowRunning})
		result := play(i)
		err := b.set(i, result.State, result.Text)
		tell(i, b.Rows[i])
		if failures++; result.State == protocol.RowDone {
			failures = 0
		} else if result.State == protocol.RowUnsure || !result.Changed || failures == maxFailures {
			return err
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Count is how many rows are in a state.
func (b *Batch) Count(state protocol.RowState) (n int) {
	for _, row := range b.Rows {
		if row.State == state {
			n++
		}
	}
	return n
}

// Tally tells the person how far the list has got.
func (b *Batch) Tally(l lang.Lang) string {
	tally := l.F("Сделано строк: %d из %d.", "Rows done: %d of %d.", b.Count(protocol.RowDone), len(b.Rows))
	if b.doneBefore > 0 {
		tally += l.F(" Из них в прошлый раз: %d.", " Of those, done earlier: %d.", b.doneBefore)
	}
	if n := b.Count(protocol.RowFailed); n > 0 {
		tally += l.F(" Не вышло: %d.", " Failed: %d.", n)
	}
	if n := b.Count(protocol.RowUnsure); n > 0 {
		tally += l.F(" Нужно проверить на сайте: %d.", " To check on the site: %d.", n)
	}
	return tally
}

// SetRow stores what has come of a row of a list that is not running. A list that has been forgotten stays so.
func (s Store) SetRow(id string, row int, state protocol.RowState, told string) error {
	unlock, err := s.lock(id)
	if err != nil {
		return err
	}
	defer unlock()
	last, err := s.Progress(id)
	if last == nil || row >= len(last.Rows) {
		return err
	}
	return (&Batch{ListProgress: *last, path: s.listPath(id)}).set(row, state, told)
}
